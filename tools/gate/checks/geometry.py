"""The size of icons and other drawings, of which only the ink can be measured."""

from collections.abc import Iterator

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer, px
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.scene.axes import AXES, X, Y
from fixui.tools.gate.scene.shapes import Shape
from fixui.tools.gate.tolerances import FRINGE, INK, LENGTH, is_icon

_SAME_PROPORTIONS = 0.2  # beyond this it is another drawing, not the same one at another size
_SAME_INK = 1.5 * INK  # one measurement's error, and the other's once it is scaled
_OTHER_INK = 2 * INK  # more than the error at both edges


def check(paired: PairedPage) -> Iterator[Mismatch]:
    for shape, partner in paired.pairing.shapes.items():
        if shape.owner in paired.pictures and shape.box.area and partner.box.area:
            ink, frames = paired.export.ink(shape.box), paired.frames(shape)
            if _has_its_size(paired, shape, partner):
                continue
            if frame := next((frame for frame in frames if _is_scaled(frame, ink, partner)), None):
                yield from _mismatches(shape, partner, [frame.width, frame.height], None)
            elif sizes := _estimated(ink, frames, partner):
                if shape.surface.pictured and _has_proportions(partner.owner.box, shape.box):
                    sizes = [shape.box.width, shape.box.height]
                yield from _mismatches(shape, partner, sizes, PixelCondition("design", ink.grown(1)))


def _has_its_size(paired: PairedPage, shape: Shape[Layer], partner: Shape[Element]) -> bool:
    """An image's ink says little: its file may have a clear margin, and the rest of it may be cut off."""
    surfaces, shown = paired.pairing.expected.surfaces, partner.art.box if partner.art else partner.box
    shown = shown.intersection(partner.surface.visible)
    is_image = any(surfaces[each].pictured for each in shape.owner.walk() if each in surfaces)
    return is_image and all(abs(axis.size(shown) - axis.size(shape.seen)) <= LENGTH for axis in AXES)


def _has_proportions(box: Box, frame: Box) -> bool:
    return abs(box.height - frame.height * box.width / frame.width) <= _OTHER_INK


def _is_scaled(frame: Box, ink: Box, partner: Shape[Element]) -> bool:
    """The element is the layer's frame at another size, and the ink is larger or smaller by just as much."""
    box, axis = partner.owner.box, X if ink.width > ink.height else Y
    if not (frame.area and is_icon(frame) and _has_proportions(box, frame)):
        return False
    scaled, actual = axis.size(ink) * box.width / frame.width, axis.size(partner.box)
    return (
        abs(actual - scaled) <= _SAME_INK
        and abs(actual - axis.size(ink)) > _OTHER_INK
        and abs(box.width - frame.width) > LENGTH
    )


def _estimated(ink: Box, frames: list[Box], partner: Shape[Element]) -> list[float] | None:
    """The size at which the element would have the design's ink."""
    ratios = [axis.size(ink) / axis.size(partner.box) for axis in AXES]
    error = max(abs(axis.size(partner.box) - axis.size(ink)) for axis in AXES)
    if partner.owner.turned or abs(ratios[0] - ratios[1]) > _SAME_PROPORTIONS * max(ratios) or error <= LENGTH + INK:
        return None
    sizes = []
    for axis, ratio in zip(AXES, ratios, strict=True):
        box, drawn = partner.owner.box, partner.art.box if partner.art else partner.owner.box
        size = axis.size(box) * ratio
        # A picture that is fitted into its element is held by one side only, and has room to spare on the other.
        if axis.size(drawn) < axis.size(box) - FRINGE and abs(axis.other.size(drawn) - axis.other.size(box)) <= LENGTH:
            size = max(axis.size(drawn) * ratio, min(size, axis.size(box)))
        nearest = min((axis.size(frame) for frame in frames), key=lambda side: abs(side - size))
        sizes.append(nearest if abs(nearest - size) <= FRINGE else round(size))
    return sizes


def _mismatches(
    shape: Shape[Layer], partner: Shape[Element], sizes: list[float], condition: PixelCondition | None
) -> Iterator[Mismatch]:
    for axis, expected in zip(AXES, sizes, strict=True):
        actual = axis.size(partner.owner.box)
        if (error := abs(expected - actual)) > LENGTH:
            yield Mismatch(
                Check.GEOMETRY,
                shape.owner,
                partner.owner,
                property=axis.size_name,
                expected=px(expected),
                actual=px(actual),
                size=error,
                condition=condition,
            )
