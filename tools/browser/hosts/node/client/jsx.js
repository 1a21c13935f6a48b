// React's development JSX runtime, remembering where each element is written.
import * as runtime from "react/jsx-dev-runtime";

export const { Fragment } = runtime;

export function jsxDEV(type, props, key, isStatic, source, ...rest) {
  const element = runtime.jsxDEV(type, props, key, isStatic, source, ...rest);
  if (source) globalThis.__fixui?.jsxSources.set(element.props, source);
  return element;
}
