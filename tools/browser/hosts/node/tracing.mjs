// The Vite plugins that let an element tell where its tag is written (Svelte does so by itself), and props be tried.
import fs from "node:fs";

const TRACED = "\0fixui-traced:";
const JSX_RUNTIME = /^[\w@][^:]*\/jsx-dev-runtime$/;
const PACKAGE_SCRIPT = /\/node_modules\/[^?]*\.m?js(\?v=\w+)?$/;
const SVELTE_COMPONENT = /function [\w$]+\(\$\$anchor, \$\$props\) \{(?=\s*\$\.check_target)/;
const VUE_BUILT_INS = /^(transition(-?group)?|teleport|keep-?alive|suspense)$/i;
const [ELEMENT, TEXT, ATTRIBUTE] = [1, 2, 6]; // Vue's kinds of node
const [PLAIN_TAG, COMPONENT_TAG] = [0, 1];

function stampVueTag(node, context) {
  if (node.type !== ELEMENT || node.tagType > COMPONENT_TAG || VUE_BUILT_INS.test(node.tag)) return;
  const name = node.tagType === PLAIN_TAG ? "data-fixui-at" : "data-fixui-use";
  if (node.props.some((prop) => prop.name === name)) return;
  const { loc } = node;
  const content = `${context.filename}:${loc.start.line}:${loc.start.column - 1}`;
  node.props.push({ type: ATTRIBUTE, name, nameLoc: loc, value: { type: TEXT, content, loc }, loc });
}

/** A Svelte component's props are fixed when it is compiled, so they are passed through something that can vary them. */
const svelteProps = {
  name: "fixui:svelte-props",
  enforce: "post",
  transform(code, id, options) {
    if (options?.ssr || !id.endsWith(".svelte") || id.includes("/node_modules/")) return;
    const passed = `$$props = globalThis.__fixui?.svelteProps($$props ?? {}, $, ${JSON.stringify(id)}) ?? $$props;`;
    return { code: code.replace(SVELTE_COMPONENT, (opening) => opening + passed), map: null };
  },
};

/** Nothing is traced into a package, and a source map would make its script three times as long. */
const unmappedPackages = {
  name: "fixui:unmapped-packages",
  enforce: "pre",
  transform(code, id) {
    // Vite takes the map only from a plugin that has changed the code.
    if (PACKAGE_SCRIPT.test(id)) return { code: `${code}\n`, map: { mappings: "" } };
  },
};

export const tracing = () => [tagPlaces(), svelteProps, unmappedPackages];

function tagPlaces() {
  return {
    name: "fixui:tracing",
    enforce: "pre",
    configResolved({ plugins }) {
      const vue = plugins.find((plugin) => plugin.name === "vite:vue")?.api;
      if (!vue) return;
      const { template = {} } = vue.options;
      const nodeTransforms = [stampVueTag, ...(template.compilerOptions?.nodeTransforms ?? [])];
      vue.options = {
        ...vue.options,
        template: { ...template, compilerOptions: { ...template.compilerOptions, nodeTransforms } },
      };
    },
    resolveId(id, importer, { scan }) {
      if (id.startsWith(TRACED)) return id;
      const own = importer && !importer.startsWith(TRACED) && !importer.includes("/node_modules/");
      if (own && !scan && JSX_RUNTIME.test(id)) return `${TRACED}${id}.js`;
    },
    load(id) {
      if (!id.startsWith(TRACED)) return;
      const wrapper = fs.readFileSync(new URL("client/jsx.js", import.meta.url), "utf8");
      return wrapper.replace("react/jsx-dev-runtime", id.slice(TRACED.length, -".js".length));
    },
  };
}
