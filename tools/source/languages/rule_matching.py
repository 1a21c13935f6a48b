"""Finding the source of a rendered rule. Source maps give hints; names and values decide."""

import re
from dataclasses import dataclass

from fixui.tools.css.properties import longhands
from fixui.tools.css.syntax import Block, Statement, selectors
from fixui.tools.source.files.source_files import STYLESHEETS, SourceFile
from fixui.tools.source.rendered.cascade import Declaration, Rule
from fixui.tools.source.rendered.context import Context
from fixui.tools.source.rendered.sheets import Sheet

# What compilers add to a selector to scope it, and the marks by which authors steer that.
_SCOPING = re.compile(
    r"\[data-(v|astro)-[\w-]+\]|\.(svelte|s)-[\w-]{5,}|:(where|is|global|local|deep|slotted)\b|:host\b"
)
_NAME = re.compile(r"[.#]?(?:[\w-]|\\.)+|\*")


@dataclass(frozen=True)
class SourceRule:
    file: SourceFile
    block: Block
    score: float


def mixin_of(block: Block) -> Block | None:
    return next((outer for outer in block.outward() if outer.prelude.startswith("@mixin")), None)


def is_same_selector(source: str, rendered: str) -> bool:
    ours, theirs = ({*_NAME.findall(_SCOPING.sub(" ", text))} for text in (source, rendered))
    pairs = [(name, other) for name in ours for other in theirs if _is_same_name(name, other)]
    return bool(ours) and {name for name, _ in pairs} == ours and {other for _, other in pairs} == theirs


def _is_same_name(source: str, rendered: str) -> bool:
    """CSS Modules put a class's name between underscores, with a hash."""
    if source == rendered:
        return True
    return source[0] == rendered[0] == "." and bool(re.search(rf"_{re.escape(source[1:])}(_|$)", rendered))


async def source_rules(context: Context, rule: Rule) -> list[SourceRule]:
    """The blocks that the rule may come from, the likeliest first. Mixins are among them, at the end."""
    sheet = await context.sheet_of(rule)
    if not sheet:
        return []
    hint = sheet.origin(*rule.opening)
    found = []
    for file in _files_of(context, sheet):
        for block in file.blocks_like(rule.selector):
            if is_same_selector(block.selector, rule.selector) or _is_one_of(block, rule):
                hinted = hint is not None and hint[0] is file and block.start <= hint[1] <= block.body_start + 1
                conditional = any(outer.prelude.startswith(("@media", "@container")) for outer in block.outward())
                shared = {each.name for each in block.statements} & {each.name for each in rule.declarations}
                score = 2 + 3 * hinted + (conditional == rule.conditional) + len(shared) / (len(rule.declarations) + 1)
                found.append(SourceRule(file, block, score))
            elif mixin_of(block) or "%" in block.selector or "#{" in block.selector:
                found.append(SourceRule(file, block, 0))
    return sorted(found, key=lambda source: -source.score)


def _is_one_of(block: Block, rule: Rule) -> bool:
    """Minifiers and `@extend` join rules."""
    return "," in rule.selector and any(is_same_selector(block.selector, one) for one in selectors(rule.selector))


def _files_of(context: Context, sheet: Sheet) -> list[SourceFile]:
    files = context.files
    if sheet.file and sheet.text.replace("\r\n", "\n").lstrip("\ufeff") in sheet.file.text:
        return sheet.files
    return files.closure(sheet.files, STYLESHEETS) or files.every(STYLESHEETS)


async def source_statements(
    context: Context, declaration: Declaration, longhand: str
) -> list[tuple[SourceFile, Statement]]:
    sheet = await context.sheet_of(declaration.rule)
    hint = sheet.origin(*declaration.position) if sheet else None
    scored = []
    for source in await source_rules(context, declaration.rule):
        for statement in source.block.statements:
            if longhand not in longhands(statement.name) and statement.name != declaration.name:
                continue
            hinted = hint is not None and hint[0] is source.file and statement.start <= hint[1] < statement.end
            if hinted or source.score or _is_included(source, await source_rules(context, declaration.rule)):
                alike = (statement.name == declaration.name) + (statement.value.split() == declaration.value.split())
                scored.append((source.score + 8 * hinted + 2 * alike, statement.start, source.file, statement))
    scored.sort(key=lambda each: each[:2], reverse=True)
    return [(file, statement) for score, _, file, statement in scored if score == scored[0][0]]


def _is_included(source: SourceRule, rules: list[SourceRule]) -> bool:
    mixin = mixin_of(source.block)
    return mixin is not None and any(includes(rule.block, mixin) for rule in rules if rule.score)


def includes(block: Block, mixin: Block) -> list[Statement]:
    """The block's `@include`s of a mixin."""
    name = re.escape(re.split(r"[\s(]+", mixin.prelude)[1])
    called = re.compile(rf"([\w-]+\.)?{name}(?![\w-])")
    return [each for each in block.statements if each.name == "@include" and called.match(each.value)]
