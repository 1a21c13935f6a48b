"""Tailwind classes, in templates and after `@apply`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from fixui.tools.css.pieces import Piece
from fixui.tools.css.properties import IN_EM, longhands
from fixui.tools.css.values import length
from fixui.tools.source.files.patches import Patch, Restyle, RuleChange, TextEdit, dearer
from fixui.tools.source.files.source_files import SCRIPTS
from fixui.tools.source.files.templates.outline import Span
from fixui.tools.source.languages.css import WrittenCss
from fixui.tools.source.languages.objects import WrittenEntry
from fixui.tools.source.languages.rule_matching import source_rules
from fixui.tools.source.rendered.cascade import Declaration, Rule, Styled
from fixui.tools.source.rendered.context import Context, Use
from fixui.tools.source.tailwind.changing import beside_its_size, changed_classes
from fixui.tools.source.tailwind.choosing import Chooser
from fixui.tools.source.tailwind.habits import Habits
from fixui.tools.source.tailwind.lists import ClassList, class_lists
from fixui.tools.source.tailwind.theme import Step, Theme, load_theme
from fixui.tools.source.tailwind.utilities import KEYWORDS, ClassName, Utility
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Foreign, Goal, SourceDeclaration, Splice
from fixui.tools.source.values.kin import kin_in, kin_of

_FROM_THEME = "$theme"
_PLACING = re.compile(r"flex(-grow|-shrink)?|margin-.*|.*-self|width|grid-(row|column)")
_STATE_VARIANTS = {"hover": "hover:", "active": "active:", "focus": "focus-visible:"}
_MOST_LISTS = 3
_TELLING_LIST = 3
_USUAL_BREAKPOINT = 768
_NEXT_VARIANT = 0.1


@dataclass(eq=False, kw_only=True)
class WrittenClass(SourceDeclaration):
    """Its value is the rendered one, or `$theme` where Tailwind has copied one of the project's tokens into that."""

    context: Context = field(repr=False)
    theme: Theme = field(repr=False)
    chooser: Callable[[], Chooser] = field(repr=False)
    place: ClassList
    carrier: Styled  # the element that has the class
    class_name: ClassName
    utility: Utility | None

    removal_cost = costs.STRAY_REMOVED

    @property
    def as_class(self) -> str:
        return str(self.class_name)

    async def definition(self, piece: Piece) -> SourceDeclaration | None:
        if piece.text != _FROM_THEME or not self.utility:
            return None
        key = self.class_name.key(self.utility)
        step = self.theme.scales[self.utility.scale][key]
        if step.definition:
            return replace(WrittenCss.of(self.context, *step.definition, self.rendered), is_token=True)
        return self._in_config(key, step)

    def _in_config(self, key: str, step: Step) -> SourceDeclaration:
        scope = self.context.files.closure(filter(None, [self.theme.config]), SCRIPTS)
        for file in scope:
            for entry in file.outline.entries:
                path = "-".join(part for part in entry.path if part != "DEFAULT")
                if f"-{path}".endswith(f"-{key}") and entry.value.of(file.text)[1:-1] == step.value:
                    return replace(WrittenEntry.of(key, file, entry, self.rendered, scope, ""), is_token=True)
        return Foreign(key, step.value, self.rendered, None, 0)

    async def rewrite(self, splices: Sequence[Splice], goal: Goal) -> list[Patch]:
        owner = self.rendered.owner
        found = []
        wrong = self.context.expected.get(owner.ref.path, {})
        chooser, old = self.chooser(), self.class_name
        options = changed_classes(chooser, old, self.utility, self, splices, goal, wrong)
        for option in [*options, *beside_its_size(chooser, old, _variants_of_size(owner, goal), goal)]:
            styles = tuple({**{name: target.value for name, target in goal.items()}, **option.also}.items())
            edit = self.place.extended(option.added) if option.added else self.place.replaced(str(old), option.classes)
            found.append(
                Patch(
                    (edit,),
                    (Restyle(owner.ref, styles, twins_have=self._company()),),
                    option.cost,
                    risk=self._risk(option.classes),
                )
            )
        return found

    def _risk(self, classes: str) -> str:
        """Variants such as `cva`'s are not in the page's CSS, where bystanders are found."""
        element = self.rendered.owner
        wrong = self.context.expected.get(element.ref.path, {}).keys()
        right = {
            name for name in self.place.names if ":" not in name and not wrong & _longhands_set_by({name}, element)
        }
        is_twin = any(
            {*classes.split(), *right} - {str(self.class_name)} <= {*other} for other in self.place.alternatives()
        )
        return "It would make this variant the same as another." if is_twin else ""

    def _company(self) -> tuple[str, ...]:
        """The list's classes, if they are enough to know the other elements that it styles by."""
        present = tuple(name for name in self.place.names if name in self.rendered.owner.classes)
        return present if len(present) >= _TELLING_LIST else ()

    async def remove(self) -> list[Patch]:
        name, body = str(self.class_name), self.rendered.rule.body
        applied = name not in self.carrier.classes
        effect = (
            RuleChange(body, *self.rendered.span, "")
            if applied and body
            else Restyle(self.carrier.ref, without_class=name)
        )
        return [Patch((self.place.without(name),), (effect,))]


