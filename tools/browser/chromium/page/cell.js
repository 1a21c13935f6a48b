// The root's surroundings: its cell, its backdrop, and room for its shadows. The root itself is never styled.

function force(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
}

const CLEAR = "rgba(0, 0, 0, 0)";
const CLEAR_IMAGE = "linear-gradient(#0000, #0000)";
const px = (length) => `${length}px`;

fixui.rootBox = () => {
  const { x, y, width, height } = fixui.root.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
};

/** The parent serves as the cell: a wrapper would break child selectors and the framework's hold on the DOM. */
const cellOf = (root) => [...ancestorsOf(root)].find((element) => getComputedStyle(element).display !== "contents");

const neighboursOf = (root) => shownChildren(cellOf(root)).filter((child) => !child.contains(root));

/** A component's margins place it on its page, and are no part of its design. A screen's are. */
function widthLostToMargins(root, cellWidth) {
  const lengths = ["margin-left", "margin-right"].map((side) => root.computedStyleMap().get(side));
  const margins = lengths.reduce((sum, length) => sum + (length.unit === "px" ? length.value : 0), 0);
  const isFixed = root.computedStyleMap().get("width").value !== "auto";
  return !isFixed && Math.abs(fixui.rootBox().width + margins - cellWidth) < 0.5 ? margins : 0;
}

/** Sizes the cell's content. Its `box-sizing` has to stay, since many resets hand that down to every element. */
function sizeContent(cell, dimension, length) {
  const style = getComputedStyle(cell);
  const sides = dimension === "width" ? ["left", "right"] : ["top", "bottom"];
  const edges = sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]);
  const around = edges.reduce((sum, name) => sum + parseFloat(style.getPropertyValue(name)), 0);
  force(cell, { [dimension]: px(length + (style.boxSizing === "border-box" ? around : 0)) });
}

/** Gives the cell a width in pixels, or "hug". It may be called again, to see how the root flows. */
fixui.setCell = (width, height = null) => {
  const { root } = fixui;
  const cell = cellOf(root);
  if (!cell) return;
  const wasInline = getComputedStyle(root).display === "inline";
  force(cell, {
    display: "flow-root",
    width: "max-content",
    "min-width": "0",
    "max-width": "none",
    flex: "none",
    columns: "auto",
    "place-items": "normal",
    "place-content": "normal",
  });
  if (width !== "hug") sizeContent(cell, "width", width);
  if (getComputedStyle(root).position === "absolute" && getComputedStyle(cell).position === "static") {
    force(cell, { position: "relative" });
  }
  if (height !== null) {
    force(cell, { "min-height": "0", "max-height": "none" });
    sizeContent(cell, "height", height);
  }
  // As an item of a flex or grid container it was a block, and has to stay one.
  if (!wasInline && getComputedStyle(root).display === "inline") {
    force(cell, { display: "flex", "flex-direction": "column", "align-items": width === "hug" ? "start" : "stretch" });
  }
  if (width === "hug") for (const neighbour of neighboursOf(root)) force(neighbour, { display: "none" });
  else if (width < innerWidth) sizeContent(cell, "width", width + widthLostToMargins(root, width));
};

/** Stretches a root that hugs its content, as its parent in the design does. One with a set size keeps it. */
function stretchRoot(width, height, [across, down]) {
  const [box, cell] = [fixui.rootBox(), cellOf(fixui.root)];
  const isAuto = (dimension) => fixui.root.computedStyleMap().get(dimension).value === "auto";
  const widens = across && box.width < width - 0.5 && isAuto("width");
  const heightens = down && box.height < height - 0.5 && isAuto("height");
  if (!cell || !(widens || heightens)) return;
  force(cell, {
    display: "grid",
    height: "auto",
    "grid-template": "none / 100%",
    "grid-auto-flow": "row",
    "grid-auto-rows": height === null ? "auto" : `minmax(${px(height)}, max-content)`,
    "place-items": `${down ? "stretch" : "start"} ${across || box.width > width - 0.5 ? "stretch" : "start"}`,
  });
}

/** A story's row or grid may size its instances by a rule for its children, such as a third of the width each. */
function leaveStoryLayout() {
  const [cell, { width }] = [cellOf(fixui.root), fixui.rootBox()];
  const classes = cell?.getAttribute("class");
  if (!classes) return;
  cell.removeAttribute("class");
  if (fixui.rootBox().width < width + 0.5) cell.setAttribute("class", classes); // they may hold a theme
}

/** Whether the page already gives the root the wanted size, by its layout or by a share such as `calc(100% - 40px)`. */
function isSizedByPage(width, height) {
  const cell = cellOf(fixui.root);
  const isShare = /(?<!^100)%/.test(fixui.root.computedStyleMap().get("width"));
  if (!cell || !(isShare || /flex|grid|table/.test(getComputedStyle(cell).display))) return false;
  const box = fixui.rootBox();
  return Math.abs(box.width - width) < 0.5 && (height === null || Math.abs(box.height - height) < 0.5);
}

