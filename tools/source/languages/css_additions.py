"""Where a stylesheet takes a missing declaration: in one of the element's rules, or in a new one."""

import re
from dataclasses import replace

from fixui.tools.css.syntax import Block, selectors
from fixui.tools.source.files.patches import Patch, RuleChange, dearer
from fixui.tools.source.files.source_files import SourceFile
from fixui.tools.source.languages import scss
from fixui.tools.source.languages.rule_matching import SourceRule, source_rules
from fixui.tools.source.languages.statements import appended, new_rule
from fixui.tools.source.rendered.cascade import Rule, Styled
from fixui.tools.source.rendered.context import Context
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal
from fixui.tools.source.values.kin import kin_in, kin_of
from fixui.tools.source.values.roles import is_step, name_words
from fixui.tools.source.values.spelling import declaration_spellings
from fixui.tools.source.values.tokens import custom_properties

_MOST_RULES = 3
_MATCHING = "queries => queries.map(query => matchMedia(query).matches)"


async def additions(context: Context, element: Styled, goal: Goal) -> list[Patch]:
    own = await _own_rules(context, element)
    found = []
    for index, (rule, source) in enumerate(_homes(own, goal)[:_MOST_RULES]):
        found += dearer(
            _appended(context, rule, source, goal),
            costs.ADDED + index * costs.NEXT_CHOICE + _off_topic(source.block, goal),
        )
    for rule, source in own[:1]:
        cost, lines = _spellings(context, element, source, goal)[0]
        places = [*_for_state(context, rule, source), *await _under_conditions(context, source)]
        for index, (after, selector) in enumerate(places):
            rank = costs.ADDED + costs.RELATED + index * costs.NEXT_CHOICE + _off_topic(after, goal)
            found.append(Patch((new_rule(source.file, after, selector, lines),), (), cost + rank))
    return [*found, *dearer(await _under_ancestors(context, element, goal), costs.NEW_RULE)]


def _homes(own: list[tuple[Rule, SourceRule]], goal: Goal) -> list[tuple[Rule, SourceRule]]:
    """Those that set the goal's kin, then those that style the element as a whole. `.gap-400` takes nothing more."""

    def last_word(source: SourceRule) -> str:
        return name_words(source.block.selector)[-1]

    kin = {*map(kin_of, goal)}
    own = [(rule, source) for rule, source in own if not any(each.name in goal for each in rule.declarations)]
    general = [(rule, source) for rule, source in own if not last_word(source).isdigit() or len(kin_in([rule])) > 1]
    related = [(rule, source) for rule, source in general if kin & kin_in([rule])]
    return related + [each for each in general if each not in related and not is_step(last_word(each[1]))]


def _off_topic(block: Block, goal: Goal) -> float:
    """The rules of a colour scheme are no place for a padding."""
    is_scheme = any("color-scheme" in outer.prelude for outer in block.outward())
    return costs.INDIRECT * (
        is_scheme and all(each.family not in ("color", "shadow", "gradient") for each in goal.values())
    )


async def _own_rules(context: Context, element: Styled) -> list[tuple[Rule, SourceRule]]:
    """Those that are about this element, unlike a reset. The strongest come first, and conditional ones last."""
    found = []
    for rule in sorted(element.rules, key=lambda rule: ("," not in rule.selector, not rule.conditional))[::-1]:
        if rule.origin == "sheet" and not _is_general(context, rule):
            found += [(rule, source) for source in (await source_rules(context, rule))[:1] if source.score]
    return found


def _is_general(context: Context, rule: Rule) -> bool:
    """Whether the rule styles elements of its kind everywhere. In a page of its own, that is no harm."""
    if re.search(r"[.#\[]", rule.selector):
        return False
    return "*" in rule.selector or "," in rule.selector or not context.page


def _spellings(context: Context, element: Styled, source: SourceRule, goal: Goal) -> list[tuple[float, list[str]]]:
    variables = [
        each for last in source.block.statements[-1:] for each in scss.variables(context.files, source.file, last)
    ]
    tokens = [*variables, *custom_properties(element, source.file.text)]
    return declaration_spellings(_like_neighbours(goal, source.file), tokens)


