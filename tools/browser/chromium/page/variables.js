// Custom properties that the component's styles rely on, and that nothing on the page sets.

const WITHOUT_FALLBACK = /var\(\s*(--[\w-]+)\s*\)/g;

fixui.unsetVariables = () => {
  const { root } = fixui;
  const firstMatch = (selector) => {
    try {
      return root.matches(selector) ? root : root.querySelector(selector);
    } catch {
      return null;
    }
  };
  const unset = new Set();
  const note = (style, matches) => {
    const names = [...style.cssText.matchAll(WITHOUT_FALLBACK)].map(([, name]) => name);
    const element = names.length && matches();
    for (const name of element ? names : []) if (!getComputedStyle(element).getPropertyValue(name)) unset.add(name);
  };
  for (const { selector, style } of [...document.styleSheets].flatMap((sheet) => [...styleRules(sheet)])) {
    note(style, () => firstMatch(selector));
  }
  for (const element of [root, ...root.querySelectorAll("*")]) if (element.style) note(element.style, () => element);
  return [...unset];
};
