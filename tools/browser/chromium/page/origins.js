// Where an element's tag is written. A place is {file, line, column} or, still to be mapped, {stack}.

fixui.jsxSources = new WeakMap();

function reactPlace(fiber) {
  const source = fixui.jsxSources.get(fiber.memoizedProps) ?? fiber._debugSource;
  const place = source && { file: source.fileName, line: source.lineNumber, column: source.columnNumber - 1 };
  // The React Compiler moves tags before their places are recorded. Only a source map leads back from there.
  if (place && !fiber._debugOwner?.updateQueue?.memoCache) return place;
  const stack = (fiber._debugStack ?? fiber.debugStack)?.stack;
  return stack ? { ...place, stack } : (place ?? null);
}

const fiberOf = (element) => element[Object.keys(element).find((name) => name.startsWith("__reactFiber$"))];

function reactPlaces(element) {
  const places = [];
  // A server component is a plain record, with other names for the same things.
  for (let fiber = fiberOf(element); fiber; fiber = fiber._debugOwner ?? fiber.owner) places.push(reactPlace(fiber));
  return fiberOf(element) && places;
}

function stampedPlace(stamp) {
  const [, file, line, column] = stamp?.match(/^(.*):(\d+):(\d+)$/) ?? [];
  return file ? { file, line: Number(line), column: Number(column) } : null;
}

function vuePlaces(element) {
  const places = [stampedPlace(element.dataset?.fixuiAt)];
  const nearest = [element, ...ancestorsOf(element)].find((node) => node.__vueParentComponent)?.__vueParentComponent;
  for (let instance = nearest; instance; instance = instance.parent) {
    places.push(stampedPlace(instance.vnode.props?.["data-fixui-use"]));
  }
  return nearest && places;
}

function sveltePlaces({ __svelte_meta: meta }) {
  const places = [meta?.loc];
  for (let block = meta?.parent; block; block = block.parent) {
    if (block.type === "component") places.push({ file: block.file, line: block.line, column: block.column });
  }
  return meta && places;
}

const placesOf = (element) => reactPlaces(element) ?? sveltePlaces(element) ?? vuePlaces(element) ?? null;

const ownPlaceOf = (element) =>
  fiberOf(element) ? reactPlace(fiberOf(element)) : (element.__svelte_meta?.loc ?? stampedPlace(element.dataset?.fixuiAt));

/** Whether an element comes from the file named `target`, or from the component that the story is about. */
function isMadeBy(element, target) {
  if (placesOf(element)?.some((place) => `/${place?.file}`.replaceAll("\\", "/").endsWith(`/${target}`))) return true;
  const subject = window.__STORYBOOK_PREVIEW__?.currentRender?.story?.component;
  for (let fiber = fiberOf(element); fiber && subject; fiber = fiber.return)
    if (fiber.elementType === subject) return true;
  return Boolean(subject) && element.__vueParentComponent?.type === subject;
}

/** The element's own place, or null, and then the places where the components around it are used. */
fixui.placesOf = (path) => {
  const element = fixui.find(path);
  return element && placesOf(element);
};
