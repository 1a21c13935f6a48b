// Reads what the component paints, in one pass over its flat tree. The files in this folder share one scope.

const CONTROLS = "input, select, textarea";
const TEXT_INPUTS =
  /^(text|search|email|url|tel|number|password|button|submit|reset|date|time|month|week|datetime-local)$/;
const OPAQUE_TO_US = "img, canvas, video, iframe, object, embed, progress, meter";

function flatChildren(element) {
  const assigned = element.assignedNodes?.() ?? [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

// Names that a framework or a bundler makes up, and that change with the next render or build.
const GENERATED_ID = /[:«]|^_r_|^(react-aria|radix-|headlessui-|mui-|base-ui-|v-\d)|\d{4}/i;
const GENERATED_CLASS = /^(css|sc|jsx|svelte|emotion)-(?=\w*[\dA-Z])\w{5,}($|-)/;

/** A short selector that a person would recognise. */
function labelOf(element) {
  if (element.id && !GENERATED_ID.test(element.id)) return `#${CSS.escape(element.id)}`;
  const isReadable = (name) => /^[a-z_][\w-]*$/i.test(name) && !GENERATED_CLASS.test(name);
  const classes = [...element.classList].filter(isReadable).slice(0, 2);
  return classes.length ? `.${classes.join(".")}` : element.localName;
}

/** The element's own turn, scale and zoom. */
function ownMatrix(style) {
  const matrix = new DOMMatrix().scaleSelf(Number(style.zoom));
  if (/^[-\d.e]+deg$/.test(style.rotate)) matrix.rotateSelf(parseFloat(style.rotate));
  if (style.scale !== "none") matrix.scaleSelf(...style.scale.split(" ").map(Number));
  return style.transform === "none" ? matrix : matrix.multiplySelf(new DOMMatrix(style.transform));
}

/** The border box before any transform. */
function localSize(style, rect) {
  const extra = (...sides) =>
    style.boxSizing === "border-box"
      ? 0
      : sides.reduce(
          (sum, side) => sum + parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]),
          0,
        );
  const size = [parseFloat(style.width) + extra("Left", "Right"), parseFloat(style.height) + extra("Top", "Bottom")];
  return size.every(Number.isFinite) ? size : [rect?.width ?? 0, rect?.height ?? 0];
}

/** For each axis, the property that gives the element a size of its own, whatever is in it. */
function setSizes(element, style) {
  const map = element.computedStyleMap();
  const isLength = (name) => map.get(name).unit === "px";
  const hasSetTracks = (name) => style.display.endsWith("grid") && !/fr|auto|content|none|%/.test(map.get(name));
  const parent = getComputedStyle(element.parentElement ?? element);
  const basisAxis = parent.display.endsWith("flex") ? Number(parent.flexDirection.startsWith("column")) : -1;
  return [
    ["width", "grid-template-columns"],
    ["height", "grid-template-rows"],
  ].map(([size, tracks], axis) => {
    if (style.display === "inline" && !element.matches(`svg, ${OPAQUE_TO_US}`)) return null;
    if (axis === basisAxis && style.flexGrow !== "0") return null;
    if (isLength(size)) return size;
    if (axis === basisAxis && isLength("flex-basis")) return "flex-basis";
    if (isLength(`max-${size}`) && map.get(`max-${size}`).value <= parseFloat(style[size]) + 0.5) return `max-${size}`;
    return hasSetTracks(tracks) ? tracks : null;
  });
}

class Walk {
  constructor(root, properties) {
    this.properties = properties;
    this.origin = root.getBoundingClientRect();
    this.styles = new Map();
    this.elements = [];
    this.texts = [];
    this.live = { elements: [], texts: [] }; // the nodes behind the two lists, for probes
    this.pending = [];
    this.controls = [];
    this.visit(root, -1, new DOMMatrix());
    for (const read of this.controls) read(); // they add to the page for a moment, so they come last
    const styles = this.texts.map(({ element }) =>
      getComputedStyle(this.live.elements[element], this.pseudoOf(element)),
    );
    normalLineHeights(styles).forEach((height, at) => (this.texts[at].normal = height));
  }

  pseudoOf = (index) => this.elements[index].pseudo && `::${this.elements[index].pseudo}`;

  place = ({ x, y, width, height }) => [x - this.origin.x, y - this.origin.y, width, height];

  record(element, pseudo, style, parent, outer) {
    const values = JSON.stringify(this.properties.map((name) => style.getPropertyValue(name)));
    if (!this.styles.has(values)) this.styles.set(values, this.styles.size);
    const matrix = outer.multiply(ownMatrix(style));
    const rect = pseudo ? null : element.getBoundingClientRect();
    const record = {
      parent,
      pseudo,
      path: pseudo ? this.elements[parent].path : __fixui.pathOf(element),
      tag: element.localName,
      label: labelOf(element),
      node: pseudo ? null : element.getAttribute("data-figma-node"),
      box: rect && this.place(rect),
      size: rect && matrix.isIdentity ? [rect.width, rect.height] : localSize(style, rect),
      matrix: [matrix.a, matrix.b, matrix.c, matrix.d],
      style: this.styles.get(values),
      set: pseudo ? [null, null] : setSizes(element, style),
      art: [],
    };
    this.live.elements.push(element);
    if (style.visibility === "visible") this.pending.push(readArt(record, pseudo ? null : element, style, matrix));
    return [this.elements.push(record) - 1, matrix];
  }

