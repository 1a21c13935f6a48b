"""Structural similarity, in colour, for pictures: the other rules excuse much of their detail."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fixui.tools.base import late_imports
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks.pixels import AS_EXPORTED, PixelCheck
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.scene.raster import Pixels, difference

_WINDOW = 7
_STRIP = 128
_BLOCK = 16  # the side of the part of a picture that is judged as one, after halving


def check(pixels: PixelCheck) -> Iterator[Mismatch]:
    expected, surfaces = pixels.expected, pixels.paired.pairing.expected.surfaces
    for region in pixels.alignment.regions:
        if any(surface.pictured for surface in (surfaces[region.layer], *surfaces[region.layer].above)):
            window = expected.window(region.layer.box)
            expected_part, actual_part = expected.pixels[window], pixels.alignment.pixels[window]
            least = min(_least_blocks(expected_part, actual_part, 2 * max(1, round(expected.scale))), default=1.0)
            if least < tolerances.IMAGE_SSIM:
                message = "The picture's detail differs from the export."
                yield Mismatch(
                    Check.PIXELS,
                    region.layer,
                    region.element,
                    property="ssim",
                    expected=AS_EXPORTED,
                    actual=f"{least:.2f}",
                    size=10 * (1 - least),
                    message=message,
                )


def _least_blocks(expected: Pixels, actual: Pixels, factor: int) -> Iterator[float]:
    for top in range(0, len(expected), _STRIP * factor):
        expected_strip, actual_strip = expected[top : top + _STRIP * factor], actual[top : top + _STRIP * factor]
        if expected_strip.size and difference(expected_strip, actual_strip).max() > tolerances.FLAT_LEVELS:
            alike = Image.fromarray(_similarity(expected_strip, actual_strip, factor))
            grid = (max(1, alike.width // _BLOCK), max(1, alike.height // _BLOCK))
            yield float(np.asarray(alike.resize(grid, Image.Resampling.BOX)).min())


def _similarity(expected: Pixels, actual: Pixels, factor: int) -> NDArray[np.float32]:
    """For each pixel of the two pictures, reduced by `factor`."""
    with late_imports.one_at_a_time:
        from skimage.metrics import structural_similarity

    expected_small, actual_small = (
        np.asarray(Image.fromarray(each).reduce(factor), np.float32) for each in (expected, actual)
    )
    if min(expected_small.shape[:2]) < _WINDOW:
        return np.asarray(1 - np.abs(expected_small - actual_small).mean(axis=2) / 255)
    options = {"win_size": _WINDOW, "data_range": 255, "channel_axis": 2, "full": True}
    _, alike = structural_similarity(expected_small, actual_small, **options)  # type: ignore[no-untyped-call]
    return np.asarray(alike.mean(axis=2), np.float32)
