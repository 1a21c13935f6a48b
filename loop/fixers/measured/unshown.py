"""What a design can't vouch for, as it shows the component alone, at one width, and with nothing scrolled."""

from collections.abc import Iterator, Mapping, Sequence

from fixui.loop.fixers.measured.remedies.base import CLOSE, Assign, FindingGroup, Remedy
from fixui.loop.fixers.measured.stated import is_typed_in
from fixui.loop.fixers.measured.trials import Repair
from fixui.loop.jobs.job import Case
from fixui.tools.css.values import color, length
from fixui.tools.source.bystanders.harm import Harm, harms_beyond
from fixui.tools.source.bystanders.survey import Survey
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values.kin import kin_of

_GUTTERS = ("padding-left", "padding-right")
_SIDEWAYS = (*_GUTTERS, "margin-left", "margin-right", "column-gap", "min-width")
_WIDEST_PHONE = 480
_SPARE_WIDTH = 128  # half of the usual step between two breakpoints


def risk_among_siblings(group: FindingGroup, positional: Sequence[str]) -> str:
    """`positional` are the longhands that the root gets only where it isn't alone."""
    is_set = group.element.place == "root" and any(name.startswith(group.first.property) for name in positional)
    return "A rule sets this where the component has siblings, and here it is mounted alone." if is_set else ""


def risk_to_cover(group: FindingGroup) -> str:
    """Of letting more show through a bar that lies over the rest of the page."""
    finding = group.first
    expected, actual = color(finding.expected), color(finding.actual)
    is_clearer = finding.property == "background-color" and expected and actual and expected.alpha < actual.alpha / 2
    is_sharper = finding.property == "backdrop-filter" and finding.expected == "none"
    placed = [(each.computed["position"], each.place) for each in group.element.lineage()]
    floats = any(how in ("fixed", "sticky") or (how == "absolute" and at != "inside") for how, at in placed)
    return "The design doesn't show what scrolls behind it." if floats and (is_clearer or is_sharper) else ""


def risk_in_narrower_windows(remedy: Remedy) -> str:
    for step in remedy.steps:
        element = step.element if isinstance(step, Assign) else step.declaration.owner
        values = step.values if isinstance(step, Assign) else dict.fromkeys(step.declaration.longhands, "0")
        if _loses_gutter(element, values):
            return "In a narrower window, that padding is what keeps the content off the edge."
        widened = [name for name in _SIDEWAYS if name in values and (name != "column-gap" or _is_row(element))]
        if sum((length(values[name]) or 0) - element.pixels(name) for name in widened) > _SPARE_WIDTH:
            return "A narrower window may have no room for that."
    return ""


def _loses_gutter(element: Styled, values: Mapping[str, str]) -> bool:
    """A centred box has room around it here, but none in a window that is narrower than its greatest width."""
    is_lost = any(element.pixels(name) and length(values.get(name, "")) == 0 for name in _GUTTERS)
    around = (each for each in element.lineage() if abs(each.box.width - element.box.width) < CLOSE)
    margins = (each.own("margin-left") for each in around)
    return is_lost and any(each and "auto" in each.value for each in margins)


def _is_row(element: Styled) -> bool:
    return not element.computed["flex-direction"].startswith("column")


def harms_to_desktop(
    cases: Sequence[Case], repairs: Sequence[Repair], pairs: Sequence[tuple[Survey, Survey]]
) -> Iterator[Harm]:
    """Type and spacing that serve all widths were most likely taken from the desktop's design, not a phone's."""
    references = [case.reference for case in cases]
    if any(each.frame.viewport_width > _WIDEST_PHONE for each in references):
        return
    for repair in repairs:
        finding, design = repair.findings[0], references[repair.case].design
        kin, layer = kin_of(finding.property), design.layers.get(finding.node or "") if design else None
        if kin in ("type", "spacing") and is_typed_in(layer, finding.property):
            yield from harms_beyond(*pairs[repair.case], _WIDEST_PHONE, kin)
