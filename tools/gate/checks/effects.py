"""Shadows, blurs and blend modes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer, Shadow, px
from fixui.tools.figma.model.effects import ShadowProperty
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene import css
from fixui.tools.gate.scene.painted import drop_shadows
from fixui.tools.gate.scene.shapes import Surface
from fixui.tools.gate.slips import Proof, Slip


def compare(wanted: Surface[Layer], painted: Surface[Element]) -> Iterator[Slip]:
    proof = Proof("design", wanted.box.grown(1), tolerances.PROOF_SHARE)
    for aspect, name in (("blur", "filter"), ("backdrop_blur", "backdrop-filter")):
        ours, theirs = getattr(wanted, aspect), getattr(painted, aspect)
        if abs(ours - theirs) > tolerances.EFFECT_LENGTH:
            element = painted.owner_of(aspect)
            if name == "filter":
                element = next((each for each in element.lineage() if "blur" in each.style["filter"]), element)
            expected, actual = (f"blur({px(radius)})" if radius else "none" for radius in (ours, theirs))
            yield Slip("paint", wanted.owner_of(aspect), element, name, expected, actual, abs(ours - theirs))
    if wanted.blend != painted.blend:
        yield Slip("paint", wanted.owner, painted.owner, "mix-blend-mode", wanted.blend, painted.blend, 10, proof=proof)


def check(observed: Observed) -> Iterator[Slip]:
    """Shadows are judged by value alone: in pixels, a wrong one can come closer to Figma's than the right one."""
    pairing = observed.pairing
    plates = [(each.surface, other.surface, other.kind) for each, other in pairing.shapes.items() if not each.group]
    for wanted, painted, kind in [(pairing.wanted.root, pairing.painted.root, "plate"), *plates]:
        ours = [*(wanted.shadows if wanted.paints else ()), *_cast_by_layers(pairing, wanted)]
        element, theirs = _cast_by_elements(pairing, painted, painted.shadows)
        if wanted.paints and wanted.owner not in pairing.wanted.ignored and (theirs or kind == "plate"):
            yield from _shadows(
                wanted.owner_of("shadows"), element, "box-shadow", ours, theirs or _lent(pairing, painted, ours)
            )
    for layer, passage in pairing.texts.items():
        wanted, painted = pairing.wanted.surfaces[layer], pairing.painted.surfaces[passage.element]
        ours = [*layer.shadows, *_cast_by_layers(pairing, wanted)]
        own = css.shadows(passage.element.style["text-shadow"], "text-shadow")
        element, theirs = (passage.element, own) if painted.paints else _cast_by_elements(pairing, painted, own)
        yield from _shadows(layer, element, "text-shadow", ours, theirs)


def _cast_by_layers(pairing: Pairing, surface: Surface[Layer]) -> list[Shadow]:
    """A frame with no fill casts its shadow from whatever is in it."""
    around = (pairing.wanted.surfaces[each] for each in pairing.wanted.ancestors(surface.owner))
    return [
        shadow
        for each in takewhile(lambda each: not each.owner.fills, around)
        for shadow in each.shadows
        if not each.owner.stroke
    ]


def _cast_by_elements(
    pairing: Pairing, surface: Surface[Element], own: Iterable[Shadow]
) -> tuple[Element, list[Shadow]]:
    element, found = surface.owner_of("shadows"), list(own)
    for each in surface.owner.lineage():
        if pairing.painted.surfaces[each].paints:
            if each is not surface.owner:
                break
        elif shadows := drop_shadows(each):
            element, found = each, found + shadows
    return element, found


def _lent(pairing: Pairing, painted: Surface[Element], wanted: list[Shadow]) -> list[Shadow]:
    """The shadows of a wrapper or overlay that has no partner of its own."""
    if not wanted:
        return []
    others = (pairing.painted.root, *(shape.surface for shape in pairing.extra_shapes))
    unclaimed = (each for each in others if each is not pairing.painted.root or not pairing.wanted.root.paints)
    return next(
        (list(each.shadows) for each in unclaimed if each.shadows and each.box.intersection(painted.box).area), []
    )


def _shadows(
    layer: Layer, element: Element, name: ShadowProperty, ours: list[Shadow], theirs: list[Shadow]
) -> Iterator[Slip]:
    ours = [shadow for shadow in ours if shadow.flag.fidelity != "left out"]
    if apart := _distance(ours, theirs):
        yield Slip("paint", layer, element, name, _written(ours, name), _written(theirs, name), apart)


def _written(shadows: list[Shadow], name: ShadowProperty) -> str:
    return ", ".join(replace(shadow, css_property=name).css for shadow in shadows) or "none"


def _distance(ours: list[Shadow], theirs: list[Shadow]) -> float:
    """The order of shadows hardly shows, so each is compared with the one most like it."""
    left, total = list(theirs), 0.0
    for shadow in ours:
        nearest = min(left, key=lambda other: _apart(shadow, other), default=None)
        total += _apart(shadow, nearest) if nearest else 100
        left = [other for other in left if other is not nearest]
    return total + 100 * len(left)


def _apart(one: Shadow, other: Shadow) -> float:
    lengths = (abs(getattr(one, name) - getattr(other, name)) for name in ("x", "y", "blur", "spread"))
    color = 0 if tolerances.same_color(one.color, other.color) else one.color.distance(other.color)
    return min(
        99, sum(each for each in lengths if each > tolerances.EFFECT_LENGTH) + color + 50 * (one.inset != other.inset)
    )
