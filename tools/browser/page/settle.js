// Knowing when a page is ready, and holding it still.

const SHORT_TIMER_MS = 500; // a timer this short is taken to be part of rendering
const GRACE_MS = 1000; // how long short timers and fetches may hold things up; a long poll holds no longer
const HYDRATION_MS = 15000;
const POLL_MS = 8;

const still = new CSSStyleSheet();
still.replaceSync(`*, ::before, ::after, ::backdrop, ::placeholder, ::marker {
  transition: none !important; caret-color: transparent !important; scroll-behavior: auto !important }`);

function adopt(scope, sheet) {
  if (!scope.adoptedStyleSheets.includes(sheet)) scope.adoptedStyleSheets.push(sheet);
}

const { setTimeout: plainTimeout, clearTimeout: plainClear, requestAnimationFrame: onFrame } = window;
const now = performance.now.bind(performance);
const nextFrame = () => new Promise((resolve) => onFrame(() => plainTimeout(resolve)));
const pause = () => new Promise((resolve) => plainTimeout(resolve, POLL_MS));

/** Timers and requests whose end will probably change the page. */
const expected = new Set();

window.setTimeout = (handler, delay, ...rest) => {
  if (typeof handler !== "function" || delay > SHORT_TIMER_MS) return plainTimeout(handler, delay, ...rest);
  const id = plainTimeout(() => (expected.delete(id), handler.apply(window, rest)), delay);
  expected.add(id);
  return id;
};
window.clearTimeout = (id) => (expected.delete(id), plainClear(id));

// A page that is being judged is kept from leaving, and where it wanted to go is remembered. Apps may redirect
// while they load, so they are held only once they are ready.
const isPlainPage = location.hostname.endsWith(".fixui.localhost");
let mayLeave = !isPlainPage;
let leftFor = null;

window.navigation?.addEventListener("navigate", (event) => {
  if (mayLeave || event.destination.sameDocument || event.downloadRequest !== null) return;
  // A dev server asks every page to reload when it has bundled something for one of them.
  if (isPlainPage || event.navigationType !== "reload") leftFor = event.destination.url;
  event.preventDefault();
});

fixui.departure = () => leftFor;

/** Before the tab is used again. */
fixui.retire = () => {
  sessionStorage.clear();
  window.name = "";
  for (let id = plainTimeout(() => {}); id > 0; id--) plainClear(id);
  window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
};

function holdStill() {
  for (const scope of scopes()) {
    adopt(scope, still);
    for (const animation of scope.getAnimations()) {
      const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate;
      if (ends) animation.finish();
      else if (animation.timeline === document.timeline) animation.cancel();
    }
    for (const element of scope.querySelectorAll("svg, video, [loading=lazy]")) {
      if (element.loading === "lazy") element.loading = "eager";
      else if (element.pauseAnimations) element.pauseAnimations();
      else element.pause?.();
    }
  }
}

let changes = 0;
const observer = new MutationObserver(() => changes++);

function watch(root) {
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.disconnect();
  for (const scope of [document.head, root.shadowRoot, ...scopes(root)]) if (scope) observer.observe(scope, everything);
}

let observesScrolling = false;
const { observe } = IntersectionObserver.prototype;
IntersectionObserver.prototype.observe = function (target) {
  observesScrolling = true;
  return observe.call(this, target);
};

/** Shows what waits to be scrolled into view. */
async function reveal(root) {
  const { y, height } = fixui.rootBox();
  if (y + height <= innerHeight) return;
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (getComputedStyle(element).contentVisibility !== "auto") continue;
    force(element, { "content-visibility": "visible", contain: "content" });
  }
  if (!observesScrolling) return;
  for (let top = y; top < y + height; top += innerHeight / 2) {
    scrollTo(0, top);
    await nextFrame().then(nextFrame);
  }
  scrollTo(0, 0);
  firstReady = now();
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

async function whatIsAwaited(wanted, busy) {
  const root = findRoot(wanted);
  if (wanted.waitFor && !queryAll(wanted.waitFor).some((element) => element.checkVisibility())) return "wait_for";
  if (!root) return "root";
  if (awaitsHydration(root) && now() - firstReady < HYDRATION_MS) return "mount";
  fixui.root = root;
  if (wanted.dark && !framed) turnDark();
  await (stylesheetsAdded ??= Promise.all((wanted.stylesheets ?? []).map(addStylesheet)));
  holdStill();
  fingerprint(); // this lays the page out, which starts its fonts loading
  if (document.fonts.status === "loading") return "fonts";
  if (queryAll("img").some((image) => !image.complete && isWithin(image, root))) return "images";
  if (busy || wanted.loading) return wanted.loading ? "files" : "quiet";
  if (wanted.frame && framed !== root) {
    putInFrame(wanted.frame);
    await reveal(root);
  }
  framed = root;
  holdStill();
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
  if (wanted.free) [mayLeave, leftFor] = [true, null];
  if (leftFor) return { leftFor };
  const invalid = [wanted.selector, wanted.waitFor].find((selector) => selector && !isSelector(selector));
  if (invalid) return { invalid };
  const status = mountStatus(wanted);
  if (status.error) return status;
  if (!status.waiting) firstReady ??= now();
  const busy = isExpecting(wanted.fetching);
  const waiting = status.waiting ?? (await whatIsAwaited(wanted, busy));
  if (waiting) return await pause().then(() => ({ waiting, busy, thrown: thrown[0] }));
  mayLeave = wanted.free;
  return leftFor ? { leftFor } : mountStatus(wanted);
};

/** Input starts new timers and requests, which get their own grace. */
fixui.expectChanges = () => void (firstReady = null);
