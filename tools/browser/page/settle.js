// Knowing when a page is ready, and holding it still.

const SHORT_TIMER_MS = 500; // a timer this short is taken to be part of rendering
const GRACE_MS = 1000; // how long short timers and fetches may hold things up; a long poll holds no longer

const still = new CSSStyleSheet();
still.replaceSync(`*, ::before, ::after, ::backdrop, ::placeholder, ::marker {
  transition: none !important; caret-color: transparent !important; scroll-behavior: auto !important }`);

function adopt(scope, sheet) {
  if (!scope.adoptedStyleSheets.includes(sheet)) scope.adoptedStyleSheets.push(sheet);
}

const { setTimeout: plainTimeout, clearTimeout: plainClear, requestAnimationFrame: onFrame } = window;
const now = performance.now.bind(performance);
const nextFrame = () => new Promise((resolve) => onFrame(() => plainTimeout(resolve)));

/** Timers and requests whose end will probably change the page. */
const expected = new Set();

window.setTimeout = (handler, delay, ...rest) => {
  if (typeof handler !== "function" || delay > SHORT_TIMER_MS) return plainTimeout(handler, delay, ...rest);
  const id = plainTimeout(() => (expected.delete(id), handler.apply(window, rest)), delay);
  expected.add(id);
  return id;
};
window.clearTimeout = (id) => (expected.delete(id), plainClear(id));

/** Cross-document navigation is stopped while `fixui.stay` is set, and its address is kept. */
window.navigation?.addEventListener("navigate", (event) => {
  if (!fixui.stay || event.destination.sameDocument || event.navigationType === "reload") return;
  fixui.leftFor = event.destination.url;
  event.preventDefault();
});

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

fixui.addStylesheets = (urls) =>
  Promise.all(
    urls.map((href) => {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", crossOrigin: "", href });
      document.head.append(link);
      return new Promise((resolve) => (link.onload = link.onerror = resolve));
    }),
  );

let firstReady = null;

/**
 * Watches the page for one frame. Returns `{}` if it is ready, or else what it is `waiting` for or the `error`
 * that ends the wait.
 */
fixui.check = async (wanted) => {
  if (fixui.leftFor) return { leftFor: fixui.leftFor };
  const mounted = fixui.mountStatus(wanted.kind);
  if (mounted.error || mounted.waiting) return mounted;
  firstReady ??= now();
  const busy = (expected.size > 0 || wanted.fetching) && now() - firstReady < GRACE_MS;
  const root = findRoot(wanted);
  const awaited = !wanted.waitFor || queryAll(wanted.waitFor).some((element) => element.checkVisibility());
  if (!root || !awaited) {
    await nextFrame();
    return { waiting: awaited ? "root" : "wait_for", busy };
  }
  fixui.root = root;
  holdStill();
  watch(root);
  const before = JSON.stringify([changes, fixui.rootBox()]); // this lays the page out, which starts its fonts loading
  await nextFrame();
  if (document.fonts.status === "loading") return { waiting: "fonts" };
  if (queryAll("img").some((image) => !image.complete && root.contains(image))) return { waiting: "images" };
  if (busy || !root.isConnected || JSON.stringify([changes, fixui.rootBox()]) !== before) return { waiting: "quiet" };
  return {};
};

/** Input starts new timers and requests, which get their own grace. */
fixui.expectChanges = () => void (firstReady = null);
