"""Inline style objects, as in React's `style={{ ... }}` and Vue's `:style`, and the constants behind them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fixui.tools.css.pieces import Piece, words
from fixui.tools.css.properties import family, longhands
from fixui.tools.css.values import dimension, same
from fixui.tools.source.files.patches import Patch, TextEdit
from fixui.tools.source.files.source_files import SCRIPTS, SourceFile
from fixui.tools.source.files.templates.outline import Entry, Span
from fixui.tools.source.rendered.cascade import Declaration, Styled
from fixui.tools.source.rendered.context import Context, Use
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal, SourceDeclaration, Splice, Token, cleared
from fixui.tools.source.values.spelling import declarations, spellings, value_spellings
from fixui.tools.source.values.tokens import custom_properties

_UNITLESS = re.compile(r"line-height|font-weight|opacity|flex(-grow|-shrink)?|z-index|order|grid-(row|column).*|--.*")
_PATH = r"""[A-Za-z_][\w.]*(?:\[["']?[\w-]+["']?\][\w.]*)*"""
_SUBSTITUTION = re.compile(rf"\$\{{\s*({_PATH})\s*\}}(px|r?em|%)?")
_MOST_ENTRIES = 3


@dataclass(eq=False, kw_only=True)
class WrittenEntry(SourceDeclaration):
    """In `value`, a reference to a constant stands as `$ref0`, `$ref1` and so on."""

    source: SourceFile = field(repr=False)
    entry: Entry
    scope: Sequence[SourceFile] = field(repr=False)
    unit: str  # what a bare number is in
    references: tuple[str, ...] = ()  # as they are written inside a template string

    @classmethod
    def of(
        cls, name: str, file: SourceFile, entry: Entry, rendered: Declaration, scope: Sequence[SourceFile], unit: str
    ) -> WrittenEntry:
        text = entry.value.of(file.text)
        text = {"string": text[1:-1], "reference": f"${{{text}}}", "number": text + unit}.get(entry.kind, "")
        references = tuple(found[0] for found in _SUBSTITUTION.finditer(text))
        value = _SUBSTITUTION.sub(lambda found: f"$ref{references.index(found[0])}", text)
        place = file.path, entry.span.start
        return cls(
            name, value, rendered, *place, source=file, entry=entry, scope=scope, unit=unit, references=references
        )

    async def definition(self, piece: Piece) -> SourceDeclaration | None:
        return self._constant(piece.text)

    def _constant(self, placeholder: str) -> WrittenEntry | None:
        index = re.fullmatch(r"\$ref(\d+)", placeholder)
        reference = _SUBSTITUTION.match(self.references[int(index[1])]) if index else None
        if not reference:
            return None
        path = tuple(re.findall(r"[\w-]+", reference[1]))
        for file in [self.source, *self.scope]:
            for entry in file.outline.entries:
                # A default or a namespace import gives the object another name.
                if entry.kind != "other" and entry.path in (path, path[1:]) and entry is not self.entry:
                    found = WrittenEntry.of(
                        reference[1], file, entry, self.rendered, self.scope, reference[2] or self.unit
                    )
                    return replace(found, is_token=True)
        return None

    def tokens(self) -> list[Token]:
        """Custom properties where the file uses any, and the siblings of the constants that the value refers to."""
        found = custom_properties(self.rendered.owner, self.source.text) if "var(--" in self.source.text else []
        for constant in filter(None, (self._constant(f"$ref{index}") for index in range(len(self.references)))):
            holder = re.sub(r"\.\w+$|\[[^\[]*$", "", constant.name)
            for entry in constant.source.outline.entries if constant.entry.holder else []:
                if entry.holder == constant.entry.holder:
                    name = holder + (
                        f".{entry.key}"
                        if entry.key.isidentifier()
                        else f"[{entry.span.of(constant.source.text).partition(':')[0]}]"
                    )
                    unit = constant.unit if entry.kind == "number" else ""
                    value = WrittenEntry.of(name, constant.source, entry, self.rendered, self.scope, unit).value
                    found.append(Token(name, f"${{{name}}}{unit}", value))
        return found

    async def rewrite(self, splices: Sequence[Splice], goal: Goal) -> list[Patch]:
        found = []
        old = self.entry.value.of(self.source.text)
        for cost, value in spellings(self.value, splices, self.usable_tokens()):
            filled = re.sub(r"\$ref(\d+)", lambda use: self.references[int(use[1])], value)
            quote = old[0] if self.entry.kind == "string" else quote_at(self.source, self.offset)
            code = _as_code(filled, quote, self.unit if self.entry.kind != "string" else None)
            found.append(Patch((TextEdit(self.source.path, *self.entry.value, code),), (), cost))
        return found

    async def remove(self) -> list[Patch]:
        span = member_removal(self.source, self.entry.span)
        return [Patch((TextEdit(self.source.path, *span, ""),), (cleared(self.rendered),))]

    def literal(self) -> str:
        """The value with its constants filled in."""
        return re.sub(r"\$ref\d+", lambda use: found.value if (found := self._constant(use[0])) else use[0], self.value)


class StyleObjects:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def trace(self, declaration: Declaration, longhand: str) -> list[SourceDeclaration]:
        if declaration.rule.origin != "inline":
            return []
        uses = await self._context.uses(declaration.owner)
        scope = await self._context.templates(declaration.owner)
        found = []
        for file in scope:
            for entry in file.outline.entries:
                name = property_name(entry.key)
                if entry.holder and entry.kind != "other" and longhand in longhands(name):
                    written = WrittenEntry.of(name, file, entry, declaration, scope, bare_unit(name))
                    if _is_on(written, declaration.owner):
                        found.append(written)
        found.sort(key=lambda written: _distance(written, uses))
        return [*found[:_MOST_ENTRIES]]

    async def add(self, element: Styled, goal: Goal) -> list[Patch]:
        found = []
        for use in [] if element.ref.pseudo else (await self._context.uses(element))[:2]:
            holder = _style_object(use)
            tokens = custom_properties(element, use.file.text) if "var(--" in use.file.text else []
            quote = quote_at(use.file, holder.start if holder else use.tag.opening.start)
            members = [
                f"{object_key(name)}: {_as_code(value_spellings(values, tokens)[0][1], quote, bare_unit(name))}"
                for name, values in declarations(goal).items()
            ]
            cost = costs.ADDED + costs.LITERAL + (0 if use.is_own else costs.AT_CALL_SITE)
            if holder:
                found.append(Patch((extended(use.file, holder, members),), (), cost))
            elif use.file.path.suffix in SCRIPTS and _styles_inline(use.file) and not use.tag.attribute("style"):
                edit = use.file.with_attribute(use.tag, "style={{ " + ", ".join(members) + " }}")
                found.append(Patch((edit,), (), cost + costs.RELATED))
        return found


def _styles_inline(file: SourceFile) -> bool:
    """As its habit. Beside classes, an inline style is for the odd value that a script works out."""
    inline, classed = (sum(bool(tag.attribute(name)) for tag in file.outline.tags) for name in ("style", "className"))
    return inline > 0 and inline >= classed


def property_name(key: str) -> str:
    return key if key.startswith("--") else re.sub(r"[A-Z]", lambda letter: "-" + letter[0].lower(), key)


def bare_unit(name: str) -> str:
    return "" if _UNITLESS.fullmatch(name) else "px"


def object_key(name: str) -> str:
    return re.sub(r"-(\w)", lambda letter: letter[1].upper(), name)


def _is_on(written: WrittenEntry, element: Styled) -> bool:
    """Whether the element's inline style has the entry's values. The browser respells, reorders and regroups them."""
    inline = [each for name in longhands(written.name) if (each := element.own(name)) and each.rule.origin == "inline"]
    shown = [piece.text for each in inline for piece in words(each.value)]
    kind, units = family(written.name), element.units()
    ours = [piece.text for piece in words(written.literal()) if not (piece.function or "").endswith("gradient")]
    return all(any(same(text, other, kind, units) for other in shown) for text in ours)


def _distance(written: WrittenEntry, uses: Sequence[Use]) -> tuple[bool, bool, bool]:
    """In the tag itself, in an object that the tag names, in the tag's file, or elsewhere."""
    here = [use.tag.opening for use in uses if use.file is written.source]
    named = {name for use in uses for name in re.findall(r"\w+", use.tag.opening.of(use.file.text))}
    return not any(span.holds(written.offset) for span in here), not {*written.entry.path[:-1]} <= named, not here


def quote_at(file: SourceFile, offset: int) -> str:
    if any(tag.opening.holds(offset) for tag in file.outline.tags) and file.path.suffix == ".vue":
        return "'"
    quotes = [string.quote for string in file.outline.strings if string.kind == "script"]
    return "'" if quotes.count("'") > quotes.count('"') else '"'


def _as_code(value: str, quote: str, unit: str | None) -> str:
    """`unit` is what a number may leave out."""
    reference = _SUBSTITUTION.fullmatch(value)
    if reference and (reference[2] or None) in (None, unit):
        return reference[1]
    size = dimension(value)
    if size and unit is not None and (size[1] == unit or size[0] == 0):
        return value.removesuffix(unit)
    if "${" in value:
        return f"`{value}`"
    return quote + value.replace(quote, "'" if quote == '"' else '"') + quote


def _style_object(use: Use) -> Span | None:
    """The object literal that a tag's style is, or that it names."""
    attribute = use.tag.attribute(":style", "style")
    if not attribute or not attribute.is_code or not attribute.value:
        return None
    outline, code = use.file.outline, attribute.value.of(use.file.text).strip()
    named = [entry.value for entry in outline.entries if ".".join(entry.path) == code]
    return next(
        (span for span in outline.objects if span in named or (attribute.value.holds(span.start) and code[0] == "{")),
        None,
    )


def extended(file: SourceFile, holder: Span, members: Sequence[str]) -> TextEdit:
    inside = file.text[holder.start : holder.end - 1].rstrip()
    end = holder.start + len(inside)
    indent = re.search(r"\n([ \t]*)\S", inside)
    glue = f"\n{indent[1]}" if indent else " "
    if inside.endswith((",", "{")):
        return TextEdit(file.path, end, end, "".join(f"{glue}{member}," for member in members))
    return TextEdit(file.path, end, end, "".join(f",{glue}{member}" for member in members))


def member_removal(file: SourceFile, member: Span) -> Span:
    """What to delete for an object's member to go, with one of the commas around it."""
    if comma := re.compile(r"\s*,").match(file.text, member.end):
        return file.with_space(Span(member.start, comma.end()))
    return Span(len(file.text[: member.start].rstrip().removesuffix(",")), member.end)
