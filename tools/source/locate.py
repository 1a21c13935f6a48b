"""The file and line behind a finding."""

from collections.abc import Sequence
from dataclasses import replace

from fixui.tools.browser.view import View
from fixui.tools.gate.verdict import Finding, Place
from fixui.tools.source.cascade import Declaration, Styled
from fixui.tools.source.css.properties import longhands
from fixui.tools.source.css.values import length
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.wording import typed_strings

# Nobody reads further, and each costs a round trip to the browser.
_MOST_LOCATED = 40
_STROKES = ("outline-width", "--tw-inset-ring-shadow", "--tw-ring-shadow", "box-shadow")
_MARGINS = {"row-gap": ("margin-bottom", "margin-top"), "column-gap": ("margin-right", "margin-left")}


async def locate(view: View, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Gives each finding the declaration that sets its value, or else the rule or the tag of its element."""
    tracer = Tracer(view)
    located = [
        replace(finding, source=finding.source or await _source_of(tracer, finding))
        for finding in findings[:_MOST_LOCATED]
    ]
    return (*located, *findings[_MOST_LOCATED:])


async def _line_of(tracer: Tracer, declaration: Declaration, longhand: str) -> str | None:
    written = (await tracer.trace(declaration, longhand))[0]
    return tracer.name(written.file, written.offset) if written.file else None


async def _source_of(tracer: Tracer, finding: Finding) -> str | None:
    place = next((place for place in finding.places if place.element), None)
    element = await tracer.inspector.styled(place.element) if place and place.element else None
    if not place or not element:
        return None
    if finding.property == "text":
        for typed in (await typed_strings(tracer, element, finding.actual))[:1] if finding.actual else []:
            return tracer.name(typed.file.path, typed.letters[0].start)
    for styled, longhand in await _suspects(tracer, finding.property, element, place):
        winner = styled.winner(longhand)
        if winner and (line := await _line_of(tracer, winner, longhand)):
            return line
    uses = await tracer.uses(element)
    return tracer.name(uses[0].file.path, uses[0].tag.opening.start) if uses else None


async def _suspects(tracer: Tracer, name: str, element: Styled, place: Place) -> list[tuple[Styled, str]]:
    """Where the value of a finding's property may really come from."""
    own = [(element, longhand) for longhand in longhands(name)]
    if name in _MARGINS and not element.own(name):
        ends = [await tracer.inspector.styled(ref) for ref in place.between]
        pairs = zip(ends, _MARGINS[name], strict=False)
        return [(end, margin) for end, margin in pairs if end and length(end.computed[margin])]
    if name.startswith(("border", "stroke-")) and "radius" not in name:
        has_border = any(element.pixels(side) for side in longhands("border-width"))
        others = [(element, longhand) for longhand in _STROKES]
        return [*own, *others, (element, "border-top-width")] if has_border else others
    return own
