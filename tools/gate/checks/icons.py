"""The weight of icons. A thinner stroke moves each edge by less than pixels are allowed, yet it plainly shows."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from fixui.tools.base.geometry import Box
from fixui.tools.base.numbers import number
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks.pixels import AS_EXPORTED, PixelCheck
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pixels.envelope import outside
from fixui.tools.gate.scene.raster import Pixels, Raster, difference
from fixui.tools.gate.scene.shapes import Shape

OTHER_SHAPE = "another shape"
SIZES = ("width", "height", "stroke-width")  # these are told from the ink, and say nothing of another icon
_SOLID = 192  # of 255, which is the deepest ink
_FAINT = 64
_MOST_STRETCHED = 3  # beyond that, it is a bar that stands for one that lies


def check(paired: PairedPage) -> Iterator[Mismatch]:
    """By value, where both sides draw with strokes alone, all of one width."""
    for shape, partner in paired.pairing.shapes.items():
        expected = _stroke_width(shape.owner)
        if not (expected and partner.art and partner.art.stroke and shape.owner in paired.pictures):
            continue
        stated, zoom = partner.art.stroke
        error = abs(expected - stated * zoom)
        if error > tolerances.STROKE_WIDTH and _has_the_same_path(shape, expected, partner, stated * zoom):
            yield Mismatch(
                Check.PAINT,
                shape.owner,
                partner.owner,
                property="stroke-width",
                expected=number(expected / zoom),
                actual=number(stated),
                size=error,
            )


def _stroke_width(layer: Layer) -> float | None:
    parts = [each for each in layer.walk() if each.fills or each.stroke or each.parts]
    widths = {
        round(each.stroke.width, 2) if each.stroke and not each.fills and "stroke-width" not in each.silent else None
        for each in parts
    }
    return widths.pop() if len(widths) == 1 else None


def _has_the_same_path(shape: Shape[Layer], expected: float, partner: Shape[Element], actual: float) -> bool:
    """If not, the icon has another size, and its stroke is only scaled with it."""
    lengths = (max(each.box.width, each.box.height) for each in (shape, partner))
    return abs(next(lengths) - expected - next(lengths) + actual) <= tolerances.LENGTH + abs(expected - actual)


def check_ink(pixels: PixelCheck) -> Iterator[Mismatch]:
    """By the amount of ink, which antialiasing spreads but doesn't change."""
    drawn = {shape.owner: partner for shape, partner in pixels.paired.pairing.shapes.items() if partner.art}
    for region in pixels.alignment.regions:
        if not (region.drawing and region.layer in drawn and tolerances.is_icon(region.expected)):
            continue
        expected, actual = _ink(pixels.expected, region.expected), _ink(pixels.actual, region.actual)
        if expected is None:
            continue
        share = 1.0 if actual is None else float(actual.sum()) / float(expected.sum())
        own_box = drawn[region.layer].box.grown(tolerances.FRINGE)
        whole = _ink(pixels.actual, own_box) if region.layer in pixels.faulty else None
        if whole is not None and _is_other_shape(expected, whole, pixels.expected.scale):
            found, message = OTHER_SHAPE, "The drawing has another shape than in the export. Is it the right icon?"
        elif max(share, 1 / share) > tolerances.ICON_INK_RATIO:
            how = "heavier or larger" if share > 1 else "thinner or smaller"
            found, message = f"{share:.0%} of its ink", f"The drawing is {how} than in the export."
        else:
            continue
        yield Mismatch(
            Check.PIXELS,
            region.layer,
            region.element,
            property="pixels",
            expected=AS_EXPORTED,
            actual=found,
            size=5,
            message=message,
        )


def reshaped(mismatches: Iterable[Mismatch]) -> set[Layer]:
    """The layers for which the page has another icon."""
    return {each.layer for each in mismatches if (each.check, each.actual) == (Check.PIXELS, OTHER_SHAPE)}


def _is_other_shape(expected: Pixels, actual: Pixels, scale: float) -> bool:
    """Whatever their colours and sizes: one has solid ink where the other has none within a pixel."""
    drawings = [_trimmed(expected), _trimmed(actual)]
    flatter, taller = sorted((each.width / each.height for each in drawings), reverse=True)
    if flatter > _MOST_STRETCHED * taller:
        return True
    size = min(each.width for each in drawings), min(each.height for each in drawings)
    one, other = (np.asarray(each.resize(size, Image.Resampling.BOX), np.int16)[None] for each in drawings)
    beyond, _ = outside(one, other, math.ceil(scale))
    return bool(np.count_nonzero(beyond > _SOLID) >= tolerances.SMALLEST_FAULT * scale**2)


def _trimmed(ink: Pixels) -> Image.Image:
    image = Image.fromarray((ink * (255 / ink.max())).astype(np.uint8))
    return image.crop(image.point(lambda level: level >= _FAINT).getbbox())


def _ink(raster: Raster, box: Box) -> Pixels | None:
    """How deep it is in each pixel. None unless the drawing stands free on plain ground."""
    pixels = raster.crop(box)
    depth = difference(pixels, pixels[0, 0])
    rim = np.concatenate([depth[0], depth[-1], depth[:, 0], depth[:, -1]])
    is_plain = rim.max() <= tolerances.FLAT_LEVELS and depth.max() > tolerances.DRAWING_LEVELS
    return depth if is_plain else None
