"""Shadows, blurs and blend modes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from fixui.tools.browser.capture import Element
from fixui.tools.css.pieces import tokenize
from fixui.tools.figma.model import Layer, Shadow, px
from fixui.tools.figma.model.effects import ShadowProperty
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene import css
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.page import drop_shadows
from fixui.tools.gate.scene.shapes import Surface

_UNMATCHED = 100.0  # any shadow is closer than none
_OTHER_SIDE = 50.0  # inset for outset: further off than most lengths, and closer than no shadow
# With the amount at which each does nothing.
_COLOR_FILTERS = {
    "brightness": 1,
    "contrast": 1,
    "saturate": 1,
    "grayscale": 0,
    "sepia": 0,
    "invert": 0,
    "hue-rotate": 0,
}


def compare(expected: Surface[Layer], actual: Surface[Element]) -> Iterator[Mismatch]:
    condition = PixelCondition("design", expected.box.grown(1), tolerances.PROOF_SHARE)
    for aspect, name in (("blur", "filter"), ("backdrop_blur", "backdrop-filter")):
        expected_blur, actual_blur = getattr(expected, aspect), getattr(actual, aspect)
        is_opaque = all(each.color.alpha * each.opacity >= 1 for each in (expected, actual))
        if name == "backdrop-filter" and (is_opaque or any(layer.glass for layer in expected.members)):
            continue
        if abs(expected_blur - actual_blur) > tolerances.EFFECT_LENGTH:
            element = actual.owner_of(aspect)
            if name == "filter":
                element = next((each for each in element.lineage() if "blur" in each.style["filter"]), element)
            expected_css, actual_css = (
                f"blur({px(radius)})" if radius else "none" for radius in (expected_blur, actual_blur)
            )
            yield Mismatch(
                Check.PAINT,
                expected.owner_of(aspect),
                element,
                property=name,
                expected=expected_css,
                actual=actual_css,
                size=abs(expected_blur - actual_blur),
            )
    yield from _color_filters(expected, actual, condition)
    if expected.blend != actual.blend:
        yield Mismatch(
            Check.PAINT,
            expected.owner,
            actual.owner,
            property="mix-blend-mode",
            expected=expected.blend,
            actual=actual.blend,
            size=10,
            condition=condition,
        )


def _color_filters(expected: Surface[Layer], actual: Surface[Element], condition: PixelCondition) -> Iterator[Mismatch]:
    """Figma has them for pictures alone, as adjustments."""
    if expected.pictured and not all(paint.flag.exact for paint in expected.owner_of("pictured").fills):
        return
    for element in dict.fromkeys([*actual.members, *actual.owner.lineage()]):
        value = element.style["filter"]
        if value != "none" and any(
            css.filter_amount(value, name, idle) != idle for name, idle in _COLOR_FILTERS.items()
        ):
            kept = " ".join(call.text for call in tokenize(value) if call.function not in _COLOR_FILTERS)
            yield Mismatch(
                Check.PAINT,
                expected.owner,
                element,
                property="filter",
                expected=css.respelled(kept) or "none",
                actual=css.respelled(value),
                size=10,
                condition=condition,
            )


def check(paired: PairedPage) -> Iterator[Mismatch]:
    """Shadows are judged by value alone: in pixels, a wrong one can come closer to Figma's than the right one."""
    pairing = paired.pairing
    casts = _Casts(pairing)
    plates = [(each.surface, other.surface, other.kind) for each, other in pairing.shapes.items() if not each.group]
    for expected, actual, kind in [(pairing.expected.root, pairing.actual.root, "plate"), *plates]:
        if expected.paints and expected.owner not in pairing.expected.ignored:
            expected_shadows, element, actual_shadows = casts.of(
                expected.owner, expected.shadows, actual.owner_of("shadows"), actual.shadows
            )
            if actual_shadows or kind == "plate":  # a drawing's file may have its shadow in it
                actual_shadows = actual_shadows or (casts.lent_to(actual) if expected_shadows else [])
                yield from _shadows(
                    expected.owner_of("shadows"), element, "box-shadow", expected_shadows, actual_shadows
                )
    for layer, passage in pairing.texts.items():
        own = css.shadows(passage.element.style["text-shadow"], "text-shadow")
        expected_shadows, element, actual_shadows = casts.of(layer, layer.shadows, passage.element, own)
        yield from _shadows(layer, element, "text-shadow", expected_shadows, actual_shadows)


