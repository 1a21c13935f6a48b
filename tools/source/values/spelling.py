"""Writing expected values out in CSS's syntax, as tokens where the project has them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from fixui.tools.css.pieces import tokenize
from fixui.tools.css.properties import POSITIONAL, SIDES, longhands, shortest
from fixui.tools.css.values import is_color, length, px
from fixui.tools.source.files.patches import spliced
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal, Splice, TargetValue, Token
from fixui.tools.source.values.tokens import matching

_TOKEN = re.compile(r"var\(|\$")
_STROKES = ("border", *(f"border-{side}" for side in SIDES), "outline")
_SHORTHANDS = ("padding", "margin", "border-width", "border-color", "border-style", "border-radius", "gap")
_AXES = ("padding-inline", "padding-block", "margin-inline", "margin-block")


def spellings(value: str, splices: Sequence[Splice], tokens: Sequence[Token]) -> list[tuple[float, str]]:
    """The value after the splices, with each new part as a token or a literal, and the cost of each choice."""
    options = [_splice_spellings(splice, value[splice.start : splice.end], tokens) for splice in splices]
    found = []
    for choice in product(*(each[: 3 if len(options) < 3 else 1] for each in options)):
        changes = [(splice.start, splice.end, text) for splice, (_, text) in zip(splices, choice, strict=True)]
        found.append((_cost_of(choice), spliced(value, changes)))
    return found


def _cost_of(choice: Sequence[tuple[float, str]]) -> float:
    """That of the costliest part. The others only break ties."""
    highest, *others = sorted((cost for cost, _ in choice), reverse=True)
    return highest + sum(others) / 100


def _splice_spellings(splice: Splice, replaced: str, tokens: Sequence[Token]) -> list[tuple[float, str]]:
    kept = "".join(part for part in splice.parts if isinstance(part, str))

    def choices_for(target: TargetValue) -> list[tuple[float, str]]:
        named = [(cost, token.reference) for cost, token in matching(tokens, target, replaced)[:2]]
        literal = _with_color_tokens(target, tokens)
        if target.family in ("shadow", "gradient"):  # each of its colours may be a token
            drops_token = any((kept + literal).count(mark) < replaced.count(mark) for mark in ("var(", "$"))
        else:  # an insertion replaces nothing, and zero and keywords have no token to lose
            is_insertion = replaced in kept and target.family not in ("space", "radius")
            drops_token = not is_insertion and bool(_TOKEN.search(replaced) and re.search(r"[1-9#(]", literal))
        if drops_token and not named:
            named = _less_a_border(target, tokens, replaced)
        return [*named, (costs.TOKEN_DROPPED if drops_token else costs.LITERAL, literal)]

    options = [[(0.0, part)] if isinstance(part, str) else choices_for(part) for part in splice.parts]
    choices = product(*options)
    return sorted((_cost_of(choice), "".join(text for _, text in choice)) for choice in choices)


def _less_a_border(target: TargetValue, tokens: Sequence[Token], replaced: str) -> list[tuple[float, str]]:
    """The design's padding is a token, and the border takes up part of it."""
    border, padding = target.setting.border, length(target.value)
    whole = matching(tokens, replace(target, value=px(padding + border)), replaced) if border and padding else []
    widths = (each for each in tokens if each.reference in target.setting.border_as_written)
    width = next((each.reference for each in widths if length(each.value, target.units) == border), px(border))
    return [(max(cost, costs.LITERAL), f"calc({token.reference} - {width})") for cost, token in whole[:1]]


def _with_color_tokens(target: TargetValue, tokens: Sequence[Token]) -> str:
    """The literal, with tokens for the colours inside a shadow or a gradient."""
    literal = target.literal
    inside = (
        [piece for outer in tokenize(literal) for piece in outer.walk()]
        if target.family in ("shadow", "gradient")
        else []
    )
    named = [
        (piece.start, piece.end, token.reference)
        for piece in inside
        if is_color(piece.text)
        for cost, token in matching(tokens, replace(target, value=piece.text, part="color", binding=None))[:1]
        if cost < costs.LITERAL
    ]
    return spliced(literal, named)


def declarations(goal: Goal) -> dict[str, list[TargetValue]]:
    """The goal as the fewest declarations that set nothing else."""
    left, found = dict(goal), {}
    for name in (*_STROKES, *_SHORTHANDS, *_AXES):
        parts = longhands(name)
        if not left.keys() >= {*parts}:
            continue
        values = [left[part].value for part in parts]
        if name in POSITIONAL or values == values[:3] * (len(values) // 3):
            target = [left.pop(part) for part in parts]
            found[name] = target[: shortest(values) if name in POSITIONAL else 3]
    return found | {longhand: [target] for longhand, target in left.items()}


def value_spellings(values: Sequence[TargetValue], tokens: Sequence[Token]) -> list[tuple[float, str]]:
    parts: list[str | TargetValue] = [part for target in values for part in (" ", target)]
    return _splice_spellings(Splice(0, 0, tuple(parts[1:])), "", tokens)


def declaration_spellings(goal: Goal, tokens: Sequence[Token]) -> list[tuple[float, list[str]]]:
    """The goal as lines such as `gap: var(--space-4)`: with the best tokens, and with none."""
    found = []
    for allowed in (tokens, []) if tokens else ([],):
        best = {name: value_spellings(values, allowed)[0] for name, values in declarations(goal).items()}
        found.append((max(cost for cost, _ in best.values()), [f"{name}: {text}" for name, (_, text) in best.items()]))
    return found
