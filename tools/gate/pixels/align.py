"""Moving each thing in the screenshot back to its place in the design, so that a shift isn't counted twice."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.lines import RenderedText
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.pairing.landmarks import Landmarks, Shift
from fixui.tools.gate.scene.axes import Axis, X, Y, edges
from fixui.tools.gate.scene.raster import Raster, difference
from fixui.tools.gate.scene.shapes import Shape

_SEARCH_PIXELS = 20_000  # a larger drawing is sampled
_OVERHANG = 1 / 16  # ems by which a letter's ink may leave its box


@dataclass(frozen=True)
class Region:
    """A part of the design, and the same part of the page. Their sizes may differ by a text's drift."""

    layer: Layer
    element: Element | None
    expected: Box
    actual: Box
    drawing: bool = False


class Alignment:
    def __init__(self, paired: PairedPage, expected: Raster, actual: Raster) -> None:
        self.paired, self.pairing, self.expected, self.actual = paired, paired.pairing, expected, actual
        self._shifts: dict[Layer, Shift] = {}
        self.landmarks = self._verified()
        self.regions = self._regions()
        self.text_areas = {layer: _text_areas(text) for layer, text in paired.texts.items()}
        self.owners = np.zeros(expected.pixels.shape[:2], np.uint16)  # an index into the regions
        self.pixels = expected.pixels.copy()
        self._assemble()

    def _verified(self) -> Landmarks:
        """Only what the layout checks have held to its place may say where its neighbours are."""
        landmarks, (across, down) = Landmarks(self.pairing.expected.order), self.paired.marks
        for layer, text in self.paired.texts.items():
            landmarks.add(layer, (text.span(X).shift_at(0.5), text.span(Y).shift_at(0.5)))
        for layer in (layer for layer in across if across[layer] and down.get(layer)):
            landmarks.add(layer, (across[layer][0].shift, down[layer][0].shift))
        return landmarks

    def _regions(self) -> list[Region]:
        pairing, root, image = self.pairing, self.pairing.design.root, self.expected.box
        bleed = max(0, -image.x, -image.y, image.right - root.box.right, image.bottom - root.box.bottom)
        actual = _snapped(self.paired.root_box)
        regions = [Region(root, pairing.actual.capture.root, root.box.grown(bleed), actual.grown(bleed))]
        self._shifts[root] = actual.x, actual.y
        shapes = sorted(
            [*pairing.shapes, *pairing.missing_shapes], key=lambda shape: pairing.expected.order[shape.owner]
        )
        return regions + [self._region(shape, pairing.shapes.get(shape)) for shape in shapes]

    def _region(self, shape: Shape[Layer], partner: Shape[Element] | None) -> Region:
        layer, element = shape.owner, partner.owner if partner else None
        holders = (*self.pairing.expected.ancestors(layer), self.pairing.design.root)
        around = next(self._shifts[each] for each in holders if each in self._shifts)
        across, down = (marks.get(layer, []) if partner else [] for marks in self.paired.marks)
        box = shape.box.intersection(shape.surface.visible) if shape.kind == "plate" else shape.box
        if partner and shape.kind == partner.kind == "plate" and across and down:
            start, end = box.moved(across[0].shift, down[0].shift), box.moved(across[-1].shift, down[-1].shift)
            actual = Box.from_edges(start.x, start.y, end.right, end.bottom)
            actual = actual if layer.turned else _as_thick(_snapped(actual), box, self.expected.scale)
            margin = max(map(shape.surface.outset, range(4))) + tolerances.EDGE_REACH
            self._shifts |= dict.fromkeys(shape.surface.members, (actual.x - box.x, actual.y - box.y))
            return Region(layer, element, box.grown(margin), actual.grown(margin))
        near = self.landmarks.shift_near(layer)
        own = across[0].shift if across else near[0], down[0].shift if down else near[1]
        drawing = shape.kind == "drawing" or (partner is not None and partner.kind == "drawing")
        # A search would slide a rule that the page lacks off the picture, where nothing is compared.
        axis = X if box.width < box.height else Y
        room = min(axis.start(box) - axis.start(self.expected.box), axis.end(self.expected.box) - axis.end(box))
        is_outermost = partner is None and axis.size(box) <= tolerances.TWO_HAIRLINES and room < tolerances.EDGE_REACH
        box = box.grown(tolerances.FRINGE if drawing else 1)
        shift = self._best_shift(box, [around, near, own], 0 if is_outermost else tolerances.DRAWING_SEARCH)
        return Region(layer, element, box, box.moved(*shift), drawing)

    def _best_shift(self, box: Box, guesses: list[Shift], search: float) -> Shift:
        scale = self.expected.scale
        expected = self.expected.crop(box)
        height, width = expected.shape[:2]
        left, top, *_ = self.actual.bounds(box)
        reach, step = math.ceil(search * scale), math.ceil(math.sqrt(height * width / _SEARCH_PIXELS))
        starts = dict.fromkeys((round(dx * scale), round(dy * scale)) for dx, dy in reversed(guesses))
        near = sorted(product(range(-reach, reach + 1), repeat=2), key=lambda offset: math.hypot(*offset))
        best, least = (0, 0), math.inf
        for x, y in dict.fromkeys((x + dx, y + dy) for dx, dy in near for x, y in starts):
            actual = self.actual.cut(left + x, top + y, width, height)
            misfit = float(difference(expected[::step, ::step], actual[::step, ::step]).mean())
            if misfit < least:
                best, least = (x, y), misfit
            if least < 1:
                break
        return best[0] / scale, best[1] / scale

    def _assemble(self) -> None:
        """A pixel counts only if the same thing owns it in both pictures."""
        nobody = len(self.regions)
        actual_owners = np.zeros(self.actual.pixels.shape[:2], np.uint16)
        for index, region in enumerate(self.regions):
            actual_owners[self.actual.window(region.actual)] = index
        for _, area in self.text_areas.values():
            actual_owners[self.actual.window(area)] = nobody
        for passage in self.pairing.extra_texts:
            actual_owners[self.actual.window(passage.box.grown(1))] = nobody
        for grip in self.pairing.actual.grips:
            actual_owners[self.actual.window(grip)] = nobody
        skipped = np.ones(self.owners.shape, bool)
        for index, region in enumerate(self.regions):
            self.owners[self.expected.window(region.expected)] = index
            skipped[self.expected.window(region.expected)] = True
            for target, source in self._quarters(region):
                self.pixels[target] = self.actual.pixels[source]
                np.not_equal(actual_owners[source], index, out=skipped[target])
        for area in self._unjudged():
            skipped[self.expected.window(area)] = True
        np.copyto(self.pixels, self.expected.pixels, where=skipped[..., None])

    def _unjudged(self) -> Iterator[Box]:
        yield from (area for area, _ in self.text_areas.values())
        yield from (layer.box.grown(1) for layer in self.pairing.missing_texts)
        yield from ((layer.painted or layer.box).grown(1) for layer in self.pairing.expected.ignored)

    def _quarters(self, region: Region) -> Iterator[tuple[tuple[slice, slice], tuple[slice, slice]]]:
        """Each quarter keeps to its own corner. Returns the windows in the export and in the screenshot."""
        expected, actual = self.expected.bounds(region.expected), self.actual.bounds(region.actual)
        halves = []
        for axis in (1, 0):
            start, end = expected[axis], expected[axis + 2]
            shifts = actual[axis] - start, actual[axis + 2] - end
            middle = (start + end) // 2
            parts = (
                [(start, end, shifts[0])]
                if shifts[0] == shifts[1]
                else [(start, middle, shifts[0]), (middle, end, shifts[1])]
            )
            limits = self.expected.pixels.shape[1 - axis], self.actual.pixels.shape[1 - axis]
            cut = [(max(low, 0, -shift), min(high, limits[0], limits[1] - shift), shift) for low, high, shift in parts]
            halves.append(
                [(slice(low, high), slice(low + shift, high + shift)) for low, high, shift in cut if low < high]
            )
        for (rows, source_rows), (columns, source_columns) in product(*halves):
            yield (rows, columns), (source_rows, source_columns)


