"""Sizes, positions and alignment, which seldom come from the property that names them."""

import re
from collections.abc import Iterator
from fractions import Fraction

from fixui.loop.fixers.measured.remedies.base import (
    Assign,
    FindingGroup,
    Remedy,
    Remove,
    ancestors,
    assigning,
    removing,
    settled,
    shortfall,
)
from fixui.tools.css.pieces import tokenize
from fixui.tools.css.values import dimension, length, number, px
from fixui.tools.gate.scene.axes import AXES, Axis, X, Y
from fixui.tools.source.files.patches import spliced
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values import costs

_INK_SLACK = 1.5
_PLAINEST_RATIO = 20
_SHARE_SLACK = 0.2  # per cent
_PLACES = ("flex-start", "center", "flex-end", "stretch")
_PLACING = re.compile(
    r"(align|justify|place)-.*|text-align|flex(-grow|-shrink|-wrap|-basis)?|transform|translate|scale|aspect-ratio"
)


def size(group: FindingGroup) -> Iterator[Remedy]:
    element, layer = group.element, group.layer
    axis = X if group.first.property == "width" else Y
    delta = shortfall(group.first) or 0.0
    extent = (layer.horizontal if axis is X else layer.vertical) if layer else None
    is_fixed = extent is None or extent.intent == "fixed"
    values = {each.property: settled(element.pixels(each.property) + (shortfall(each) or 0)) for each in group.findings}
    if all(is_stated(element, name) for name in values):
        # A picture is measured by its ink, which is blurred at the edges and may not reach them.
        natural = {name: element.natural_size[name] for name in values}
        if all(own and abs(own - (length(values[name]) or 0)) <= _INK_SLACK for name, own in natural.items()):
            yield assigning(
                -costs.NEXT_CHOICE, element, {name: px(own) for name, own in natural.items()}, may_add=False
            )
        yield assigning(0.0 if is_fixed else costs.RELATED, element, values, may_add=False)
    yield from _proportions(element, axis, delta)
    yield from sizes_of(element, axis, delta, costs.RELATED)
    frame = sum(element.pixels(f"padding-{side}") + element.pixels(f"border-{side}-width") for side in axis.sides)
    if element.computed["box-sizing"] == "content-box" and abs(frame + delta) < 1:
        yield assigning(-costs.ADDED - costs.NEXT_CHOICE, element, {"box-sizing": "border-box"})
    yield from _tracks(element, axis, delta)
    yield from _spans(group, axis)
    yield from strays(element, axis, costs.INDIRECT if is_fixed else 0.0)
    if extent and extent.maximum and delta < 0:
        yield assigning(0.0, element, {f"max-{axis.size_name}": px(extent.maximum)})
    if extent and extent.minimum and delta > 0:
        yield assigning(0.0, element, {f"min-{axis.size_name}": px(extent.minimum)})
    if not layer:
        yield assigning(costs.NEXT_CHOICE, element, values)
    elif is_fixed and layer.kind != "text" and (element.place != "root" or axis is Y):
        # Designers leave sizes fixed that only happen to be so.
        has_words = any(each.text for each in layer.walk())
        risk = "A fixed size may not hold other words, or suit another width." if has_words else ""
        yield Remedy(
            costs.RELATED, (Assign(element, {axis.size_name: values[axis.size_name]} if has_words else values),), risk
        )
    if element.place != "root":
        yield from _flexibility(element, axis, delta)
        yield from alignments(element, axis)
    for other in [*ancestors(element)[1:3], *group.children]:
        # A design would have a finding of its own for a child of the wrong size.
        if other.parent is not element or not group.design:
            yield from sizes_of(other, axis, delta, costs.INDIRECT)
        yield from strays(other, axis, costs.INDIRECT + costs.RELATED)


