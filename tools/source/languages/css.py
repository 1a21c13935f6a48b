"""Stylesheets: plain files, `<style>` elements, CSS Modules, and the styles of Vue and Svelte components."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fixui.tools.source import costs
from fixui.tools.source.cascade import Declaration, Rule, Styled
from fixui.tools.source.context import Context
from fixui.tools.source.css.pieces import Piece
from fixui.tools.source.css.syntax import Block, Statement, selectors
from fixui.tools.source.files import SourceFile
from fixui.tools.source.languages import scss
from fixui.tools.source.languages.rule_matching import SourceRule, source_rules, source_statements
from fixui.tools.source.languages.statements import appended, new_rule, removal
from fixui.tools.source.patches import Patch, RuleChange, TextEdit, dearer
from fixui.tools.source.spelling import declaration_spellings, spellings
from fixui.tools.source.tokens import custom_properties
from fixui.tools.source.written import Goal, Splice, Token, Written, cleared

_MOST_RULES = 3


@dataclass(eq=False, kw_only=True)
class WrittenCss(Written):
    """Also a Sass variable, or a mixin's argument: then `statement` is what holds it."""

    context: Context = field(repr=False)
    source: SourceFile = field(repr=False)
    statement: Statement
    value_start: int

    @classmethod
    def of(cls, context: Context, file: SourceFile, statement: Statement, rendered: Declaration) -> WrittenCss:
        return cls(
            statement.name,
            statement.value,
            rendered,
            file.path,
            statement.start,
            is_token=statement.name.startswith("--") and rendered.is_global,
            context=context,
            source=file,
            statement=statement,
            value_start=statement.value_start,
        )

    async def definition(self, piece: Piece) -> Written | None:
        if "$" not in piece.text:
            return None
        rules = await source_rules(self.context, self.rendered.rule)
        found = scss.definition(self.context.files, self.source, self.statement, piece, rules)
        if not found:
            return None
        holder = WrittenCss.of(self.context, found.file, found.statement, self.rendered)
        return replace(holder, name=found.name, value=found.value, value_start=found.start, is_token=found.is_token)

    def tokens(self) -> list[Token]:
        variables = scss.variables(self.context.files, self.source, self.statement)
        return (
            variables
            if self.name.startswith("$")
            else [*variables, *custom_properties(self.rendered.owner, self.source.text)]
        )

    async def rewrite(self, splices: Sequence[Splice], goal: Goal) -> list[Patch]:
        options = spellings(self.value, splices, self.usable_tokens())
        return [self._with_value(value, cost) for cost, value in options if value != self.value]

    def _with_value(self, value: str, cost: float) -> Patch:
        edit = TextEdit(self.source.path, self.value_start, self.value_start + len(self.value), value)
        return self._patch(edit, f"{self.name}: {value}{' !important' * self.rendered.important};", cost)

    async def remove(self) -> list[Patch]:
        rendered, edit = self.rendered, removal(self.source, self.statement)
        if not rendered.rule.body:
            return [Patch((edit,), (cleared(rendered),))]
        exact = self.name == rendered.name and not scss.is_reused(self.statement.block)
        return [Patch((edit,), (RuleChange(rendered.rule.body, *rendered.span, ""),), exact=exact)]

    def _patch(self, edit: TextEdit, declaration: str, cost: float) -> Patch:
        rendered, body = self.rendered, self.rendered.rule.body
        compiled = (self.name, self.value.split()) != (rendered.name, rendered.value.split()) or "$" in declaration
        if compiled or not body:
            return Patch((edit,), (), cost)
        change = RuleChange(body, *rendered.span, declaration)
        return Patch((edit,), (change,), cost, exact=not scss.is_reused(self.statement.block))


