// Compiles a React snippet in the page, and renders its component as the body's only child.

(() => {
  const { transform, modules } = window.snippetTools;
  const { react: React } = modules;

  function require(name) {
    if (name in modules) return modules[name];
    if (/\.(svg|png|jpe?g|gif|webp)$/.test(name)) return name;
    throw new Error(`A snippet can import only React and the design's assets, not "${name}". Write that part inline.`);
  }

  /** Bare JSX, or a component that isn't exported, is what the snippet was meant to show. */
  function withExport(source) {
    if (source.startsWith("<")) return `export default () => (<>${source.replace(/;$/, "")}</>);`;
    const last = [...source.matchAll(/^(?:function|const|class)\s+([A-Z]\w*[a-z]\w*)/gm)].at(-1);
    return last && !/^export\s/m.test(source) ? `${source}\nexport default ${last[1]};` : source;
  }

  const options = { transforms: ["typescript", "jsx", "imports"], jsxRuntime: "automatic", production: true };
  const { code } = transform(withExport(window.snippetSource), options);
  const exports = {};
  window.React = React;
  new Function("require", "exports", code)(require, exports);

  const named = Object.keys(exports).filter(
    (name) => /^[A-Z]/.test(name) && (exports[name]?.$$typeof || exports[name]?.call),
  );
  const Component = exports.default ?? (named.length === 1 ? exports[named[0]] : null);
  if (!Component) throw new Error("The snippet needs a default export: the component to show.");
  const root = modules["react-dom/client"].createRoot(document.body);
  modules["react-dom"].flushSync(() => root.render(React.createElement(Component)));
})();
