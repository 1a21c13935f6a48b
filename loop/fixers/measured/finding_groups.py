"""Which findings can be repaired by measurement, which go together, and the remedies for them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from fixui.loop.fixers.measured.remedies import geometry, paint, spacing, strokes, surroundings
from fixui.loop.fixers.measured.remedies.base import FindingGroup, Remedy, ancestors, shortfall
from fixui.tools.browser.mount import ElementRef
from fixui.tools.gate.reference import Reference
from fixui.tools.gate.scene.axes import X, Y
from fixui.tools.gate.verdict import Finding
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.values import costs

Remedies = Callable[[FindingGroup], Iterator[Remedy]]

_NO_PROPERTY = ("matches", "overflow", "contrast", "lines", "font-face")
_MOST_CHILDREN = 4

# In the order of repair: what comes first moves what comes after it. The first pattern that fits counts.
_KINDS: dict[str, Remedies] = {
    r"text": paint.letter_case,
    r"order|missing": surroundings.flow,
    r"font-.*": paint.plain,
    r"line-height": paint.line_height,
    r"border.*radius": paint.radius,
    r"border(-(top|right|bottom|left))?(-(color|width|style))?|stroke-align": strokes.stroke,
    r"color|background-color|fill|stroke": paint.color,
    r"box-shadow": paint.shadow,
    r"opacity": paint.opacity,
    r"(?!padding-|.*-gap$|width$|height$|left$|top$|right$|bottom$|align-|justify-).*": paint.plain,
    r"(align|justify)-.*": geometry.alignment,
    r"padding-.*": spacing.padding,
    r".*-gap": spacing.gap,
    r"width|height": geometry.size,
    r".*": geometry.position,
}
_BY_DISTANCE = (spacing.padding, spacing.gap, geometry.size, geometry.position)


def _is_repairable(finding: Finding) -> bool:
    has_element = bool(finding.places) and finding.places[0].element is not None
    is_property = finding.property not in _NO_PROPERTY and re.fullmatch(r"[a-z][a-z-]*", finding.property) is not None
    remedy = finding.traits.remedy
    is_value = remedy == "value" or (remedy == "rearrange" and finding.property != "extra")
    return is_value and has_element and is_property and bool(finding.expected)


def _kind(finding: Finding) -> tuple[int, Remedies]:
    order, remedies = next(
        (at, each) for at, (name, each) in enumerate(_KINDS.items()) if re.fullmatch(name, finding.property)
    )
    return order, paint.plain if remedies in _BY_DISTANCE and shortfall(finding) is None else remedies


def is_layout(finding: Finding) -> bool:
    """Whether anything else that is wrong could be its cause."""
    return _kind(finding)[1] in (*_BY_DISTANCE, geometry.alignment)


def grouped(findings: Sequence[Finding]) -> list[tuple[Finding, ...]]:
    """The sides or corners of one element go together, as do its width and height."""
    groups: dict[object, dict[str, Finding]] = {}
    # What is missing may only be displaced, but then something else is extra.
    has_extra = any(each.property == "extra" for each in findings)
    usable = [each for each in findings if _is_repairable(each) and (has_extra or each.property != "missing")]
    for finding in sorted(usable, key=lambda each: _kind(each)[0]):
        stem = re.sub(r"-(top|right|bottom|left)\b|^(row|column)-", "", finding.property).replace("height", "width")
        key: object = (
            stem,
            finding.places[0].element,
            finding.expected if stem.startswith("border") and "radius" not in stem else "",
        )
        groups.setdefault(finding if finding.property in groups.get(key, {}) else key, {})[finding.property] = finding
    return [tuple(group.values()) for group in groups.values()]


async def group_of(tracer: Tracer, reference: Reference, findings: tuple[Finding, ...]) -> FindingGroup | None:
    at = findings[0].places[0]
    element = await tracer.inspector.styled(at.element) if at.element else None
    if not element:
        return None
    design = reference.design
    layer = design.layers.get(at.node or findings[0].node or "") if design else None
    return FindingGroup(findings, element, await _styled(tracer, at.between), layer=layer, design=design)


async def widened(tracer: Tracer, group: FindingGroup) -> FindingGroup:
    """With the elements around it, which cost a round trip each and are seldom at fault."""
    element = group.element
    children = await _styled(tracer, element.children[:_MOST_CHILDREN])
    siblings = await _styled(tracer, _siblings(element) if is_layout(group.first) else ())
    return replace(group, children=children, siblings=siblings)


async def _styled(tracer: Tracer, refs: Sequence[ElementRef]) -> tuple[Styled, ...]:
    return tuple(filter(None, [await tracer.inspector.styled(ref) for ref in refs]))


def _siblings(element: Styled) -> list[ElementRef]:
    found: list[ElementRef] = []
    for each in ancestors(element)[:-1][:_MOST_CHILDREN]:
        if each.parent and each.ref in each.parent.children:
            at = each.parent.children.index(each.ref)
            before = each.parent.children[:at][-1:] if each is element else ()
            found += [*each.parent.children[at + 1 : at + 2], *before]
    return found


def remedies_for(group: FindingGroup) -> list[Remedy]:
    finding, kind = group.first, _kind(group.first)[1]
    found = list(kind(group))
    if kind in _BY_DISTANCE:
        axis = X if re.search("left|right|width|column", finding.property) else Y
        found += surroundings.surroundings(group, axis, shortfall(finding) or 0.0)
    elif finding.node is None and not is_layout(finding):
        # A rule may ask for a value that paints nothing.
        found += [replace(each, cost=each.cost + costs.RELATED) for each in paint.plain(group)]
    return found