  visit(element, parent, outer) {
    const style = getComputedStyle(element);
    if (style.display === "none" || (style.opacity === "0" && parent >= 0)) return;
    if (style.display !== "contents" && parent >= 0 && !element.checkVisibility()) return;
    const [index, matrix] = this.record(element, null, style, parent, outer);
    if (element.matches(OPAQUE_TO_US)) return;
    if (element instanceof SVGSVGElement) return this.visitDrawing(element, index, matrix);
    if (style.display.includes("list-item")) this.generated(element, "marker", index, matrix);
    this.generated(element, "before", index, matrix);
    if (element.matches(CONTROLS)) this.control(element, style, index, matrix);
    else if (style.contentVisibility !== "hidden") this.visitChildren(element, style, index, matrix);
    this.generated(element, "after", index, matrix);
  }

  visitChildren(element, style, index, matrix) {
    const showsText = style.visibility === "visible" && !element.matches("details:not([open])");
    for (const child of flatChildren(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) this.visit(child, index, matrix);
      else if (child.nodeType === Node.TEXT_NODE && showsText && child.data.trim()) this.addText(index, child);
    }
  }

  /** An inline SVG is one picture, but for its real text. */
  visitDrawing(svg, index, matrix) {
    for (const inner of svg.querySelectorAll("foreignObject > *")) this.visit(inner, index, matrix);
    const holders = new Map();
    const nodes = document.createTreeWalker(svg, NodeFilter.SHOW_TEXT);
    for (let node; (node = nodes.nextNode());) {
      const holder = node.parentElement;
      if (!holder.closest("text") || !node.data.trim()) continue;
      const style = getComputedStyle(holder);
      if (style.visibility !== "visible") continue;
      const onScreen = DOMMatrix.fromMatrix(holder.getScreenCTM()); // an SVGMatrix multiplies only its own kind
      if (!holders.has(holder)) holders.set(holder, this.record(holder, null, style, index, onScreen)[0]);
      this.addText(holders.get(holder), node);
    }
  }

  /** Scripts can't measure a pseudo-element: its box and its words are filled in from the protocol. */
  generated(element, pseudo, parent, matrix) {
    const style = getComputedStyle(element, `::${pseudo}`);
    const unstyled = pseudo === "marker" && style.listStyleType === "none" && style.listStyleImage === "none";
    if (style.content === "none" || (style.content === "normal" && (unstyled || pseudo !== "marker"))) return;
    if (style.display === "none" || style.opacity === "0" || style.visibility !== "visible") return;
    this.texts.push({ element: this.record(element, pseudo, style, parent, matrix)[0], words: null });
    this.live.texts.push(null);
  }

  addText(element, node) {
    this.texts.push({ element, words: wordsOf(node, this.place) });
    this.live.texts.push(node);
  }

  control(element, style, index, matrix) {
    const shown = shownValue(element);
    if (!shown?.text.trim() || style.visibility !== "visible") return;
    const textStyle = shown.placeholder ? getComputedStyle(element, "::placeholder") : style;
    const owner = shown.placeholder ? this.record(element, "placeholder", textStyle, index, matrix)[0] : index;
    const text = { element: owner, words: [] };
    this.texts.push(text);
    this.live.texts.push(element);
    this.controls.push(() => (text.words = controlWords(element, style, textStyle, shown.text, this.place)));
  }
}

/** Chromium leaves a select as high as its fallback font made it, until something else changes its type. */
function refitSelects(root) {
  const selects = [root, ...root.querySelectorAll("select")].filter((each) => each.localName === "select");
  const nudges = selects.map((each) => each.animate({ fontSize: ["0px", "0px"] }, 1000));
  root.getBoundingClientRect();
  for (const nudge of nudges) nudge.cancel();
}

gate.capture = async (properties) => {
  const { root } = __fixui;
  root.getBoundingClientRect(); // laying out starts the fonts that an edit has asked for
  await document.fonts.ready;
  refitSelects(root);
  const walk = new Walk(root, properties);
  gate.live = walk.live;
  await Promise.all(walk.pending);
  const faces = [...document.fonts].map(({ family, weight, style, status }) => [family, weight, style, status]);
  return JSON.stringify({
    origin: [walk.origin.x + scrollX, walk.origin.y + scrollY],
    styles: [...walk.styles.keys()].map((values) => JSON.parse(values)),
    elements: walk.elements,
    texts: walk.texts,
    faces,
    background: __fixui.pageBackground ?? null,
  });
};
