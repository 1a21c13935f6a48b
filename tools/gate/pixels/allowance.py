"""Where Figma and the browser are known to paint differently, and by how many levels."""

import math
from collections.abc import Iterator
from itertools import pairwise, product

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import SIDES
from fixui.tools.figma.model import Design, Gradient, Layer, Shadow
from fixui.tools.figma.snapshot.replies import read_box
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.tucked import tucks
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pixels.align import Region
from fixui.tools.gate.pixels.dashes import SHORTEST, is_dashed_rule
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.shapes import Band, Surface, strip

ANYTHING = 255
_CORNER_DEPTH = 0.3  # of its radius: how far a round corner lies within the square one, 1 - cos 45°
_BLUR_REACH = 3  # standard deviations, beyond which a blur leaves nothing; a shadow's radius is two of them


def allowances(pairing: Pairing, regions: list[Region]) -> Iterator[tuple[Box, int]]:
    expected = pairing.expected
    yield from _partly_covered(expected.design)
    icons = (region for region in regions if region.drawing and tolerances.is_icon(region.expected))
    yield from ((region.expected, tolerances.DRAWING_LEVELS) for region in icons)
    yield from _shaved(pairing)
    yield from _hairlines(pairing)
    for layer, surface in expected.surfaces.items():
        if any(surface.radii) or layer.kind == "vector":
            yield from _tangents(surface, expected.design)
        # Without a picture on the page there is no resampling to allow for, and a faint one would go unmissed.
        if surface.pictured and pairing.has_picture_at(layer):
            levels = ANYTHING if layer in expected.live_pictures else tolerances.IMAGE_LEVELS
            yield surface.visible.grown(tolerances.EDGE_REACH), levels
        if layer.blur or layer.backdrop_blur:
            yield layer.box.grown(_BLUR_REACH * layer.blur.radius if layer.blur else 0), tolerances.BLUR_LEVELS
        if surface.shadows:
            yield from _shadows(surface)
        if (layer.stroke and layer.stroke.dashes) or layer.type == "COMPONENT_SET":
            yield from _outline(layer)
        if layer.smoothing and any(surface.radii):  # which has no plain CSS form
            yield from _corners(surface, ANYTHING)
        elif surface.edge and any(surface.radii):
            yield from _corners(surface, tolerances.CORNER_LEVELS)
        if levels := sum(_fade(paint) for paint in layer.fills if isinstance(paint, Gradient) and paint.flag.exact):
            yield surface.visible, levels
        if layer.left_out and layer.kind != "vector":
            yield layer.painted or layer.box, tolerances.LEFT_OUT_LEVELS


def inset_pictures(pairing: Pairing) -> Iterator[tuple[Box, float]]:
    """Figma runs a picture on under a stroke, and CSS fits it within the border. How far that moves its detail."""
    plates = [(shape.surface, partner.surface) for shape, partner in pairing.shapes.items()]
    for expected, actual in [(pairing.expected.root, pairing.actual.root), *plates]:
        if expected.pictured and actual.pictured:
            element = actual.owner_of("pictured")
            borders = [element.length(f"border-{side}-width") for side in SIDES]
            within = (expected.box.width - element.box.width) / 2 if any(actual.bands) and actual.above else 0
            moved = max(*borders, within, *tucks(expected, expected.box, actual, actual.box))
            if 0 < moved <= tolerances.TWO_HAIRLINES:
                yield expected.visible, moved


def _partly_covered(design: Design) -> Iterator[tuple[Box, int]]:
    """An edge of the root that falls within a pixel of the export fades that pixel, while Chromium snaps to one."""
    root, scale = design.root.box, design.snapshot.scale
    bounds = read_box(design.snapshot.node.get("absoluteBoundingBox")) or root
    on_canvas, own = ((box.y, box.right, box.bottom, box.x) for box in (bounds, root))
    for side, places in enumerate(zip(on_canvas, own, strict=True)):
        if any(abs(at * scale - round(at * scale)) > tolerances.ROUNDING for at in places):
            yield _around(root, side, Band(-1 / scale, 1 / scale, None)), ANYTHING


def _tangents(surface: Surface[Layer], design: Design) -> Iterator[tuple[Box, int]]:
    """Where a curve runs into the export's own edge, no pixel beyond it shows that this is an edge."""
    image, pixel = design.image_box, 1 / design.snapshot.scale
    if contains(image.grown(-pixel), surface.box, 0) or min(surface.box.width, surface.box.height) <= tolerances.WINDOW:
        return
    curves = [surface.box] if surface.owner.kind == "vector" else [box for box, _ in _corners(surface, 0)]
    for curve, side in product(curves, range(4)):
        if (outermost := curve.intersection(strip(image, side, Band(-pixel, 0, None)))).area:
            yield outermost, ANYTHING


def _shaved(pairing: Pairing) -> Iterator[tuple[Box, int]]:
    """Chromium cuts a picture off at whole pixels, which shaves ink that reaches an edge between two."""
    for shape, partner in pairing.shapes.items():
        if partner.kind == "drawing" and partner.art and min(shape.box.width, shape.box.height) > tolerances.WINDOW:
            frame, ink = ((box.y, box.right, box.bottom, box.x) for box in (partner.owner.box, partner.box))
            for side, (edge, inked) in enumerate(zip(frame, ink, strict=True)):
                is_whole = all(abs(at - round(at)) <= tolerances.SAME_SIZE for at in frame[side % 2 :: 2])
                if not is_whole and abs(edge - inked) <= tolerances.FLUSH:
                    yield _around(shape.box, side, Band(-1, tolerances.EDGE_REACH, None)), ANYTHING


