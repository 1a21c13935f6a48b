// Adds CSS after all of the page's own. Gives false where the browser finds no rule in it.
({ css, clear, mark }) => {
  if (clear) for (const old of document.querySelectorAll(`style[${mark}]`)) old.remove();
  if (!css) return true;
  const style = Object.assign(document.createElement("style"), { textContent: css });
  style.toggleAttribute(mark, true);
  document.documentElement.append(style);
  if (!style.sheet.cssRules.length) style.remove();
  return style.isConnected;
};