/** Leaves the root as the only thing painted. What was behind it is kept in `fixui.pageBackground`. */
function isolate({ backdrop, keepPageBackground, hideOthers }) {
  const { root } = fixui;
  const html = document.documentElement;
  const ancestors = [...ancestorsOf(root)];
  const colours = ancestors.map((element) => getComputedStyle(element).backgroundColor);
  fixui.pageBackground ??= colours.find((colour) => colour !== CLEAR) ?? null;
  for (const ancestor of ancestors) {
    force(ancestor, { overflow: "visible", "clip-path": "none" });
    if (/paint|content|strict/.test(getComputedStyle(ancestor).contain)) force(ancestor, { contain: "layout" });
    // A clear image hides the border, and leaves its colour for the root to inherit.
    if (!keepPageBackground) force(ancestor, { background: "none", "box-shadow": "none", "border-image": CLEAR_IMAGE });
    for (const other of hideOthers ? ancestor.children : []) {
      const related = other === root || ancestors.includes(other) || other.matches(`head, ${UNPAINTED}`);
      if (!related) force(other, { opacity: "0", "pointer-events": "none" });
    }
  }
  if (root === html) return;
  // An image, even a clear one, keeps the body's background from spreading over the canvas.
  if (!keepPageBackground) force(html, { background: `${CLEAR_IMAGE} ${backdrop ?? ""}` });
  else if (backdrop && !fixui.pageBackground) force(html, { background: backdrop });
}

/** A right-to-left page can't overflow to the right, where room is needed. Its content keeps its direction. */
function overflowRightwards() {
  const { body, documentElement: html } = document;
  if (getComputedStyle(body).direction !== "rtl" || fixui.root === html) return;
  // Containment keeps the body's direction from reaching the viewport, and its background too.
  if (getComputedStyle(html).backgroundColor === CLEAR) {
    force(html, { "background-color": fixui.root === body ? CLEAR : getComputedStyle(body).backgroundColor });
  }
  force(body, { direction: "rtl", contain: "style" });
  force(html, { direction: "ltr" });
}

const shift = { x: 0, y: 0 };
let ownMargins = null;
let room = null;

function shiftPage(x, y) {
  const html = document.documentElement;
  const { marginLeft, marginRight, marginTop } = getComputedStyle(html);
  const [left, right, top] = (ownMargins ??= [marginLeft, marginRight, marginTop].map(parseFloat));
  force(html, { "margin-left": px(left + x), "margin-right": px(right - x), "margin-top": px(top + y) });
  Object.assign(shift, { x, y });
}

/**
 * Moves the whole page, unchanged, so that the root starts on a whole pixel with `room` free on every side.
 * A centred root moves whenever its content changes, so this is done again after each change.
 */
function alignRoot() {
  if (room === null || !fixui.root.isConnected) return;
  const before = fixui.rootBox();
  const isAligned = (start) => start > room - 0.02 && Math.abs(start - Math.round(start)) < 0.02;
  if (isAligned(before.x) && isAligned(before.y)) return;
  const stepToPixel = (start) => Math.ceil(Math.max(start, room)) - start;
  shiftPage(stepToPixel(before.x - shift.x), stepToPixel(before.y - shift.y));
  const after = fixui.rootBox();
  if (isAligned(after.x) && isAligned(after.y)) return;
  // It is placed against the viewport, and only a transform takes such an element along.
  shiftPage(0, 0);
  force(document.documentElement, { height: "100%", translate: "0px" });
  const { x, y } = fixui.rootBox();
  force(document.documentElement, { translate: [x, y].map((start) => px(stepToPixel(start))).join(" ") });
  room = null;
}

const extent = new CSSStyleSheet();

/**
 * Whether a box of the document goes beyond the viewport. If so the scrollable area is stretched to hold it, since
 * Chromium paints nothing outside that, not even shadows.
 */
fixui.reach = ({ x, y, width, height }) => {
  const [right, bottom] = [x + width, y + height];
  if (x >= scrollX && y >= scrollY && right <= scrollX + innerWidth && bottom <= scrollY + innerHeight) return false;
  extent.replaceSync(`html::after { content: ""; position: absolute; left: 0; top: 0; visibility: hidden;
    width: ${px(right)}; height: ${px(bottom)} }`);
  adopt(document, extent);
  return true;
};

let lastFrame = null;

function putInFrame(frame) {
  lastFrame = frame;
  const { cellWidth, cellHeight, backdrop, bleed } = frame;
  if (cellWidth !== null && !isSizedByPage(cellWidth, cellHeight)) {
    fixui.setCell(cellWidth, cellHeight);
    if (picked) leaveStoryLayout();
    stretchRoot(cellWidth, cellHeight, frame.stretches);
  }
  if (cellWidth !== null || backdrop) isolate({ ...frame, hideOthers: frame.hideOthers || Boolean(picked) });
  if (bleed) overflowRightwards();
  if (cellWidth !== null || bleed) room = bleed;
}
