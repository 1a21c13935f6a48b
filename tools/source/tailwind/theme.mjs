// Prints the theme that a Tailwind 3 config comes to, and the default one, using the project's own Tailwind.
import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(join(process.cwd(), "package.json"));
const resolveConfig = require("tailwindcss/resolveConfig");
const path = process.argv[2];
const load = (file) => {
  try {
    return require("tailwindcss/loadConfig")(file);
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
    return require(file); // before 3.3
  }
};

// A colour may be a function of its opacity, and a font's size comes with its line height.
const flatten = (scale, stem = []) =>
  Object.entries(scale ?? {}).flatMap(([key, value]) => {
    const name = key === "DEFAULT" ? stem : [...stem, key];
    if (typeof value === "function") return [[name.join("-"), [value({})]]];
    if (Array.isArray(value)) return [[name.join("-"), value]];
    return typeof value === "object" ? flatten(value, name) : [[name.join("-"), [String(value)]]];
  });

const entry = (scale, [first, ...rest]) =>
  scale === "fontSize"
    ? [first, String(rest[0]?.lineHeight ?? (typeof rest[0] === "object" ? "" : (rest[0] ?? "")))]
    : [[first, ...rest].flat().filter((part) => typeof part !== "object").join(", "), ""];

const scales = ({ theme }) =>
  Object.fromEntries(
    Object.entries(theme).map(([scale, values]) => [
      scale,
      Object.fromEntries(flatten(values).map(([key, value]) => [key, entry(scale, value)])),
    ]),
  );

const config = resolveConfig(path ? load(path) : {});
const answer = { prefix: config.prefix, theme: scales(config), defaults: scales(resolveConfig({})) };
console.log(`\n${JSON.stringify(answer)}`);
