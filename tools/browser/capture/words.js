// Where each word of a text lies, also inside native controls.

const TYPE_PROPERTIES = [
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "font-stretch",
  "font-variant-caps",
  "font-variant-numeric",
  "font-feature-settings",
  "font-variation-settings",
  "letter-spacing",
  "word-spacing",
  "text-transform",
  "text-indent",
  "text-align",
  "line-height",
  "direction",
];
const MENU_LIST_INSET = 4; // Chromium's own padding inside a select that keeps its native look
const range = document.createRange();
const graphemes = new Intl.Segmenter();

function rectsOf(node, start, end) {
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter((rect) => rect.width > 0);
}

const onOneLine = (a, b) => Math.abs(a.y - b.y) < a.height / 2;

function joined(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
}

/** A word that runs over several lines, as text without spaces does, cut into one piece for each line. */
function linePieces(node, word, start) {
  const pieces = [];
  for (const { segment, index } of graphemes.segment(word)) {
    const rect = rectsOf(node, start + index, start + index + segment.length).at(-1);
    const last = pieces.at(-1);
    if (last && (!rect || onOneLine(last.rect, rect))) {
      last.text += segment;
      if (rect) last.rect = joined(last.rect, rect);
    } else if (rect) pieces.push({ text: segment, rect });
  }
  return pieces;
}

/** Where letters, digits and signs meet within a word, as in "$50": [characters, pixels] from its start. */
function cutsIn(node, word, start, rect) {
  const runs = [...word.matchAll(/[\p{L}\p{M}]+|\p{N}+|[^\p{L}\p{M}\p{N}]+/gu)].slice(1);
  return runs.flatMap(({ index }) =>
    rectsOf(node, start, start + index)
      .slice(-1)
      .map(({ right }) => [index, right - rect.x]),
  );
}

/** Each word as [text, whether white space comes before it, its cuts, x, y, width, height]. */
function wordsOf(node, place) {
  const words = [];
  for (const { 0: text, index } of node.data.matchAll(/\S+/g)) {
    const rects = rectsOf(node, index, index + text.length);
    if (!rects.length) continue;
    const whole = rects.every((rect) => onOneLine(rects[0], rect));
    const pieces = whole ? [{ text, rect: rects.reduce(joined) }] : linePieces(node, text, index);
    const cuts = whole ? cutsIn(node, text, index, pieces[0].rect) : [];
    pieces.forEach((piece, at) => words.push([piece.text, index > 0 && at === 0, cuts, ...place(piece.rect)]));
  }
  return words;
}

/** What `line-height: normal` comes to for each of some styles. It is in the font, and no property tells it. */
function normalLineHeights(styles) {
  const fonts = styles.map((style) => `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`);
  const sheet = unseenSheet([...new Set(fonts)].map((font) => [font, "x"]));
  const heights = new Map(
    [...new Set(fonts)].map((font, at) => [font, sheet.children[at].getBoundingClientRect().height]),
  );
  sheet.remove();
  return fonts.map((font) => heights.get(font));
}

function shownValue(control) {
  if (control.localName === "select") return { text: control.selectedOptions[0]?.label ?? "" };
  if (control.localName === "input" && !TEXT_INPUTS.test(control.type)) return null;
  if (!control.value) return { text: control.placeholder, placeholder: true };
  return { text: control.type === "password" ? "•".repeat(control.value.length) : control.value };
}

/** A control's text has no node to measure, so it is set again in an unseen box over the control's content. */
function controlWords(control, style, textStyle, text, place) {
  const box = control.getBoundingClientRect();
  const inset = (side) => parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]);
  const left = inset("Left") + (control.localName === "select" && style.appearance !== "none" ? MENU_LIST_INSET : 0);
  const multiline = control.localName === "textarea";
  const twin = document.createElement("div");
  twin.style.cssText = `all: initial; display: block; position: fixed; left: 0; top: 0; visibility: hidden;
    width: ${box.width - left - inset("Right")}px; height: ${box.height - inset("Top") - inset("Bottom")}px;
    ${multiline ? "white-space: pre-wrap; overflow-wrap: break-word" : "white-space: pre; align-content: unsafe center"}`;
  for (const name of TYPE_PROPERTIES) twin.style.setProperty(name, textStyle.getPropertyValue(name));
  twin.textContent = text;
  document.documentElement.append(twin);
  const at = twin.getBoundingClientRect();
  const [dx, dy] = [box.x + left - at.x, box.y + inset("Top") - at.y];
  const words = wordsOf(twin.firstChild, ({ x, y, width, height }) => place({ x: x + dx, y: y + dy, width, height }));
  twin.remove();
  return words;
}

/** Adds a line for each [font, characters] to the page, where it can't be seen and moves nothing. */
function unseenSheet(samples) {
  const sheet = document.createElement("div");
  sheet.style.cssText =
    "all: initial; position: fixed; left: 0; top: 0; width: 0; height: 0; overflow: hidden; opacity: 0";
  for (const [font, characters] of samples) {
    const sample = sheet.appendChild(document.createElement("div"));
    sample.style.cssText = `all: initial; display: block; white-space: pre; font: ${font}`;
    sample.textContent = characters;
  }
  document.documentElement.append(sheet);
  sheet.getBoundingClientRect();
  return sheet;
}

/** Leaves the samples on the page, so that the protocol can say which fonts really drew them. */
gate.showSamples = (samples) => (gate.samples = unseenSheet(samples));

/** Takes the samples away, and says for each whether its font is known to have a single weight. */
gate.removeSamples = () => {
  const widths = (weight, characters) => {
    const samples = [...gate.samples.children];
    for (const sample of samples) {
      sample.textContent = characters;
      sample.style.cssText += `; width: max-content; font-variation-settings: "wght" ${weight}`;
    }
    return samples.map((sample) => sample.getBoundingClientRect().width);
  };
  const [light, heavy, narrow] = [widths(100, "mmmm"), widths(900, "mmmm"), widths(900, "iiii")];
  gate.samples.remove();
  return light.map((width, at) => width === heavy[at] && width !== narrow[at]); // a monospace's widths never vary
};

/** Puts new wording in place of some texts: [text index, wording] each. */
gate.reword = (changes) => {
  for (const [index, wording] of changes) {
    const node = gate.live.texts[index];
    if (node?.nodeType === Node.TEXT_NODE) node.data = node.data.replace(/\S(.*\S)?/s, () => wording);
    else if (node?.localName === "select") node.selectedOptions[0].label = wording;
    else if (node) node[node.value ? "value" : "placeholder"] = wording;
  }
};
