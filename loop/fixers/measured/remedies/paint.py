"""Fills, radii, shadows, opacity and type."""

from collections.abc import Iterator

from fixui.loop.fixers.measured.remedies.base import (
    Assign,
    FindingGroup,
    Remedy,
    Remove,
    ancestors,
    assigning,
    removing,
)
from fixui.tools.css.pieces import words
from fixui.tools.css.properties import CORNERS, INHERITED, POSITIONAL, initial, longhands, positions
from fixui.tools.css.shadows import read_shadows, write_shadows
from fixui.tools.css.values import PILL, dimension, length, number, px, same
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values import costs

_PAINTS = ("color", "fill", "stroke", "background-color")
_FILTER_VARIABLES = {"filter": ("--tw-blur", "--tw-drop-shadow"), "backdrop-filter": ("--tw-backdrop-blur",)}


def stated_values(group: FindingGroup) -> dict[str, str]:
    """The findings' values by longhand."""
    found: dict[str, str] = {}
    for finding in group.findings:
        given = [piece.text for piece in words(finding.expected)]
        if (names := POSITIONAL.get(finding.property)) and 0 < len(given) <= len(names):
            found |= {name: given[at] for name, at in zip(names, positions(len(given), len(names)), strict=True)}
        else:
            name, *others = longhands(finding.property)
            found[finding.property if others else name] = finding.expected
    return found


def plain(group: FindingGroup) -> Iterator[Remedy]:
    """For any property: the value that the finding asks for, on the element that it names."""
    element, values = group.element, stated_values(group)
    is_frames = values.get("text-shadow", "none") != "none" and group.layer and not group.layer.shadows
    risk = "The design has this shadow on a frame around the text, which casts it from all that it holds."
    yield Remedy(0.0, (Assign(element, values),), risk if is_frames else "")
    for longhand, value in values.items():
        winner = element.winner(longhand)
        inherits_right = element.parent and same(
            element.parent.computed.get(longhand, ""), value, "font-family", element.units()
        )
        if longhand == "font-family" and winner and not winner.authored and inherits_right:
            yield assigning(-costs.NEXT_CHOICE, element, {longhand: "inherit"})
        if winner and winner.authored and winner.owner.place != "outside" and len(winner.longhands) == 1:
            yield removing(costs.REMOVED + costs.RELATED, winner)
        if longhand not in INHERITED and value == initial(longhand):
            # Decorations, filters and blending also act on what is inside.
            outer = (each for each in ancestors(element)[1:] if each.computed.get(longhand, value) != value)
            yield from (assigning(0.0, each, {longhand: value}) for each in outer)
        for variable in filter(None, map(element.own, _FILTER_VARIABLES.get(longhand, ()))):
            yield removing(costs.RELATED, variable)


def color(group: FindingGroup) -> Iterator[Remedy]:
    """An icon takes its colour from `fill`, `stroke` or the text, and a box its own from behind."""
    element, finding = group.element, group.first
    winner = element.winner(finding.property)
    follows_text = winner is not None and winner.value.lower() == "currentcolor"
    yield assigning(costs.INDIRECT * follows_text, element, {finding.property: finding.expected})
    for distance, each in [
        (0, element),
        *((1, other) for other in (*group.children[:3], *ancestors(element)[1:2])),
    ]:
        for longhand in _PAINTS:
            is_other = each is not element or longhand != finding.property
            if is_other and same(each.computed[longhand], finding.actual, "color", each.units()):
                cost = 0.0 if follows_text and not distance else costs.INDIRECT + distance
                yield assigning(cost, each, {longhand: finding.expected}, may_add=follows_text)
    if stray := element.own("opacity"):
        yield removing(costs.RELATED, stray)
    if (
        finding.property == "background-color"
        and (image := element.own("background-image"))
        and "gradient" in image.value
    ):
        yield Remedy(costs.RELATED, (Remove(image), Assign(element, {"background-color": finding.expected})))


def line_height(group: FindingGroup) -> Iterator[Remedy]:
    """Figma lays out 22.4 as 22, so either is right, and a token may have the one or the other."""
    yield from plain(group)
    if group.layer and (expected := length(group.first.expected)) and expected % 1:
        yield assigning(costs.NEXT_CHOICE / 2, group.element, {"line-height": px(round(expected))})