@dataclass
class _Casts:
    """A frame with no fill casts its shadow from whatever is in it, as `drop-shadow()` on a wrapper does."""

    pairing: Pairing

    def of(
        self, layer: Layer, expected: Iterable[Shadow], element: Element, actual: Iterable[Shadow]
    ) -> tuple[list[Shadow], Element, list[Shadow]]:
        """The shadows in the design, the element that has them on the page, and the shadows there."""
        design, surfaces = self.pairing.expected, self.pairing.actual.surfaces
        frames = [each for each in takewhile(lambda each: not each.fills, design.ancestors(layer)) if each.shadows]
        if frames and self._lies_on_a_plate(layer, frames[0]):
            return list(expected), element, list(actual)
        start = element if layer.text or not surfaces[element].paints else element.parent
        bare = takewhile(lambda each: not surfaces[each].paints, start.lineage() if start else ())
        wrappers = [each for each in bare if drop_shadows(each)]
        return (
            [*expected, *(shadow for each in frames if not each.stroke for shadow in design.surfaces[each].shadows)],
            wrappers[0] if wrappers else element,
            [*actual, *(shadow for each in wrappers for shadow in drop_shadows(each))],
        )

    def lent_to(self, actual: Surface[Element]) -> list[Shadow]:
        """The shadows of a wrapper or an overlay that has no partner of its own."""
        unclaimed = [shape.surface for shape in self.pairing.extra_shapes]
        unclaimed += [] if self.pairing.expected.root.paints else [self.pairing.actual.root]
        near = (each for each in unclaimed if each.shadows and each.box.intersection(actual.box).area)
        return next((list(each.shadows) for each in near), [])

    def _lies_on_a_plate(self, layer: Layer, frame: Layer) -> bool:
        """Then it adds nothing to the frame's outline."""
        order = self.pairing.expected.order
        under = (each for each in frame.walk() if each.fills and order[each] < order[layer])
        return any(contains(each.box, layer.box) for each in under)


def _shadows(
    layer: Layer, element: Element, name: ShadowProperty, expected: list[Shadow], actual: list[Shadow]
) -> Iterator[Mismatch]:
    expected = [shadow for shadow in expected if shadow.flag.fidelity != "left out"]
    if apart := _distance(expected, actual):
        yield Mismatch(
            Check.PAINT,
            layer,
            element,
            property=name,
            expected=_written(expected, name),
            actual=_written(actual, name),
            size=apart,
        )


def _written(shadows: list[Shadow], name: ShadowProperty) -> str:
    return ", ".join(replace(shadow, css_property=name).css for shadow in shadows) or "none"


def _distance(expected: list[Shadow], actual: list[Shadow]) -> float:
    """The order of shadows hardly shows, so each is compared with the one most like it."""
    left, total = list(actual), 0.0
    for shadow in expected:
        nearest = min(left, key=lambda other: _apart(shadow, other), default=None)
        total += _apart(shadow, nearest) if nearest else _UNMATCHED
        left = [other for other in left if other is not nearest]
    return total + _UNMATCHED * len(left)


def _apart(one: Shadow, other: Shadow) -> float:
    lengths = (abs(getattr(one, name) - getattr(other, name)) for name in ("x", "y", "blur", "spread"))
    color = 0 if tolerances.same_color(one.color, other.color) else one.color.distance(other.color)
    total = (
        sum(each for each in lengths if each > tolerances.EFFECT_LENGTH)
        + color
        + _OTHER_SIDE * (one.inset != other.inset)
    )
    return float(min(_UNMATCHED - 1, total))
