"""Structural similarity, in colour: a score for the whole, and a check on pictures, whose detail other rules excuse."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fixui.tools.gate import tolerances
from fixui.tools.gate.checks.pixels import AS_EXPORTED, PixelCheck
from fixui.tools.gate.pixels.raster import Pixels, Raster, difference
from fixui.tools.gate.slips import Slip

_WINDOW = 7
_STRIP = 128
_BLOCK = 16  # the side of the part of a picture that is judged as one, after halving


def scores(expected: Raster, actual: Raster) -> dict[str, float]:
    """Of the two pictures as they are, with nothing aligned or excused: for people, and no part of the verdict."""
    height, width = expected.pixels.shape[:2]
    found = actual.cut(*actual.bounds(expected.box)[:2], width, height)
    factor = max(1, round(expected.scale))
    differing, unlike = 0, 0.0
    for top in range(0, height, _STRIP * factor):
        ours, theirs = expected.pixels[top : top + _STRIP * factor], found[top : top + _STRIP * factor]
        differs = difference(ours, theirs) > tolerances.DRAWING_LEVELS
        differing += int(np.count_nonzero(differs))
        # Runs of equal columns add nothing, so they are cut out.
        busy = np.convolve(differs.any(axis=0), np.ones(min(width, _WINDOW * factor)), "same") > 0
        if busy.any():
            unlike += float((1 - _similarity(ours[:, busy], theirs[:, busy], factor)).sum()) * factor**2
    return {"pixels": round(differing / (height * width), 4), "ssim": round(1 - unlike / (height * width), 4)}


def check(pixels: PixelCheck) -> Iterator[Slip]:
    expected, surfaces = pixels.expected, pixels.observed.pairing.wanted.surfaces
    for patch in pixels.alignment.patches:
        if any(surface.pictured for surface in (surfaces[patch.layer], *surfaces[patch.layer].above)):
            window = expected.window(patch.layer.box)
            ours, theirs = expected.pixels[window], pixels.alignment.pixels[window]
            least = min(_least_blocks(ours, theirs, 2 * max(1, round(expected.scale))), default=1.0)
            if least < tolerances.IMAGE_SSIM:
                message = "The picture's detail differs from the export."
                yield Slip(
                    "pixels", patch.layer, patch.element, "ssim", AS_EXPORTED, f"{least:.2f}", 10 * (1 - least), message
                )


def _least_blocks(expected: Pixels, actual: Pixels, factor: int) -> Iterator[float]:
    for top in range(0, len(expected), _STRIP * factor):
        ours, theirs = expected[top : top + _STRIP * factor], actual[top : top + _STRIP * factor]
        if ours.size and difference(ours, theirs).max() > tolerances.FLAT_LEVELS:
            alike = Image.fromarray(_similarity(ours, theirs, factor))
            grid = (max(1, alike.width // _BLOCK), max(1, alike.height // _BLOCK))
            yield float(np.asarray(alike.resize(grid, Image.Resampling.BOX)).min())


def _similarity(expected: Pixels, actual: Pixels, factor: int) -> NDArray[np.float32]:
    """For each pixel of the two pictures, reduced by `factor`."""
    from skimage.metrics import structural_similarity

    ours, theirs = (np.asarray(Image.fromarray(each).reduce(factor), np.float32) for each in (expected, actual))
    if min(ours.shape[:2]) < _WINDOW:
        return np.asarray(1 - np.abs(ours - theirs).mean(axis=2) / 255)
    options = {"win_size": _WINDOW, "data_range": 255, "channel_axis": 2, "full": True}
    _, alike = structural_similarity(ours, theirs, **options)  # type: ignore[no-untyped-call]
    return np.asarray(alike.mean(axis=2), np.float32)
