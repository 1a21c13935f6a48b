"""The edges of paired shapes that can really be seen, and where they lie."""

from collections.abc import Iterator
from functools import cached_property, reduce

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import SIDES
from fixui.tools.figma.model import Layer
from fixui.tools.figma.model.transform import IDENTITY, Transform
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.lines import LIST_INDENT, RenderedText
from fixui.tools.gate.layout.spans import Mark
from fixui.tools.gate.layout.tucked import SIDES_OF, reaches, tucks
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene.axes import AXES, Axis, X, Y, contains
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.export import Export
from fixui.tools.gate.scene.passages import Passage
from fixui.tools.gate.scene.raster import Raster
from fixui.tools.gate.scene.shapes import Bands, Shape, Surface

_THICK_STROKE = 2  # where the JSON is silent, only a wider stroke is tried in other alignments


class PairedPage:
    """A pairing, with where each pair lies. Every check starts from it."""

    def __init__(self, pairing: Pairing, export: Raster | None) -> None:
        self.pairing, self.export = pairing, Export(export)
        self.page = pairing.actual.capture
        self.texts = {layer: self._set_text(layer, passage) for layer, passage in pairing.texts.items()}
        self.marks: tuple[dict[Layer, list[Mark]], ...] = ({}, {})  # by axis
        self.pictures: set[Layer] = set()  # what is inside these has no box of its own on the page
        for shape, partner in pairing.shapes.items():
            self._observe(shape, partner)
        expected, actual = pairing.expected.root, pairing.actual.root
        self.root_box = layer_box(expected, actual)
        for axis in AXES:
            ends = [
                Mark(at, axis.at(self.root_box, at) - axis.at(expected.box, at), actual.owner, actual.box)
                for at in (0, 1)
            ]
            self.marks[axis.index].update(dict.fromkeys(expected.members, ends))

    def _set_text(self, layer: Layer, passage: Passage) -> RenderedText:
        lineage = (layer, *self.pairing.expected.ancestors(layer))
        hugged = next((intent for intent in map(X.intent, lineage) if intent != "fill"), None) == "hug"
        turn = reduce(Transform.after, (each.transform for each in reversed(lineage))) if layer.turned else IDENTITY
        window = self.pairing.actual.windows[passage.element]
        return RenderedText(layer, passage, window, self._is_bulleted(passage), hugged, turn)

    def _observe(self, shape: Shape[Layer], partner: Shape[Element]) -> None:
        if "drawing" in (shape.kind, partner.kind) and not _is_rule(shape, partner):
            self.pictures.add(shape.owner)
            observe = self._centre
        elif shape.kind == partner.kind == "plate":
            observe = self._edges
        else:
            observe = self._line_marks
        for axis in AXES:
            found = list(observe(shape, partner, axis))
            for layer in shape.surface.members if shape.kind == "plate" else [shape.owner]:
                marks = {mark.at: mark for mark in (*found, *self.marks[axis.index].get(layer, ()))}
                self.marks[axis.index][layer] = [marks[at] for at in sorted(marks)]

    def _edges(self, shape: Shape[Layer], partner: Shape[Element], axis: Axis) -> Iterator[Mark]:
        box = layer_box(shape.surface, partner.surface)
        box = _grown(box, tucks(shape.surface, shape.box, partner.surface, box))
        for end in (0, 1):
            if self._shows(shape, axis, end) and not self._runs_on(shape, partner, axis, end):
                # What overflows a clipping ancestor ends where that does.
                clipped = axis.at(partner.surface.visible, end) != axis.at(partner.box, end)
                found = [box, partner.surface.visible] if clipped else [box]
                shift = min((axis.at(each, end) - axis.at(shape.box, end) for each in found), key=abs)
                yield Mark(end, shift, partner.owner, partner.box)

    def _line_marks(self, shape: Shape[Layer], partner: Shape[Element], axis: Axis) -> Iterator[Mark]:
        thickness = abs(axis.other.size(shape.box) - axis.other.size(partner.box))
        if axis.size(shape.box) > axis.other.size(shape.box):
            box = _grown(partner.box, tucks(shape.surface, shape.box, partner.surface, partner.box))
            for end in (0, 1):
                if self._shows(shape, axis, end) and not self._runs_on(shape, partner, axis, end):
                    shift = axis.at(box, end) - axis.at(shape.box, end)
                    yield Mark(end, shift, partner.owner, partner.box, thickness)
            return
        shift = axis.at(partner.box, 0.5) - axis.at(shape.box, 0.5)
        slack = abs(axis.size(shape.box) - axis.size(partner.box)) / 2
        if shape.kind == "line":
            yield Mark(SIDES_OF[axis.index].index(shape.side), shift, partner.owner, partner.box, slack)
        else:
            roomless = tolerances.RULE if axis.size(shape.owner.box) < axis.size(shape.box) else 0
            yield from (Mark(end, shift, partner.owner, partner.box, slack + roomless) for end in (0, 1))

    def _centre(self, shape: Shape[Layer], partner: Shape[Element], axis: Axis) -> Iterator[Mark]:
        """Ink of the same size gives a picture's place; so does a frame of the same size; else it is known roughly."""
        ink = self.export.ink(shape.box)
        inks = [(ink, partner.box), (shape.box, partner.box)]
        frames = [(expected, actual) for expected in self.frames(shape) for actual in _frames(partner)]
        expected, actual = next((pair for pair in (*inks, *frames) if _same_size(*pair)), inks[0])
        shift = axis.at(actual, 0.5) - axis.at(expected, 0.5)
        slack = 0.0 if _same_size(expected, actual) else abs(axis.size(expected) - axis.size(actual)) / 2
        if contains(shape.surface.visible, shape.owner.box) or shape.group:
            yield from (Mark(end, shift, partner.owner, partner.box, slack) for end in (0, 1))

    def frames(self, shape: Shape[Layer]) -> list[Box]:
        """The boxes that a picture of a drawing may have been exported with."""
        layer = shape.owner
        boxes = [layer.box, *([layer.asset.box] if layer.asset else [])]
        for ancestor in self.pairing.expected.ancestors(layer):
            if len(ancestor.children) > 1:
                break
            boxes.append(ancestor.box)
        return boxes

    def _shows(self, shape: Shape[Layer], axis: Axis, end: int) -> bool:
        """An edge that is clipped, covered, or meets its own colour says nothing of the page."""
        surface = shape.surface
        if abs(axis.at(surface.visible, end) - axis.at(surface.box, end)) > tolerances.LENGTH:
            return False
        reach = 1 + max(map(surface.outset, range(4)))
        return surface.turned or bool(surface.blur) or self.export.shows_edge(shape.box, axis, end, reach)

    def _runs_on(self, shape: Shape[Layer], partner: Shape[Element], axis: Axis, end: int) -> bool:
        """Whether the page carries the same colour on with another shape, as table cells do."""
        if axis.size(shape.box) - axis.size(partner.box) <= tolerances.TWO_HAIRLINES or partner.color is None:
            return False
        return any(
            other.color == partner.color
            and abs(axis.at(other.box, 1 - end) - axis.at(partner.box, end)) <= tolerances.LENGTH
            and axis.other.overlap(other.box, partner.box) > axis.other.size(partner.box) / 2
            for other in self._extras.meeting(partner.box.grown(1))
        )

    @cached_property
    def _extras(self) -> BoxIndex[Shape[Element]]:
        return BoxIndex((shape, shape.box) for shape in self.pairing.extra_shapes)

    def _is_bulleted(self, passage: Passage) -> bool:
        first = passage.pieces[0]
        room = LIST_INDENT * first.element.length("font-size")
        before = Box(first.box.x - room, first.box.y, room, first.box.height)
        return passage.marker is not None or any(
            contains(before, dot.box) and dot.box.width <= room / 2 for dot in self._extras.meeting(before)
        )


