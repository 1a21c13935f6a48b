// Runs the rules of axe-core that have anything to look at in the component.
async function violations(skipped) {
  const { root } = __fixui;
  const inShadow =
    root.getRootNode() !== document || [root, ...root.querySelectorAll("*")].some((each) => each.shadowRoot);
  const applies = ({ selector }) => inShadow || root.matches(selector) || root.querySelector(selector);
  const standard = ({ tags }) =>
    tags.some((tag) => /^wcag2\d?aa?$/.test(tag)) && !tags.includes("experimental") && !tags.includes("deprecated");
  const rules = axe._audit.rules.filter(
    (rule) => rule.enabled && standard(rule) && !skipped.includes(rule.id) && applies(rule),
  );
  if (!rules.length) return [];
  const options = {
    runOnly: rules.map((rule) => rule.id),
    resultTypes: ["violations"],
    elementRef: true,
    selectors: false,
    iframes: false,
    preload: false,
  };
  const { violations } = await axe.run(root, options);
  // A component that is mounted alone lacks the list or the menu that it is made for.
  const lacksParent = (id, element) => element === root && /^(listitem|dlitem|aria-required-parent)$/.test(id);
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.filter(({ element }) => !lacksParent(id, element)).map(({ element }) => [id, help, __fixui.pathOf(element)]),
  );
}
