// Whether the component's markup is so plain that no rule of axe-core can object, which spares loading it.
// Each test is stricter than the rule it stands for: anything unusual goes to axe.
function isPlain() {
  const INERT =
    "div, span, p, h1, h2, h3, h4, h5, h6, section, article, header, footer, main, nav, aside, figure, figcaption, blockquote, hgroup, strong, em, b, i, small, q, br, hr, svg, svg *:not(a)";
  const hasOwnText = (element) =>
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const hasPlainAttribute = (element, { name, value }) =>
    !/^(role|aria-.*|tabindex|(xml:)?lang|contenteditable|ismap|usemap|style)$/.test(name) ||
    (name === "style" && !value.includes("important")) ||
    (name === "role" && value === "list" && element.matches("ul, ol")) ||
    (name === "aria-hidden" && value === "true" && element.matches("svg"));
  const scrolls = (element) =>
    (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth) &&
    /auto|scroll/.test(getComputedStyle(element).overflow);
  const isPlainKind = (element) =>
    element.matches(INERT) ||
    element.matches("ul > li, ol > li") ||
    (element.matches("ul, ol") &&
      !hasOwnText(element) &&
      [...element.children].every((child) => child.matches("li"))) ||
    (element.matches("a, button") && hasOwnText(element) && !element.querySelector("a, button")) ||
    (element.matches("img[alt]") && element.alt === element.alt.trim());
  const { root } = __fixui;
  return [root, ...root.querySelectorAll("*")].every(
    (element) =>
      !element.shadowRoot &&
      isPlainKind(element) &&
      [...element.attributes].every((attribute) => hasPlainAttribute(element, attribute)) &&
      !scrolls(element),
  );
}
