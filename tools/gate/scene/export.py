"""What Figma's export shows that its JSON doesn't say. Without an export, the JSON is taken at its word."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.gate import tolerances
from fixui.tools.gate.scene.axes import Axis, X, contains
from fixui.tools.gate.scene.raster import Raster, contrast, difference

_INK_MARGIN = 3  # for a stroke that is wider than the JSON says
_SAMPLES = 499  # a prime, so that the samples don't line up in columns
_SOLID_SHARE = 0.005  # of an area; fewer pixels in one colour may be an edge that never reaches the full one
_INKED = 0.1  # of the deepest ink; less is the ringing of an edge


class Export:
    def __init__(self, raster: Raster | None) -> None:
        self.raster = raster
        self._grounds: dict[Box, Color] = {}
        self._inks: dict[Box, Box] = {}

    def behind(self, text: Box) -> Color | None:
        """The colour that most of a text's box has."""
        if self.raster and text not in self._grounds:
            pixels = self.raster.crop(text.grown(1)).reshape(-1, 3)
            sample = np.sort(pixels[:: 1 + len(pixels) // _SAMPLES], axis=0)
            self._grounds[text] = Color(*(int(level) / 255 for level in sample[len(sample) // 2]))
        return self._grounds.get(text)

    def shows_ink(self, text: Box) -> bool:
        """Not so for a text in the colour of its ground, or one that something plain covers."""
        return self.raster is None or contrast(self.raster.crop(text.grown(-1))) > tolerances.FLAT_LEVELS

    def shows_only(self, color: Color, box: Box, but: list[Box]) -> bool:
        """Whether an opaque colour is all that an area has, apart from some parts of it."""
        if self.raster is None or color.alpha < 1:
            return False
        off = difference(self.raster.crop(box), np.array(color.channels, np.uint8))
        area = replace(self.raster, x=box.x, y=box.y)
        for part in but:
            off[area.window(part.grown(1))] = 0
        return int(off.max()) <= tolerances.FLAT_LEVELS

    def is_flat(self, box: Box) -> bool:
        if self.raster is None or not contains(self.raster.box, box, 0):
            return False
        return contrast(self.raster.crop(box)) <= tolerances.COLOR_LEVELS

    def overrules(self, box: Box, stated: Color, found: Color) -> bool:
        """Whether an area's solid ink has the page's colour, and nothing there has the one that the JSON states."""
        behind = self.behind(box)
        if self.raster is None or behind is None or min(stated.alpha, found.alpha) < 1:
            return False
        pixels = self.raster.crop(box)
        from_stated, from_found, depth = (
            difference(pixels, np.array(color.channels, np.uint8)) for color in (stated, found, behind)
        )
        deepest = depth >= int(depth.max()) - 1
        is_solid = depth.max() > tolerances.DRAWING_LEVELS and deepest.mean() > _SOLID_SHARE
        return bool(is_solid and from_found[deepest].max() <= 1 and from_stated.min() > tolerances.COLOR_LEVELS)

    def shows_edge(self, box: Box, axis: Axis, end: int, reach: float) -> bool:
        """Whether the colour changes anywhere across one edge of a box."""
        if self.raster is None or not contains(self.raster.box, box.grown(1), 0):
            return True
        at, along = axis.at(box, end) - reach, box.grown(-min(1, box.width / 4, box.height / 4))
        strip = Box(at, along.y, 2 * reach, along.height) if axis is X else Box(along.x, at, along.width, 2 * reach)
        pixels = self.raster.crop(strip)
        return int(difference(pixels, pixels[:, :1] if axis is X else pixels[:1]).max()) > tolerances.COLOR_LEVELS

    def ink(self, drawing: Box) -> Box:
        """The exact bounds of a drawing that stands free on plain ground; of any other, the bounds given."""
        if drawing not in self._inks:
            self._inks[drawing] = (self.raster and _ink(self.raster, drawing.grown(_INK_MARGIN))) or drawing
        return self._inks[drawing]


def _ink(raster: Raster, around: Box) -> Box | None:
    pixels = raster.crop(around)
    depth = difference(pixels, pixels[0, 0])
    rows, columns = depth.max(axis=1), depth.max(axis=0)
    rim = max(rows[0], rows[-1], columns[0], columns[-1])
    if rim > tolerances.FLAT_LEVELS or rows.max() <= tolerances.DRAWING_LEVELS:
        return None
    x, y, *_ = raster.bounds(around)
    (top, bottom), (left, right) = _inked(rows / rows.max()), _inked(columns / columns.max())
    edges = (edge / raster.scale for edge in (x + left, y + top, x + right, y + bottom))
    return Box.from_edges(*edges).moved(raster.x, raster.y)


def _inked(coverage: NDArray[np.float64]) -> tuple[float, float]:
    """Where ink begins and ends, to a fraction of a pixel."""
    first, last = np.flatnonzero(coverage > _INKED)[[0, -1]]
    return float(first + 1 - coverage[first]), float(last + coverage[last])
