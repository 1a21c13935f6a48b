"""No picture stands in for real content."""

from collections.abc import Iterator

from fixui.tools.browser.capture import Art, Element
from fixui.tools.figma.model import Layer
from fixui.tools.figma.model.paints import pixel_size
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pixels import ink
from fixui.tools.gate.pixels.raster import Raster
from fixui.tools.gate.slips import Slip
from fixui.tools.geometry import Box

_SIZE = 100.0


def check(observed: Observed) -> Iterator[Slip]:
    pairing = observed.pairing
    for element, art, box in _pictures(pairing):
        if art.kind == "vector":
            continue
        dx, dy = pairing.landmarks.shift_on_page(box)
        in_design = box.moved(-dx, -dy)
        if reason := _objection(pairing, element, art, in_design):
            layer = min(pairing.design.layers.values(), key=lambda each: _misfit(each.box, in_design))
            yield Slip(
                "soundness",
                layer,
                element,
                "picture",
                "real elements",
                reason,
                _SIZE,
                "Build it from elements and styles.",
            )
    for shape, partner in pairing.shapes.items():
        boxes = [
            each
            for each in shape.owner.walk()
            if each.in_flow and each.kind == "box" and each.paints and each is not shape.owner
        ]
        if shape.group and len(boxes) > 1 and not tolerances.is_icon(shape.box):
            message = "One picture stands in for boxes that auto layout arranges."
            yield Slip(
                "soundness", shape.owner, partner.owner, "picture", "real elements", "one picture", _SIZE, message
            )


def _pictures(pairing: Pairing) -> Iterator[tuple[Element, Art, Box]]:
    for element, surface in pairing.painted.surfaces.items():
        for art in element.art:
            box = (art.ink or art.box).intersection(surface.visible)
            if art.kind in ("vector", "raster", "canvas") and not art.broken and box.area and surface.opacity:
                yield element, art, box


def _objection(pairing: Pairing, element: Element, art: Art, box: Box) -> str | None:
    wanted, snapshot = pairing.wanted, pairing.design.snapshot
    if any(layer.box.intersection(box).area > box.area / 2 for layer in wanted.ignored):
        return None
    own_sizes = [pixel_size(data) for data in (*snapshot.images.values(), *snapshot.svg.values()) if data[:1] != b"<"]
    if art.natural and snapshot.png and art.natural == pixel_size(snapshot.png) and art.natural not in own_sizes:
        return (
            None
            if tolerances.is_icon(pairing.design.root.box) and pairing.design.root.is_drawing
            else "the design's export"
        )
    partners = [shape for shape, partner in pairing.shapes.items() if element in partner.surface.members]
    pictured = [each for each in wanted.surfaces.values() if each.pictured or _has_picture_text(each.owner)]
    if any(shape.surface.pictured for shape in partners) or _mostly_within(box, [each.box for each in pictured]):
        return None
    if art.kind == "canvas":
        return f"a {element.tag}"
    drawings = [shape.box.grown(2) for shape in wanted.shapes if shape.kind == "drawing" and not shape.group]
    stands_for_drawing = any(shape.kind == "drawing" for shape in partners) or _mostly_within(box, drawings)
    # A drawing may be saved as a bitmap. One cut from the export has its ground baked in.
    if art.role == "mask" or (
        stands_for_drawing and (tolerances.is_icon(box) or not art.opaque or art.natural in own_sizes)
    ):
        return None
    return "a bitmap"


def _has_picture_text(layer: Layer) -> bool:
    return bool(layer.text and layer.text.style.fills and layer.text.style.color is None)


def _mostly_within(box: Box, areas: list[Box]) -> bool:
    return sum(area.grown(4).intersection(box).area for area in areas) >= 0.8 * box.area


def _misfit(first: Box, second: Box) -> float:
    return first.union(second).area - first.intersection(second).area


def texts_on_pictures(observed: Observed) -> list[tuple[Layer, Element]]:
    """Real text may be only a cover for a picture of the same text."""
    pictures = [(element, box) for element, art, box in _pictures(observed.pairing) if art.role != "mask"]
    return [
        (layer, element)
        for layer, text in observed.texts.items()
        for element, box in pictures
        if box.intersection(text.ink).area > text.ink.area / 2
        and text.style.color
        and not observed.pairing.wanted.is_mask(layer)
        and "text" not in element.style["background-clip"]
    ]


def check_without_text(observed: Observed, expected: Raster, actual: Raster, bare: Raster) -> Iterator[Slip]:
    """`bare` is the page with the ink taken out of its real text. Any ink that is left is a picture's."""
    for layer, element in dict(texts_on_pictures(observed)).items():
        text = observed.texts[layer]
        color, (wanted, found) = text.style.color, text.windows
        assert color
        ours, with_text, without = (
            ink.share_in(raster.crop(box), color, tolerances.IMAGE_LEVELS)
            for raster, box in ((expected, wanted), (actual, found), (bare, found))
        )
        if 0.02 < ours < 0.5 and without > 0.7 * ours and with_text - without < 0.6 * ours:
            message = "A picture of the text lies under the real text."
            yield Slip(
                "soundness",
                layer,
                element,
                "picture",
                "real text alone",
                "a picture of it",
                _SIZE,
                message,
                box=text.ink,
            )
