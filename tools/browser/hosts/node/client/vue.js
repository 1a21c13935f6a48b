import { createApp, h } from "vue";

export function render(Component, { children, ...props }, target) {
  const slots = children === undefined ? undefined : () => children;
  const app = createApp({ render: () => h(Component, props, slots) });
  app.config.errorHandler = reportError;
  app.mount(target);
}