class Tailwind:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._themes: list[Theme | None] = []
        self._habits: Habits | None = None

    async def _theme(self) -> Theme | None:
        if not self._themes:
            mount = self._context.view.mount
            sheets = [sheet for sheet in await self._context.sheets.all() if sheet.is_tailwind]
            sources = [file for sheet in sheets for file in sheet.files]
            target = mount.root / mount.target if mount.target else None
            # In a monorepo, Tailwind may be installed for the app's stylesheet and not for the component's package.
            folders = [*(file.path.parent for file in sources), target.parent if target else mount.root]
            theme = None
            for folder in dict.fromkeys(folders) if sheets else ():
                theme = theme or await load_theme(self._context.files, folder, sources)
            self._themes.append(theme)
        return self._themes[0]

    def _chooser(self, theme: Theme, element: Styled) -> Chooser:
        mount = self._context.view.mount
        self._habits = self._habits or Habits.near(theme, self._context.files, mount.root / (mount.target or ""))
        return Chooser(theme, element.resolve, self._habits)

    async def trace(self, declaration: Declaration, longhand: str) -> list[SourceDeclaration]:
        theme = await self._theme() if declaration.rule.origin == "sheet" else None
        if not theme:
            return []
        places = await self._in_templates(declaration) or await self._applied(declaration, theme)
        return [self._written(theme, declaration, *place) for place in places]

    async def _in_templates(self, declaration: Declaration) -> list[tuple[ClassList, Styled, str]]:
        named = _classes_in(declaration.rule.selector)
        for carrier in declaration.owner.lineage():
            # `group` and `peer` are in the selector too, but give no value.
            for name in sorted(named & {*carrier.classes}, key=len, reverse=True):
                if not re.fullmatch(r"(group|peer|dark)(/.*)?", name) and not await self._is_authored(declaration):
                    lists = await class_lists(self._context, carrier, name)
                    return [(place, carrier, name) for place in lists[:_MOST_LISTS]]
        return []

    async def _is_authored(self, declaration: Declaration) -> bool:
        return any(source.score for source in await source_rules(self._context, declaration.rule))

    async def _applied(self, declaration: Declaration, theme: Theme) -> list[tuple[ClassList, Styled, str]]:
        rule = declaration.rule
        bare = replace(
            rule, selector=re.sub(r"&?:(hover|focus(-visible)?|active|disabled|checked)\b", "", rule.selector)
        )
        found = []
        for source in [*await source_rules(self._context, rule), *await source_rules(self._context, bare)]:
            for each in reversed(source.block.statements if source.score else []):
                span = Span(each.value_start, each.value_start + len(each.value))
                place = ClassList(source.file, span, Span(each.start, each.end))
                for name in place.names if each.name == "@apply" else []:
                    parsed = ClassName.read(name, theme.prefix)
                    if _sets(theme, parsed, declaration) and (place, declaration.owner, name) not in found:
                        found.append((place, declaration.owner, name))
        is_variant = rule.conditional or bare.selector != rule.selector
        return sorted(found, key=lambda each: (":" in each[2]) != is_variant)[:_MOST_LISTS]

    def _written(
        self, theme: Theme, declaration: Declaration, place: ClassList, carrier: Styled, name: str
    ) -> SourceDeclaration:
        parsed = ClassName.read(name, theme.prefix)
        utility = _utility_of(parsed, declaration)
        step = theme.scales.get(utility.scale, {}).get(parsed.key(utility)) if utility else None
        variable = f"var({step.definition[1].name})" if step and step.definition else None
        copied = (
            step
            and step.is_own
            and not parsed.modifier + parsed.sign
            and (not variable or variable not in declaration.value)
        )
        return WrittenClass(
            declaration.name,
            _FROM_THEME if copied and utility and utility.scale != "ringWidth" else declaration.value,
            declaration,
            place.file.path,
            place.find(name).start,
            context=self._context,
            theme=theme,
            chooser=partial(self._chooser, theme, declaration.owner),
            place=place,
            carrier=carrier,
            class_name=parsed,
            utility=utility,
        )

    async def add(self, element: Styled, goal: Goal) -> list[Patch]:
        theme = await self._theme()
        choices = self._chooser(theme, element).classes(goal, element.computed["box-shadow"]) if theme else []
        if not theme or not choices:
            return []
        pseudo = f"{element.ref.pseudo}:" if element.ref.pseudo else ""
        cost = costs.ADDED + max(cost for cost, _ in choices)
        cost += costs.INDIRECT * await self._is_styled_otherwise(element)
        found = []
        of_size = _variants_of_size(element, goal).removeprefix(theme.prefix)
        for rank, variant in enumerate(dict.fromkeys([*self._variants(theme), of_size])):
            is_namespaced = theme.version < 4
            blank = ClassName(theme.prefix * (not is_namespaced) + variant + pseudo, "", theme.prefix * is_namespaced)
            classes = " ".join(str(blank.becoming(name)) for _, name in choices)
            additions = await self._additions(element, classes, goal)
            found += dearer(additions, cost + rank * _NEXT_VARIANT)
        return found

    def _variants(self, theme: Theme) -> list[str]:
        """Those that hold in this view, for a value that other cases must not get. None at all is one of them."""
        view = self._context.view
        state = [_STATE_VARIANTS[view.state.interaction]] if view.state.interaction else []
        scheme = ["dark:"] if view.state.color_scheme == "dark" else []
        widths = {name: length(step.value) or 0 for name, step in theme.scales.get("screens", {}).items()}
        # The middle breakpoint is the one that most people mean by "desktop".
        names = sorted(widths, key=lambda name: abs(widths[name] - _USUAL_BREAKPOINT))[:3]
        screens = [f"{name}:" if widths[name] <= view.frame.viewport_width else f"max-{name}:" for name in names]
        return [*state, *scheme, "", *(screens if self._context.has_other_widths else [])]

    async def _is_styled_otherwise(self, element: Styled) -> bool:
        """Whether it has a style or classes, but no utility among them. One with neither goes by its parent."""
        own = [rule for rule in element.rules if rule.origin == "inline" or "." in rule.selector]
        if not own and element.parent and element.place == "inside":
            return await self._is_styled_otherwise(element.parent)
        sheets = [await self._context.sheet_of(rule) for rule in own]
        return bool(own) and not any(sheet and sheet.is_tailwind for sheet in sheets)

    async def _additions(self, element: Styled, classes: str, goal: Goal) -> list[Patch]:
        """Where a component stands, and how much room it takes, is for its caller to say."""
        uses = await self._context.uses(element)
        places = all(map(_PLACING.fullmatch, goal))
        at_call_site = -costs.NEXT_CHOICE if places else costs.AT_CALL_SITE - costs.ADDED
        lists = await class_lists(self._context, element)
        near = [each for each in lists if not uses or each.file is uses[0].file]
        near.sort(key=lambda each: _unfitness(each, element, goal, classes))
        if ":" not in classes:  # in one list, neither of two classes is sure to win
            near = [each for each in near if not goal.keys() & _longhands_set_by({*each.names}, element, plain=True)]
        found = [
            Patch((each.extended(classes),), (), at * costs.NEXT_CHOICE) for at, each in enumerate(near[:_MOST_LISTS])
        ]
        parent = await self._context.uses(element.parent) if element.parent else []
        # Only a component's outermost element can get classes from its caller.
        is_outermost = len(uses) > 1 and uses[1] not in parent[1:2]
        for use in uses[: 1 + is_outermost]:
            if edit := _in_tag(use, classes):
                # A caller that sets nothing of the kind yet would set this one apart from the component's other uses.
                given = (each for each in lists if each.file is use.file and use.tag.opening.holds(each.span.start))
                overrides = not (use.is_own or places or any(_has_kin(each, element, goal) for each in given))
                found.append(Patch((edit,), (), costs.NEXT_CHOICE if use.is_own else at_call_site, overrides=overrides))
        return found


