"""The file and line behind a finding, and the token, if one supplies the wrong value."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from fixui.tools.browser.mount import ElementRef
from fixui.tools.browser.view.view import View
from fixui.tools.css.properties import INHERITED, family, longhands
from fixui.tools.css.values import is_color, length, same
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding, Place
from fixui.tools.source import homes
from fixui.tools.source.data import line_with
from fixui.tools.source.files.users import users_of_token
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.rewriting.shorthands import slot
from fixui.tools.source.rewriting.text import typed_strings
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.values.atoms import Atom, expand, text_of
from fixui.tools.source.values.corrections import correction
from fixui.tools.source.values.declaration import Setting, SourceDeclaration, TargetValue, Token
from fixui.tools.source.values.kin import words_of

# Nobody reads further, and each costs round trips to the browser. The rest get the root's tag.
_MOST_TRACED = 200
_QUOTED_TEXT = re.compile(r'the text "(.*)"', re.S)
_SWAPPED = re.compile(r'"(.*)", then "(.*)"')
_COMPOSED = ("shadow", "font-family", "gradient")  # the browser spells these in its own way
_RINGS = ("--tw-inset-ring", "--tw-ring")
_MARGINS = {"row-gap": ("margin-bottom", "margin-top"), "column-gap": ("margin-right", "margin-left")}


@dataclass(frozen=True)
class Culprit:
    declaration: SourceDeclaration
    tokens: tuple[SourceDeclaration, ...]  # the project's, from the literal back to the declaration
    value: str  # that they supply
    longhand: str

    @property
    def token(self) -> SourceDeclaration | None:
        return self.tokens[0] if self.tokens else None


async def locate(view: View, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Gives each finding the line to change: a declaration, the rule that lacks one, or a tag."""
    tracer = Tracer(view)
    located = [each if each.source else await _located(tracer, each, findings) for each in findings[:_MOST_TRACED]]
    located += findings[_MOST_TRACED:]
    whole = None if all(each.source for each in located) else await _whole(tracer)
    return tuple(each if each.source else replace(each, source=whole) for each in located)


async def culprit_of(tracer: Tracer, finding: Finding, place: Place) -> Culprit | None:
    element = await tracer.inspector.styled(place.element) if place.element else None
    name = finding.sides[0] if finding.sides else finding.property
    for styled, longhand in await _suspects(tracer, name, element, place) if element else []:
        winner = styled.winner(longhand)
        written = (await tracer.trace(winner, longhand))[0] if winner else None
        if written:
            atoms = slot(written.name, await expand(written, tracer.trace), longhand)
            if len(atoms) > 1 and is_color(finding.actual):
                atoms = [each for each in atoms if same(each.text, finding.actual, "color", styled.units())][:1]
            # A library's own declaration may take its value from the project's theme.
            if (tokens := _tokens_behind(atoms, finding)) or written.file:
                return Culprit(written, tokens, text_of(atoms), longhand)
    return None


async def _whole(tracer: Tracer) -> str | None:
    root = await tracer.inspector.styled(ElementRef(await tracer.view.evaluate("__fixui.pathOf(__fixui.root)")))
    if not root:
        return None
    if source := await homes.holder_of(tracer, root):
        return source
    # A component that is a fragment has the mount point for its root.
    first = await tracer.inspector.styled(root.children[0]) if root.children else None
    return await homes.placer_of(tracer, first) if first else None


