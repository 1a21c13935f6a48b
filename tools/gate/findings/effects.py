"""Sizes and distances that no declaration states, and that another finding accounts for."""

from collections import defaultdict

from fixui.tools.browser.capture import Element
from fixui.tools.gate.findings.distances import axis_of, error, measured, spacers, spreader, stated
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.scene.axes import Axis
from fixui.tools.gate.tolerances import LENGTH

# Across and down: what else changes the room that content takes.
_RESIZES = (
    ("text", "font-size", "font-family", "font-weight", "letter-spacing", "order"),
    ("text", "font-size", "line-height", "lines"),
)
_SAME_SCALE = 0.05  # sizes that are estimated from ink are as exact as this


def without_effects(mismatches: list[Mismatch]) -> list[Mismatch]:
    """What is left out comes back if it outlasts its cause. Nothing that is left out accounts for another."""
    within: dict[Element, list[Mismatch]] = defaultdict(list)
    for mismatch in (each for each in mismatches if each.element and not each.secondary):
        for holder in mismatch.element.lineage() if mismatch.element else ():
            within[holder].append(mismatch)
    effects: set[Mismatch] = set()
    for mismatch in mismatches:
        if mismatch.element and all(map(axis_of, parts := mismatch.parts or (mismatch,))):
            others = (each for each in within[mismatch.element] if each is not mismatch and each not in effects)
            causes = [part for each in others for part in each.parts or (each,)]
            if all(_follows(part, mismatch.element, causes) for part in parts):
                effects.add(mismatch)
    return [each for each in mismatches if each not in effects]


def _follows(mismatch: Mismatch, element: Element, others: list[Mismatch]) -> bool:
    """`others` are those of the element, and of all that is in it."""
    axis = axis_of(mismatch)
    assert axis
    causes = [each for each in others if axis_of(each) is axis or each.property in _RESIZES[axis.index]]
    if mismatch.property == axis.size_name:
        return _keeps_proportions(mismatch, element, axis, others) or _is_sum(mismatch, element, axis, causes)
    # Content that lies elsewhere takes no more room for that.
    causes = [each for each in causes if each.property != axis.sides[0]]
    if mismatch.property == axis.sides[0]:
        own_size = [each for each in causes if each.element is element and each.property == axis.size_name]
        is_pushed = element.style["position"] == "relative" or element.length(f"margin-{mismatch.property}")
        return bool(own_size if element.out_of_flow else causes and not is_pushed)
    if stated(mismatch, axis) is not None:
        return False
    if mismatch.property == axis.gap_name:
        return bool(spreader(mismatch, axis)) and any(_is_content(each, element) for each in causes)
    side = mismatch.property.removeprefix("padding-")
    declared = element.inset(side) + sum(spacers(mismatch, side))
    is_leftover = measured(mismatch) < 0 or abs(measured(mismatch) - error(mismatch) - declared) <= LENGTH
    return is_leftover and any(_is_content(each, element) or each.property == axis.gap_name for each in causes)


def _is_content(cause: Mismatch, holder: Element) -> bool:
    return cause.element is not holder or _is_picture(holder) or not axis_of(cause)


def _is_picture(element: Element) -> bool:
    return any(art.role == "element" for art in element.art)


def _keeps_proportions(size: Mismatch, element: Element, axis: Axis, others: list[Mismatch]) -> bool:
    """A picture's other side, under `auto`. Where neither is set, the width comes from its container."""
    own, other = element.set_sizes[axis.index], element.set_sizes[axis.other.index]
    if own or not (other or axis.index) or not _is_picture(element):
        return False
    sides = (each for each in others if each.element is element and each.property == axis.other.size_name)
    return any(axis_of(each) and abs(_scale(each) - _scale(size)) <= _SAME_SCALE for each in sides)


def _scale(size: Mismatch) -> float:
    return measured(size) / max(1.0, measured(size) - error(size))


def _is_sum(size: Mismatch, element: Element, axis: Axis, causes: list[Mismatch]) -> bool:
    """A box that hugs its content is as much too large as that is."""
    fills = not axis.index and element.parent and element.box.width >= element.parent.content_box.width - LENGTH
    is_held = element.length(f"min-{axis.size_name}") >= axis.size(element.box) - LENGTH
    if element.set_sizes[axis.index] or fills or is_held or _is_picture(element):
        return False
    lengths = (each for each in causes if axis_of(each) or each.property == "line-height")
    in_flow = (each for each in lengths if each.element is element or not (each.element and each.element.out_of_flow))
    beside = (
        each for each in in_flow if each.element is not element or each.property not in (size.property, *axis.sides)
    )
    return any(error(each) * error(size) > 0 for each in beside)
