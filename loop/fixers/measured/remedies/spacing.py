"""Paddings and gaps. The gate measures between boxes, so a margin or a wrapper may be what makes the distance."""

from collections.abc import Iterator

from fixui.loop.fixers.measured.remedies.base import (
    CLOSE,
    FindingGroup,
    Remedy,
    ancestors,
    assigning,
    settled,
    shortfall,
)
from fixui.loop.fixers.measured.remedies.geometry import alignments, sizes_of, strays
from fixui.tools.css.properties import OPPOSITE, SIDES
from fixui.tools.css.values import length, px
from fixui.tools.gate.scene.axes import X, Y
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values import costs


def padding(group: FindingGroup) -> Iterator[Remedy]:
    box = group.element
    missing = {each.property.removeprefix("padding-"): shortfall(each) or 0.0 for each in group.findings}
    side, expected = next(iter(missing)), length(group.first.expected) or 0.0
    stated = box.pixels(f"padding-{side}") + (box.pixels(f"border-{side}-width") if group.layer else 0.0)
    # Changing a distance that is the design's already could only make up for something else.
    for rank, sides in enumerate(_sides_to_change(group, missing) if abs(stated - expected) >= CLOSE else []):
        values = {f"padding-{each}": box.pixels(f"padding-{each}") + delta for each, delta in sides.items()}
        is_whole = abs(stated + missing[side] - expected) < CLOSE  # nothing else adds to the distance
        if is_whole and group.layer:  # what a text's width adds in fractions is no part of it
            values = {name: _as_designed(group, name, value) for name, value in values.items()}
        if min(values.values()) > -CLOSE:
            cost = rank * costs.NEXT_CHOICE + (not is_whole) * costs.RELATED
            yield assigning(cost, box, {name: settled(max(value, 0)) for name, value in values.items()})
    inner = [each for child in group.between for each in ancestors(child, below=box) if box in each.lineage()]
    for each in inner:
        yield from _distances(each, side, missing[side], expected, ("margin", "padding", ""))
    axis = X if side in ("left", "right") else Y
    for each in [*inner[-1:], box]:
        yield from alignments(each, axis)
    for each in [box, *inner]:
        yield from strays(each, axis, costs.INDIRECT)
        # Where the content is centred, a size shows on each side by half. A wrapper's may also widen the box.
        for factor in (1, 2) if each is box else (-1, -2, 2):
            yield from sizes_of(each, axis, factor * missing[side], costs.INDIRECT)


def _as_designed(group: FindingGroup, longhand: str, measured: float) -> float:
    border = group.element.pixels(f"border-{longhand.removeprefix('padding-')}-width")
    designed = (size - border for each in group.findings if (size := length(each.expected)) is not None)
    return next((each for each in designed if abs(each - measured) < CLOSE), measured)


def _sides_to_change(group: FindingGroup, missing: dict[str, float]) -> list[dict[str, float]]:
    """A side whose padding can't be seen may still share its value with one that is wrong, as in `p-3`."""
    box = group.element
    layout = group.layer.layout if group.layer else None

    def with_twins(is_twin: dict[tuple[str, str], bool]) -> dict[str, float]:
        return {
            other: delta
            for side, delta in missing.items()
            for other in SIDES
            if is_twin[side, other] and box.computed[f"padding-{side}"] == box.computed[f"padding-{other}"]
        } | missing

    if not group.layer:
        return [missing]
    pairs = [(side, other) for side in SIDES for other in SIDES]
    if layout:
        designed = layout.padding._asdict()
        guesses = [{pair: designed[pair[0]] == designed[pair[1]] for pair in pairs}]
    else:
        guesses = [{pair: OPPOSITE[pair[0]] == pair[1] for pair in pairs}]
    if len(missing) > 2:
        guesses.insert(0, dict.fromkeys(pairs, True))
    return [*map(with_twins, guesses), missing]


def gap(group: FindingGroup) -> Iterator[Remedy]:
    name, delta, expected = (
        group.first.property,
        shortfall(group.first) or 0.0,
        length(group.first.expected) or 0.0,
    )
    axis = X if name == "column-gap" else Y
    before, after = (*group.between, group.element, group.element)[:2]
    common = next(each for each in before.lineage() if each in after.lineage())
    for holder in dict.fromkeys([common, group.element]):
        yield from _gaps(group, holder, expected)
    ends = [(each, axis.sides[1]) for each in ancestors(before, common)] + [
        (each, axis.sides[0]) for each in ancestors(after, common)
    ]
    for each, side in ends:
        yield from _distances(each, side, delta, expected, ("margin", "padding"))
    for each, side in ends[-1:] if abs(delta - expected) < CLOSE else []:  # nothing makes the distance yet
        yield assigning(costs.INDIRECT, each, {f"margin-{side}": px(expected)})
    if common.computed["display"].startswith("table") and (spacing := common.winner("border-spacing")):
        yield assigning(costs.RELATED, spacing.owner, {"border-spacing": px(expected)})
    yield from alignments(after, axis)
    for each in [common, *(each for each, _ in ends)]:
        yield from strays(each, axis, costs.INDIRECT)
        for change in (delta, -delta):
            yield from sizes_of(each, axis, change, costs.INDIRECT)


def _gaps(group: FindingGroup, holder: Styled, expected: float) -> Iterator[Remedy]:
    display, name = holder.computed["display"], group.first.property
    values = {each.property: holder.pixels(each.property) + (shortfall(each) or 0.0) for each in group.findings}
    if (
        not display.endswith(("flex", "grid"))
        or min(values.values()) < -CLOSE
        or abs(holder.pixels(name) - expected) < CLOSE
    ):
        return
    cost = 0.0 if abs(values[name] - expected) < CLOSE else costs.RELATED
    spelled = {longhand: settled(max(value, 0)) for longhand, value in values.items()}
    spelled |= {} if cost else {name: px(expected)}
    # In a single row or column the other gap shows nowhere, and people write `gap`.
    if len(values) == 1 and holder.pixels("row-gap") == holder.pixels("column-gap"):
        yield assigning(cost, holder, dict.fromkeys(("row-gap", "column-gap"), spelled[name]))
    yield assigning(cost + costs.NEXT_CHOICE, holder, spelled)


def _distances(element: Styled, side: str, delta: float, expected: float, kinds: tuple[str, ...]) -> Iterator[Remedy]:
    """The margins, paddings or offsets that are there already on one side of an element."""
    for longhand in (f"{kind}-{side}".lstrip("-") for kind in kinds):
        present, declared = element.pixels(longhand), element.contenders(longhand)
        if not declared or (not present and longhand.startswith("padding")) or declared[0].value == "auto":
            continue
        if not declared[0].authored and longhand.startswith("margin") and present:
            yield assigning(-costs.INDIRECT, element, {f"margin-{each}": "0px" for each in SIDES})
        twin = longhand.replace(side, OPPOSITE[side])
        # Margins that collapse don't add up.
        for value in dict.fromkeys([present + delta, *([expected] if longhand.startswith("margin") else [])]):
            if value == present or (value < 0 <= present) or (present and abs(present - expected) < CLOSE):
                continue
            cost = costs.NEXT_CHOICE if value in (0, expected) and present else costs.RELATED
            cost += (not present) * costs.INDIRECT + (value != present + delta) * costs.RELATED
            if present and element.computed.get(twin) == element.computed[longhand]:
                yield assigning(cost, element, dict.fromkeys((longhand, twin), settled(value)), may_add=False)
            yield assigning(cost + costs.NEXT_CHOICE, element, {longhand: settled(value)}, may_add=value == 0)