async def _located(tracer: Tracer, finding: Finding, findings: Sequence[Finding]) -> Finding:
    place = next((place for place in finding.places if place.element), None)
    element = await tracer.inspector.styled(place.element) if place and place.element else None
    if not place or not element:
        return finding
    extra = _QUOTED_TEXT.fullmatch(finding.actual) if finding.property == "extra" else None
    if shown := extra[1] if extra else finding.property == "text" and finding.actual:
        found = await typed_strings(tracer, element, shown)
        # A part may be there by chance, as `slot="description"` is for "A description".
        whole = [each for each in found if each.text.casefold() == shown.casefold()]
        parts = [each for each in found if not extra or each.string.kind == "markup"]
        if not (whole or any(each.string.kind == "markup" for each in parts)) and (line := line_with(tracer, [shown])):
            return replace(finding, source=line)
        for typed in (whole or parts)[:1]:
            return replace(finding, source=tracer.name(typed.file.path, typed.letters[0].start))
    if (swapped := _SWAPPED.fullmatch(finding.actual)) and finding.property == "order":
        is_markup = any(each.string.kind == "markup" for each in await typed_strings(tracer, element, swapped[1]))
        if not is_markup and (line := line_with(tracer, [*swapped.groups()])):
            return replace(finding, source=line)
    if finding.property in ("order", "text") or (finding.property == "missing" and not place.between):
        return replace(finding, source=await homes.holder_of(tracer, element))
    if finding.check == Check.STRUCTURE or (finding.check == Check.PIXELS and element.tag in ("svg", "img")):
        return replace(finding, source=await homes.placer_of(tracer, element))
    culprit = await culprit_of(tracer, finding, place)
    if not culprit:
        return replace(finding, source=await _home_of(tracer, element, finding))
    at_fault = next((each for each in culprit.tokens if _is_at_fault(tracer, each, culprit, finding, element)), None)
    if await _is_default(tracer, culprit, element, findings, is_token_wrong=bool(at_fault)):
        return replace(finding, source=await _home_of(tracer, element, finding))
    token = at_fault or culprit.token
    return replace(
        finding,
        source=_line(tracer, culprit.declaration) or await homes.tag_of(tracer, element),
        variable=token.name if token else None,
        variable_source=_line(tracer, token) if token else None,
        variable_is_sound=bool(token and not at_fault),
    )


def _line(tracer: Tracer, written: SourceDeclaration) -> str | None:
    return tracer.name(written.file, written.offset) if written.file else None


async def _home_of(tracer: Tracer, element: Styled, finding: Finding) -> str | None:
    """Where a declaration is missing. It is for its parent to place an element."""
    name = finding.sides[0] if finding.sides else finding.property
    if name not in element.computed and not finding.traits.is_style and finding.traits.remedy != "value":
        return await homes.tag_of(tracer, element)
    if name in ("left", "top") and element.computed["position"] == "static" and element.place == "inside":
        element, name = element.parent or element, "align-items"
    rule = await homes.rule_of_kin(tracer, element, name) or await homes.own_rule(tracer, element)
    return rule or await homes.tag_of(tracer, element)


async def _is_default(
    tracer: Tracer, culprit: Culprit, element: Styled, findings: Sequence[Finding], *, is_token_wrong: bool
) -> bool:
    """Whether the value is a reset's, or one that is handed down and right for others. The element lacks its own."""
    rendered = culprit.declaration.rendered
    if rendered.owner.ref.path == element.ref.path or culprit.longhand not in INHERITED:
        return not culprit.token and re.match(r"\*\s*(,|$)", rendered.rule.selector) is not None
    same_kind = [each for each in findings if each.property == culprit.longhand]
    wrong = [place.element.path for each in same_kind for place in each.places if place.element]
    # One text says nothing against a whole app's default, unless the design names the token.
    is_token_wrong &= (
        tracer.page is not None or not rendered.is_global or len(wrong) > 1 or any(each.token for each in same_kind)
    )
    if rendered.is_global and not (tracer.page or is_token_wrong):
        return True
    if culprit.longhand == "line-height":  # one word stands for its whole paragraph
        wrong.append(next(each for each in element.lineage() if each.computed["display"] != "inline").ref.path)
    for path in await tracer.view.call("otherTexts", rendered.owner.ref.path, wrong, culprit.longhand):
        if (other := await tracer.inspector.styled(ElementRef(path))) and other.winner(culprit.longhand) is rendered:
            return not is_token_wrong
    return False


