"""Pixels, in local windows: icons, pictures, masks, stacking, and all else that values can't name."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.axes import contains
from fixui.tools.gate.checks.wrapping import has_its_width
from fixui.tools.gate.layout.lines import SetText
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.pixels import ink
from fixui.tools.gate.pixels.align import Alignment, Patch
from fixui.tools.gate.pixels.allowance import allowances
from fixui.tools.gate.pixels.envelope import blocks, excess
from fixui.tools.gate.pixels.raster import Pixels, Raster
from fixui.tools.gate.slips import Slip
from fixui.tools.geometry import Box

AS_EXPORTED = "as in the export"


class PixelCheck:
    def __init__(self, observed: Observed, expected: Raster, actual: Raster) -> None:
        self.observed, self.expected, self.actual = observed, expected, actual
        self.alignment = Alignment(observed, expected, actual)
        self._reach = math.ceil(tolerances.EDGE_REACH * expected.scale)
        self._smallest = tolerances.SMALLEST_FAULT * expected.scale**2
        self._allowed = np.zeros(expected.pixels.shape[:2], np.uint8)
        for box, levels in allowances(observed.pairing.wanted, self.alignment.patches):
            area = self._allowed[expected.window(box)]
            np.maximum(area, levels, out=area)
        self._excess = excess(expected.pixels, self.alignment.pixels, self._reach)
        self._excess -= np.minimum(self._excess, self._allowed)

    def slips(self) -> Iterator[Slip]:
        for patch, box, count in self._faults:
            share = count / max(1, patch.wanted.area * self.expected.scale**2)
            what = (
                "drawing"
                if patch.drawing
                else "picture"
                if self.observed.pairing.wanted.surfaces[patch.layer].pictured
                else "area"
            )
            message = f"The {what} differs from the export, within {box.width:.0f} by {box.height:.0f} pixels."
            on_page = box.moved(patch.found.x - patch.wanted.x, patch.found.y - patch.wanted.y)
            actual = f"{max(share, 0.001):.1%} of it differs"
            yield Slip(
                "pixels",
                patch.layer,
                patch.element,
                "pixels",
                AS_EXPORTED,
                actual,
                20 * math.sqrt(share),
                message,
                box=on_page,
            )
        for layer, text in self.observed.texts.items():
            if text.reads_right and not text.has_emoji and self._text_differs(text):
                message = "The text is covered, cut off or set otherwise than in the export."
                yield Slip(
                    "pixels", layer, text.passage.element, "pixels", AS_EXPORTED, "other ink", 5, message, box=text.ink
                )

    def confirms(self, slip: Slip) -> bool:
        proof = slip.proof
        if proof is None:
            return True
        if proof.kind in ("design", "area"):
            off = np.count_nonzero(area := self._excess[self.expected.window(proof.box)] > tolerances.PROOF_LEVELS)
            share = 0 if proof.kind == "design" and slip.layer in self._faulty else proof.share
            return bool(off >= max(self._smallest, share * area.size))
        if proof.kind in ("page", "page-text"):
            return self._differs_on_page(proof.box, is_text=proof.kind == "page-text")
        text = next(text for layer, text in self.observed.texts.items() if layer.box == proof.box)
        return self._marker_differs(text) if proof.kind == "marker" else self._text_differs(text)

    @cached_property
    def _faulty(self) -> set[Layer]:
        return {patch.layer for patch, _, _ in self._faults}

    @cached_property
    def _faults(self) -> list[tuple[Patch, Box, int]]:
        """For each thing, the windows in which enough pixels are off."""
        scale, found = self.expected.scale, dict[int, tuple[Box, int]]()
        side = math.ceil(tolerances.WINDOW * scale)
        for top in blocks(self._excess.max(axis=1) > tolerances.FLAT_LEVELS, side):
            rows, columns = np.nonzero(self._excess[top : top + side] > tolerances.FLAT_LEVELS)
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
        patches = self.alignment.patches
        return [
            (patches[owner], box.intersection(patches[owner].wanted), count)
            for owner, (box, count) in sorted(found.items())
        ]

    def _text_differs(self, text: SetText) -> bool:
        wanted, found = text.windows
        if not contains(self.expected.box, wanted, text.style.size):
            wanted, found = _both_cut(wanted, found, self.expected.box)
        ours, theirs = self.expected.crop(wanted), self.actual.crop(found)
        if ink.amount_differs(ours, theirs):
            return True
        unnamed_color = text.style.color is None or self.observed.pairing.wanted.is_mask(text.layer)
        if unnamed_color and ink.color_differs(ours, theirs):
            return True
        if self._lacks_its_color(text, ours, theirs):
            return True
        may_rewrap = text.wraps and has_its_width(text) and (len(text.lines) > 1 or text.extra_height < -1)
        return not may_rewrap and ink.spread_differs(ours, theirs, text.style.size * self.expected.scale)

    def _lacks_its_color(self, text: SetText, ours: Pixels, theirs: Pixels) -> bool:
        """Strokes that are wide enough reach the full colour in both pictures, or in neither."""
        style, surface = text.style, self.observed.pairing.wanted.surfaces[text.layer]
        behind = self.observed.behind(text.layer)
        if (
            not (style.color and behind)
            or style.size * self.expected.scale < tolerances.SOLID_TEXT
            or style.weight < 400
        ):
            return False
        fewer, more = sorted(
            ink.share_in(each, style.color.faded(surface.opacity).over(behind)) for each in (ours, theirs)
        )
        return more > tolerances.SOLID_TEXT_SHARE and fewer < more / 10

    def _marker_differs(self, text: SetText) -> bool:
        """Bullets come in many sizes, so only their presence counts."""
        size = text.indent - 2, text.style.line_pitch
        ours, theirs = (
            raster.crop(Box(box.x + 1, box.y, *size))
            for raster, box in zip((self.expected, self.actual), text.windows, strict=True)
        )
        return ink.is_blank(ours) != ink.is_blank(theirs)

    def _differs_on_page(self, box: Box, is_text: bool) -> bool:
        """Whether something that only the page has can be seen."""
        seen = box.intersection(self.actual.box)
        if not contains(self.actual.box, box, 2) or not seen.area:
            return True
        around = [
            patch for patch in self.alignment.patches if contains(patch.found, seen, 1.5)
        ] or self.alignment.patches
        patch = (
            around[-1]
            if len(around) < len(self.alignment.patches) or contains(around[-1].found, seen, 1.5)
            else around[0]
        )
        shifts = [
            (patch.found.x - patch.wanted.x, patch.found.y - patch.wanted.y),
            (patch.found.right - patch.wanted.right, patch.found.bottom - patch.wanted.bottom),
            self.alignment.landmarks.shift_on_page(seen),
        ]
        return all(self._differs_under(seen, shift, is_text) for shift in dict.fromkeys(shifts))

    def _differs_under(self, box: Box, shift: tuple[float, float], is_text: bool) -> bool:
        theirs, moved = self.actual.crop(box), box.moved(-shift[0], -shift[1])
        ours = self.expected.cut(*self.expected.bounds(moved)[:2], theirs.shape[1], theirs.shape[0])
        if is_text:
            return ink.amount_differs(ours, theirs) or ink.spread_differs(ours, theirs, theirs.shape[0] / 1.2)
        window = Raster(excess(ours, theirs, self._reach), box.x, box.y, self.actual.scale, self.actual.matte)
        for wanted, found in self.alignment.text_areas.values():
            for area in (found, wanted.moved(*shift)):
                window.pixels[window.window(area)] = 0
        # What lies on it has been compared in its own right.
        for patch in self.alignment.patches[1:]:
            if patch.element and contains(box, patch.found, 1) and patch.found.area < 0.8 * box.area:
                for area in (patch.found, patch.wanted.moved(*shift)):
                    window.pixels[window.window(area)] = 0
        allowed = int(self._allowed[self.expected.window(moved)].max(initial=0))
        return np.count_nonzero(window.pixels > tolerances.FLAT_LEVELS + allowed) >= self._smallest


def _both_cut(wanted: Box, found: Box, limit: Box) -> tuple[Box, Box]:
    cut = wanted.intersection(limit)
    return cut, cut.moved(found.x - wanted.x, found.y - wanted.y)
