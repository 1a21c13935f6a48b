"""Mismatches in the terms of the page's own CSS, where measurement has put them otherwise."""

from dataclasses import replace

from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import CORNERS, SIDES
from fixui.tools.figma.model import px
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks.fonts import as_asked
from fixui.tools.gate.findings.distances import axis_of, measured, spreader, stated
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene.axes import Axis, X, Y
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.shapes import Band, Shape, strip
from fixui.tools.gate.tolerances import LENGTH, MOSTLY, RADIUS, TWO_HAIRLINES, same_color

_BORDERS = {f"border-{side}": index for index, side in enumerate(SIDES)}


def retold(mismatches: list[Mismatch], pairing: Pairing) -> dict[Mismatch, Mismatch]:
    told = {each: _distance(each, axis, pairing) for each in mismatches if (axis := axis_of(each))}
    for each in mismatches:
        if each.element and each.property == "border-radius":
            told[each] = _radius(each, each.element)
        elif each.element and each.property == "font-family":
            told[each] = replace(each, actual=as_asked(each.element, each.actual))
    return told | _shared_lines(mismatches, pairing)


def _distance(mismatch: Mismatch, axis: Axis, pairing: Pairing) -> Mismatch:
    name, layer = mismatch.property, mismatch.layer
    if name == axis.size_name:
        return mismatch
    if name == axis.sides[0]:
        holder = pairing.expected.parents.get(layer, layer).name
        return replace(mismatch, message=f'That is measured from the {name} edge of "{holder}".')
    if (value := stated(mismatch, axis)) is not None:
        is_own = mismatch.element and name != axis.gap_name and mismatch.element.length(name) == value
        return replace(mismatch, actual=px(value), message="" if is_own else mismatch.message)
    if measured(mismatch) < 0 and (size := _frame_size(mismatch, axis, pairing)):
        return size
    if name == axis.gap_name:
        how = spreader(mismatch, axis)
        measure = f"the room left by {how}" if how else "measured between the two, with any margins and paddings"
        return replace(mismatch, message=f"That is {measure}.")
    return mismatch


def _frame_size(mismatch: Mismatch, axis: Axis, pairing: Pairing) -> Mismatch | None:
    """A frame that paints nothing is taken to have its size. A negative distance is the sign that it has another."""
    painted = {shape.owner for shape in pairing.shapes if shape.kind == "plate"}
    frames = mismatch.layer.children if mismatch.property == axis.gap_name else [mismatch.layer]
    for layer in (each for each in frames if each.layout and each not in painted and axis.intent(each) == "fixed"):
        for host in pairing.hosts(layer)[-1:]:
            expected, actual = axis.size(layer.box), axis.size(host.box)
            if actual < expected - LENGTH and not host.art and any(host in each.lineage() for each in mismatch.between):
                size = Mismatch(Check.GEOMETRY, layer, host, property=axis.size_name, expected=px(expected), actual="")
                return replace(size, actual=px(round(actual, 1)), size=expected - actual)
    return None


def _radius(mismatch: Mismatch, element: Element) -> Mismatch:
    half = min(element.size) / 2
    if all(element.length(f"border-{corner}-radius") > half + RADIUS for corner in CORNERS):
        return replace(mismatch, message="Its declared radius is larger, and makes it fully round.")
    return mismatch


def _shared_lines(mismatches: list[Mismatch], pairing: Pairing) -> dict[Mismatch, Mismatch]:
    """A cell's border that its neighbour or its grid draws is neither missing there nor extra here."""
    lacking = [each for each in mismatches if each.property in _BORDERS and each.actual == "none"]
    if not lacking:
        return {}
    lines = BoxIndex((each, each.box) for each in pairing.actual.shapes if each.kind == "line")
    extra = {(each.element, each.box): each for each in mismatches if each.property == "extra"}
    unasked = {(each.element, _BORDERS.get(each.property)): each for each in mismatches if each.expected == "none"}
    told: dict[Mismatch, Mismatch] = {}
    for mismatch in lacking:
        side = _BORDERS[mismatch.property]
        wanted, axis = pairing.expected.surfaces[mismatch.layer].bands[side], Y if side % 2 else X
        edge = strip(mismatch.place, side, Band(-TWO_HAIRLINES, TWO_HAIRLINES, None))
        along = (each for each in lines.meeting(edge) if axis.overlap(each.box, edge) >= MOSTLY * axis.size(edge))
        if len(wanted) == 1 and (line := next(along, None)):
            told[mismatch] = _line_difference(mismatch, wanted[0], line)
            if stray := extra.get((line.owner, line.box)) or unasked.get((line.owner, line.side)):
                told[stray] = told[mismatch]
    return told


def _line_difference(mismatch: Mismatch, wanted: Band, line: Shape[Element]) -> Mismatch:
    found, name = line.surface.showing_bands(line.side)[0], f"border-{SIDES[line.side]}"
    drawn = replace(mismatch, element=line.surface.owner_of("bands"), box=line.box)
    if wanted.color and found.color and not same_color(wanted.color, found.color):
        return replace(drawn, property=f"{name}-color", expected=wanted.color.css, actual=found.color.css)
    if abs(wanted.width - found.width) > LENGTH:
        return replace(drawn, property=f"{name}-width", expected=px(wanted.width), actual=px(found.width))
    return replace(mismatch, secondary=True)
