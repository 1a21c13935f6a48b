"""Causes of a wrong distance or size that lie away from where it shows."""

from collections.abc import Iterator

from fixui.loop.fixers.measured.remedies.base import Complaint, Remedy, ancestors, assigning, removing
from fixui.loop.fixers.measured.remedies.geometry import Axis, is_stated, sizes_of
from fixui.tools.source import costs
from fixui.tools.source.css.values import px

_CLOSE = 0.51


def surroundings(complaint: Complaint, axis: Axis, delta: float) -> Iterator[Remedy]:
    lineage = ancestors(complaint.element)
    if complaint.design and lineage and is_stated(root := lineage[-1], axis.size):
        missing = getattr(complaint.design.root.box, axis.size) - getattr(root.box, axis.size)
        if abs(missing) > _CLOSE:
            yield from sizes_of(root, axis, missing, costs.RELATED)
    for each in lineage[:3]:
        is_laid_out = each.computed["display"].endswith(("flex", "grid"))
        if not is_laid_out and any(map(each.own, ("row-gap", "column-gap", "align-items", "flex-direction"))):
            yield assigning(-costs.INDIRECT, each, {"display": "flex"})
        if not is_laid_out and each.own("grid-template-columns"):
            yield assigning(-costs.INDIRECT, each, {"display": "grid"})
    yield from direction(complaint)
    for sibling in complaint.siblings:
        margin = f"margin-{axis.start}"
        yield from sizes_of(sibling, axis, -delta, costs.INDIRECT)
        if (
            sibling.parent
            and sibling.parent.computed["display"].endswith("flex")
            and complaint.first.check == "geometry"
        ):
            yield assigning(costs.RELATED, sibling, {"flex": "1"})
            yield from (removing(costs.INDIRECT, each) for each in filter(None, [sibling.own("flex-grow")]))
        if complaint.first.check == "spacing" and sibling.pixels(margin) + delta > 0:
            yield assigning(costs.INDIRECT, sibling, {margin: px(sibling.pixels(margin) + delta)})


def direction(complaint: Complaint) -> Iterator[Remedy]:
    """A row where the design has a column, or the reverse."""
    layout = complaint.layer.layout if complaint.layer else None
    computed = complaint.element.computed
    if (
        layout
        and layout.mode != "grid"
        and computed["display"].endswith("flex")
        and computed["flex-direction"] != layout.mode
    ):
        yield assigning(-costs.INDIRECT, complaint.element, {"flex-direction": layout.mode})
