"""Causes of a wrong distance or size that lie away from where it shows."""

from collections.abc import Iterator

from fixui.loop.fixers.measured.remedies.base import CLOSE, FindingGroup, Remedy, ancestors, assigning, removing
from fixui.loop.fixers.measured.remedies.geometry import is_stated, sizes_of, strays
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.scene.axes import Axis
from fixui.tools.source.values import costs


def surroundings(group: FindingGroup, axis: Axis, delta: float) -> Iterator[Remedy]:
    lineage = ancestors(group.element)
    if group.design and lineage and is_stated(root := lineage[-1], axis.size_name):
        missing = getattr(group.design.root.box, axis.size_name) - getattr(root.box, axis.size_name)
        if abs(missing) > CLOSE:
            yield from sizes_of(root, axis, missing, costs.RELATED)
    for each in lineage[:3]:
        is_laid_out = each.computed["display"].endswith(("flex", "grid"))
        if not is_laid_out and any(map(each.own, ("row-gap", "column-gap", "align-items", "flex-direction"))):
            yield assigning(-costs.INDIRECT, each, {"display": "flex"})
        if not is_laid_out and each.own("grid-template-columns"):
            yield assigning(-costs.INDIRECT, each, {"display": "grid"})
    yield from flow(group)
    for each in (*group.children, *group.siblings):
        yield from strays(each, axis, costs.INDIRECT + costs.NEXT_CHOICE, keeps_size=True)
    for sibling in group.siblings:
        yield from sizes_of(sibling, axis, -delta, costs.INDIRECT)
        if (
            sibling.parent
            and sibling.parent.computed["display"].endswith("flex")
            and group.first.check == Check.GEOMETRY
        ):
            yield assigning(costs.RELATED, sibling, {"flex": "1"})
            yield from (removing(costs.INDIRECT, each) for each in filter(None, [sibling.own("flex-grow")]))


def flow(group: FindingGroup) -> Iterator[Remedy]:
    """Another direction or no wrapping moves things so far that the gate sees them as out of order, or as lost."""
    layer, design = group.layer, group.design
    frames = [layer, design.parents.get(layer.id)] if layer and design else []
    for layout in dict.fromkeys(frame.layout for frame in frames if frame and frame.layout):
        expected = {"flex-direction": layout.mode, "flex-wrap": "wrap" if layout.wrap else "nowrap"}
        for each in [*ancestors(group.element)[:2], *group.children[:1]] if layout.mode != "grid" else []:
            for longhand, value in expected.items():
                if each.computed["display"].endswith("flex") and each.computed[longhand] != value:
                    yield assigning(-costs.INDIRECT, each, {longhand: value})