def opacity(group: FindingGroup) -> Iterator[Remedy]:
    yield from plain(group)
    expected, actual = dimension(group.first.expected), dimension(group.first.actual)
    for each in [*ancestors(group.element), *group.children] if expected and actual else []:
        if expected and actual and actual[0] and each.own("opacity"):
            scaled = min(each.pixels("opacity") * expected[0] / actual[0], 1.0)
            yield assigning(costs.RELATED, each, {"opacity": number(scaled, 2)}, may_add=False)


def radius(group: FindingGroup) -> Iterator[Remedy]:
    element, values = group.element, stated_values(group)
    box = element.box
    radii = [length(value) for value in values.values()]
    is_round = len(values) == len(CORNERS) and all(
        each is None or 2 * each >= min(box.width, box.height) - 1 for each in radii
    )
    options = [values]
    if is_round:
        stated = max(group.layer.radii) if group.layer else 0.0
        circle = ["50%"] if abs(box.width - box.height) < 1 or None in radii else []
        pill = [px(stated) if PILL <= stated <= 9999 else "9999px"]
        options = [dict.fromkeys(CORNERS, value) for value in (*circle, *pill)] + options
    alike = [each for each in [*ancestors(element)[1:3], *group.children[:2]] if _is_over(each, element)]
    for rank, option in enumerate(options):
        yield assigning(rank * costs.NEXT_CHOICE, element, option)
        yield from (assigning(costs.RELATED, each, option, may_add=False) for each in alike)


def _is_over(one: Styled, other: Styled) -> bool:
    return abs(one.box.width - other.box.width) + abs(one.box.height - other.box.height) < 5


def shadow(group: FindingGroup) -> Iterator[Remedy]:
    element, expected = group.element, read_shadows(group.first.expected)
    if any(each.is_stroke for each in (*expected, *read_shadows(group.first.actual))):  # the finding has the whole list
        yield assigning(0.0, element, {"box-shadow": group.first.expected})
        return
    present = read_shadows(element.computed["box-shadow"])
    strokes = [each for each in present if each.is_stroke]
    is_stroke_last = bool(strokes) and not present[0].is_stroke
    merged = [*expected, *strokes] if is_stroke_last else [*strokes, *expected]
    set_shadow = Assign(element, {"box-shadow": write_shadows(merged)})
    dropped = element.own("--tw-drop-shadow") or element.own("filter")
    if dropped and "drop-shadow" in element.computed["filter"]:
        if len(expected) == 1:
            # drop-shadow() takes the blur's deviation, which is half of box-shadow's radius.
            x, y, blur, _ = expected[0].lengths
            halved = f"drop-shadow({px(x)} {px(y)} {px(blur / 2)} {expected[0].color})"
            yield assigning(0.0, element, {"filter": halved}, may_add=False)
        yield Remedy(0.0, (Remove(dropped), set_shadow) if expected else (Remove(dropped),))
    yield Remedy(0.0, (set_shadow,))
    if not expected:
        yield from (
            removing(-costs.RELATED, each) for each in map(element.own, ("--tw-shadow", "--tw-inset-shadow")) if each
        )
    yield assigning(costs.RELATED, element, {"box-shadow": group.first.expected})
    if element.own("text-shadow"):
        yield assigning(costs.RELATED, element, {"text-shadow": group.first.expected}, may_add=False)


def letter_case(group: FindingGroup) -> Iterator[Remedy]:
    """Wording that differs only in case may be `text-transform`'s doing."""
    element, expected, actual = group.element, group.first.expected, group.first.actual
    if expected.casefold() != actual.casefold():
        return
    if element.computed["text-transform"] != "none":
        yield assigning(0.0, element, {"text-transform": "none"})
    for value, result in {
        "uppercase": actual.upper(),
        "lowercase": actual.lower(),
        "capitalize": actual.title(),
    }.items():
        if result == expected:
            # Capitals throughout are a style; any other case is more likely how the words were meant to be typed.
            yield assigning(
                -costs.ADDED - costs.LITERAL if value == "uppercase" else 0.0, element, {"text-transform": value}
            )
