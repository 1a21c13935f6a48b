// Mounting a component, and what frameworks and dev servers say about a page and its elements.

// Otherwise styled-components may keep its rules only as the browser respells them, which hides their source.
window.SC_DISABLE_SPEEDY = true;

const thrown = [];
const describeError = (error) =>
  error?.message && !error.stack?.includes(error.message)
    ? `${error.message}\n${error.stack ?? ""}`
    : String(error?.stack ?? error);

addEventListener("error", (event) => {
  // An event with no error is a browser's notice, such as ResizeObserver's, or comes from another site's script.
  if (event.error) thrown.push(describeError(event.error));
});

// A page can't be blamed for missing another site's script that this machine couldn't fetch.
let excused = false;
const isForeignScript = ({ localName, src }) =>
  localName === "script" && src && new URL(src).origin !== location.origin;
addEventListener("error", ({ target }) => (excused ||= isForeignScript(target)), { capture: true });

let mountState = "loading";
let parsed = false;
const whenParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(() => (parsed = true));

/** The app's own mount point is used, as global styles may name it. */
function mountPoint() {
  const point = document.querySelector(APP_MOUNT_POINTS) ?? document.body.appendChild(document.createElement("div"));
  point.replaceChildren();
  point.dataset.fixuiMount = "";
  return point;
}

let mounting = null;
fixui.mount = (wanted) => (mounting = mount(wanted));

async function mount({ entry, export: name, props }) {
  // Some plugins compile for React's hot refresh even where it is off, and expect the app's page to set it up.
  window.__vite_plugin_react_preamble_installed__ = true;
  window.$RefreshReg$ ??= () => {};
  window.$RefreshSig$ ??= () => (type) => type;
  try {
    const { module, render, providers } = await import(entry);
    thrown.length = 0; // those of the page's other scripts
    if (!module[name]) throw new Error(`It has no export named ${name}.`);
    render(module[name], props, mountPoint(), providers);
    mountState = "mounted";
  } catch (error) {
    mountState = { error: describeError(error) };
  }
}

let argsGiven = null;

/** Props override a story's args. */
function giveArgs(updatedArgs) {
  const preview = window.__STORYBOOK_PREVIEW__;
  if (argsGiven === null) {
    argsGiven = false;
    preview.onUpdateArgs({ storyId: preview.currentRender.id, updatedArgs }).finally(() => (argsGiven = true));
  }
  return argsGiven;
}

function storyStatus(args) {
  if (document.body?.classList.contains("sb-show-errordisplay")) {
    const parts = ["#error-message", "#error-stack"].map((part) => document.querySelector(part)?.textContent);
    return { error: parts.join("\n").trim() };
  }
  const phase = window.__STORYBOOK_PREVIEW__?.currentRender?.phase;
  if (phase === "errored") return { error: thrown[0] ?? "The story failed." };
  const rendered = ["completed", "afterEach", "finished"].includes(phase);
  return rendered && (!Object.keys(args).length || giveArgs(args)) ? {} : { waiting: "mount" };
}

/** The text of the overlay that a dev server lays over a broken app. */
function overlayText() {
  const parts = [
    document.querySelector("vite-error-overlay")?.shadowRoot.querySelector(".window"),
    document.querySelector("nextjs-portal")?.shadowRoot?.querySelector("[data-nextjs-dialog]"),
    document.querySelector("#webpack-dev-server-client-overlay")?.contentDocument?.body,
  ];
  return parts.find((part) => part?.checkVisibility())?.innerText;
}

/** Next.js sends markup first, and its components take it over later. */
const awaitsHydration = (root) => Boolean(window.__next_f ?? window.__NEXT_DATA__) && !reactPlaces(root);

function mountStatus({ kind, browsing, args }) {
  if (kind === "story") return storyStatus(args);
  if (kind === "component" && mountState !== "mounted")
    return mountState === "loading" ? { waiting: "mount" } : mountState;
  const error = kind === "app" || kind === "route" ? overlayText() : !excused && thrown[0];
  return error && !browsing ? { error } : {};
}

/** The project's files in a webpack bundle, from names such as "(app-pages-browser)/./loader!./Card.js". */
fixui.webpackModules = () =>
  Object.keys(window)
    .filter((name) => name.startsWith("webpackChunk"))
    .flatMap((name) => window[name].flatMap(([, modules]) => Object.keys(modules ?? {})))
    .map((name) =>
      name
        .split("!")
        .at(-1)
        .replace(/^\([\w-]+\)\//, ""),
    )
    .filter((name) => !name.includes("node_modules/"));

fixui.asksForLogin = () =>
  /\b(log-?[io]n|sign[-_]?in|o?auth\w*|sso)\b/i.test(location.pathname) || queryAll("input[type=password]").length > 0;

/** Most projects switch to dark with a class or an attribute, not with the media query alone. */
function turnDark() {
  const html = document.documentElement;
  html.classList.remove("light");
  html.classList.add("dark");
  for (const name of ["data-theme", "data-bs-theme"]) {
    if ((html.getAttribute(name) ?? "light") === "light") html.setAttribute(name, "dark");
  }
}
