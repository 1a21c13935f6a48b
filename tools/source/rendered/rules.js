// Gives rules other declarations through the CSSOM, as `[selector, present, wanted]`, or with none, takes that back.
// Changes nothing, and returns false, unless each is a plain rule that no other on the page equals.
(changes) => {
  const fixui = window.__fixui;
  function set(texts) {
    for (const together of Map.groupBy(texts, ([rule]) => rule.parentStyleSheet).values()) {
      for (const [rule, text] of together) rule.style.cssText = text;
      // Chromium overlooks a change to an imported sheet while one to the importing sheet is still to be applied.
      getComputedStyle(document.documentElement).getPropertyValue("color");
    }
  }
  set(fixui.rulesChanged?.splice(0) ?? []);
  if (!changes.length) return true;

  const bySelector = Map.groupBy(fixui.styleRules(), (rule) => rule.selectorText);
  const found = changes.map(([selector, present, wanted]) => {
    const { style } = document.createElement("div");
    style.cssText = present;
    const alike = bySelector.get(selector)?.filter((rule) => rule.style.cssText === style.cssText);
    return alike?.length === 1 && !(present + wanted).includes("{") && alike[0];
  });
  if (!found.every(Boolean)) return false;
  fixui.rulesChanged = found.map((rule, at) => [rule, changes[at][1]]);
  set(found.map((rule, at) => [rule, changes[at][2]]));
  return true;
};
