// The plugin's main code. It reads the document and never changes it.
// Figma runs it as one file, with no DOM and no network: the panel (ui.html) carries its answers to the bridge.

/** @typedef {Record<string, any>} Json */

const PIECE_LAYERS = 1000; // the most that one call exports for the index, so that Figma stays responsive
const FIGMA_MAX_PIXELS = 32e6;
const VECTOR_TYPES = ["VECTOR", "BOOLEAN_OPERATION", "STAR", "REGULAR_POLYGON"];
const REST_TYPES = /** @type {Json} */ ({ PAGE: "CANVAS" });
// Properties that JSON_REST_V1 may lack, and that REST spells the same way.
const COPIED = ["strokeWeight", "strokeAlign", "strokeCap", "strokeJoin", "strokesIncludedInLayout", "cornerSmoothing"];
const COPIED_OF_GRID = ["gridRowCount", "gridColumnCount", "gridRowGap", "gridColumnGap"];
const COPIED_OF_CELL = ["gridRowAnchorIndex", "gridColumnAnchorIndex", "gridRowSpan", "gridColumnSpan",
  "gridChildHorizontalAlign", "gridChildVerticalAlign"];
const COPIED_OF_TEXT = ["leadingTrim", "textTruncation", "maxLines"];
const STYLE_VALUES = ["paints", "effects", "fontName", "fontSize", "lineHeight", "letterSpacing", "textCase"];
const VARIABLE_KEYS = ["id", "key", "name", "description", "remote", "variableCollectionId", "resolvedType",
  "valuesByMode", "scopes", "codeSyntax"];
const COLLECTION_KEYS = ["id", "key", "name", "remote", "modes", "defaultModeId"];

/** @type {Set<string>} */
const watchedPages = new Set();
/** @type {Promise<string> | undefined} */
let localId;

// ---- Which file this is

