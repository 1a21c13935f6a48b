"""Tailwind classes, in templates and after `@apply`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from fixui.tools.css.pieces import Piece
from fixui.tools.css.properties import longhands
from fixui.tools.source.files.patches import Patch, Restyle, RuleChange
from fixui.tools.source.files.source_files import SCRIPTS
from fixui.tools.source.files.templates.outline import Span
from fixui.tools.source.languages.css import WrittenCss
from fixui.tools.source.languages.objects import WrittenEntry
from fixui.tools.source.languages.rule_matching import source_rules
from fixui.tools.source.rendered.cascade import Declaration, Styled
from fixui.tools.source.rendered.context import Context
from fixui.tools.source.tailwind.adding import additions
from fixui.tools.source.tailwind.changing import beside_its_size, changed_classes
from fixui.tools.source.tailwind.choosing import Chooser
from fixui.tools.source.tailwind.habits import Habits
from fixui.tools.source.tailwind.lists import MOST_LISTS, ClassList, class_lists
from fixui.tools.source.tailwind.rules import classes_in, longhands_set_by, variants_of_size
from fixui.tools.source.tailwind.theme import Step, Theme, load_theme
from fixui.tools.source.tailwind.utilities import KEYWORDS, ClassName, Utility
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Foreign, Goal, SourceDeclaration, Splice

_FROM_THEME = "$theme"
_TELLING_LIST = 3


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
        for option in [*options, *beside_its_size(chooser, old, variants_of_size(owner, goal), goal)]:
            styles = tuple({**{name: target.value for name, target in goal.items()}, **option.also}.items())
            edit = self.place.extended(option.added) if option.added else self.place.replaced(str(old), option.classes)
            found.append(
                Patch(
                    (edit,),
                    (Restyle(owner.ref, styles, twins_have=self._company()),),
                    option.cost,
                    risk=self._risk(f"{option.classes} {option.added}"),
                )
            )
        return found

    def _risk(self, classes: str) -> str:
        """Variants such as `cva`'s are not in the page's CSS, where bystanders are found."""
        element = self.rendered.owner
        wrong = self.context.expected.get(element.ref.path, {}).keys()
        right = {name for name in self.place.names if ":" not in name and not wrong & longhands_set_by({name}, element)}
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
        named = classes_in(declaration.rule.selector)
        for carrier in declaration.owner.lineage():
            # `group` and `peer` are in the selector too, but give no value.
            for name in sorted(named & {*carrier.classes}, key=len, reverse=True):
                if not re.fullmatch(r"(group|peer|dark)(/.*)?", name) and not await self._is_authored(declaration):
                    lists = await class_lists(self._context, carrier, name)
                    return [(place, carrier, name) for place in lists[:MOST_LISTS]]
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
        return sorted(found, key=lambda each: (":" in each[2]) != is_variant)[:MOST_LISTS]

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
        return await additions(self._context, self._chooser(theme, element), element, goal) if theme else []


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