def _tokens_behind(atoms: Sequence[Atom], finding: Finding) -> tuple[SourceDeclaration, ...]:
    is_whole = len(atoms) == 1 or family(finding.property) in ("shadow", "font-family")
    trail = atoms[0].trail if atoms and is_whole else ()
    return tuple(site.written for site in reversed(trail) if site.written.is_token and site.written.file)


def _is_at_fault(tracer: Tracer, token: SourceDeclaration, culprit: Culprit, finding: Finding, element: Styled) -> bool:
    """Whether it would be right to give it the expected value, if other declarations asked for the same."""
    setting = Setting(words_of(element, [culprit.declaration.rendered]), actual=finding.actual)
    target = TargetValue(finding.property, finding.expected, element.units(culprit.longhand), finding.token)
    target = replace(target, part="color" if is_color(finding.expected) else None, setting=setting)
    if token is not culprit.token and len(token.value.split()) > 1:  # such as a whole font, of which this is one part
        return False
    # A distance may be measured with a border or a margin in it.
    if target.family not in _COMPOSED and not replace(target, value=finding.actual).equals(culprit.value):
        return False
    return not correction(
        Token(token.name, "", culprit.value),
        token.tokens(),
        target,
        is_solved=False,
        is_shared=lambda: len(users_of_token(tracer.files, token.name) - {token.file}) > 1,
        blame="declarations",
    ).risk


async def _suspects(tracer: Tracer, name: str, element: Styled, place: Place) -> list[tuple[Styled, str]]:
    """Where the value of a finding's property may really come from."""
    own = [(element, longhand) for longhand in longhands(name)]
    if name in _MARGINS and not element.own(name):
        ends = [await tracer.inspector.styled(ref) for ref in place.between]
        pairs = zip(ends, _MARGINS[name], strict=False)
        return [(end, margin) for end, margin in pairs if end and length(end.computed[margin])]
    if name.startswith(("border", "stroke-align")) and "radius" not in name:
        part = "color" if name.endswith("color") else "width"
        rings = [f"{ring}-{'color' if part == 'color' else 'shadow'}" for ring in _RINGS]
        sides = [side for side in longhands("border-width") if element.pixels(side)]
        borders = [side.replace("width", part) for side in sides]
        return [(element, longhand) for longhand in (*borders, f"outline-{part}", *rings, "box-shadow")]
    if name == "box-shadow":
        return [(element, "--tw-shadow"), *own, (element, "filter")]
    if name in ("width", "height") and element.parent:
        tracks = (element.parent, f"grid-template-{'columns' if name == 'width' else 'rows'}")
        if name == "width" and (declared := element.own(name)) and declared.value == "100%":
            return [*_spacers(element.lineage(), "left")[:1], *own]
        return [
            *own,
            tracks,
            *(each for each in _spacers([element], "top")[:1] if name == "height" and "padding" in each[1]),
        ]
    if name.startswith("padding-") and not element.pixels(name):
        inner = [await tracer.inspector.styled(ref) for ref in place.between[:1]]
        wrappers = takewhile(lambda each: each is not element, inner[0].lineage() if inner and inner[0] else [])
        return [*_spacers(wrappers, name.removeprefix("padding-"))[::-1], *own]
    if name in ("left", "top") and not element.own(name):
        return _spacers(islice(element.lineage(), 2), name)
    return own


def _spacers(elements: Iterable[Styled], side: str) -> list[tuple[Styled, str]]:
    """The paddings and margins that the project has given some of the component's elements on one side."""
    sides = ((each, f"{kind}-{side}") for each in elements if each.place != "outside" for kind in ("padding", "margin"))
    return [
        (each, name)
        for each, name in sides
        if each.pixels(name) and (own := each.own(name)) and "auto" not in own.value
    ]