def _text_areas(text: RenderedText) -> tuple[Box, Box]:
    """Where a text's ink may be in the design, and on the page."""
    expected, actual = text.windows
    size, drift = text.style.size, tolerances.fair_text_drift(actual.width) if text.wraps else 0
    wide = Box(expected.x - drift, expected.y, expected.width + 2 * drift, expected.height).intersection(text.layer.box)
    area = expected.union(text.layer.box if not text.reads_right or not wide.area else wide)
    return area.grown(1 + size * _OVERHANG), actual.grown(1 + size * _OVERHANG)


def _as_thick(actual: Box, expected: Box, scale: float) -> Box:
    """A hairline moves as a whole. If each edge kept to its own, the two halves would miss the line between them."""

    def span(axis: Axis) -> tuple[float, float]:
        if axis.size(expected) >= 1 or axis.size(actual) > 1:
            return axis.start(actual), axis.size(actual)
        shift = round((axis.start(actual) + 0.5 - axis.at(expected, 0.5)) * scale) / scale
        return axis.start(expected) + shift, axis.size(expected)

    (x, width), (y, height) = span(X), span(Y)
    return Box(x, y, width, height)


def _snapped(box: Box) -> Box:
    """As Chromium paints it."""
    return Box.from_edges(*(math.floor(edge + 0.5) for edge in edges(box)))