def layer_box(expected: Surface[Layer], actual: Surface[Element]) -> Box:
    """The box on the page that answers to the layer's. A border on a grown box is as good as an outer stroke."""
    if expected.turned or not (any(expected.bands) or any(actual.bands)):
        return actual.box
    outsets = [[expected.outset(side) for side in range(4)]]
    if (stroke := expected.owner.stroke) and "stroke-align" in expected.owner.silent:
        outsets += (
            [[width * share for width in stroke.widths] for share in (0.5, 1)] if stroke.width > _THICK_STROKE else []
        )
    boxes = [actual.box]
    if any(shared := _shared_ring(expected, actual)):
        # A box that hugs its words has no size to go by.
        boxes = [_grown(actual.box, shared), *([] if X.intent(expected.owner) == "hug" else boxes)]
        outsets = []
    for expected_side in outsets:
        boxes.append(_grown(actual.box, [actual.outset(side) - expected_side[side] for side in range(4)]))
    # The rule on one side may be a neighbour's in the design, or on the page, or in both.
    stray, lacking = _lone_rules(actual.bands, expected.bands), _lone_rules(expected.bands, actual.bands)
    if any(stray) and any(lacking):
        boxes.insert(0, _grown(actual.box, [more - less for more, less in zip(lacking, stray, strict=True)]))
    boxes += [_grown(actual.box, sides) for sides in ([-width for width in stray], lacking) if any(sides)]

    def misfit(box: Box) -> float:
        box = _grown(box, reaches(expected, expected.box, actual, box))
        nearer, further = sorted(abs(axis.size(box) - axis.size(expected.box)) for axis in (X, Y))
        return round(nearer + further / 100, 3)

    return min(boxes, key=misfit)


def _shared_ring(expected: Surface[Layer], actual: Surface[Element]) -> list[float]:
    """The room of the sides of a ring that the page leaves to a neighbour or the container, as joined buttons do."""
    box, element = actual.box, actual.owner
    rims = zip(actual.rims, (box.y, box.right, box.bottom, box.x), strict=True)
    is_joined = any(actual.bands) or any(rim and rim.under(edge) == 0 for rim, edge in rims)
    if not (all(expected.bands) and is_joined):
        return [0.0] * 4
    return [
        0.0 if other or element.length(f"border-{side}-width") else max(0, -own[0].inner)
        for side, own, other in zip(SIDES, expected.bands, actual.bands, strict=True)
    ]


def _lone_rules(bands: Bands, others: Bands) -> list[float]:
    """The room that a box's rules take in it, on the sides where the other box has none. A whole ring is no rule."""
    pairs = zip(bands, others, strict=True)
    return [max(0, -own[0].inner) if own and not other and not all(bands) else 0 for own, other in pairs]


def _grown(box: Box, sides: list[float]) -> Box:
    top, right, bottom, left = sides
    return Box.from_edges(box.x - left, box.y - top, box.right + right, box.bottom + bottom)


def _is_rule(shape: Shape[Layer], partner: Shape[Element]) -> bool:
    """A straight stroke in the design, for which the page has a border or a thin box."""
    straight = shape.kind == "line" or (
        not shape.group and min(shape.owner.box.width, shape.owner.box.height) < tolerances.ROUNDING
    )
    return straight and partner.kind != "drawing"


def _frames(partner: Shape[Element]) -> list[Box]:
    return [*([partner.art.box] if partner.art else []), partner.owner.box, partner.surface.visible]


def _same_size(first: Box, second: Box) -> bool:
    return all(abs(axis.size(first) - axis.size(second)) <= tolerances.FLUSH for axis in AXES)