/** Figma tells public plugins no file key, so a file is known by its name and by something that only it holds. */
async function fingerprint() {
  const page = figma.root.children[0];
  await page.loadAsync();
  // A duplicate of a file keeps its layers' ids, but its variables and styles get new keys.
  const keyed = [...(await figma.variables.getLocalVariableCollectionsAsync()), ...(await localStyles())];
  const mark = keyed.length ? keyed[0].key : page.children.slice(0, 1).map((layer) => layer.id + layer.name);
  const text = JSON.stringify([figma.root.name, page.id, mark]);
  let hash = 0x811c9dc5; // FNV-1a
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `local-${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

async function describe() {
  localId = localId || fingerprint();
  const local = await localId;
  const key = figma.fileKey || (await figma.clientStorage.getAsync(local)) || null;
  const file = { name: figma.root.name, local, key };
  return { file, secret: (await figma.clientStorage.getAsync("secret")) || "", selection: selection() };
}

/** @param {{secret?: string, key?: string}} settings */
async function remember({ secret, key }) {
  if (secret !== undefined) await figma.clientStorage.setAsync("secret", secret);
  if (key !== undefined) await figma.clientStorage.setAsync((await describe()).file.local, key);
  return describe();
}

function selection() {
  return figma.currentPage.selection.map((node) => {
    const names = [...ancestors(node).slice(1), node].map((layer) => layer.name);
    return { node: node.id, name: node.name, type: node.type, path: names.join(" / "), page: names[0] };
  });
}

/** From the document down to the parent. @param {BaseNode} node @returns {BaseNode[]} */
function ancestors(node) {
  return node.parent ? [...ancestors(node.parent), node.parent] : [];
}

/** @param {string} id */
async function loadNode(id) {
  const node = await figma.getNodeByIdAsync(id);
  if (!node || node.removed) return null;
  const page = [...ancestors(node), node].find((layer) => layer.type === "PAGE");
  if (page && page.type === "PAGE" && !watchedPages.has(page.id)) {
    await page.loadAsync();
    if (!watchedPages.has(page.id)) page.on("nodechange", reportChanges);
    watchedPages.add(page.id);
  }
  return node;
}

// ---- The index

/** Answers for as many ids as fit in one piece. The bridge asks again for the rest. @param {{ids: string[]}} _ */
async function trees({ ids }) {
  const answers = [];
  /** @type {Map<string, string[]>} */
  const siblings = new Map(); // Figma builds `children` anew on each read
  let room = PIECE_LAYERS;
  for (const id of ids) {
    if (room <= 0) break;
    const node = await loadNode(id);
    const size = node ? countLayers(node) : 1;
    room -= size;
    const parent = node && node.parent;
    if (parent && !siblings.has(parent.id)) siblings.set(parent.id, parent.children.map((child) => child.id));
    const place = parent && { parent: parent.id, position: (siblings.get(parent.id) || []).indexOf(id) };
    answers.push({ id, ...place, ...(node && (await treeOrShell(node, size))) });
  }
  return answers;
}

/**
 * A container too large for one piece goes as a shell: its name and its children's ids.
 * @param {BaseNode} node @param {number} size
 */
async function treeOrShell(node, size) {
  if (node.type !== "DOCUMENT" && node.type !== "PAGE" && size <= PIECE_LAYERS) {
    const tree = await restTree(node).catch(() => null); // one layer that Figma can't export must not stop the rest
    if (tree) return { tree };
  }
  const shell = { id: node.id, name: node.name, type: REST_TYPES[node.type] || node.type };
  return { shell, children: "children" in node ? node.children.map((child) => child.id) : [] };
}

/** Stops counting once it is past a piece. @param {BaseNode} root */
function countLayers(root) {
  if (root.type === "DOCUMENT" || root.type === "PAGE" || root.type === "SECTION") return PIECE_LAYERS + 1;
  /** @type {BaseNode[]} */
  const pending = [root];
  let count = 0;
  for (let node = pending.pop(); node && count <= PIECE_LAYERS; node = pending.pop()) {
    count++;
    if ("children" in node) for (const child of node.children) pending.push(child);
  }
  return count;
}

/** @param {NodeChangeEvent} event */
function reportChanges({ nodeChanges }) {
  const nodes = new Map(nodeChanges.map(({ node }) => [node.id, node]));
  const path = (/** @type {SceneNode | RemovedNode} */ node) => (node.removed ? [] : ancestors(node));
  tell("changed", [...nodes.values()].map((node) => [...path(node), node].map((layer) => layer.id)));
}

/** No event says that a page was added, renamed or deleted, short of loading every page up front. */
function watchPageList() {
  const list = () => JSON.stringify(figma.root.children.map((page) => [page.id, page.name]));
  let last = list();
  setInterval(() => {
    if (last === list()) return;
    last = list();
    tell("changed", [[figma.root.id], ...figma.root.children.map((page) => [figma.root.id, page.id])]);
  }, 500);
}

// ---- Snapshots

/** The files of a snapshot folder. @param {{id: string}} _ */
async function snapshot({ id }) {
  const node = await loadNode(id);
  if (!node) throw new Error(`“${figma.root.name}” has no node ${id}: it was deleted, or is in another file.`);
  if (node.type === "DOCUMENT" || node.type === "PAGE") throw new Error(`${id} is a page. Choose a layer on it.`);
  const { document, components, componentSets, styles } = await restTree(node);
  const box = document.absoluteBoundingBox;
  if (!box || !box.width || !box.height) throw new Error(`“${node.name}” has no size.`);
  const layers = await fillInAll(document, node);
  const value = box.width * box.height * 4 > FIGMA_MAX_PIXELS ? 1 : 2;
  /** @type {Record<string, Uint8Array | string>} */
  const files = {
    "node.json": JSON.stringify(document),
    "expected.png": await node.exportAsync({
      format: "PNG", constraint: { type: "SCALE", value }, useAbsoluteBounds: true, colorProfile: "SRGB",
    }),
  };
  const { file } = await describe();
  files["snapshot.json"] = JSON.stringify({
    format: 1, image_box: box, components, componentSets, styles,
    ...(await exportAssets(layers, files)),
    variables: await variablesWithIds(aliasesIn(document)),
    source: { via: "plugin", file: file.key || file.local, name: file.name, node: id },
  });
  return { name: node.name, files };
}

/** @param {SceneNode} node @returns {Promise<Json>} */
async function restTree(node) {
  return inSrgb(await node.exportAsync({ format: "JSON_REST_V1" }));
}

/** Returns the layers that show, as pairs of REST node and live node. @param {Json} document @param {SceneNode} root */
async function fillInAll(document, root) {
  /** @type {[Json, SceneNode][]} */
  const layers = [[document, root]];
  for (let at = 0; at < layers.length; at++) {
    const [rest, live] = layers[at];
    fillIn(rest, live);
    const liveChildren = new Map("children" in live ? live.children.map((child) => [child.id, child]) : []);
    for (const child of rest.children || []) {
      const liveChild = child.visible !== false && liveChildren.get(child.id);
      if (liveChild) layers.push([child, liveChild]);
    }
    if (at % PIECE_LAYERS === PIECE_LAYERS - 1) await new Promise((resume) => setTimeout(resume, 0));
  }
  return layers;
}

/** Adds what REST's `geometry=paths` has and JSON_REST_V1 lacks. @param {Json} rest @param {SceneNode} node */
function fillIn(rest, node) {
  const live = /** @type {Json} */ (node);
  const transform = transformInParent(node);
  const rotation = Math.atan2(transform[1][0], transform[0][0]); // REST's is in radians, clockwise
  Object.assign(rest, { size: { x: node.width, y: node.height }, relativeTransform: transform });
  if (rotation) rest.rotation = rotation;
  copy(live, COPIED, rest);
  if (live.dashPattern && live.dashPattern.length) rest.strokeDashes = live.dashPattern;
  if (live.strokeWeight === figma.mixed && "strokeTopWeight" in node) {
    const { strokeTopWeight: top, strokeRightWeight: right, strokeBottomWeight: bottom, strokeLeftWeight: left } = live;
    rest.individualStrokeWeights = { top, right, bottom, left };
  }
  if (live.cornerRadius === figma.mixed && "topLeftRadius" in node) {
    rest.rectangleCornerRadii = ["topLeft", "topRight", "bottomRight", "bottomLeft"].map((at) => live[`${at}Radius`]);
  }
  if (live.layoutMode === "GRID") {
    copy(live, COPIED_OF_GRID, rest);
    rest.gridRowsSizing = rest.gridRowsSizing || cssTracks(live.gridRowSizes);
    rest.gridColumnsSizing = rest.gridColumnsSizing || cssTracks(live.gridColumnSizes);
  }
  if (live.parent.layoutMode === "GRID") copy(live, COPIED_OF_CELL, rest);
  if (node.type === "TEXT") copy(live, COPIED_OF_TEXT, rest.style);
  for (const key of node.type === "TEXT" ? [] : ["fillGeometry", "strokeGeometry"]) {
    const paths = /** @type {VectorPaths | undefined} */ (live[key]);
    if (paths) rest[key] = paths.map(({ data, windingRule }) => ({ path: data, windingRule }));
  }
}

/**
 * Fills the gaps of `target`. A mixed value has no single form to copy.
 * @param {Json} live @param {string[]} keys @param {Json} target
 */
function copy(live, keys, target = {}) {
  for (const key of keys) {
    const value = target[key] === undefined ? live[key] : undefined;
    if (value !== undefined && value !== null && value !== figma.mixed) target[key] = value;
  }
  return target;
}

/** The Plugin API's relativeTransform skips groups. REST's is relative to the direct parent. @param {SceneNode} node */
function transformInParent(node) {
  const parent = node.parent;
  if (!parent || (parent.type !== "GROUP" && parent.type !== "BOOLEAN_OPERATION")) return node.relativeTransform;
  const [[a, c, x], [b, d, y]] = parent.relativeTransform;
  const [top, bottom] = node.relativeTransform;
  const scale = a * d - b * c;
  const columns = [[top[0], bottom[0]], [top[1], bottom[1]], [top[2] - x, bottom[2] - y]];
  return [columns.map(([u, v]) => (d * u - c * v) / scale), columns.map(([u, v]) => (a * v - b * u) / scale)];
}

/** @param {GridTrackSize[]} tracks */
function cssTracks(tracks) {
  const css = (/** @type {GridTrackSize} */ { type, value }) =>
    type === "FIXED" ? `${value}px` : type === "FLEX" ? `minmax(0,${value || 1}fr)` : "fit-content(100%)";
  return tracks.map(css).join(" ");
}

/**
 * Adds SVGs and image fills to `files`, and returns their names.
 * @param {[Json, SceneNode][]} layers @param {Json} files
 */
async function exportAssets(layers, files) {
  const [svg, images] = /** @type {Json[]} */ ([{}, {}]);
  /**
   * One that Figma can't give is left out: the gate can judge without it.
   * @type {(names: Json, key: string, suffix: string, bytes: Promise<Uint8Array>) => Promise<void>}
   */
  const add = async (names, key, suffix, bytes) => {
    const data = await bytes.catch(() => null);
    if (!data || !data.length) return;
    names[key] = `assets/${key.replace(/[^\w]/g, "-")}${suffix}`;
    files[names[key]] = data;
  };
  for (const [rest, live] of layers) {
    const isOutermost = live === layers[0][1] || !ancestors(live).some((above) => above.type === "BOOLEAN_OPERATION");
    if (VECTOR_TYPES.includes(rest.type) && isOutermost) {
      await add(svg, rest.id, ".svg", live.exportAsync({ format: "SVG", colorProfile: "SRGB" }));
    }
    for (const { imageRef, visible } of [...(rest.fills || []), ...(rest.strokes || [])]) {
      const image = imageRef && visible !== false && !images[imageRef] && figma.getImageByHash(imageRef);
      if (image) await add(images, imageRef, "", image.getBytesAsync());
    }
  }
  return { svg, images };
}

/** In a Display P3 file, colours have to be converted as the PNG's are. @param {any} value @returns {any} */
function inSrgb(value) {
  if (figma.root.documentColorProfile !== "DISPLAY_P3") return value;
  const linear = (/** @type {number} */ v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
  const encoded = (/** @type {number} */ v) =>
    v <= 0.0031308 ? Math.max(0, v) * 12.92 : Math.min(1, 1.055 * v ** (1 / 2.4) - 0.055);
  return JSON.parse(JSON.stringify(value), (_, item) => {
    if (!item || ![item.r, item.g, item.b].every((channel) => typeof channel === "number")) return item;
    const [r, g, b] = [item.r, item.g, item.b].map(linear);
    const srgb = [1.22494 * r - 0.22494 * g, 1.042057 * g - 0.042057 * r, 1.098274 * b - 0.019638 * r - 0.078636 * g];
    return { ...item, r: encoded(srgb[0]), g: encoded(srgb[1]), b: encoded(srgb[2]) };
  });
}

// ---- Variables and styles

async function tokens() {
  const local = await figma.variables.getLocalVariablesAsync();
  const styles = (await localStyles()).map((style) => {
    const { key, name, description, remote, type: styleType } = style;
    return [style.id, { key, name, description, remote, styleType, declared: inSrgb(copy(style, STYLE_VALUES)) }];
  });
  const variables = await variablesWithIds(local.map((variable) => variable.id));
  return { styles: Object.fromEntries(styles), variables };
}

async function localStyles() {
  const kinds = [figma.getLocalPaintStylesAsync(), figma.getLocalTextStylesAsync(), figma.getLocalEffectStylesAsync(),
    figma.getLocalGridStylesAsync()];
  return (await Promise.all(kinds)).flat();
}

/** @param {unknown} value */
function aliasesIn(value) {
  /** @type {string[]} */
  const ids = [];
  JSON.stringify(value, (_, item) => {
    if (item && item.type === "VARIABLE_ALIAS") ids.push(item.id);
    return item;
  });
  return ids;
}

/** In the shape of GET variables/local, with all that they are aliases of. @param {string[]} ids */
async function variablesWithIds(ids) {
  const [variables, variableCollections] = /** @type {Json[]} */ ([{}, {}]);
  const wanted = new Set(ids);
  for (const id of wanted) {
    const variable = await figma.variables.getVariableByIdAsync(id).catch(() => null); // its library may be gone
    if (!variable) continue;
    variables[id] = inSrgb(copy(variable, VARIABLE_KEYS));
    for (const alias of aliasesIn(variables[id])) wanted.add(alias);
    const owner = variable.variableCollectionId;
    const collection = !variableCollections[owner] && (await figma.variables.getVariableCollectionByIdAsync(owner));
    if (collection) variableCollections[owner] = copy(collection, COLLECTION_KEYS);
  }
  return { variables, variableCollections };
}

// ---- The panel

/** @type {Record<string, (params: any) => unknown>} */
const METHODS = { describe, remember, selection, trees, snapshot, tokens, ping: () => true };

/** @param {string} type @param {unknown} [result] */
function tell(type, result) {
  figma.ui.postMessage({ type, result });
}

figma.showUI(__html__, { width: 320, height: 360, themeColors: true });
figma.ui.onmessage = async ({ id, method, params }) => {
  try {
    figma.ui.postMessage({ type: "reply", id, result: await METHODS[method](params) });
  } catch (error) {
    figma.ui.postMessage({ type: "reply", id, error: error instanceof Error ? error.message : String(error) });
  }
};
figma.on("selectionchange", () => tell("selection", selection()));
figma.on("currentpagechange", () => tell("selection", selection()));
figma.on("stylechange", () => tell("restyled"));
watchPageList();
