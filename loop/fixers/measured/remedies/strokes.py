"""Strokes, which CSS draws as a border, an outline or a shadow with no blur."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fixui.loop.fixers.measured.remedies.base import (
    Assign,
    FindingGroup,
    Remedy,
    Remove,
    Rename,
    Step,
    ancestors,
    assigning,
    shortfall,
)
from fixui.tools.css.pieces import words
from fixui.tools.css.properties import SIDES
from fixui.tools.css.shadows import Shadow, read_shadows, write_shadows
from fixui.tools.css.values import is_color, length, px
from fixui.tools.gate.scene.axes import edges
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values import costs

Steps = tuple[Step, ...]

_INSIDE_SHARE = {"inside": 1.0, "center": 0.5, "outside": 0.0}
_LINE_OFFSETS = {"top": (0, 1), "right": (-1, 0), "bottom": (0, -1), "left": (1, 0)}
_RING_VARIABLES = ("--tw-inset-ring-shadow", "--tw-inset-ring-color", "--tw-ring-shadow", "--tw-ring-color")
# Where a border would cost the padding its token, a ring is the better edit.
_AS_RING = costs.LITERAL + costs.NEXT_CHOICE


@dataclass(frozen=True)
class _Stroke:
    width: float
    style: str
    color: str
    sides: tuple[str, ...]
    inside: float  # the share of its width that lies inside the box


def stroke(group: FindingGroup) -> Iterator[Remedy]:
    element, finding = group.element, group.first
    sides = tuple(side for side in SIDES if any(side in each.property for each in group.findings)) or SIDES
    part = finding.property.rpartition("-")[2]
    if part == "color":
        yield from _recolored(element, sides, finding.expected)
    elif part == "width" and length(finding.expected) != 0:
        yield from _widened(element, sides, shortfall(finding) or 0.0, length(finding.actual) or 0.0)
    elif part == "style":
        yield assigning(0.0, element, {f"border-{side}-style": finding.expected for side in _bordered(element, sides)})
        yield assigning(costs.RELATED, element, {"outline-style": finding.expected}, may_add=False)
    elif part == "align":
        yield from _realigned(element, _INSIDE_SHARE.get(finding.expected, 1.0))
    elif finding.expected == "none" or part == "width":
        yield from (Remedy(rank * costs.NEXT_CHOICE, steps) for rank, steps in enumerate(_erasures(element, sides)))
    else:
        drawn, layout = (group.layer.stroke, group.layer.layout) if group.layer else (None, None)
        designed = layout.padding._asdict() if layout and drawn and not drawn.in_layout else {}
        is_padded_right = any(element.pixels(f"padding-{side}") == designed.get(side) != 0 for side in sides)
        expected = _read(finding.expected, sides, _INSIDE_SHARE[drawn.align if drawn else "inside"])
        risk = "A box around it draws a line there already, which this would double." * _is_lined(element, sides)
        drawings = _drawings(element, expected, is_padded_right=is_padded_right)
        yield from (replace(each, risk=each.risk or risk) for each in drawings)


def _is_lined(element: Styled, sides: tuple[str, ...]) -> bool:
    """Whether it touches the border of an ancestor, as a cell does that of its grid."""

    def edge(styled: Styled, side: str) -> float:
        return edges(styled.box)[("left", "top", "right", "bottom").index(side)]

    borders = ((each, side, each.pixels(f"border-{side}-width")) for each in ancestors(element)[1:] for side in sides)
    return any(width and abs(edge(each, side) - edge(element, side)) <= width for each, side, width in borders)


def _read(shorthand: str, sides: tuple[str, ...], inside: float) -> _Stroke:
    parts = [piece.text for piece in words(shorthand)]
    width = next(filter(None, map(length, parts)), 1.0)
    style = next((part for part in parts if part in ("dashed", "dotted")), "solid")
    return _Stroke(width, style, next(filter(is_color, parts), "currentcolor"), sides, inside)


def _bordered(element: Styled, sides: tuple[str, ...]) -> list[str]:
    return [side for side in sides if element.pixels(f"border-{side}-width")]


def _outline(element: Styled) -> float:
    return element.pixels("outline-width") if element.computed["outline-style"] != "none" else 0.0


def _shadows(element: Styled) -> list[Shadow]:
    return read_shadows(element.computed["box-shadow"])


def _with_shadows(element: Styled, shadows: list[Shadow]) -> Assign:
    return Assign(element, {"box-shadow": write_shadows(shadows)})


def _paddings(element: Styled, sides: list[str] | tuple[str, ...], delta: float) -> Steps | None:
    """What makes up for the room that a border takes or gives."""
    values = {f"padding-{side}": element.pixels(f"padding-{side}") + delta for side in sides}
    fits = values and min(values.values()) >= 0
    return (Assign(element, {name: px(value) for name, value in values.items()}),) if fits else None


def _recolored(element: Styled, sides: tuple[str, ...], color: str) -> Iterator[Remedy]:
    if bordered := _bordered(element, sides):
        if len(bordered) < len(SIDES) and bordered == _bordered(element, SIDES):
            yield assigning(0.0, element, {f"border-{side}-color": color for side in SIDES}, may_add=False)
        yield assigning(costs.NEXT_CHOICE / 2, element, {f"border-{side}-color": color for side in bordered})
    if _outline(element):
        yield assigning(0.0, element, {"outline-color": color})
    shadows = _shadows(element)
    if any(each.is_stroke for each in shadows):
        yield Remedy(
            0.0, (_with_shadows(element, [replace(each, color=color) if each.is_stroke else each for each in shadows]),)
        )


def _widened(element: Styled, sides: tuple[str, ...], delta: float, present: float) -> Iterator[Remedy]:
    if bordered := _bordered(element, sides):
        widths = {f"border-{side}-width": px(element.pixels(f"border-{side}-width") + delta) for side in bordered}
        yield assigning(0.0, element, widths)
        if paddings := _paddings(element, bordered, -delta):
            yield Remedy(costs.RELATED, (Assign(element, widths), *paddings))
    factor = (present + delta) / present if present else 1.0
    if width := _outline(element):
        yield assigning(0.0, element, {"outline-width": px(width + delta)})
        offset = px(element.pixels("outline-offset") * factor)
        yield assigning(costs.RELATED, element, {"outline-width": px(width + delta), "outline-offset": offset})
    shadows = _shadows(element)
    if any(each.is_stroke for each in shadows):
        scaled = [each.scaled(factor) if each.is_stroke else each for each in shadows]
        yield Remedy(0.0, (_with_shadows(element, scaled),))


def _erasures(element: Styled, sides: tuple[str, ...]) -> Iterator[Steps]:
    def removals(*longhands: str) -> Steps:
        found = (element.own(longhand) for longhand in longhands)
        return tuple(map(Remove, dict.fromkeys(each for each in found if each and "*" not in each.rule.selector)))

    if bordered := _bordered(element, sides):
        paddings = _paddings(element, bordered, element.pixels(f"border-{bordered[0]}-width")) or ()
        erased = removals(*(f"border-{side}-{part}" for side in bordered for part in ("width", "color")))
        yield from filter(None, (erased, erased and (*erased, *paddings)))
        yield (Assign(element, {f"border-{side}-color": "transparent" for side in bordered}, may_add=False),)
        yield (Assign(element, {f"border-{side}-width": "0px" for side in bordered}),)
    if _outline(element):
        yield removals("outline-width", "outline-color", "outline-offset") or (
            Assign(element, {"outline-style": "none"}),
        )
    shadows = _shadows(element)
    if any(each.is_stroke for each in shadows):
        yield removals(*_RING_VARIABLES) or (_with_shadows(element, [each for each in shadows if not each.is_stroke]),)


def _drawings(element: Styled, expected: _Stroke, *, is_padded_right: bool = False) -> Iterator[Remedy]:
    """Where the padding is right as it is, a border alone would push the content in, if only by a pixel."""
    width, inside = expected.width, expected.width * expected.inside
    parts = {"width": px(width), "style": expected.style, "color": expected.color}
    if _bordered(element, expected.sides) == list(expected.sides):
        yield assigning(0.0, element, {f"border-{side}-color": expected.color for side in expected.sides})
    border = Assign(
        element, {f"border-{side}-{part}": value for side in expected.sides for part, value in parts.items()}
    )
    misplaced = costs.INDIRECT * (expected.inside < 1)
    yield Remedy(misplaced + costs.INDIRECT * is_padded_right, (border,))
    if paddings := _paddings(element, expected.sides, -width):
        yield Remedy(misplaced, (border, *paddings))
    others = _shadows(element)
    # A stray shadow may have displaced the one that drew the stroke.
    for name in ("--tw-shadow", "box-shadow"):
        if (stray := element.own(name)) and sum(each.authored for each in element.contenders(name)) > 1:
            yield Remedy(0.0, (Remove(stray),))
    if expected.sides == SIDES:
        offset = {"outline-offset": px(-inside)} if inside else {}
        outline = {f"outline-{part}": value for part, value in parts.items()} | offset
        yield assigning(_AS_RING + costs.NEXT_CHOICE if inside else 0.0, element, outline)
        rings = [
            Shadow(inset, (0, 0, 0, spread), expected.color)
            for inset, spread in ((False, width - inside), (True, inside))
            if spread
        ]
    else:
        rings = [
            Shadow(True, (x * width, y * width, 0, 0), expected.color)
            for x, y in map(_LINE_OFFSETS.__getitem__, expected.sides)
        ]
    yield Remedy(_AS_RING, (_with_shadows(element, [*rings, *others]),))


def _realigned(element: Styled, inside: float) -> Iterator[Remedy]:
    shadows = _shadows(element)
    rings = [each for each in shadows if each.is_stroke and each.lengths[3]]
    if width := _outline(element):
        yield assigning(0.0, element, {"outline-offset": px(-width * inside)})
    elif rings:
        width = sum(each.lengths[3] for each in rings)
        spreads = ((False, width * (1 - inside)), (True, width * inside))
        moved = [Shadow(inset, (0, 0, 0, spread), rings[0].color) for inset, spread in spreads if spread]
        yield Remedy(0.0, (_with_shadows(element, [*moved, *(each for each in shadows if each not in rings)]),))
    elif width := element.pixels("border-top-width"):
        if (border := element.own("border-top-width")) and border.name == "border":
            offset = (Assign(element, {"outline-offset": px(-width * inside)}),) if inside else ()
            yield Remedy(0.0, (Rename(border, "outline"), *offset))
        expected = _Stroke(
            width, element.computed["border-top-style"], element.computed["border-top-color"], SIDES, inside
        )
        for erasure in list(_erasures(element, SIDES))[:2]:
            drawings = (each for each in _drawings(element, expected) if each.cost < costs.INDIRECT)
            yield from (Remedy(each.cost, (*erasure, *each.steps)) for each in list(drawings)[1:])
