// The Vite plugin that fixui talks to. There is no watcher and no hot update: fixui says when files have changed,
// and asks after each load whether it was made from the newest of them.
import fs from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";

const { key, readable, secret } = JSON.parse(process.env.FIXUI_PLUGIN);
export const STYLESHEET = /\.(css|scss|sass|less|styl|stylus|pcss|postcss)($|[?&])/;

const isSource = (file) => Boolean(file) && path.isAbsolute(file) && !file.includes("/node_modules/");

function stamp(file) {
  const status = fs.statSync(file, { throwIfNoEntry: false });
  return status?.isFile() ? `${status.mtimeMs} ${status.size}` : null;
}

function describe({ message, loc, id, frame }) {
  const place = loc ? `${loc.file ?? id}:${loc.line}:${loc.column}` : id;
  return [place && !message.includes(loc?.file ?? id) ? `${place}: ${message}` : message, frame].join("\n").trim();
}

/** The files behind some modules, with the partials and configs that their stylesheets read. */
function filesBehind(modules) {
  const files = new Set(modules.map((module) => module.file));
  for (const sheet of modules.filter((module) => STYLESHEET.test(module.url))) {
    // Tailwind also counts every file that it searched for classes, which the page doesn't depend on.
    for (const { file } of sheet.importedModules) if (STYLESHEET.test(file) || /config\./.test(file)) files.add(file);
  }
  return [...files].filter((file) => isSource(file) && stamp(file));
}

/** `actions` may hold more handlers, by name. */
export function control(actions = {}) {
  const compiledFrom = new Map(); // file to its stamp when Vite read it
  let edition = 0;
  let server;

  const client = () => server.environments.client;
  const outdated = (files) => files.filter((file) => compiledFrom.has(file) && compiledFrom.get(file) !== stamp(file));

  /** Bundling a dependency that was found late makes Vite want a reload, which shows as a new edition. */
  async function dependenciesBundled() {
    const optimizer = client().depsOptimizer;
    await optimizer?.scanProcessing;
    await Promise.all(Object.values(optimizer?.metadata.discovered ?? {}).map((found) => found.processing));
  }

  actions.edition = () => ({ edition });

  actions.refresh = async ({ edited, addedOrRemoved }) => {
    // Vite lists its public files as it starts.
    const { publicDir } = server.config;
    if (publicDir && addedOrRemoved.some((file) => file.startsWith(`${publicDir}/`))) return { restart: true };
    const files = [...new Set([...edited, ...outdated([...compiledFrom.keys()])])];
    if (files.some((file) => server.config.configFileDependencies.includes(file))) return { restart: true };
    const { moduleGraph, pluginContainer, depsOptimizer } = client();
    const bundlesSources = Object.values(depsOptimizer?.metadata.optimized ?? {}).some(({ src }) => isSource(src));
    if (bundlesSources && edited.length) return { restart: true };
    for (const file of files) {
      compiledFrom.delete(file);
      await pluginContainer.watchChange(file, { event: "update" });
      moduleGraph.onFileChange(file);
    }
    if (addedOrRemoved.length) moduleGraph.invalidateAll();
    // Utility classes are generated from other files, in ways that the module graph doesn't always know.
    for (const module of files.length ? moduleGraph.idToModuleMap.values() : []) {
      if (STYLESHEET.test(module.url) && !module.id.includes("/node_modules/")) moduleGraph.invalidateModule(module);
    }
    return { restart: false };
  };

  const moduleUrl = (url) => {
    const { pathname, search } = new URL(url);
    return (
      decodeURI(pathname)
        .replace(/^\/@id\//, "")
        .replace("__x00__", "\0") + search.replace(/^\?import$/, "")
    );
  };

  async function compileError(urls) {
    for (const url of urls) {
      const error = await client()
        .transformRequest(moduleUrl(url))
        .then(
          () => null,
          (thrown) => thrown,
        );
      if (error && !/^ERR_(LOAD|OUTDATED)/.test(error.code)) return describe(error);
    }
  }

  actions.report = async ({ requested, failed }) => {
    const own = (urls) => urls.filter((url) => new URL(url).port === process.env.PORT);
    await dependenciesBundled();
    const found = own(requested).map((url) =>
      client()
        .moduleGraph.getModuleByUrl(moduleUrl(url))
        .catch(() => null),
    );
    const files = filesBehind((await Promise.all(found)).filter(Boolean));
    for (const file of files) if (!compiledFrom.has(file)) compiledFrom.set(file, stamp(file));
    return {
      edition,
      root: server.config.root,
      stale: outdated(files).length > 0,
      files: [...files, ...server.config.configFileDependencies, ...(actions.alsoRead?.() ?? [])],
      error: await compileError(own(failed)),
    };
  };

  async function answer(request, response, next) {
    const action = actions[request.url.slice("/__fixui/".length)];
    if (request.headers["x-fixui-key"] !== key || !action) return next();
    const reply = await Promise.resolve(json(request))
      .then(action)
      .catch((error) => ({ failure: error.message }));
    response.end(JSON.stringify(reply));
  }

  return {
    name: "fixui:control",
    enforce: "pre",
    config: {
      order: "post",
      handler(config) {
        config.cacheDir = path.resolve("node_modules/.vite");
        Object.assign((config.server ??= {}), { hmr: false, warmup: undefined });
        config.server.watch = null;
        // Tailwind's own rules are mapped only when both are set.
        const maps = { css: { devSourcemap: true }, dev: { sourcemap: { css: true, js: true } } };
        return { ...maps, server: { fs: { strict: true, allow: readable, deny: secret } } };
      },
    },
    configureServer(started) {
      server = started;
      for (const file of server.config.configFileDependencies) compiledFrom.set(file, stamp(file));
      client().hot.send = (payload) => void (edition += payload.type === "full-reload");
      server.middlewares.use(answer);
    },
    load(id) {
      if (isSource(id) && !id.includes("?")) compiledFrom.set(id, stamp(id));
    },
  };
}