def position(group: FindingGroup) -> Iterator[Remedy]:
    element = group.element
    axis = X if group.first.property in ("left", "right") else Y
    delta = shortfall(group.first) or 0.0
    if not group.layer and element.computed[group.first.property] == group.first.actual:
        # A rule may mean the CSS property, not the place of an edge.
        yield assigning(0.0, element, {group.first.property: group.first.expected})
    for depth, each in enumerate(ancestors(element)[:3]):
        cost = depth * costs.RELATED
        yield from _shifts(each, axis, delta, cost)
        yield from strays(each, axis, cost + costs.INDIRECT, keeps_size=depth == 0)
        yield from alignments(each, axis, cost)
    # What is off may be the element's content, where the design has a frame that the page doesn't.
    for child in group.children[:1]:
        yield from alignments(child, axis)
    yield from _tracks(element, axis, delta)
    yield from _spans(group, axis)
    if element.parent and is_stated(element.parent, gap := f"{axis.track}-gap"):
        yield assigning(costs.INDIRECT, element.parent, {gap: px(element.parent.pixels(gap) + delta)}, may_add=False)
    if (stretch := element.own("align-self")) and stretch.value == "stretch" and element.own(f"max-{axis.size_name}"):
        # What is stretched up to its limit stays at the start, however its parent aligns.
        yield Remedy(costs.RELATED, (Remove(stretch), Assign(element, {axis.size_name: "100%"})))


def _shifts(element: Styled, axis: Axis, delta: float, cost: float) -> Iterator[Remedy]:
    """The offsets, margins and paddings that an element states, changed to move it or its content by so much."""
    signs = {
        axis.sides[0]: 1,
        axis.sides[1]: -1,
        f"margin-{axis.sides[0]}": 1,
        f"margin-{axis.sides[1]}": -1,
        f"padding-{axis.sides[0]}": 1,
    }
    for longhand, sign in signs.items():
        present = element.pixels(longhand)
        moved = present + sign * delta
        # A distance that wasn't there could put anything in its place, whatever the cause.
        if is_stated(element, longhand) and present and (moved * present >= 0 or longhand in axis.sides):
            yield assigning(cost, element, {longhand: settled(moved)}, may_add=False)


def _proportions(element: Styled, axis: Axis, delta: float) -> Iterator[Remedy]:
    """A size that is stated as a share stays one."""
    present, stated = element.pixels(axis.size_name), element.own(axis.size_name)
    share = dimension(element.resolve(stated.value)) if stated else None
    if present and share and share[1] == "%":
        percent = share[0] * (present + delta) / present
        plain = Fraction(percent / 100).limit_denominator(_PLAINEST_RATIO)
        if abs(100 * plain - percent) < _SHARE_SLACK:
            yield assigning(0.0, element, {axis.size_name: f"{number(100 * float(plain), 3)}%"})
    width, height = (getattr(element.box, name) + delta * (name == axis.size_name) for name in ("width", "height"))
    if element.own("aspect-ratio") and height > 0:
        ratio = Fraction(width / height).limit_denominator(_PLAINEST_RATIO)
        yield assigning(0.0, element, {"aspect-ratio": str(ratio).replace("/", " / ")})


def alignment(group: FindingGroup) -> Iterator[Remedy]:
    element, name, value = group.element, group.first.property, group.first.expected
    yield assigning(costs.NEXT_CHOICE, element, {name: value})
    if name.endswith("-self") and element.parent and element.place != "root":
        yield assigning(0.0, element.parent, {name.replace("self", "items"): value})
    layer, root = group.layer, ancestors(element)[-1:]
    # The gate names an alignment by where the element has ended up, which a margin can do as well.
    if layer and root:
        box = element.box.moved(-root[0].box.x, -root[0].box.y)
        for axis, delta in ((X, layer.box.x - box.x), (Y, layer.box.y - box.y)):
            yield from _shifts(element, axis, delta, costs.RELATED) if abs(delta) >= 1 else ()
    for each in [element, *group.children[:1], *group.siblings]:
        for axis in AXES:
            yield from alignments(each, axis)
            yield from strays(each, axis, costs.INDIRECT)


def alignments(element: Styled, axis: Axis, cost: float = 0.0) -> Iterator[Remedy]:
    """Other ways for an element's parent to place it along an axis."""
    parent = element.parent
    if not parent or element.place != "inside":
        return
    display, is_across = parent.computed["display"], not parent.computed["flex-direction"].startswith(axis.flow)
    options: list[tuple[Styled, str, tuple[str, ...]]] = []
    if display.endswith("grid") or (display.endswith("flex") and is_across):
        stem = "justify" if display.endswith("grid") and axis is X else "align"
        places = tuple(each.removeprefix("flex-") for each in _PLACES) if display.endswith("grid") else _PLACES
        options = [(parent, f"{stem}-items", (*places, "baseline")), (element, f"{stem}-self", places)]
    elif display.endswith("flex"):
        options = [(parent, "justify-content", (*_PLACES[:3], "space-between"))]
    elif axis is X:
        options = [(parent, "text-align", ("left", "center", "right"))]
    for holder, longhand, values in options:
        if stated := holder.own(longhand):
            yield removing(cost + costs.RELATED, stated)
        for value in values:
            if value != holder.computed[longhand]:
                yield assigning(cost + costs.RELATED + costs.NEXT_CHOICE, holder, {longhand: value})


