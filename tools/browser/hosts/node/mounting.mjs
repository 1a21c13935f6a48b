// The Vite plugin that serves a page with one component in it: the app's index.html, with another script.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { COMPONENT, globalStyles, usualEntry } from "./styles.mjs";

const PAGE = "/fixui-";
const MODULE = "/@fixui/";
const BARE_PAGE = '<!doctype html><html lang="en"><head><meta charset="utf-8"></head><body></body></html>';
const MODULE_SCRIPT = /<script\b[^>]*\btype=["']?module\b[^>]*>[^]*?<\/script>/gi;
const RUNTIMES = { react: ["react", "react-dom", "react-dom/client", "react/jsx-dev-runtime"], vue: ["vue"] };

function isInstalled(name) {
  const folders = createRequire(path.resolve("package.json")).resolve.paths(name);
  return folders.some((folder) => fs.existsSync(path.join(folder, name)));
}

function frameworkOf(file) {
  const suffix = path.extname(file).slice(1);
  if (suffix === "vue" || suffix === "svelte") return suffix;
  return ["react", "preact", "vue"].find(isInstalled) ?? "react";
}

/** Adds the action "mount". `firstTarget` is searched for dependencies at the start, in place of the whole app. */
export function mounting(actions, firstTarget) {
  const mounts = new Map();
  const providerModules = new Map(); // by file name, which is made from the content
  const read = new Set();
  let server;

  const indexFile = () => path.join(server.config.root, "index.html");
  const pageFile = () => [indexFile(), path.resolve("src/app.html")].find(fs.existsSync);
  const appPage = () =>
    pageFile() ? fs.readFileSync(pageFile(), "utf8").replace(/%sveltekit\.[\w.]+%/g, "") : BARE_PAGE;

  async function resolve(specifier, importer) {
    const resolved = await server.environments.client.pluginContainer
      .resolveId(specifier, importer, { scan: true })
      .catch(() => null);
    return resolved?.external ? null : resolved?.id;
  }

  async function entries() {
    const scripts = appPage().match(MODULE_SCRIPT) ?? [];
    const sources = scripts.map((tag) => tag.match(/^[^>]*\bsrc=["']?([^"'\s>]+)/)?.[1]).filter(Boolean);
    const files = await Promise.all(
      sources.map((source) => resolve(source.replace(/^(?![./]|\w+:)/, "./"), indexFile())),
    );
    const inline = scripts.length > sources.length ? [indexFile()] : [];
    return (scripts.length ? [...files, ...inline] : [usualEntry(server.config.root)]).filter(Boolean);
  }

  async function entryCode(file, providers) {
    const styles = await globalStyles(await entries(), file, resolve);
    styles.read.forEach((name) => read.add(name));
    const own = [
      ...providers.map((name, index) => `import provider${index} from ${JSON.stringify(name)};`),
      `export const providers = [${providers.map((_, index) => `provider${index}`)}];`,
      `export * as module from ${JSON.stringify(file)};`,
    ];
    const lines = styles.sheets.flatMap((sheet) => (sheet === COMPONENT ? own : `import ${JSON.stringify(sheet)};`));
    return [...lines, `export { render } from "${MODULE}${frameworkOf(file)}.js";`].join("\n");
  }

  actions.entries = async () => ({ entries: await entries() });

  actions.mount = async ({ file, providers, ...wanted }) => {
    file = file.replaceAll("\\", "/");
    if (/\.html?$/.test(file)) {
      return {
        ...actions.edition(),
        path: encodeURI(`/${path.relative(server.config.root, file).replaceAll("\\", "/")}`),
      };
    }
    const modules = providers.map(([name, code]) => ({ id: name.replaceAll("\\", "/"), code }));
    for (const module of modules) providerModules.set(path.basename(module.id), module);
    const ids = modules.map(({ id }) => id);
    const mount = { ...wanted, code: await entryCode(file, ids) };
    const id = createHash("sha256").update(JSON.stringify(mount)).digest("hex").slice(0, 16);
    mounts.set(id, mount);
    // Compiled while the browser gets ready. The providers may not be wanted, and the rest is the same with them.
    if (!ids.length) void server.environments.client.warmupRequest(`${MODULE}${id}.js`);
    return { ...actions.edition(), path: `${PAGE}${id}.html` };
  };
  actions.alsoRead = () => [pageFile(), ...read].filter(Boolean);

  async function servePage(request, response, next) {
    const id = request.url.startsWith(PAGE) && path.parse(request.url).name.slice(PAGE.length - 1);
    if (!mounts.has(id)) return next();
    const { code, ...wanted } = mounts.get(id);
    const call = JSON.stringify({ ...wanted, entry: `${MODULE}${id}.js` }).replaceAll("<", "\\u003c");
    try {
      const page = await server.transformIndexHtml("/index.html", appPage().replace(MODULE_SCRIPT, ""));
      response.setHeader("Content-Type", "text/html; charset=utf-8");
      const preload = `<link rel="modulepreload" href="${MODULE}${id}.js">`;
      response.end(`${page}${preload}<script type="module">__fixui.mount(${call})</script>`);
    } catch (error) {
      next(error);
    }
  }

  return {
    name: "fixui:mounting",
    enforce: "pre",
    config: {
      order: "post",
      handler(config) {
        const entry = firstTarget.replaceAll("\\", "/").replace(/[()[\]{}*?!+@|]/g, "\\$&");
        (config.optimizeDeps ??= {}).entries = [entry];
        const include = firstTarget.endsWith(".html") ? [] : (RUNTIMES[frameworkOf(firstTarget)] ?? []);
        return { optimizeDeps: { include } };
      },
    },
    configureServer(started) {
      server = started;
      server.middlewares.use(servePage);
    },
    resolveId: (id) => (id.startsWith(MODULE) ? id : providerModules.get(path.basename(id))?.id),
    load(id) {
      if (providerModules.has(path.basename(id))) return providerModules.get(path.basename(id)).code;
      if (!id.startsWith(MODULE)) return;
      const { name } = path.parse(id);
      return mounts.get(name)?.code ?? fs.readFileSync(new URL(`client/${name}.js`, import.meta.url), "utf8");
    },
  };
}
