"""No picture stands in for real content."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Art, Element
from fixui.tools.figma.model import Layer
from fixui.tools.figma.model.paints import pixel_size
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pixels import ink
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.raster import Raster
from fixui.tools.gate.scene.shapes import Shape

_SIZE = 100.0  # worse than a missing layer, so that no repair gains by a picture
_MARGIN = 5.0  # round an image or a drawing, for the clear edge that its file may have


def check(paired: PairedPage) -> Iterator[Mismatch]:
    pairing, judge = paired.pairing, _Bitmaps(paired.pairing)
    for element, art, box in (each for each in _pictures(pairing) if each[1].kind != "vector"):
        dx, dy = pairing.landmarks.shift_on_page(box)
        in_design = box.moved(-dx, -dy)
        if reason := judge.objection(element, art, in_design):
            layer = min(pairing.design.layers.values(), key=lambda each: _misfit(each.box, in_design))
            message = f"The page has {reason} here. Build it from elements and styles."
            yield Mismatch(
                Check.SOUNDNESS,
                layer,
                element,
                property="picture",
                expected="real elements",
                actual=reason,
                size=_SIZE,
                message=message,
            )
    for shape, partner in pairing.shapes.items():
        if shape.group and not tolerances.is_icon(shape.box) and arranges_boxes(shape.owner):
            message = "One picture stands in for boxes that auto layout arranges."
            yield Mismatch(
                Check.SOUNDNESS,
                shape.owner,
                partner.owner,
                property="picture",
                expected="real elements",
                actual="one picture",
                size=_SIZE,
                message=message,
            )


def arranges_boxes(group: Layer) -> bool:
    return sum(each.in_flow and each.kind == "box" and each.paints for each in group.walk() if each is not group) > 1


def _pictures(pairing: Pairing) -> Iterator[tuple[Element, Art, Box]]:
    for element, surface in pairing.actual.surfaces.items():
        for art in element.art:
            box = (art.ink or art.box).intersection(surface.visible)
            if art.kind in ("vector", "raster", "canvas") and not art.broken and box.area and surface.opacity:
                yield element, art, box


@dataclass
class _Bitmaps:
    """Where the design leaves room for a bitmap: its images, and its drawings."""

    pairing: Pairing

    def objection(self, element: Element, art: Art, box: Box) -> str | None:
        root, partners = self.pairing.design.root, self._partners.get(element, [])
        if any(layer.box.intersection(box).area > box.area / 2 for layer in self.pairing.expected.ignored):
            return None
        own = art.natural in self._own_sizes
        if art.natural and art.natural == self._export_size and not own:
            return None if tolerances.is_icon(root.box) and root.is_drawing else "the design's export"
        if any(shape.surface.pictured for shape in partners) or _mostly_within(box, self._images):
            return None
        if art.kind == "canvas":
            return f"a {element.tag}"
        is_drawing = any(shape.kind == "drawing" for shape in partners) or _mostly_within(box, self._drawings)
        # A drawing may be saved as a bitmap. One that is cut from the export has its ground baked in.
        fair = art.role == "mask" or (is_drawing and (tolerances.is_icon(box) or own or not art.opaque))
        return None if fair else "a bitmap"

    @cached_property
    def _partners(self) -> dict[Element, list[Shape[Layer]]]:
        partners = defaultdict(list)
        for shape, partner in self.pairing.shapes.items():
            for element in partner.surface.members:
                partners[element].append(shape)
        return partners

    @cached_property
    def _export_size(self) -> tuple[int, int] | None:
        png = self.pairing.design.snapshot.png
        return pixel_size(png) if png else None

    @cached_property
    def _own_sizes(self) -> set[tuple[int, int]]:
        snapshot = self.pairing.design.snapshot
        files = (*snapshot.images.values(), *snapshot.svg.values())
        return {size for data in files if data[:1] != b"<" and (size := pixel_size(data))}

    @cached_property
    def _images(self) -> BoxIndex[Box]:
        surfaces = self.pairing.expected.surfaces.values()
        return _areas(each.box for each in surfaces if each.pictured or _has_picture_text(each.owner))

    @cached_property
    def _drawings(self) -> BoxIndex[Box]:
        return _areas(each.box for each in self.pairing.expected.shapes if each.kind == "drawing" and not each.group)


def _areas(boxes: Iterable[Box]) -> BoxIndex[Box]:
    return BoxIndex((area, area) for area in (box.grown(_MARGIN) for box in boxes))


def _has_picture_text(layer: Layer) -> bool:
    return bool(layer.text and layer.text.style.fills and layer.text.style.color is None)


def _mostly_within(box: Box, areas: BoxIndex[Box]) -> bool:
    return sum(area.intersection(box).area for area in areas.meeting(box)) >= tolerances.MOSTLY * box.area


def _misfit(first: Box, second: Box) -> float:
    return first.union(second).area - first.intersection(second).area


def texts_on_pictures(paired: PairedPage) -> list[tuple[Layer, Element]]:
    """Real text may be only a cover for a picture of the same text."""
    grounds = (each for each in _pictures(paired.pairing) if each[1].role != "mask")
    pictures = BoxIndex(((element, box), box) for element, _, box in grounds)
    return [
        (layer, element)
        for layer, text in paired.texts.items()
        if text.style.color and not paired.pairing.expected.is_mask(layer)
        for element, box in pictures.meeting(text.ink)
        if box.intersection(text.ink).area > text.ink.area / 2 and "text" not in element.style["background-clip"]
    ]


def check_without_text(paired: PairedPage, expected: Raster, bare: Raster) -> Iterator[Mismatch]:
    """`bare` is the page with the ink taken out of its real text. Any ink that is left is a picture's."""
    for layer, element in dict(texts_on_pictures(paired)).items():
        text = paired.texts[layer]
        color, (expected_box, actual_box) = text.style.color, text.windows
        assert color
        drawn, left = (
            ink.strokes_in(raster.crop(box), color) for raster, box in ((expected, expected_box), (bare, actual_box))
        )
        if drawn > len(text.passage.key) and left > tolerances.LEFTOVER_STROKES * drawn:
            message = "A picture of the text lies under the real text."
            yield Mismatch(
                Check.SOUNDNESS,
                layer,
                element,
                property="picture",
                expected="real text alone",
                actual="a picture of it",
                size=_SIZE,
                message=message,
                box=text.ink,
            )
