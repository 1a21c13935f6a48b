// Finding and naming what rules speak of. The files in this folder share one scope and `probes`.

const { root, pathOf } = window.__fixui;

const parentOf = (element) => element.parentElement ?? element.getRootNode().host ?? null;

function* lineage(element) {
  for (let at = element; at; at = parentOf(at)) yield at;
}

function* subtree(element) {
  yield element;
  for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) yield* subtree(child);
}

const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** The elements that match: in the whole page, or in the component where the mount picks one out. */
function matching({ selector, confined }) {
  if (!selector) return [root];
  return [...subtree(confined ? root : document.documentElement)].filter((element) => element.matches(selector));
}

const shownMatches = (scope) => matching(scope).filter(isShown);

/** The matches, and all that is shown inside them. */
const shownWithin = (scope) => [...new Set(matching(scope).flatMap((match) => [...subtree(match)]))].filter(isShown);

function nameOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const classes = [...element.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
  if (classes.length) return classes.join("");
  const named = [...lineage(element)].find((above) => above.id || above.classList.length);
  return named ? `${nameOf(named)} ${element.localName}` : element.localName;
}

function fromRoot({ x, y, width, height }) {
  const origin = root.getBoundingClientRect();
  return [x - origin.x, y - origin.y, width, height];
}

const describe = (element, pseudo = null) => ({
  path: pathOf(element),
  pseudo,
  name: nameOf(element) + (pseudo ? `::${pseudo}` : ""),
  box: fromRoot(element.getBoundingClientRect()),
});

/** What `read` gives while the element has these styles. The page is left as it was. */
function withStyles(element, styles, read) {
  const before = element.getAttribute("style");
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
  try {
    return read();
  } finally {
    element.setAttribute("style", before ?? "");
    if (before === null) element.removeAttribute("style");
  }
}

const ownTextNodes = (element) => [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());

function textRects(element) {
  const range = document.createRange();
  return ownTextNodes(element).flatMap((node) => (range.selectNodeContents(node), [...range.getClientRects()]));
}

/** The part of a rectangle in `element` that no ancestor cuts off, or null if none is left. */
function unclipped(rect, element) {
  let { left, top, right, bottom } = rect;
  for (const above of lineage(element)) {
    const { overflowX, overflowY } = getComputedStyle(above);
    if (above === document.body || above === document.documentElement) break;
    const box = above.getBoundingClientRect();
    if (overflowX !== "visible") [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
    if (overflowY !== "visible") [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return right - left > 1 && bottom - top > 1 ? new DOMRect(left, top, right - left, bottom - top) : null;
}

probes.matches = (scope) => {
  try {
    return { shown: shownMatches(scope).map((element) => describe(element)), all: matching(scope).length };
  } catch {
    return { invalid: `${scope.selector} is not a CSS selector` };
  }
};

/** Each match with the next, and the nearest element that holds both. */
probes.neighbours = (scope) => {
  const matches = shownMatches(scope);
  const groups = Map.groupBy(matches, parentOf);
  // Items of several lists are compared within each list.
  const runs = [...groups.values()].every((group) => group.length > 1) ? [...groups.values()] : [matches];
  return runs.map((run) =>
    run.map((element, index) => {
      const previous = new Set(index ? lineage(run[index - 1]) : []);
      const container = [...lineage(element)].find((above) => previous.has(above));
      return { element: describe(element), container: container ? describe(container) : null };
    }),
  );
};

/** What a person would see in the browser's inspector, for choosing selectors. */
probes.outline = ({ limit }) => {
  const shown = shownWithin({}).filter((element) => !element.ownerSVGElement);
  const entries = shown.slice(0, limit).map((element) => {
    const style = getComputedStyle(element);
    const layout = ["display", "margin", "padding", "gap"].map((name) => [name, style[name]]);
    return {
      depth: [...lineage(element)].indexOf(root),
      tag: element.localName + (element.id && `#${element.id}`) + [...element.classList].map((c) => `.${c}`).join(""),
      box: describe(element).box.map((value) => Math.round(value * 10) / 10),
      styles: Object.fromEntries(layout.filter(([, value]) => !["0px", "normal", "block", "inline"].includes(value))),
      text: ownTextNodes(element)
        .map((node) => node.data.trim().replace(/\s+/g, " "))
        .join(" "),
    };
  });
  return { entries, left_out: shown.length - entries.length };
};
