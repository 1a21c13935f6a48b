"""What Sass adds to a stylesheet: variables, maps and mixins' arguments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fixui.tools.css.pieces import Piece, arguments, split, tokenize
from fixui.tools.css.syntax import Block, Statement
from fixui.tools.source.files.source_files import STYLESHEETS, SourceFile, SourceFiles
from fixui.tools.source.languages.rule_matching import SourceRule, includes, mixin_of
from fixui.tools.source.values.declaration import Token

_VARIABLE = re.compile(r"(?:[\w-]+\.)?(\$[\w-]+)")
_DEEPEST_ALIAS = 8


@dataclass(frozen=True)
class Definition:
    name: str
    value: str
    start: int  # of the value
    file: SourceFile
    statement: Statement
    is_token: bool


def is_reused(block: Block) -> bool:
    """Whether the block may be compiled into several rules."""
    return any(outer.prelude.startswith(("@mixin", "@each", "@for", "%")) for outer in block.outward())


def definition(
    files: SourceFiles, file: SourceFile, user: Statement, piece: Piece, callers: Sequence[SourceRule]
) -> Definition | None:
    """What `$name` or `map.get($map, key)` stands for in a statement that is compiled into one of the `callers`."""
    if piece.function in ("map.get", "map-get"):
        (source, *_), *keys = [part for part in split(arguments(piece)) if part]
        found = definition(files, file, user, source, callers)
        for key in keys:
            found = _member(found, key[0].text) if found else None
        return found
    reference = _VARIABLE.fullmatch(piece.text)
    if not reference:
        return None
    name = reference[1]
    visible = (each for each in _in_scope(files, file, user) if each.name == name)
    return _argument(file, user, name, callers) or next(visible, None) or _injected(files, name)


def variables(files: SourceFiles, file: SourceFile, user: Statement) -> list[Token]:
    """The variables that a statement can use, as it has to spell them."""
    if "$" not in file.text and "@use" not in file.text:
        return []
    found = {each.name: each for each in reversed(list(_in_scope(files, file, user)))}

    def value_of(text: str, depth: int = 0) -> str:
        def filled(use: re.Match[str]) -> str:
            return value_of(found[use[1]].value, depth + 1) if use[1] in found and depth < _DEEPEST_ALIAS else use[0]

        return _VARIABLE.sub(filled, text)

    return [
        Token(name, _namespace(files, file, each.file) + name, value_of(each.value))
        for name, each in reversed(found.items())
    ]


def _in_scope(files: SourceFiles, file: SourceFile, user: Statement) -> Iterator[Definition]:
    """The nearest first."""
    for block in user.block.outward():
        yield from _defined_in(file, block, before=user.start)
    for other in files.closure([file], STYLESHEETS)[1:]:
        for sheet in other.sheets:
            yield from _defined_in(other, sheet)


def _defined_in(file: SourceFile, block: Block, before: int | None = None) -> Iterator[Definition]:
    for each in reversed(block.statements):
        if each.name.startswith("$") and (before is None or each.start < before):
            yield Definition(each.name, each.value, each.value_start, file, each, is_token=block.parent is None)


def _injected(files: SourceFiles, name: str) -> Definition | None:
    """A bundler can put a partial before every file, with no import to show for it."""
    partials = [file for file in files.every((".scss",)) if f"{name}:" in file.text]
    return next((each for file in partials for each in _defined_in(file, file.sheets[0]) if each.name == name), None)


def _namespace(files: SourceFiles, file: SourceFile, defining: SourceFile) -> str:
    for statement in (each for sheet in file.sheets for each in sheet.statements if each.name == "@use"):
        use = re.match(r"""["'](?:.*/)?_?([^/.]+?)(?:\.scss)?["'](?:\s+as\s+(\S+))?""", statement.value)
        modules = [
            each
            for each in files.imports(file)
            if use and use[1] in (each.path.stem.lstrip("_"), each.path.parent.name)
        ]
        if use and defining is not file and defining in files.closure(modules, STYLESHEETS):
            return "" if use[2] == "*" else f"{use[2] or use[1]}."
    return ""


def _member(found: Definition, key: str) -> Definition | None:
    whole = tokenize(found.value, found.start)
    for name, _, *value in (part for part in split(whole[0].children if whole else ()) if len(part) > 2):
        if name.text.strip("\"'") == key.strip("\"'"):
            text = found.file.text[value[0].start : value[-1].end]
            return Definition(
                f"{found.name}-{name.text.strip(chr(34) + chr(39))}",
                text,
                value[0].start,
                found.file,
                found.statement,
                found.is_token,
            )
    return None


def _argument(file: SourceFile, user: Statement, name: str, callers: Sequence[SourceRule]) -> Definition | None:
    """What the rule passed for a mixin's parameter, or else the parameter's default."""
    mixin = mixin_of(user.block)
    parameters = _listed(mixin.prelude, mixin.start) if mixin else []
    index = next((at for at, parameter in enumerate(parameters) if parameter[0].text == name), None)
    if not mixin or index is None:
        return None
    given = [(file, user, parameters[index][2:])]
    for caller in callers:
        for call in includes(caller.block, mixin)[-1:]:
            passed = _listed(call.value, call.value_start)
            named = {each[0].text: each[2:] for each in passed if each[1:] and each[1].text == ":"}
            by_position = passed[index] if index < len(passed) - len(named) else []
            given.insert(-1, (caller.file, call, named.get(name, by_position)))
    for holder, statement, value in given:
        if value:
            text = holder.text[value[0].start : value[-1].end]
            return Definition(name, text, value[0].start, holder, statement, is_token=False)
    return None


def _listed(text: str, offset: int) -> list[list[Piece]]:
    """The parameters or arguments in a mixin's brackets."""
    brackets = (piece for piece in tokenize(text, offset) if piece.kind in ("function", "() block"))
    return [part for piece in brackets for part in split(piece.children) if part]
