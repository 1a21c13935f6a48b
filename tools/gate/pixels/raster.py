"""Pictures that are addressed in CSS pixels."""

from __future__ import annotations

import io
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fixui.tools.color import Color
from fixui.tools.geometry import Box

Pixels = NDArray[np.uint8]
Window = tuple[slice, slice]


@dataclass(frozen=True)
class Raster:
    pixels: Pixels  # rows, columns and RGB
    x: float  # where its corner lies, relative to the root
    y: float
    scale: float
    matte: Color  # what it was laid on, and what lies beyond it
    opaque: bool = False  # it had no transparency for the matte to show through

    @classmethod
    def decode(cls, png: bytes, box: Box, scale: float, matte: Color) -> Raster:
        with Image.open(io.BytesIO(png)) as image:
            layer = _with_alpha(image)
            if layer.mode == "RGB" or layer.getchannel("A").getextrema()[0] == 255:
                return cls(np.asarray(layer.convert("RGB")), box.x, box.y, scale, matte, opaque=True)
            canvas = Image.new("RGB", image.size, matte.channels)
            canvas.paste(layer, mask=layer)
        return cls(np.asarray(canvas), box.x, box.y, scale, matte)

    def alike(self, png: bytes, box: Box) -> Raster:
        """Another picture, at the same scale and on the same matte."""
        return Raster.decode(png, box, self.scale, self.matte)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.pixels.shape[1] / self.scale, self.pixels.shape[0] / self.scale)

    def bounds(self, box: Box) -> tuple[int, int, int, int]:
        """Left, top, right and bottom in its own pixels; they may lie beyond it."""
        edges = (box.x - self.x, box.y - self.y, box.right - self.x, box.bottom - self.y)
        left, top, right, bottom = (math.floor(edge * self.scale + 0.5) for edge in edges)
        return left, top, right, bottom

    def window(self, box: Box) -> Window:
        left, top, right, bottom = (max(0, edge) for edge in self.bounds(box))
        return np.s_[top:bottom, left:right]

    def crop(self, box: Box) -> Pixels:
        left, top, right, bottom = self.bounds(box)
        return self.cut(left, top, max(1, right - left), max(1, bottom - top))

    def cut(self, left: int, top: int, width: int, height: int) -> Pixels:
        inside = self.pixels[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)]
        if inside.shape[:2] == (height, width):
            return inside
        whole = np.full((height, width, 3), self.matte.channels, np.uint8)
        whole[max(0, -top) :, max(0, -left) :][: inside.shape[0], : inside.shape[1]] = inside
        return whole


def _with_alpha(image: Image.Image) -> Image.Image:
    """As RGBA, or as RGB where it can have no transparency."""
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def strongest(pixels: Pixels) -> Pixels:
    """The largest of the three channels. This is many times quicker than `max(axis=2)`."""
    return np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def difference(first: Pixels, second: Pixels) -> Pixels:
    return strongest(np.maximum(first, second) - np.minimum(first, second))


def contrast(pixels: Pixels) -> int:
    return max(int(np.ptp(pixels[..., channel])) for channel in range(3)) if pixels.size else 0
