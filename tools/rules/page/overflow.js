// What sticks out of its box or of the page, and the smallest change that would stop it.

const SLACK = 1;

const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
const isPage = (element) => element === document.body || element === document.documentElement;
const sideways = (rect, box) => Math.max(rect.right - box.right, box.left - rect.left);

/** The nearest box around something: inline elements and `display: contents` make none that could hold it. */
const holderOf = (element) =>
  [...lineage(element)].find((each) => !/^(inline|contents)$/.test(resolved(each, "display")));

function isPlacedByHand(element) {
  const style = getComputedStyle(element);
  const moved = style.position !== "static" && (parseFloat(style.left) || parseFloat(style.top));
  const pulled = SIDES.some((side) => parseFloat(style.getPropertyValue(`margin-${side}`)) < 0);
  const transformed = ["transform", "translate", "rotate", "scale"].some((name) => style[name] !== "none");
  return /absolute|fixed/.test(style.position) || moved || pulled || transformed;
}

/** How far a rectangle in `element` makes the page scroll sideways. */
function pastPage(rect, element) {
  const { clientWidth, scrollWidth } = document.documentElement;
  const seen = scrollWidth > clientWidth && unclipped(rect, element);
  if (!seen || [...lineage(element)].some((each) => resolved(each, "position") === "fixed")) return 0;
  return resolved(document.body, "direction") === "rtl" ? -seen.left - scrollX : seen.right + scrollX - clientWidth;
}

function boxSpill(element) {
  const parent = parentOf(element);
  if (!parent || resolved(element, "position") === "fixed") return null;
  const [rect, holder] = [element.getBoundingClientRect(), holderOf(parent)];
  if (resolved(element, "display") === "inline" && ownTextNodes(element).length) return null;
  if (!isPage(holder) && resolved(holder, "overflow-x") === "visible" && !isPlacedByHand(element) && rect.width) {
    const by = sideways(rect, holder.getBoundingClientRect());
    if (by > SLACK) return { by, holder };
  }
  const by = pastPage(rect, parent);
  const inherited = pastPage(holder.getBoundingClientRect(), holder);
  return by - Math.max(0, inherited) > SLACK ? { by, holder: null } : null;
}

function textSpill(element) {
  const rects = textRects(element);
  if (!rects.some((rect) => unclipped(rect, element))) return null; // hidden on purpose, as for screen readers
  let [across, down] = [true, true];
  for (const holder of lineage(holderOf(element))) {
    if (isPage(holder)) break;
    const style = getComputedStyle(holder);
    const box = holder.getBoundingClientRect();
    across &&= !scrolls(style.overflowX) && style.textOverflow === "clip";
    down &&= !scrolls(style.overflowY) && style.webkitLineClamp === "none";
    // Further up, sticking out sideways is a box's fault, and is reported for the box.
    const sides = across && (holder === holderOf(element) || style.overflowX !== "visible");
    const by = sides ? Math.max(...rects.map((rect) => sideways(rect, box))) : 0;
    if (by > SLACK) return { by, holder };
    // Glyphs often reach past a tight line, so it is a line's middle that must be inside.
    const below = Math.max(...rects.map((rect) => rect.top + rect.height / 2 - box.bottom));
    if (down && box.height > 0 && below > 0) return { by: below, holder, down: true };
    if (isPlacedByHand(holder)) break;
  }
  const by = Math.max(0, ...rects.map((rect) => pastPage(rect, element)));
  return by > SLACK && isPage(holderOf(element)) ? { by, holder: null } : null;
}

function cures(element, spill, ofText) {
  if (spill.down) return [[spill.holder, "height", "auto"]];
  if (ofText)
    return [
      [element, "text-wrap-mode", "wrap"],
      [element, "overflow-wrap", "anywhere"],
    ];
  const parent = parentOf(element);
  const row = parent.children.length > 1 ? [[parent, "flex-wrap", "wrap"]] : [];
  return [
    [element, "box-sizing", "border-box"],
    [element, "max-width", "100%"],
    ...row,
    [element, "min-width", "0px"],
    [element, "width", "auto"],
  ];
}

function spillOf(element, measure) {
  const spill = measure(element);
  if (!spill) return [];
  const works = ([on, name, value]) => withStyles(on, { [name]: value }, () => !measure(element));
  const [on, property, expected] = cures(element, spill, measure === textSpill).find(works) ?? [];
  const cure = on ? { element: describe(on), property, expected, actual: specified(on, property) } : null;
  const holder = spill.holder && nameOf(spill.holder);
  return [{ element: describe(element), text: measure === textSpill, by: spill.by, holder, cure }];
}

probes.spills = (scope) =>
  shownWithin(scope)
    .filter((element) => !element.ownerSVGElement)
    .flatMap((element) => [...spillOf(element, boxSpill), ...spillOf(element, textSpill)]);
