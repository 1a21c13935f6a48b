import { createRawSnippet, flushSync, mount } from "svelte";

function textSnippet(text) {
  return createRawSnippet(() => ({
    render: () => "<span></span>",
    setup: (placeholder) => placeholder.replaceWith(text),
  }));
}

export function render(Component, props, target) {
  const children = typeof props.children === "string" ? { children: textSnippet(props.children) } : {};
  mount(Component, { target, props: { ...props, ...children } });
  flushSync();
}
