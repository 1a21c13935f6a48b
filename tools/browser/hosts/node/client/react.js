import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

export function render(Component, props, target) {
  const root = createRoot(target);
  flushSync(() => root.render(createElement(Component, props)));
}
