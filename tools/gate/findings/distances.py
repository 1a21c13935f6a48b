"""What a wrong distance is in the page's own CSS."""

from collections.abc import Iterator
from itertools import takewhile

from fixui.tools.browser.capture import Element
from fixui.tools.css.values import length
from fixui.tools.gate.check_table import CHECKS
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing.pairs import common_ancestor
from fixui.tools.gate.scene.axes import AXES, Axis
from fixui.tools.gate.tolerances import LENGTH

_AXES = {
    name: axis
    for axis in AXES
    for name in (axis.size_name, axis.gap_name, axis.sides[0], *(f"padding-{side}" for side in axis.sides))
}


def axis_of(mismatch: Mismatch) -> Axis | None:
    """None for all but a size, a gap, a padding or an offset."""
    is_length = length(mismatch.expected) is not None and length(mismatch.actual) is not None
    return _AXES.get(mismatch.property) if CHECKS[mismatch.check].is_distance and is_length else None


def measured(mismatch: Mismatch) -> float:
    return length(mismatch.actual) or 0.0


def error(mismatch: Mismatch) -> float:
    return measured(mismatch) - (length(mismatch.expected) or 0.0)


def stated(mismatch: Mismatch, axis: Axis) -> float | None:
    """The declared length that a gap or a padding was measured as. Letters end a fraction off their box."""
    actual, expected = measured(mismatch), length(mismatch.expected) or 0.0
    near = [each for each in _declared(mismatch, axis) if abs(each - actual) <= LENGTH < abs(each - expected)]
    return min(near, key=lambda each: abs(each - actual), default=None)


def spreader(mismatch: Mismatch, axis: Axis) -> str | None:
    """What shares out the free room between the two ends of a gap, if anything does."""
    if mismatch.property != axis.gap_name or not mismatch.between:
        return None
    style = common_ancestor([*mismatch.between]).style
    if style["display"].endswith("grid"):
        return None if axis.index else "the grid's columns"
    return f"justify-content: {style['justify-content']}" if style["justify-content"].startswith("space-") else None


def spacers(mismatch: Mismatch, side: str) -> list[float]:
    """The margins, and the paddings of wrappers, that lie between a container's own padding and its content."""
    inner = _below(mismatch.between[0], mismatch.element) if mismatch.between else []
    lengths = (*(each.length(f"margin-{side}") for each in inner), *(each.inset(side) for each in inner[1:]))
    return [each for each in lengths if each]


def _declared(mismatch: Mismatch, axis: Axis) -> Iterator[float]:
    if mismatch.property == axis.gap_name and mismatch.between:
        holder = common_ancestor([*mismatch.between])
        yield holder.length(axis.gap_name)
        for end, side in zip(mismatch.between, reversed(axis.sides), strict=False):
            yield from filter(None, (each.length(f"margin-{side}") for each in _below(end, holder)))
    elif mismatch.property.startswith("padding-") and mismatch.element:
        side = mismatch.property.removeprefix("padding-")
        yield from (mismatch.element.inset(side), *spacers(mismatch, side))


def _below(element: Element, holder: Element | None) -> list[Element]:
    return [*takewhile(lambda each: each is not holder, element.lineage())]