def _unfitness(place: ClassList, element: Styled, goal: Goal, classes: str) -> tuple[bool, bool]:
    """A class belongs beside its kin, and in a variant's list where the other variants have one like it."""
    stem = classes.partition("-")[0] + "-"
    by_variant = any(name.startswith(stem) for other in place.alternatives() for name in other)
    return not _has_kin(place, element, goal), not by_variant


def _has_kin(place: ClassList, element: Styled, goal: Goal) -> bool:
    return bool({*map(kin_of, goal)} & kin_in(_rules_of({*place.names}, element)))


def _variants_of_size(element: Styled, goal: Goal) -> str:
    """Those of the class that sets the font size, for a goal that goes by that size."""
    size = element.own("font-size") if {*goal} <= {*IN_EM} else None
    names = _classes_in(size.rule.selector) & {*element.classes} if size else set()
    return max((ClassName.read(name).variants for name in names), default="")


def _rules_of(classes: set[str], element: Styled) -> list[Rule]:
    return [rule for rule in element.rules if classes & _classes_in(rule.selector)]


def _longhands_set_by(classes: set[str], element: Styled, *, plain: bool = False) -> set[str]:
    """With `plain`, without the line height and tracking that a font size only brings along."""
    declarations = (each for rule in _rules_of(classes, element) for each in rule.declarations)
    return {name for each in declarations if not (plain and "var(--tw-" in each.value) for name in each.longhands}


