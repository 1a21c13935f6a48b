// Knowing when a page is ready.

const SHORT_TIMER_MS = 500; // a timer this short is taken to be part of rendering
const GRACE_MS = 1000; // how long short timers and fetches may hold things up; a long poll holds no longer
const HYDRATION_MS = 15000;
const DATA_MS = 10000; // how long a fetch may take while the root shows a placeholder
const PLACEHOLDER = "[aria-busy=true], [class*=skeleton i], [class*=spinner i], .animate-pulse, .animate-spin";
const POLL_MS = 8;
const LONGEST_WAIT_MS = 200; // for an event, before the caller gets to look at its deadline

const { setTimeout: plainTimeout, clearTimeout: plainClear, requestAnimationFrame: onFrame } = window;
const now = performance.now.bind(performance);
const nextFrame = () => new Promise((resolve) => onFrame(() => plainTimeout(resolve)));
const pause = (ms = POLL_MS) => new Promise((resolve) => plainTimeout(resolve, ms));

/** Timers and requests whose end will probably change the page. */
const expected = new Set();

window.setTimeout = (handler, delay, ...rest) => {
  if (typeof handler !== "function" || delay > SHORT_TIMER_MS) return plainTimeout(handler, delay, ...rest);
  const id = plainTimeout(() => (expected.delete(id), handler.apply(window, rest)), delay);
  expected.add(id);
  return id;
};
window.clearTimeout = (id) => (expected.delete(id), plainClear(id));

let changes = 0;
const observer = new MutationObserver(() => {
  changes++;
  alignRoot();
});

function watch(root) {
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.disconnect();
  for (const scope of [document.head, root.shadowRoot, ...scopes(root)]) if (scope) observer.observe(scope, everything);
}

let stylesheetsAdded = null;

const addStylesheet = (href) =>
  new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", crossOrigin: "", href });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });

let firstReady = null;
let framed = null;

const fingerprint = () => JSON.stringify([changes, fixui.rootBox()]);

/** After the grace, a tracker or a picture elsewhere on the page is no longer waited for. */
function matters({ url, kind }, root) {
  if (now() - firstReady < 2 * GRACE_MS || kind === "Font" || kind === "Stylesheet") return true;
  if (kind === "Script") return new URL(url).origin === location.origin;
  const paints = (style) => [style.backgroundImage, style.maskImage, style.content, style.borderImageSource].join();
  const uses = (element) =>
    [null, "::before", "::after"].some((part) => paints(getComputedStyle(element, part)).includes(url));
  return [root, ...root.querySelectorAll("*")].some((element) => uses(element) || element.matches("image, use, video"));
}

async function whatIsAwaited(wanted, busy) {
  await (stylesheetsAdded ??= Promise.all((wanted.stylesheets ?? []).map(addStylesheet)));
  if (wanted.loading.some(({ kind }) => kind === "Stylesheet")) return "files";
  const root = findRoot(wanted);
  if (wanted.waitFor && !queryAll(wanted.waitFor).some((element) => element.checkVisibility())) return "wait_for";
  if (!root) return "root";
  if (awaitsHydration(root) && now() - firstReady < HYDRATION_MS) return "mount";
  fixui.root = root;
  if (wanted.dark && !framed) turnDark();
  holdStill();
  fingerprint(); // this lays the page out, which starts its fonts loading
  if (document.fonts.status === "loading") return "fonts";
  if (queryAll("img").some((image) => !image.complete && isWithin(image, root))) return "images";
  if (wanted.loading.some((file) => matters(file, root))) return "files";
  if (busy || (wanted.fetching && root.querySelector(PLACEHOLDER) && now() - firstReady < DATA_MS)) return "quiet";
  if (wanted.frame && framed !== root) {
    putInFrame(wanted.frame);
    if (await reveal(root)) firstReady = now();
  }
  framed = root;
  holdStill();
  alignRoot();
  watch(root);
  const before = fingerprint();
  await nextFrame();
  const quiet = root.isConnected && fingerprint() === before && document.fonts.status !== "loading";
  return quiet && !isExpecting() ? null : "quiet";
}

const isExpecting = (fetching) => (expected.size > 0 || fetching) && now() - firstReady < GRACE_MS;

/**
 * Watches the page for about a frame, and puts the root in its frame once all is there. Returns `{}` if the page is
 * ready, or else what it is `waiting` for, the `error` that ends the wait, or the address that it `leftFor`.
 */
fixui.check = async (wanted) => {
  if (wanted.browsing) [mayLeave, leftFor] = [true, null];
  if (leftFor) return { leftFor };
  const invalid = [wanted.selector, wanted.waitFor].find((selector) => selector && !isSelector(selector));
  if (invalid) return { invalid };
  // What `wanted` says of the page's requests is out of date after this wait.
  if (!parsed) return await Promise.race([whenParsed, pause(LONGEST_WAIT_MS)]).then(() => ({ waiting: "mount" }));
  if (mounting && mountState === "loading") {
    return await Promise.race([mounting, pause(LONGEST_WAIT_MS)]).then(() => ({ waiting: "mount" }));
  }
  const status = mountStatus(wanted);
  if (status.error) return status;
  if (!status.waiting) firstReady ??= now();
  const busy = isExpecting(wanted.fetching);
  const waiting = status.waiting ?? (await whatIsAwaited(wanted, busy));
  if (waiting) return await pause().then(() => ({ waiting, busy, thrown: thrown[0] }));
  mayLeave = wanted.browsing;
  return leftFor ? { leftFor } : mountStatus(wanted);
};

/** Input starts new timers and requests, which get their own grace. */
fixui.expectChanges = () => void (firstReady = null);
