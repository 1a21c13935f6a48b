"""Paired texts in pixels. Their wording and type are known by value, so this is for what covers or alters them."""

from dataclasses import dataclass

from fixui.tools.base.geometry import Box
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.lines import RenderedText
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.pixels import ink
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.raster import Pixels, Raster

_REGULAR = 400  # lighter weights never reach their full colour
_MANY_TIMES = 10  # as many full pixels in one picture as in the other: antialiasing alone explains less


@dataclass(frozen=True)
class Letters:
    paired: PairedPage
    expected: Raster
    actual: Raster

    def differ(self, text: RenderedText) -> bool:
        expected_box, actual_box = text.windows
        if not contains(self.expected.box, expected_box, text.style.size):
            cut = expected_box.intersection(self.expected.box)
            expected_box, actual_box = cut, cut.moved(actual_box.x - expected_box.x, actual_box.y - expected_box.y)
        expected, actual = self.expected.crop(expected_box), self.actual.crop(actual_box)
        if ink.amount_differs(expected, actual) or self._colors_differ(text, expected, actual):
            return True
        may_rewrap = text.wraps and text.has_its_width and (len(text.lines) > 1 or text.extra_height < -1)
        return not may_rewrap and ink.spread_differs(expected, actual, text.style.size * self.expected.scale)

    def markers_differ(self, text: RenderedText) -> bool:
        """Bullets come in many sizes, so only their presence counts."""

        def is_blank(raster: Raster, window: Box) -> bool:
            start = window.right - text.indent if text.text.direction == "rtl" else window.x
            return ink.is_blank(raster.crop(Box(start + 1, window.y, text.indent - 2, text.style.line_pitch)))

        return is_blank(self.expected, text.windows[0]) != is_blank(self.actual, text.windows[1])

    def _colors_differ(self, text: RenderedText, expected: Pixels, actual: Pixels) -> bool:
        style, scene = text.style, self.paired.pairing.expected
        is_shaded = any(run.style.fills and run.style.color is None for run in text.text.runs)
        if style.color is None or is_shaded or scene.is_mask(text.layer):
            return ink.color_differs(expected, actual)
        behind = self.paired.export.behind(text.layer.box)
        if not behind or style.size * self.expected.scale < tolerances.SOLID_TEXT or style.weight < _REGULAR:
            return False
        # Strokes this wide reach the full colour in both pictures, or in neither.
        full = style.color.faded(scene.surfaces[text.layer].opacity).over(behind)
        fewer, more = sorted(ink.share_in(each, full) for each in (expected, actual))
        return more > tolerances.SOLID_TEXT_SHARE and fewer < more / _MANY_TIMES
