"""The paint of each pair of shapes; and in this file, radii and the colour of drawings."""

from collections.abc import Iterator
from dataclasses import replace

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import CORNERS
from fixui.tools.figma.model import Corners, Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks import effects, fills, rings, strokes
from fixui.tools.gate.layout.paired_page import PairedPage, layer_box
from fixui.tools.gate.layout.tucked import tucks
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.export import Export
from fixui.tools.gate.scene.shapes import Shape, Surface
from fixui.tools.gate.tolerances import same_color


def check(paired: PairedPage) -> Iterator[Mismatch]:
    pairing = paired.pairing
    if pairing.design.root not in pairing.expected.ignored and pairing.design.root not in pairing.drawn_whole:
        root = pairing.actual.root
        yield from compare(pairing.expected.root, root, paired.export) if pairing.design.root.kind == "box" else ()
        yield from fills.check_card(pairing)
        yield from fills.compare_picture(pairing.expected.root, root)
    for shape, partner in pairing.shapes.items():
        shown = map(pairing.expected.surfaces.__getitem__, shape.owner.walk()) if shape.group else [shape.surface]
        for surface in (each for each in shown if each.pictured):
            yield from fills.compare_picture(surface, partner.surface)
        if shape.kind == partner.kind == "plate":
            yield from compare(shape.surface, partner.surface, paired.export)
        elif "line" in (shape.kind, partner.kind) or (shape.kind == "drawing" and shape.owner not in paired.pictures):
            yield from strokes.compare_lines(shape, partner, pairing.expected.shapes)
        else:
            yield from _drawing(shape, partner, paired.export)


def compare(expected: Surface[Layer], actual: Surface[Element], export: Export) -> Iterator[Mismatch]:
    mismatches = (*fills.compare(expected, actual), *rings.compare(expected, actual), *_radii(expected, actual, export))
    outlined_otherwise = expected.shaped or actual.shaped or expected.turned or actual.turned
    for mismatch in (*mismatches, *effects.compare(expected, actual)):
        yield (
            replace(mismatch, condition=mismatch.condition or PixelCondition("design", expected.box.grown(1)))
            if outlined_otherwise
            else mismatch
        )


def _radii(expected: Surface[Layer], actual: Surface[Element], export: Export) -> Iterator[Mismatch]:
    if not all(each.fill_shows or any(map(each.showing_bands, range(4))) for each in (expected, actual)):
        return
    box = layer_box(expected, actual)
    grown = (actual.box.width - box.width) / 2
    sides = tucks(expected, expected.box, actual, box)
    tucked = [max(sides[corner], sides[corner - 1]) for corner in range(4)]
    radii = Corners(*(max(0, radius - grown) if radius else 0 for radius in actual.radii))

    def errors_from(designed: Corners) -> list[float]:
        return [
            abs(expected_radius - actual_radius)
            for corner, (expected_radius, actual_radius) in enumerate(zip(designed, radii, strict=True))
            # Within a border, a corner may be as much tighter as that is wide.
            if not -tolerances.RADIUS <= expected_radius - actual_radius <= tolerances.RADIUS + tucked[corner]
            and not (_is_round(expected_radius, expected.box) and _is_round(actual_radius, box))
            and not export.is_flat(_corner(expected.box, corner, max(expected_radius, actual_radius)))
        ]

    if not (errors := errors_from(expected.radii)):
        return
    layer = max(expected.members, key=lambda member: (member.ellipse, max(member.radii)))
    pill = all(_is_round(radius, expected.box) for radius in expected.radii)
    stated = layer.radii if any(layer.radii) else Corners(*[9999] * 4) if pill else expected.radii
    expected_css = "50%" if layer.ellipse else Corners(*(radius + grown if radius else 0 for radius in stated)).css
    may_be_clipped = expected.radii_if_clipped is not None and not errors_from(expected.radii_if_clipped)
    is_cut = not (contains(expected.visible, expected.box) and contains(actual.visible, actual.box))
    unsure = "radii" in layer.silent or may_be_clipped or is_cut
    condition = PixelCondition("design", expected.box.grown(1)) if unsure else None
    yield Mismatch(
        Check.PAINT,
        layer,
        _rounded(actual),
        property="border-radius",
        expected=expected_css,
        actual=actual.radii.css,
        size=max(errors),
        condition=condition,
        secondary=may_be_clipped,  # any other fault in the box would bear it out
    )


def _corner(box: Box, corner: int, radius: float) -> Box:
    """With a little of what is round it. Where all that has one colour, the corner is covered or lost in its ground."""
    right, bottom = corner in (1, 2), corner in (2, 3)
    return Box(box.x + right * (box.width - radius), box.y + bottom * (box.height - radius), radius, radius).grown(1)


def _is_round(radius: float, box: Box) -> bool:
    return radius >= min(box.width, box.height) / 2 - tolerances.RADIUS


def _rounded(actual: Surface[Element]) -> Element:
    """The element whose own radius gives the surface its corners."""
    holders = [*actual.members, *(actual.owner.lineage() if any(actual.radii) else ())]
    rounded = (each for each in holders if any(each.style[f"border-{at}-radius"] != "0px" for at in CORNERS))
    return next(rounded, actual.owner)


def _drawing(shape: Shape[Layer], partner: Shape[Element], export: Export) -> Iterator[Mismatch]:
    expected, actual = shape.surface, partner.surface
    cut_out = actual.shaped and actual.paints and not shape.group and not expected.owner.stroke
    if cut_out and expected.owner.all_fills == expected.owner.fills and (expected.gradients or actual.gradients):
        yield from fills.compare(expected, actual)
    elif (
        (expected_color := shape.color)
        and (actual_color := partner.color)
        and expected_color.alpha == actual_color.alpha == 1
    ):
        name = partner.colors[0][0] if partner.colors else "background-color"
        flat = not any(surface.opacity < 1 or surface.blend != "normal" for surface in (expected, actual))
        if not (
            same_color(expected_color, actual_color)
            or export.overrules(shape.box, expected_color, actual_color.faded(actual.opacity))
        ):
            message = "The picture itself has another colour." if name == "image" else ""
            yield Mismatch(
                Check.PAINT,
                shape.owner,
                partner.owner,
                property="color" if name == "image" else name,
                expected=expected_color.css,
                actual=actual_color.css,
                size=expected_color.distance(actual_color),
                message=message,
                condition=None if flat else PixelCondition("design", shape.box),
            )
