"""Dashes that the page draws otherwise than as a dashed border. Their lengths are free, but not their ink."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.pixels.align import Alignment, Region
from fixui.tools.gate.scene.raster import Pixels
from fixui.tools.gate.scene.shapes import Band, Owner, Surface, strip

Fault = Literal["no line", "a solid line", "fainter dashes", "stronger dashes"]
SHORTEST = 24  # pixels; a shorter side may have no gap in it
_FLAT = 0.25  # of the design's swing between dash and gap


def is_dashed_rule(layer: Layer) -> bool:
    is_straight = min(layer.box.width, layer.box.height) < tolerances.ROUNDING
    return layer.kind == "vector" and is_straight and bool(layer.stroke and layer.stroke.dashes)


def faults(alignment: Alignment) -> Iterator[tuple[Layer, Region, Fault]]:
    """A fault is one that all of a layer's dashed sides have, since a neighbour may lie on any one."""
    pairing = alignment.pairing
    bordered = [each.box for each in pairing.actual.surfaces.values() if any(_dashed_sides(each))]
    regions = {region.layer: region for region in alignment.regions}
    scene = pairing.expected
    for surface in (scene.root, *(shape.surface for shape in scene.shapes if not shape.group)):
        if not (strips := [*_strips(surface)]):
            continue
        layer, found = surface.owner, list[Fault | None]()
        region = next(regions[each] for each in (layer, *scene.ancestors(layer)) if each in regions)
        for side, area, band in strips:
            expected, actual = region.expected, region.actual
            on_page = area.moved(
                actual.right - expected.right if side == 1 else actual.x - expected.x,
                actual.bottom - expected.bottom if side == 2 else actual.y - expected.y,
            )
            if band.color and not any(box.intersection(on_page).area for box in bordered):
                designed = _levels(alignment.expected.crop(area), band.color, side)
                found += _compare(designed, _levels(alignment.actual.crop(on_page), band.color, side), band.width)
        if found and all(found) and found[0]:
            yield layer, region, found[0]


def _dashed_sides(surface: Surface[Owner]) -> Iterator[tuple[int, Band]]:
    return ((side, band) for side, bands in enumerate(surface.bands) for band in bands if band.style != "solid")


def _strips(surface: Surface[Layer]) -> Iterator[tuple[int, Box, Band]]:
    """The straight part of each dashed side that can be seen, with room for the line to lie a little off."""
    layer, box = surface.owner, surface.box
    sides = [] if surface.turned or layer.kind == "vector" else [*_dashed_sides(surface)]
    if is_dashed_rule(layer) and (stroke := layer.stroke):
        sides = [(0 if box.width > box.height else 3, Band(-stroke.width / 2, stroke.width / 2, stroke.color))]
    for side, band in sides:
        area = strip(box, side, Band(band.inner - tolerances.FRINGE, band.outer + tolerances.FRINGE, None))
        end = max(surface.radii) + band.width + tolerances.FRINGE
        dx, dy = (0, end) if side % 2 else (end, 0)
        area = Box(area.x + dx, area.y + dy, area.width - 2 * dx, area.height - 2 * dy)
        if (area.height if side % 2 else area.width) >= SHORTEST and (surface.visible == box or not box.area):
            yield side, area, band


def _levels(pixels: Pixels, color: Color, side: int) -> tuple[float, float]:
    """How far the strip is from the stroke's colour, in a dash and in a gap."""
    apart = np.abs(pixels.astype(np.int16) - np.array(color.channels, np.int16)).max(axis=2).mean(axis=side % 2)
    dash, gap = np.percentile(apart, (10, 90))
    return float(dash), float(gap)


def _compare(expected: tuple[float, float], actual: tuple[float, float], width: float) -> list[Fault | None]:
    """Nothing where the export shows no dashes."""
    if (swing := expected[1] - expected[0]) <= tolerances.COLOR_LEVELS:
        return []
    share = (actual[1] - actual[0]) / swing
    if share < _FLAT:
        return ["no line" if sum(actual) > sum(expected) else "a solid line"]
    # A page may round the width either way.
    if share < min(1, max(1, math.floor(width)) / width) / tolerances.DASH_INK:
        return ["fainter dashes"]
    return ["stronger dashes" if share > math.ceil(width) / width * tolerances.DASH_INK else None]
