// The classes and attributes that the page's stylesheets ask for, and those that put an element in a state.

const STATES = {
  disabled: "disabled",
  invalid: "invalid|error|required",
  current: "current|selected|active",
  checked: "checked|pressed|indeterminate",
  open: "open|expanded",
  busy: "busy|loading|pending",
  "read-only": "readonly",
};
const STATE_BY_WORD = new Map(Object.entries(STATES).flatMap(([state, words]) => words.split("|").map((word) => [word, state])));
const stateNamed = (word) => STATE_BY_WORD.get(word);
// A utility such as text-error, fill-current or disabled:opacity-50 names a colour, or only waits for the state.
const UTILITY = /^(text|bg|border|fill|stroke|color|ring|outline|cursor)-|[:[]/;

function stateOfAttribute(name, value) {
  if (value === "false") return undefined;
  return stateNamed(/^data-(state|status)$/.test(name) ? value : name.replace(/^(aria|data)-/, ""));
}

/** Its last word counts, or in a CSS Module's name, a word between underscores. */
const stateOfClass = (name) =>
  UTILITY.test(name) ? undefined : [...name.matchAll(/(?:^|[-_])([a-z]+)(?=$|_)/g)].map(([, word]) => stateNamed(word)).find(Boolean);

function marksOf(element) {
  const attributes = [...element.attributes].filter(({ name }) => name !== "checked");
  if (element.checked === true) attributes.push({ name: "checked", value: "" });
  return [
    ...attributes.map(({ name, value }) => ({ name, value, state: stateOfAttribute(name, value) })),
    ...[...element.classList].map((value) => ({ name: "class", value, state: stateOfClass(value) })),
  ].filter(({ state }) => state);
}

fixui.marksBelow = () =>
  [fixui.root, ...fixui.root.querySelectorAll("*")]
    .map((element) => ({ element, marks: marksOf(element) }))
    .filter(({ marks }) => marks.length)
    .map(({ element, marks }) => ({ ...describeElement(element), marks }));

function* styleRules(holder, outer = "") {
  let rules = [];
  try {
    rules = holder.cssRules ?? holder.styleSheet?.cssRules ?? [];
  } catch {
    // Another site's sheet can't be read.
  }
  for (const rule of rules) {
    const own = rule.selectorText?.replaceAll("&", outer.includes(",") ? `:is(${outer})` : outer);
    if (own ?? (outer && rule.style)) yield { selector: own ?? outer, style: rule.style, rule };
    if (rule.styleSheet || rule.cssRules?.length) yield* styleRules(rule, own ?? outer);
  }
}

const allRules = () =>
  [...scopes()].flatMap((scope) => [...scope.styleSheets, ...scope.adoptedStyleSheets]).flatMap((sheet) => [...styleRules(sheet)]);
fixui.styleRules = () => allRules().map(({ rule }) => rule);

const CLASS = /\.(?:\\.|[\w-])+/g;
const ATTRIBUTE = /(?<!\\)\[([\w-]+)(?:="([^"]*)")?\]/g;

const COMPOUND = /(?:\.[\w-]+|\[data-[^\]]+\])+/g;

/** See `StyledMarks`. */
fixui.styledMarks = () => {
  const [classes, attributes, states] = [new Map(), new Map(), new Map()];
  const [companions, alone] = [new Map(), new Set()];
  const add = (map, key, values) => map.set(key, new Set([...(map.get(key) ?? []), ...values]));
  const addState = (name, value, state) => state && states.set(`${name}=${value}`, { name, value, state });
  // A large sheet has far fewer lists of properties than classes, so each list is sent once.
  const lists = new Map();
  for (const { selector, style } of allRules()) {
    const properties = Array.prototype.join.call(style, " ");
    if (!lists.has(properties)) lists.set(properties, lists.size);
    for (const escaped of selector.match(CLASS) ?? []) {
      const name = escaped.slice(1).replaceAll("\\", "");
      if (!classes.has(name)) {
        classes.set(name, []);
        addState("class", name, stateOfClass(name));
      }
      classes.get(name).push(lists.get(properties));
    }
    for (const [, name, value] of selector.matchAll(ATTRIBUTE)) {
      add(attributes, name, [value ?? ""]);
      addState(name, value ?? "true", stateOfAttribute(name, value));
    }
    for (const compound of selector.replace(/:not\([^)]*\)/g, "").match(COMPOUND) ?? []) {
      const [first, ...others] = compound.match(/(?<=[.[])[\w-]+/g);
      if (others.length) add(companions, first, others);
      else alone.add(first);
    }
    for (const [, name] of selector.matchAll(/(?<!\\):(disabled|checked)\b/g)) addState(name, "", name);
  }
  const plain = (map) => Object.fromEntries([...map].map(([key, values]) => [key, [...values]]));
  return JSON.stringify({
    lists: [...lists.keys()],
    classes: [...classes.keys()],
    listed: [...classes.values()].map(String),
    attributes: plain(attributes),
    companions: plain(companions),
    alone: [...alone],
    states: [...states.values()],
  });
};

const MOST_SUSPECTS = 60;

/**
 * The `suspects` are the elements at the paths, their controls, and what holds them in the root. `twins` has, for
 * each tag of a template that made one of those, all the elements that it made.
 */
fixui.elementsAround = (paths) => {
  const own = paths.map(fixui.find).filter(Boolean);
  const controls = own.flatMap((element) => element.parentElement?.querySelector("input, select, textarea") ?? []);
  const around = own.flatMap((element) => [...ancestorsOf(element)]);
  const suspects = [...new Set([...own, ...controls, ...around])]
    .filter((element) => isBelow(element, fixui.root))
    .slice(0, MOST_SUSPECTS);
  const tagOf = (element) => keyOf(ownPlaceOf(element)) ?? element;
  const byTag = Map.groupBy([fixui.root, ...fixui.root.querySelectorAll("*")], tagOf);
  const twins = new Set(suspects.map((element) => byTag.get(tagOf(element)) ?? [element]));
  return { suspects: suspects.map(describeElement), twins: [...twins].map((each) => each.map(describeElement)) };
};
