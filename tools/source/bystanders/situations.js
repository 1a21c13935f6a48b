// The other situations that a page's own CSS provides for: themes, widths, states and variants. Returns a plan.
({ first, most }) => {
  const { root, pathOf, find } = window.__fixui;
  const html = document.documentElement;
  const POINTER = /^:(hover|active|focus(-visible|-within)?)$/;
  const MARK = /\.(?:[\w-]|\\.)+|\[[^\]]+\]|(?<![:\\]):(?:hover|active|focus(?:-visible|-within)?|disabled|checked|invalid)(?![\w-])/g;
  const STATE = /^:|^\[(aria-|disabled|open)|disabled|invalid|error|selected|current|active|checked|open|hover|press|focus|state/i;
  const THEME = /dark|light|theme|scheme|mode/i;
  const AXIS = /[-_](variant|size|tone|kind|type|intent|color|appearance|theme)[-_]+$/;
  const PSEUDO_ELEMENT = /(?<!\\)::[\w-]+(\([^)]*\))?|(?<![:\\]):(before|after)\b/g;
  const STANDS_ALONE = /[\s>+~]:where\(\*\)($|[\s>+~)])/; // `.price .currency` is another part, and no variant
  const MOST_PER_ELEMENT = 24;

  const likeness = (element) =>
    [element, element.parentElement]
      .map((each) => each && [each.localName, each.getAttribute("class"), each.getAttributeNames()])
      .join("|");
  const shown = [...first.map(find), root, ...root.querySelectorAll("*")].filter((each) => each?.getClientRects().length);
  const subjects = [...new Map(shown.reverse().map((each) => [likeness(each), each])).values()]
    .sort((one, other) => shown.lastIndexOf(other) - shown.lastIndexOf(one))
    .slice(0, most);

  function listed(selectors) {
    const found = [""];
    let depth = 0;
    for (const piece of selectors.match(/\\.|[(),]|[^\\(),]+/g)) {
      depth += (piece === "(") - (piece === ")");
      if (piece === "," && !depth) found.push("");
      else found[found.length - 1] += piece;
    }
    return found.map((each) => each.trim());
  }

  const rules = [];
  const conditions = new Set();
  let followsWidth = false;
  let followsScheme = false;
  function collect(holder, outer, isUtility) {
    let list;
    try {
      list = holder.cssRules ?? holder.styleSheet?.cssRules ?? [];
    } catch {
      return; // a sheet of another origin
    }
    for (const rule of list) {
      if (rule instanceof CSSKeyframesRule || rule instanceof CSSFontFaceRule) continue;
      const own = rule.selectorText?.replaceAll(/(?<!\\)&/g, outer ? `:is(${outer})` : ":root");
      const selector = own ?? outer;
      if (rule.media) conditions.add(rule.media.mediaText);
      if (selector && rule.style?.length) {
        const text = rule.style.cssText;
        followsWidth ||= /\d[sdl]?v(w|i|min|max)\b/.test(text);
        followsScheme ||= text.includes("light-dark(");
        for (const each of listed(selector)) rules.push({ selector: each.replaceAll(PSEUDO_ELEMENT, ""), style: rule.style, isUtility });
      }
      if (rule.styleSheet || rule.cssRules?.length) collect(rule, selector, isUtility || rule.name === "utilities");
    }
  }
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) collect(sheet, null, false);

  const matches = (element, selector) => {
    try {
      return element.matches(selector);
    } catch {
      return false;
    }
  };
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const situations = new Map();
  const counts = new Map();
  function add(kind, holder, marks, name) {
    const key = `${pathOf(holder)} ${marks}`;
    if (situations.has(key) || counts.get(holder) >= MOST_PER_ELEMENT) return;
    counts.set(holder, (counts.get(holder) ?? 0) + 1);
    situations.set(key, { kind, name, holder: pathOf(holder), marks, is_on: holder.matches(marks[0]) });
  }
  const flipsMatch = (holder, mark, subject, selector) => {
    const before = matches(subject, selector);
    const undo = window.__fixui.toggle(holder, mark);
    const after = matches(subject, selector);
    undo?.();
    return before !== after;
  };

  const classesOnPage = new Set([...lineage(root), ...shown].flatMap((each) => [...each.classList]));
  const classOf = (mark) => mark.slice(1).replaceAll(/\\(.)/g, "$1");
  const rootStyle = getComputedStyle(root);
  const redefines = (style) => [...style].some((name) => name.startsWith("--") && rootStyle.getPropertyValue(name));
  const pointed = new Map();
  const anything = document.createElement("span");
  // Without their marks, many of a large sheet's selectors are the same.
  const matched = new Map();
  const subjectsOf = (selector) => {
    if (!matched.has(selector)) matched.set(selector, [anything, ...subjects].filter((each) => matches(each, selector)));
    return matched.get(selector);
  };

  for (const { selector, style } of rules) {
    const marks = [...new Set(selector.match(MARK) ?? [])];
    const absent = marks.filter((mark) => mark[0] === "." && !classesOnPage.has(classOf(mark)));
    if (absent.length > 1 && !selector.includes(",")) continue;
    for (const mark of marks.filter((each) => each[0] !== "." || !each.includes("\\"))) {
      const relaxed = selector.replaceAll(MARK, (each) => (each === mark ? ":where(*)" : each));
      if (THEME.test(mark) && redefines(style)) {
        const holder = [html, document.body].find((each) => flipsMatch(each, mark, each, selector));
        if (holder) add("theme", holder, [mark], mark);
      }
      // A rule that would apply to anything at all with this mark is about other things.
      const isSpecific = /[.#[]/.test(relaxed) || (mark[0] === ":" && /^[a-z]/.test(relaxed));
      if (!isSpecific || subjectsOf(relaxed).includes(anything)) continue;
      if (absent.some((each) => each !== mark) && !selector.includes(",")) continue;
      // A selector matches no less without its mark, unless that stands in brackets such as `:not()`.
      const reached = [...subjectsOf(relaxed), ...(selector.includes("(") ? subjectsOf(selector) : [])];
      for (const subject of subjects.filter((each) => reached.includes(each))) {
        if (POINTER.test(mark)) {
          const name = mark.startsWith(":focus") ? "focus" : mark.slice(1);
          const holders = lineage(subject).filter((each) => root.contains(each));
          pointed.set(name, new Set([...(pointed.get(name) ?? []), ...holders]));
          continue;
        }
        const holders = THEME.test(mark) ? lineage(subject).reverse() : lineage(subject);
        const holder = holders.find((each) => flipsMatch(each, mark, subject, selector));
        if (!holder) continue;
        const isOn = matches(holder, mark);
        if (holder === html || holder === document.body) {
          if (THEME.test(mark)) add("theme", holder, [mark], mark);
        } else if (STATE.test(mark)) add(isOn ? "rest" : "state", holder, [mark], mark);
        else if (!isOn && holder === subject && !STANDS_ALONE.test(relaxed)) add("variant", holder, [mark], mark);
      }
    }
  }

  // Families of classes such as `button-size-*`, of which an element has one.
  const isTailwind = rules.some(({ style }) => style[0]?.startsWith("--tw-"));
  const families = new Map();
  const stemOf = (name) => name.match(/^.+[-_]/)?.[0];
  for (const { selector, style, isUtility } of rules) {
    const name = selector.match(/^\.([\w-]+)$/)?.[1];
    if (!name || !stemOf(name) || isUtility || (isTailwind && style.cssText.split(";").length < 4)) continue;
    families.set(stemOf(name), new Map([...(families.get(stemOf(name)) ?? []), [name, [...style]]]));
  }
  for (const subject of subjects) {
    for (const name of subject.classList) {
      const [stem, family] = [stemOf(name), families.get(stemOf(name))];
      // All classes of a CSS module may have one stem, so a modifier's kin are those of its base.
      const base = [...subject.classList].find((each) => each !== name && name.startsWith(each));
      const isModifier = /\d$/.test(name) || AXIS.test(stem) || base;
      for (const [other, properties] of family?.has(name) && isModifier ? family : []) {
        const isAlternative = !subject.classList.contains(other) && properties.some((each) => family.get(name).includes(each));
        if (isAlternative && other.startsWith(base ?? stem)) add("variant", subject, [`.${name}`, `.${other}`], `.${other}`);
      }
    }
  }

  // What the root would get among siblings. Mounted alone, it is both the first and the last child.
  const alone = /:not\(:(first|last|only)-child\)/g;
  const positional = rules.filter(({ selector }) => selector.match(alone) && !matches(root, selector) && matches(root, selector.replaceAll(alone, "")));

  const media = [...conditions].join(" ");
  const wordsOf = (element) => [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("").trim();
  return JSON.stringify({
    subjects: subjects.map((each) => ({ path: pathOf(each), tag: each.localName, classes: [...each.classList], words: wordsOf(each) })),
    marked: [...situations.values()],
    pointed: Object.fromEntries([...pointed].map(([name, holders]) => [name, [...holders].map(pathOf)])),
    among_siblings: positional.flatMap(({ style }) => [...style]),
    follows_width: followsWidth || /width/.test(media),
    follows_scheme: followsScheme || /color-scheme/.test(media),
  });
};
