"""sRGB colours: reading them from CSS, writing them as CSS, and how far apart they look."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

# The two spellings that make up nearly every colour we meet. They spare the gate coloraide's import time.
_COMPUTED = re.compile(r"rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)")
_HEX = re.compile(r"#(?:[0-9a-f]{2}){3,4}")


@dataclass(frozen=True, slots=True)
class Color:
    """Every channel runs from 0 to 1. Alpha is not premultiplied."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @staticmethod
    def parse(css: str) -> Color | None:
        """Any CSS colour, `oklch()` and `color()` included; None for text that is not one."""
        return _parse(css.strip().lower())

    @property
    def channels(self) -> tuple[int, int, int]:
        """Red, green and blue from 0 to 255."""
        return round(self.red * 255), round(self.green * 255), round(self.blue * 255)

    @property
    def hex(self) -> str:
        """`#rrggbb`, without the alpha."""
        return "#{:02x}{:02x}{:02x}".format(*self.channels)

    @property
    def css(self) -> str:
        """Hex where it is opaque. Otherwise `rgba()`, since hex can't say 0.1 exactly."""
        alpha = round(self.alpha, 3)
        return self.hex if alpha >= 1 else "rgba({}, {}, {}, {:g})".format(*self.channels, alpha)

    def faded(self, opacity: float) -> Color:
        return replace(self, alpha=self.alpha * opacity)

    def mixed(self, other: Color, share: float) -> Color:
        """`share` of the way to `other`, each channel on its own."""
        ends = (self.red, other.red), (self.green, other.green), (self.blue, other.blue), (self.alpha, other.alpha)
        return Color(*(start + (end - start) * share for start, end in ends))

    def over(self, below: Color) -> Color:
        alpha = self.alpha + below.alpha * (1 - self.alpha)
        return replace(below.mixed(self, self.alpha / alpha), alpha=alpha) if alpha else TRANSPARENT

    def distance(self, other: Color) -> float:
        """CIE76 delta E, the worse of over white and over black. One level of grey is about 0.4."""
        return max(math.dist(_lab(self.over(below)), _lab(other.over(below))) for below in (WHITE, BLACK))

    def contrast(self, other: Color) -> float:
        """The WCAG contrast ratio of two opaque colours, from 1 to 21."""
        darker, lighter = sorted((_xyz(self)[1], _xyz(other)[1]))
        return (lighter + 0.05) / (darker + 0.05)


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)
TRANSPARENT = Color(0, 0, 0, 0)


@lru_cache(maxsize=4096)
def _parse(css: str) -> Color | None:
    if match := _COMPUTED.fullmatch(css):
        try:
            red, green, blue = (min(float(channel), 255) / 255 for channel in match.groups()[:3])
            return Color(red, green, blue, min(float(match[4] or 1), 1))
        except ValueError:
            return None
    if _HEX.fullmatch(css):
        return Color(*(byte / 255 for byte in bytes.fromhex(css[1:])))

    import coloraide

    try:
        # Browsers clip what is outside the screen's gamut; they don't map it.
        color = coloraide.Color(css).convert("srgb").clip()
    except ValueError:
        return None
    red, green, blue = color.coords(nans=False)
    return Color(red, green, blue, color.alpha(nans=False))


def _xyz(color: Color) -> tuple[float, float, float]:
    """CIE XYZ, with white at 1 on each axis."""
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in (color.red, color.green, color.blue)
    )
    return (
        0.4339 * red + 0.3762 * green + 0.1899 * blue,
        0.2126 * red + 0.7152 * green + 0.0722 * blue,
        0.0178 * red + 0.1094 * green + 0.8728 * blue,
    )


def _lab(color: Color) -> tuple[float, float, float]:
    x, y, z = (value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116 for value in _xyz(color))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
