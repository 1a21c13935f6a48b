"""What fills a box: its colour, its gradients, and how its picture is fitted."""

from collections.abc import Iterator

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.model import SIDES
from fixui.tools.figma.model import Layer, Picture
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks import gradients
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene import css
from fixui.tools.gate.scene.axes import AXES
from fixui.tools.gate.scene.framing import is_full_width
from fixui.tools.gate.scene.shapes import Surface
from fixui.tools.gate.tolerances import same_color


def compare(expected: Surface[Layer], actual: Surface[Element]) -> Iterator[Mismatch]:
    inside = expected.box.grown(-min(tolerances.FRINGE, expected.box.width / 4, expected.box.height / 4))
    if min(inside.width, inside.height) < 1:  # a rule has no pixel that is all its own
        inside = expected.box.grown(tolerances.EDGE_REACH)
    condition = PixelCondition("design", inside, tolerances.PROOF_SHARE)
    layers = expected.gradients
    # Only the last layer of a background can be a plain colour, so a page may have to write one as a gradient.
    color_is_a_layer = len(actual.gradients) == len(layers) + 1 and css.sole_color(actual.gradients[-1]) is not None
    if color_is_a_layer := color_is_a_layer and bool(layers or actual.edge) and expected.color.alpha > 0:
        layers += (css.as_gradient(expected.color),)
    yield from _gradients(expected, layers, actual, condition)
    yield from _blends(expected, actual, condition)
    hidden = gradients.is_opaque(layers) and gradients.is_opaque(actual.gradients)
    covered = color_is_a_layer or hidden or (expected.pictured and actual.pictured and not expected.color.alpha)
    # Other faults in the box would be taken as proof against a colour that can't be seen.
    looks_right = expected.shown and actual.shown and same_color(expected.shown, actual.shown)
    if not (covered or looks_right) and not same_paint(expected.color, expected.opacity, actual.color, actual.opacity):
        yield Mismatch(
            Check.PAINT,
            expected.owner_of("color"),
            actual.owner_of("color"),
            property="background-color",
            expected=expected.color.css if expected.color.alpha else "transparent",
            actual=actual.color.css if actual.color.alpha else "transparent",
            size=expected.color.distance(actual.color),
            condition=None if _pixels_are_blind(expected, actual) else condition,
        )


def check_card(pairing: Pairing) -> Iterator[Mismatch]:
    """A card is put on any ground, so it needs a fill of its own, also where this page's ground has that colour."""
    expected, actual, fill = pairing.expected.root, pairing.actual.root, pairing.expected.root.color
    is_card = any(expected.radii) or all(expected.bands) or expected.shadows
    if not is_card or is_full_width(pairing.design) or fill.alpha < 1 or not expected.flat:
        return
    filled = (each for each in pairing.actual.surfaces.values() if each.color.alpha or not each.flat or each.owner.art)
    bare = sum(each.visible.area for each in filled) < tolerances.MOSTLY * actual.box.area
    if bare and actual.behind and same_color(fill, actual.behind) and not actual.color.alpha:
        message = "What is behind it has that colour here, but would show through it anywhere else."
        yield Mismatch(
            Check.PAINT,
            expected.owner_of("color"),
            actual.owner,
            property="background-color",
            expected=fill.css,
            actual="transparent",
            size=10,
            message=message,
        )


def same_paint(expected: Color, expected_opacity: float, actual: Color, actual_opacity: float) -> bool:
    """As typed, which leaves the opacities to their own check; or once they are applied."""
    return same_color(expected, actual) or same_color(expected.faded(expected_opacity), actual.faded(actual_opacity))


def _pixels_are_blind(expected: Surface[Layer], actual: Surface[Element]) -> bool:
    """Under a blur or a shadow, pixels are allowed more than a wrong fill changes, so they can't excuse one."""
    plain = all(each.color.alpha and not (each.gradients or each.pictured) for each in (expected, actual))
    shaded = any(shadow.inset or expected.color.alpha < 1 for shadow in expected.shadows)
    return plain and bool(shaded or expected.blur or expected.backdrop_blur)


