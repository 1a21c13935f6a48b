// Finding the global styles and fonts that an app's entry brings in, without running the app.
import fs from "node:fs";
import path from "node:path";
import { STYLESHEET } from "./control.mjs";

/** Stands where the component's own styles belong in the cascade. */
export const COMPONENT = Symbol("component");

const USUAL_ENTRIES = [
  "src/main",
  "src/index",
  "src/routes/+layout",
  "src/routes/__root",
  "app/root",
  ".storybook/preview",
];
const SCRIPTS = [".tsx", ".ts", ".jsx", ".js", ".mjs", ".vue", ".svelte"];
const COMMENT = /^\s*\/\/.*$|^\s*\/\*[^]*?\*\//gm;
const IMPORT = /(?<=^|[;>\n])\s*import\s*(?!type\s)(?:([^"'`;()]+?)\s*from\s*)?["']([^"'\n]+)["']/g;
const VUE_STYLE = /^<style\b([^>]*)>/gm;

export function usualEntry(root) {
  return USUAL_ENTRIES.flatMap((stem) => SCRIPTS.map((suffix) => path.join(root, stem + suffix))).find(fs.existsSync);
}

function unscopedVueStyles(file, code) {
  return [...code.matchAll(VUE_STYLE)].flatMap(([, attributes], index) => {
    const language = attributes.match(/\blang=["'](\w+)/)?.[1] ?? "css";
    return /\b(scoped|module|src)\b/.test(attributes) ? [] : [`${file}?vue&type=style&index=${index}&lang.${language}`];
  });
}

/**
 * The stylesheets of the entries and of the modules that they import (the app's shell), in the cascade's order.
 * Modules that are imported only for their effects are followed to any depth.
 */
export async function globalStyles(entries, target, resolve) {
  const sheets = [];
  const read = new Set();

  async function visit(file, depth) {
    if (read.has(file) || !fs.existsSync(file)) return;
    read.add(file);
    const code = fs
      .readFileSync(file, "utf8")
      .replace(/^\uFEFF/, "")
      .replace(COMMENT, "");
    for (const [, bindings, specifier] of code.matchAll(IMPORT)) {
      const id = await resolve(specifier.replace(/\?url$/, ""), file);
      if (!id || /\.module\.\w+$|\?(inline|raw)/.test(id)) continue;
      const isOwnScript = SCRIPTS.includes(path.extname(id)) && !id.includes("/node_modules/");
      if (STYLESHEET.test(id)) sheets.push(fs.existsSync(id) ? id : specifier);
      else if (isOwnScript && id !== target && (!bindings || depth === 0)) await visit(id, depth + 1);
      else if (id === target || (isOwnScript && /\.([jt]sx|vue|svelte)$/.test(id))) sheets.push(COMPONENT);
    }
    if (file.endsWith(".vue")) sheets.push(...unscopedVueStyles(file, code));
  }

  for (const entry of entries) await visit(entry, 0);
  return { sheets: [...new Set([...sheets, COMPONENT])], read };
}