def _classes_in(selector: str) -> set[str]:
    return {_unescaped(name) for name in re.findall(r"\.((?:[\w-]|\\[0-9a-f]+ ?|\\.)+)", selector)}


def _in_tag(use: Use, classes: str) -> TextEdit | None:
    attribute = use.tag.attribute("className", "class")
    if attribute:
        is_plain = attribute.value and not attribute.is_code
        return ClassList(use.file, attribute.value).extended(classes) if is_plain and attribute.value else None
    name = "className" if use.file.path.suffix in SCRIPTS else "class"
    return use.file.with_attribute(use.tag, f'{name}="{classes}"')


def _unescaped(name: str) -> str:
    return re.sub(r"\\(?:([0-9a-f]{1,6}) ?|(.))", lambda found: found[2] or chr(int(found[1], 16)), name)


def _utility_of(name: ClassName, declaration: Declaration) -> Utility | None:
    return next((each for each in name.utilities() if {*each.sets} & {*longhands(declaration.name)}), None)


def _sets(theme: Theme, name: ClassName, declaration: Declaration) -> bool:
    """Whether an applied class is one that gives the declaration."""
    if name.base in KEYWORDS.get(declaration.name, {}).values():
        return True
    scales = {each.scale for each in name.utilities() if name.key(each) in theme.scales.get(each.scale, {})}
    if declaration.name == "line-height" and "fontSize" in scales:
        return True
    utility = _utility_of(name, declaration)
    if not utility or any(name.base in keywords.values() for keywords in KEYWORDS.values()):
        return False
    if scales or len(name.utilities()) == 1:
        return utility.scale in scales or not scales
    return utility.scale.endswith("Color") == bool(re.search(r"\[(#|rgb|hsl|oklch|color)", name.base))