def _gradients(
    expected: Surface[Layer], layers: tuple[str, ...], actual: Surface[Element], inside: PixelCondition
) -> Iterator[Mismatch]:
    """One mismatch for each declaration, which may paint the fill, the stroke, or both."""
    layer, element = expected.owner_of("gradients"), actual.owner_of("gradients")
    # Where CSS has no exact form for a gradient, a picture of it is right.
    is_drawn = actual.pictured and not actual.gradients and not all(paint.flag.exact for paint in layer.fills)
    fill = None if is_drawn else gradients.difference(layers, actual.gradients, layer)
    edge = gradients.difference(expected.edge, actual.edge, layer) if expected.edge and actual.edge else None
    whole = PixelCondition("design", expected.box.grown(max(map(expected.outset, range(4)))))
    if actual.edge and (actual.owner_of("edge"), actual.edge_property) == (element, "background-image"):
        if fill or edge:
            both = (fill or gradients.agreed(actual.gradients)).over(edge or gradients.agreed(actual.edge))
            yield both.mismatch(layer, element, "background-image", whole if edge else inside)
        return
    if fill:
        yield fill.mismatch(layer, element, "background-image", inside)
    if edge:
        yield edge.mismatch(expected.owner_of("edge"), actual.owner_of("edge"), actual.edge_property, whole)


def _blends(expected: Surface[Layer], actual: Surface[Element], condition: PixelCondition) -> Iterator[Mismatch]:
    if not actual.gradients or len(expected.gradients) != len(actual.gradients) or expected.above or actual.above:
        return
    count = len(actual.owner.art)
    modes = [paint.blend for paint in reversed(expected.owner.fills)][:count]
    stated = actual.owner.style["background-blend-mode"]
    if len(modes) == count and modes != (stated.split(", ") * count)[:count]:
        yield Mismatch(
            Check.PAINT,
            expected.owner,
            actual.owner,
            property="background-blend-mode",
            expected=modes[0] if len(set(modes)) == 1 else ", ".join(modes),
            actual=stated,
            size=10,
            condition=condition,
        )


def compare_picture(expected: Surface[Layer], actual: Surface[Element]) -> Iterator[Mismatch]:
    """Whether the picture is drawn as large, and where, the design's fit would draw it."""
    layer, element = expected.owner_of("pictured"), actual.owner_of("pictured")
    fits = [paint.fit for paint in layer.fills if isinstance(paint, Picture) and paint.flag.exact]
    arts = [art for art in element.art if art.kind == "raster" and art.role != "mask"]
    if fits not in (["cover"], ["contain"]) or len(arts) != 1 or layer.turned or element.turned:
        return
    art, is_element = arts[0], arts[0].role == "element"
    area = element.content_box if is_element else _padding_box(element)
    in_its_box = all(abs(axis.size(element.box) - axis.size(layer.box)) <= tolerances.LENGTH for axis in AXES)
    if not (in_its_box and art.natural and all(art.natural)):
        return
    zoom = (max if fits == ["cover"] else min)(axis.size(area) / art.natural[axis.index] for axis in AXES)
    resized = max(abs(axis.size(art.box) - zoom * art.natural[axis.index]) for axis in AXES)
    moved = max(abs(axis.at(art.box, 0.5) - axis.at(area, 0.5)) for axis in AXES)
    sizing, placing = ("object-fit", "object-position") if is_element else ("background-size", "background-position")
    name, value, error = (sizing, fits[0], resized) if resized > tolerances.FRINGE else (placing, "center", moved)
    if error > tolerances.FRINGE and "," not in element.style[name]:
        yield Mismatch(
            Check.PAINT,
            layer,
            element,
            property=name,
            expected=value,
            actual=element.style[name],
            size=error,
            condition=PixelCondition("design", expected.box),
        )


def _padding_box(element: Element) -> Box:
    box, (top, right, bottom, left) = element.box, (element.length(f"border-{side}-width") for side in SIDES)
    return Box.from_edges(box.x + left, box.y + top, box.right - right, box.bottom - bottom)