def _hairlines(pairing: Pairing) -> Iterator[tuple[Box, int]]:
    """Figma paints half a pixel of a line half as strong, also at the export's edge. Chromium fills whole pixels."""
    plates, image = [(pairing.expected.root, pairing.actual.root)], pairing.design.image_box
    for shape, partner in pairing.shapes.items():
        expected, width = shape.surface, _thickness(shape.box.intersection(image))
        if shape.kind == partner.kind == "plate":
            plates.append((expected, partner.surface))
        is_as_thin = _thickness(partner.box) <= math.ceil(_thickness(shape.box))
        if is_as_thin and (levels := _thickened(width, shape.color, expected, partner.color, partner.surface)):
            yield shape.box.grown(1), levels
    for (expected, actual), side in product(plates, range(4)):
        for band, other in zip(expected.bands[side], actual.bands[side], strict=False):
            width = _thickness(strip(expected.box, side, band).intersection(image))
            if levels := _thickened(width, band.color, expected, other.color, actual):
                yield _around(expected.box, side, Band(band.inner - 1, band.outer + 1, None)), levels
                yield from _corners(expected, levels)


def _thickness(box: Box) -> float:
    return round(min(box.width, box.height), 2)


def _thickened(
    width: float, color: Color | None, expected: Surface[Layer], found: Color | None, actual: Surface[Element]
) -> int:
    """The levels that a line gains by that. Only pixels can tell whether a line of another colour is right."""
    if not (0 < width < tolerances.TWO_HAIRLINES and width % 1 and color and found):
        return 0
    color = color.faded(expected.opacity)
    if not tolerances.same_color(color, found.faded(actual.opacity)):
        return 0
    grounds = [each.channels if each else None for each in (expected.shown, expected.behind)]
    contrast = max(
        abs(level - ground[at]) if ground else max(level, 255 - level)
        for ground in grounds
        for at, level in enumerate(color.channels)
    )
    return round(contrast * color.alpha * (1 - width / math.ceil(width)))


def _fade(gradient: Gradient) -> int:
    """CSS weights colours by their alpha as it blends them, and Figma doesn't. They are furthest apart halfway."""
    pairs = pairwise(stop.color for stop in gradient.stops)
    apart = (
        abs(one.alpha - other.alpha) * abs(start - end) / 4
        for one, other in pairs
        for start, end in zip(one.channels, other.channels, strict=True)
    )
    return round(max(apart, default=0))


def _shadows(surface: Surface[Layer]) -> Iterator[tuple[Box, int]]:
    box, strength = surface.box, min(1, sum(shadow.color.alpha for shadow in surface.shadows))
    levels = round(255 * strength * tolerances.SHADOW_SHARE)
    for shadow in surface.shadows:
        reach = _reach(shadow)
        solid = surface.owner.kind == "box" and surface.color.alpha >= 1 and not surface.turned
        if not solid:
            yield box.grown(0 if shadow.inset else reach), levels
            continue
        band = (
            Band(-reach - max(surface.radii), 1, None)
            if shadow.inset
            else Band(-_CORNER_DEPTH * max(surface.radii) - 1, reach, None)
        )
        yield from ((_around(box, side, band), levels) for side in range(4))


def _reach(shadow: Shadow) -> float:
    return _BLUR_REACH * shadow.blur / 2 + abs(shadow.spread) + max(abs(shadow.x), abs(shadow.y)) + 1


def _outline(layer: Layer) -> Iterator[tuple[Box, int]]:
    """CSS chooses its own dash lengths; and the dashed frame of a component set belongs to Figma's editor."""
    width = layer.stroke.width if layer.stroke else 1
    if layer.kind == "vector":
        if is_dashed_rule(layer) and max(layer.box.width, layer.box.height) >= 2 * SHORTEST:
            yield layer.box.grown(width + 1), ANYTHING
        return
    corner = (
        _CORNER_DEPTH * max(layer.radii.painted(layer.box.width, layer.box.height))
        if not layer.ellipse
        else _CORNER_DEPTH * layer.box.width / 2
    )
    yield from ((_around(layer.box, side, Band(-width - 1 - corner, width + 1, None)), ANYTHING) for side in range(4))


def _corners(surface: Surface[Layer], levels: int) -> Iterator[tuple[Box, int]]:
    box = surface.box
    for radius, right, bottom in zip(surface.radii, (0, 1, 1, 0), (0, 0, 1, 1), strict=True):
        side = radius * (1 + surface.owner.smoothing)
        yield (
            Box(box.x + right * (box.width - side), box.y + bottom * (box.height - side), side, side).grown(1),
            levels,
        )


def _around(box: Box, side: int, band: Band) -> Box:
    """A band along one side, carried on to the corners."""
    area, beyond = strip(box, side, band), max(0, band.outer)
    return area if side % 2 else Box(area.x - beyond, area.y, area.width + 2 * beyond, area.height)