def _like_neighbours(goal: Goal, file: SourceFile) -> Goal:
    """New values take the unit or the notation that the file has for the same property."""

    def like(longhand: str) -> str:
        plain = re.compile(rf"(?<![\w$-]){re.escape(longhand)}\s*:\s*(-?[\d.#][\w.%]*)\s*[;}}]")
        found = (plain.search(sheet.text, sheet.body_start) for sheet in file.sheets)
        return next((each[1] for each in found if each), "")

    return {longhand: replace(target, like=like(longhand) or target.like) for longhand, target in goal.items()}


def _appended(context: Context, rule: Rule, source: SourceRule, goal: Goal) -> list[Patch]:
    found = []
    for cost, lines in _spellings(context, rule.owner, source, goal):
        edit = appended(source.file, source.block, lines)
        # The browser can't change, and change back, a body that starts with a nested rule.
        if not rule.body or "{" in rule.body.text or any("$" in line for line in lines):
            found.append(Patch((edit,), (), cost))
        else:
            end = len(rule.body.text)
            change = RuleChange(rule.body, end, end, "".join(f"; {line}" for line in lines))
            found.append(Patch((edit,), (change,), cost, exact=not scss.is_reused(source.block)))
    return found


def _for_state(context: Context, rule: Rule, source: SourceRule) -> list[tuple[Block, str]]:
    state = context.view.state.interaction
    if not state or rule.owner.ref.pseudo or f":{state}" in rule.selector:
        return []
    return [(_outermost(source.block), f"{_selector(source)}:{'focus-visible' if state == 'focus' else state}")]


async def _under_conditions(context: Context, source: SourceRule) -> list[tuple[Block, str]]:
    """The ends of the later `@media` blocks that hold now, for a value that other cases must not get."""
    later = [
        block
        for block in source.file.blocks
        if block.prelude.startswith("@media")
        and block.blocks
        and not block.selector
        and block.start > source.block.body_end
    ]
    queries = [block.prelude.removeprefix("@media") for block in later]
    holding = (
        await context.view.page.evaluate(_MATCHING, queries)
        if later and context.has_other_widths
        else [False] * len(later)
    )
    return [(block.blocks[-1], _selector(source)) for block, holds in zip(later, holding, strict=True) if holds]


async def _under_ancestors(context: Context, element: Styled, goal: Goal) -> list[Patch]:
    """Under the nearest ancestor that has a rule, or under the outermost, which no other component shares."""
    anchors = [
        (ancestor, source)
        for ancestor in list(element.lineage())[1:]
        if ancestor.place != "outside"
        for _, source in (await _own_rules(context, ancestor))[:1]
    ]
    found = []
    for distance, (ancestor, source) in enumerate([*anchors[:1], *anchors[1:][-1:]]):
        cost, lines = _spellings(context, element, source, goal)[0]
        step, nested = _step_to(element, ancestor, source.file), source.block.blocks
        if nested:  # its author nests, so a rule beside it would be out of place
            edit = new_rule(source.file, nested[-1], step.strip() if step[:2] == " ." else f"&{step}", lines)
        else:
            edit = new_rule(source.file, _outermost(source.block), _selector(source) + step, lines)
        found.append(Patch((edit,), (), cost + distance * costs.NEXT_CHOICE, on_ancestor=True))
    return found


def _selector(source: SourceRule) -> str:
    return selectors(source.block.selector)[0]


def _outermost(block: Block) -> Block:
    return [outer for outer in block.outward() if outer.selector][-1]


def _step_to(element: Styled, ancestor: Styled, file: SourceFile) -> str:
    """What to put after an ancestor's selector."""
    pseudo = f"::{element.ref.pseudo}" if element.ref.pseudo else ""
    if ancestor.ref.path == element.ref.path:
        return pseudo
    # A compiler's class names are not the author's to write.
    named = [name for name in element.classes if re.fullmatch(r"(?!svelte-)[a-z][\w-]*", name, re.I)]
    return (f" .{named[0]}" if named and ".module." not in file.path.name else f" {element.tag}") + pseudo
