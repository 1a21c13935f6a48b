"""Strokes, whether a border, an outline or a sharp shadow draws them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import SIDES
from fixui.tools.figma.model import Layer, px
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import layer_box
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.scene.axes import X, Y
from fixui.tools.gate.scene.css import respelled
from fixui.tools.gate.scene.shapes import Band, Shape, Surface, strip
from fixui.tools.gate.tolerances import same_color

_LONG_DASH = 3  # times its width; for a shorter one, dots are about as near as the browser's dashes


class _Difference(NamedTuple):
    part: str  # "-width", "-color", "-style", "align", or "" where the stroke is missing or stray
    expected: str
    actual: str
    size: float


def compare(expected: Surface[Layer], actual: Surface[Element]) -> Iterator[Mismatch]:
    """Side by side. `causes.join_sides` makes one of four that are alike."""
    layer, element = expected.owner_of("bands"), actual.owner_of("bands")
    for side in range(4):
        for part, expected_css, actual_css, size in _side(expected, actual, side):
            name = "stroke-align" if part == "align" else f"border-{SIDES[side]}{part}"
            # Where the fills differ too, a thick border may be standing in for a fill, as in a radio button.
            unsure = not part or not same_color(expected.color, actual.color)
            unsure |= {"-width": "stroke-width", "align": "stroke-align"}.get(part) in layer.silent
            yield Mismatch(
                Check.PAINT,
                layer,
                element,
                property=name,
                expected=expected_css,
                actual=actual_css,
                size=size / 4,
                condition=_condition(expected, actual, side) if unsure else None,
            )


def _condition(expected: Surface[Layer], actual: Surface[Element], side: int) -> PixelCondition:
    """A neighbour, or a thin element, may draw the same line."""
    bands = [*expected.bands[side], *actual.bands[side]]
    whole = Band(min(band.inner for band in bands) - 1, max(band.outer for band in bands) + 1, None)
    is_all_curve = side % 2 and 2 * min(expected.radii) >= expected.box.height - tolerances.TWO_HAIRLINES
    if is_all_curve and {sum(map(bool, each.bands)) for each in (expected, actual)} == {0, 4}:
        side = 0  # pixels tell little at the end of a pill, and the ring is there or not as a whole
    area = strip(expected.box, side, whole)
    # The ends belong to the neighbouring sides as well.
    dx, dy = (0, min(whole.width, area.height / 4)) if side % 2 else (min(whole.width, area.width / 4), 0)
    return PixelCondition(
        "area", Box(area.x + dx, area.y + dy, area.width - 2 * dx, area.height - 2 * dy), tolerances.PROOF_SHARE
    )


def _side(expected: Surface[Layer], actual: Surface[Element], side: int) -> Iterator[_Difference]:
    expected_bands, actual_bands = expected.showing_bands(side), actual.showing_bands(side)
    stroke = expected.owner_of("bands").stroke
    if not (expected_bands or actual_bands) or (stroke and stroke.color is None and not expected.edge):
        return
    if len(expected.bands[side]) == len(actual.bands[side]):
        expected_bands, actual_bands = expected.bands[side], actual.bands[side]
    if [band.color is None for band in expected_bands] != [band.color is None for band in actual_bands]:
        yield _Difference(
            "",
            _written(expected_bands, expected.edge),
            _written(actual_bands, actual.edge),
            sum(band.width for band in (*expected_bands, *actual_bands)) + 10,
        )
        return
    axis, end = X if side % 2 else Y, int(side in (1, 2))
    grown = (axis.at(actual.box, end) - axis.at(layer_box(expected, actual), end)) * (1 if end else -1)
    for one, other in zip(expected_bands, actual_bands, strict=True):
        if not same_width(one.width, other.width):
            yield _Difference("-width", px(one.width), px(other.width), abs(one.width - other.width))
        elif abs(one.outer - other.outer - grown) > tolerances.STROKE_OFFSET:
            yield _Difference("align", _alignment(one), _alignment(other, grown), abs(one.outer - other.outer - grown))
        if one.color and other.color and not _same_over_fill(one.color, expected, other.color, actual):
            yield _Difference("-color", one.color.css, other.color.css, one.color.distance(other.color))
        has_long_dashes = bool(stroke and stroke.dashes and stroke.dashes[0] >= _LONG_DASH * max(1, one.width))
        if (one.style == "solid") != (other.style == "solid") or (has_long_dashes and other.style == "dotted"):
            yield _Difference("-style", one.style, other.style, 5)


def same_width(expected: float, actual: float) -> bool:
    return abs(expected - actual) <= tolerances.STROKE_WIDTH or actual == max(1, math.floor(expected))


def _same_over_fill(
    expected_color: Color, expected: Surface[Layer], actual_color: Color, actual: Surface[Element]
) -> bool:
    if same_color(expected_color, actual_color):
        return True
    expected_color, actual_color = expected_color.faded(expected.opacity), actual_color.faded(actual.opacity)
    fill = expected.shown
    return same_color(expected_color, actual_color) or bool(
        fill and same_color(expected_color.over(fill), actual_color.over(fill))
    )


def _alignment(band: Band, grown: float = 0.0) -> str:
    share = (band.outer + grown) / band.width
    return {0: "inside", 0.5: "center", 1: "outside"}.get(round(share, 1), f"{px(band.outer + grown)} beyond the edge")


def _written(bands: tuple[Band, ...], edge: tuple[str, ...]) -> str:
    paint = respelled(", ".join(edge)) or "picture"
    each = (f"{px(band.width)} {band.style} {band.color.css if band.color else paint}" for band in bands)
    return ", ".join(each) or "none"


def _is_doubled(line: Shape[Layer], others: list[Shape[Layer]]) -> bool:
    """Whether a neighbour's stroke runs right along it, so that the two show as one."""
    strips = (
        strip(each.surface.box, side, band)
        for each in others
        if each.surface is not line.surface
        for side in range(4)
        for band in each.surface.showing_bands(side)
    )
    return any(line.box.grown(tolerances.FLUSH).intersection(box).area >= line.box.area / 4 for box in strips)