class Stylesheets:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def trace(self, declaration: Declaration, longhand: str) -> list[Written]:
        found = await source_statements(self._context, declaration, longhand)
        return [WrittenCss.of(self._context, file, statement, declaration) for file, statement in found]

    async def add(self, element: Styled, goal: Goal) -> list[Patch]:
        found = []
        for index, (rule, source) in enumerate((await self._own_rules(element))[:_MOST_RULES]):
            found += dearer(self._append(rule, source, goal), costs.ADDED + index * costs.NEXT_CHOICE)
        found += await self._for_state(element, goal)
        return [*found, *dearer(await self._in_new_rule(element, goal), costs.NEW_RULE)]

    async def _own_rules(self, element: Styled) -> list[tuple[Rule, SourceRule]]:
        """Those that are about this element, unlike a reset. The strongest come first, and conditional ones last."""
        found = []
        for rule in sorted(element.rules, key=lambda rule: ("," not in rule.selector, not rule.conditional))[::-1]:
            if rule.origin == "sheet" and not await self._is_general(rule):
                sources = await source_rules(self._context, rule)
                found += [(rule, source) for source in sources[:1] if source.score]
        return found

    async def _is_general(self, rule: Rule) -> bool:
        """Whether the rule styles elements of its kind everywhere. In a page of its own, that is no harm."""
        if re.search(r"[.#\[]", rule.selector):
            return False
        return "*" in rule.selector or "," in rule.selector or not self._context.page

    def _append(self, rule: Rule, source: SourceRule, goal: Goal) -> list[Patch]:
        assert rule.body
        last = source.block.statements[-1] if source.block.statements else None
        tokens = [
            *(scss.variables(self._context.files, source.file, last) if last else []),
            *custom_properties(rule.owner, source.file.text),
        ]
        found = []
        for cost, lines in declaration_spellings(_like_neighbours(goal, source.file), tokens):
            edit = appended(source.file, source.block, lines)
            if any("$" in line for line in lines):
                found.append(Patch((edit,), (), cost))
            else:
                end = len(rule.body.text)
                change = RuleChange(rule.body, end, end, "".join(f"; {line}" for line in lines))
                found.append(Patch((edit,), (change,), cost, exact=not scss.is_reused(source.block)))
        return found

    async def _for_state(self, element: Styled, goal: Goal) -> list[Patch]:
        """A rule for the state that the view is in, after the element's own."""
        state = self._context.view.state.interaction
        own = await self._own_rules(element) if state and not element.ref.pseudo else []
        if not own or any(f":{state}" in rule.selector for rule, _ in own):
            return []
        source = own[0][1]
        selector = f"{selectors(source.block.selector)[0]}:{'focus-visible' if state == 'focus' else state}"
        cost, lines = declaration_spellings(goal, custom_properties(element, source.file.text))[0]
        edit = new_rule(source.file, _outermost(source.block), selector, lines)
        return [Patch((edit,), (), costs.ADDED + costs.RELATED + cost)]

    async def _in_new_rule(self, element: Styled, goal: Goal) -> list[Patch]:
        """A rule for the element under the nearest ancestor in the component that has one."""
        for ancestor in list(element.lineage())[1:]:
            if ancestor.place == "outside":
                break
            for _, source in (await self._own_rules(ancestor))[:1]:
                own = _selector_for(element, source, is_host=ancestor.ref.path == element.ref.path)
                options = declaration_spellings(goal, custom_properties(element, source.file.text))
                return [
                    Patch((new_rule(source.file, _outermost(source.block), selector, lines),), (), cost + index)
                    for index, selector in enumerate(selectors(source.block.selector)[0] + step for step in own)
                    for cost, lines in options[:1]
                ]
        return []


def _outermost(block: Block) -> Block:
    return [outer for outer in block.outward() if outer.selector][-1]


def _selector_for(element: Styled, beside: SourceRule, *, is_host: bool) -> list[str]:
    """What to put after an ancestor's selector, the plainest first."""
    pseudo = f"::{element.ref.pseudo}" if element.ref.pseudo else ""
    if is_host:
        return [pseudo]
    is_module = ".module." in beside.file.path.name
    classes = [name for name in element.classes if re.fullmatch(r"[a-z][\w-]*", name, re.I) and not is_module]
    plain = f" .{classes[0]}" if classes and not classes[0].startswith("svelte-") else f" {element.tag}"
    siblings = element.parent.children if element.parent else ()
    ends = [
        mark
        for mark, ref in zip((":first-child", ":last-child"), siblings[:1] + siblings[-1:], strict=False)
        if ref == element.ref
    ]
    return [plain + mark + pseudo for mark in ["", *(ends if len(siblings) > 1 else [])]]


def _like_neighbours(goal: Goal, file: SourceFile) -> Goal:
    """New values take the unit or the notation that the file has for the same property."""
    statements = [statement for block in file.blocks for statement in block.statements]

    def like(longhand: str) -> str:
        values = (each.value for each in statements if each.name == longhand and longhand != "font-family")
        return next((value for value in values if re.match(r"-?[\d.#]", value) and " " not in value), "")

    return {longhand: replace(wanted, like=like(longhand) or wanted.like) for longhand, wanted in goal.items()}