def strays(element: Styled, axis: Axis, cost: float, *, keeps_size: bool = False) -> Iterator[Remedy]:
    """Declarations that size or place an element, and may have no business there."""
    limits = (f"min-{axis.size_name}", f"max-{axis.size_name}")
    distances = [f"{kind}-{side}" for kind in ("margin", "padding") for side in axis.sides]
    own = (*limits, *distances, f"grid-{axis.track}", *[axis.size_name] * (not keeps_size))
    for longhand in element.longhands():
        declaration = element.own(longhand)
        is_reset = declaration is not None and ("*" in declaration.rule.selector or declaration.value == "0")
        if declaration and not is_reset and (longhand in own or _PLACING.fullmatch(longhand)):
            # A limit that binds and shouldn't is more likely out of place than out of tune.
            room = (element.pixels(longhand) - element.pixels(axis.size_name)) if longhand in limits else None
            binds = room is not None and (room >= 0 if longhand.startswith("min") else room <= 0)
            yield removing(costs.RELATED if binds else cost + costs.RELATED, declaration)


def sizes_of(element: Styled, axis: Axis, delta: float, cost: float) -> Iterator[Remedy]:
    """The sizes and limits that an element states, changed by so much."""
    for longhand in (axis.size_name, f"min-{axis.size_name}", f"max-{axis.size_name}", "flex-basis"):
        is_reset = longhand.startswith("min-") and not element.pixels(longhand)
        if is_stated(element, longhand) and not is_reset and (grown := element.pixels(axis.size_name) + delta) > 0:
            yield assigning(cost, element, {longhand: px(grown)}, may_add=False)


def is_stated(element: Styled, longhand: str) -> bool:
    """Whether the author gave it a length. A percentage or `auto` says something that no length should replace."""
    declaration = element.own(longhand)
    if not declaration or length(element.computed[longhand]) is None:
        return False
    value = element.resolve(declaration.value)
    return len(declaration.longhands) > 1 or length(value) is not None


def _tracks(element: Styled, axis: Axis, delta: float) -> Iterator[Remedy]:
    longhand = f"grid-template-{axis.track}s"
    for grid in ancestors(element)[1:3]:
        for name in (longhand, f"grid-auto-{axis.track}s"):
            tracks = grid.resolve(stated.value) if (stated := grid.own(name)) else ""
            for piece in (inner for outer in tokenize(tracks) for inner in outer.walk()):
                present = length(piece.text, grid.units()) if dimension(piece.text) and piece.kind != "number" else None
                # Where flexible tracks share the rest, a fixed one is off by a multiple, the other way.
                for rank, change in enumerate((delta, -delta, -2 * delta, -3 * delta) if present else ()):
                    if present and present + change > 0:
                        changed = spliced(tracks, [(piece.start, piece.end, px(present + change))])
                        yield assigning(costs.RELATED + rank, grid, {name: changed}, may_add=False)


def _spans(group: FindingGroup, axis: Axis) -> Iterator[Remedy]:
    element, cell = group.element, group.layer.cell if group.layer else None
    if cell and element.parent and element.parent.computed["display"].endswith("grid"):
        first, span = (cell.column, cell.column_span) if axis.track == "column" else (cell.row, cell.row_span)
        yield assigning(costs.RELATED, element, {f"grid-{axis.track}": f"span {span}"})
        yield assigning(costs.INDIRECT, element, {f"grid-{axis.track}": f"{first + 1} / span {span}"})


def _flexibility(element: Styled, axis: Axis, delta: float) -> Iterator[Remedy]:
    parent = element.parent
    if parent and parent.computed["display"].endswith("flex") and parent.computed["flex-direction"] == axis.flow:
        if delta > 0:
            yield assigning(-costs.NEXT_CHOICE, element, {"flex-shrink": "0"})
        yield assigning(0.0, element, {"flex": "1"})
        yield assigning(costs.RELATED, element, {"flex-grow": "1" if delta > 0 else "0"})
    elif delta > 0 and axis is X:
        yield assigning(costs.INDIRECT, element, {"width": "100%"})