def compare_lines(shape: Shape[Layer], partner: Shape[Element], others: list[Shape[Layer]]) -> Iterator[Mismatch]:
    """A rule, which on either side may be a border, a thin box or a path."""
    axis = Y if shape.box.width > shape.box.height else X
    if partner.kind == "line":
        element = partner.surface.owner_of("bands")
        color_name, width_name = (f"border-{SIDES[partner.side]}-{part}" for part in ("color", "width"))
    else:
        element, color_name, width_name = partner.owner, "background-color", axis.size_name
    stroke = shape.owner.stroke
    expected = stroke.width if shape.kind == "drawing" and stroke else axis.size(shape.box)
    actual = axis.size(partner.box)
    if partner.kind != "drawing" and not same_width(expected, actual):
        unsure = "stroke-width" in shape.owner.silent or _is_doubled(shape, others)
        condition = PixelCondition("design", shape.box.grown(1 + actual)) if unsure else None
        yield Mismatch(
            Check.PAINT,
            shape.owner,
            element,
            property=width_name,
            expected=px(expected),
            actual=px(actual),
            size=abs(expected - actual),
            condition=condition,
        )
    one, other = shape.color, partner.color
    if one and other and one.alpha and not _same_over_fill(one, shape.surface, other, partner.surface):
        opaque = one.faded(shape.surface.opacity).alpha == other.faded(partner.surface.opacity).alpha
        condition = None if opaque else PixelCondition("design", shape.box.grown(1), tolerances.PROOF_SHARE)
        yield Mismatch(
            Check.PAINT,
            shape.owner,
            element,
            property=color_name,
            expected=one.css,
            actual=other.css,
            size=one.distance(other),
            condition=condition,
        )
