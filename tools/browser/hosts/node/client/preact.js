import { h, render as renderInto } from "preact";

export const render = (Component, props, target) => renderInto(h(Component, props), target);
