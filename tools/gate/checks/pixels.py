"""Pixels, in local windows: icons, pictures, masks, stacking, and all else that values can't name."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from fixui.tools.base.geometry import Box
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing.landmarks import Shift
from fixui.tools.gate.pixels import dashes, ink
from fixui.tools.gate.pixels.align import Alignment, Region
from fixui.tools.gate.pixels.allowance import allowances, inset_pictures
from fixui.tools.gate.pixels.envelope import blocks, excess
from fixui.tools.gate.pixels.letters import Letters
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.raster import Raster

AS_EXPORTED = "as in the export"
_TEXT_REACH = 8  # a box this near a text may lie under its ink in the design
_EMS_HIGH = 1.2  # a word's box, from ascent to descent


class PixelCheck:
    def __init__(self, paired: PairedPage, expected: Raster, actual: Raster) -> None:
        self.paired, self.expected, self.actual = paired, expected, actual
        self.alignment = Alignment(paired, expected, actual)
        self._letters = Letters(paired, expected, actual)
        self._reach = math.ceil(tolerances.EDGE_REACH * expected.scale)
        self._smallest = tolerances.SMALLEST_FAULT * expected.scale**2
        self._allowed = np.zeros(expected.pixels.shape[:2], np.uint8)
        for box, levels in allowances(paired.pairing, self.alignment.regions):
            area = self._allowed[expected.window(box)]
            np.maximum(area, levels, out=area)
        self._excess = excess(expected.pixels, self.alignment.pixels, self._reach)
        for box, moved in inset_pictures(paired.pairing):
            window, reach = expected.window(box), self._reach + math.ceil(moved * expected.scale)
            if self._excess[window].any():
                further = excess(expected.pixels[window], self.alignment.pixels[window], reach)
                np.minimum(self._excess[window], further, out=self._excess[window])
        np.maximum(self._excess, self._allowed, out=self._excess)  # in place: these are as large as the export
        self._excess -= self._allowed

    def mismatches(self) -> Iterator[Mismatch]:
        for region, box, count in self._faults:
            yield self._mismatch(region, box, count / max(1, region.expected.area * self.expected.scale**2))
        for layer, (region, fault) in self._dashes.items():
            yield Mismatch(
                Check.PIXELS,
                layer,
                region.element,
                property="border-style",
                expected="dashes as in the export",
                actual=fault,
                size=5,
                message=f"The design has a dashed line here, and the page has {fault}.",
                box=layer.box.moved(region.actual.x - region.expected.x, region.actual.y - region.expected.y),
            )
        for layer, text in self.paired.texts.items():
            if text.reads_right and not text.unlike_export and self._letters.differ(text):
                message = "The text is covered, cut off or set otherwise than in the export."
                yield Mismatch(
                    Check.PIXELS,
                    layer,
                    text.passage.element,
                    property="pixels",
                    expected=AS_EXPORTED,
                    actual="other ink",
                    size=5,
                    message=message,
                    box=text.ink,
                )

    def _mismatch(self, region: Region, box: Box, share: float) -> Mismatch:
        pictured = self.paired.pairing.expected.surfaces[region.layer].pictured
        what = "drawing" if region.drawing else "picture" if pictured else "area"
        message = f"The {what} differs from the export, within {box.width:.0f} by {box.height:.0f} pixels."
        if pictured and not self.paired.pairing.has_picture_at(region.layer):
            message = "The design has a picture here, and the page has none."
        elif (
            region.element
            and region.element.style["filter"] != "none"
            and not (region.layer.blur or region.layer.shadows)
        ):
            message += f" The page gives it `filter: {region.element.style['filter']}`."
        # A layer whose only paint is left out has no region of its own.
        unknown = [
            each for each in region.layer.walk() if each.left_out and contains(each.box.grown(tolerances.WINDOW), box)
        ]
        if unknown and unknown[-1].kind == "vector":
            message += " The snapshot has no SVG or paths for it, so take its shape from the export."
        elif unknown:
            message += f" The design has {unknown[-1].left_out[0]} here, which only its export shows."
        on_page = box.moved(region.actual.x - region.expected.x, region.actual.y - region.expected.y)
        return Mismatch(
            Check.PIXELS,
            unknown[-1] if unknown else region.layer,
            region.element,
            property="pixels",
            expected=AS_EXPORTED,
            actual=f"{max(share, 0.001):.1%} of it differs",
            size=20 * math.sqrt(share),
            message=message,
            box=on_page,
        )

    def confirms(self, mismatch: Mismatch) -> bool:
        condition = mismatch.condition
        if condition is None:
            return True
        lacks_dashes = mismatch.layer in self._dashes and self._dashes[mismatch.layer][1] == "no line"
        if lacks_dashes and mismatch.actual in ("none", "nothing"):
            return True
        if condition.kind in ("design", "area"):
            levels = self._excess[self.expected.window(condition.box)]
            off = np.count_nonzero(levels > tolerances.PROOF_LEVELS)
            if off >= max(self._smallest, (condition.share or tolerances.PROOF_SHARE) * levels.size):
                return True
            # Stray pixels along a long outline add up, so a small share has to be a fault in its own right.
            any_share = not condition.share or (condition.kind == "design" and mismatch.layer in self.faulty)
            is_fault = any(box.intersection(condition.box).area for _, box, _ in self._faults)
            return bool(any_share and is_fault and off >= self._smallest)
        if condition.kind in ("page", "page-text"):
            return self._differs_on_page(condition.box, is_text=condition.kind == "page-text")
        text = next(text for layer, text in self.paired.texts.items() if layer.box == condition.box)
        return self._letters.markers_differ(text) if condition.kind == "marker" else self._letters.differ(text)

    @cached_property
    def _dashes(self) -> dict[Layer, tuple[Region, dashes.Fault]]:
        return {layer: (region, fault) for layer, region, fault in dashes.faults(self.alignment)}

    @cached_property
    def faulty(self) -> set[Layer]:
        return {region.layer for region, _, _ in self._faults}

    @cached_property
    def _faults(self) -> list[tuple[Region, Box, int]]:
        """For each thing, the windows in which enough pixels are off."""
        scale, found = self.expected.scale, dict[int, tuple[Box, int]]()
        side = math.ceil(tolerances.WINDOW * scale)
        for top in blocks(self._excess.max(axis=1) > tolerances.FLAT_LEVELS, side):
            rows, columns = np.nonzero(self._excess[top : top + side] > tolerances.FLAT_LEVELS)
            # One number for each pair of an owner and a window.
            keys = self.alignment.owners[top + rows, columns].astype(np.int64) << 32 | columns // side
            cells, counts = np.unique(keys, return_counts=True)
            cells, counts = cells[counts >= self._smallest], counts[counts >= self._smallest]
            for owner in map(int, np.unique(cells >> 32)):
                own = cells >> 32 == owner
                left, right = ((cells[own][end] & 0xFFFFFFFF) * side for end in (0, -1))
                box = Box(float(left) / scale, float(top) / scale, float(right + side - left) / scale, side / scale)
                box = box.moved(self.expected.x, self.expected.y)
                before, count = found.get(owner, (box, 0))
                found[owner] = before.union(box), count + int(counts[own].sum())
        regions = self.alignment.regions
        return [
            (regions[owner], box.intersection(regions[owner].expected), count)
            for owner, (box, count) in sorted(found.items())
        ]

    @cached_property
    def _regions_on_page(self) -> BoxIndex[Region]:
        return BoxIndex((region, region.actual) for region in self.alignment.regions)

    @cached_property
    def _texts_on_page(self) -> BoxIndex[tuple[Box, Box]]:
        return BoxIndex((areas, areas[1].grown(_TEXT_REACH)) for areas in self.alignment.text_areas.values())

    def _differs_on_page(self, box: Box, is_text: bool) -> bool:
        """Whether something that only the page has can be seen, wherever in the design it might belong."""
        if not contains(self.actual.box, box, tolerances.TWO_HAIRLINES):
            return True
        box = box.intersection(self.actual.box)
        region = (self._regions_on_page.holding(box, tolerances.FRINGE) or self.alignment.regions[:1])[-1]
        actual, expected = region.actual, region.expected
        corners = (
            (actual.x - expected.x, actual.y - expected.y),
            (actual.right - expected.right, actual.bottom - expected.bottom),
        )
        shifts = dict.fromkeys([*corners, self.alignment.landmarks.shift_on_page(box)])
        if not all(self._differs_under(box, shift, is_text) for shift in shifts):
            return False
        if is_text or box.width < tolerances.MOSTLY * actual.width:
            return True
        # It spans something that its text makes a little wider or narrower, so each end has a shift of its own.
        halves = (replace(box, x=box.x + at * box.width / 2, width=box.width / 2) for at in (0, 1))
        return any(self._differs_under(half, shift, is_text) for half, shift in zip(halves, corners, strict=True))

    def _differs_under(self, box: Box, shift: Shift, is_text: bool) -> bool:
        actual, moved = self.actual.crop(box), box.moved(-shift[0], -shift[1])
        expected = self.expected.cut(*self.expected.bounds(moved)[:2], actual.shape[1], actual.shape[0])
        if is_text:
            if any(area.intersection(moved).area > moved.area / 2 for area, _ in self.alignment.text_areas.values()):
                return True  # that ink belongs to a text that has its own partner
            return ink.amount_differs(expected, actual) or ink.spread_differs(expected, actual, len(actual) / _EMS_HIGH)
        off = Raster(excess(expected, actual, self._reach), box.x, box.y, self.actual.scale, self.actual.matte)
        # What lies on it has been compared in its own right.
        paired = (each for each in self._regions_on_page.meeting(box) if each.element)
        on_it = [
            (each.expected, each.actual)
            for each in paired
            if contains(box, each.actual, 1) and each.actual.area < tolerances.MOSTLY * box.area
        ]
        for expected_box, actual_box in (*on_it, *self._texts_on_page.meeting(box)):
            off.pixels[off.window(actual_box)] = off.pixels[off.window(expected_box.moved(*shift))] = 0
        allowed = int(self._allowed[self.expected.window(moved)].max(initial=0))
        return bool(np.count_nonzero(off.pixels > tolerances.FLAT_LEVELS + allowed) >= self._smallest)
