"""The font that really drew each text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from fixui.tools.browser.capture import Element, Face
from fixui.tools.browser.capture.fonts import FontRequest, UsedFont, UsedFonts
from fixui.tools.figma.model import Layer, TextStyle
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.slips import Slip
from fixui.tools.gate.verdict import Note

# Words that say which cut or which file of a family this is.
_CUT = re.compile(
    r"\b((extra|ultra|semi|demi) ?)?(thin|light|regular|normal|book|medium|bold|black|heavy|italic|oblique)\b"
    r"|\b(variable|var|vf|web|webfont|\d+pt|[0-9a-f]{6})\b|variable$"
)


@dataclass(frozen=True)
class Unavailable:
    """The page asks for the right family, but the browser doesn't have it."""

    family: str
    weight: int

    def __str__(self) -> str:
        return f"{self.family} {self.weight}"


def cure(missing: list[Unavailable]) -> str:
    names = ", ".join(dict.fromkeys(map(str, missing)))
    package = re.sub(r"\W+", "-", missing[0].family.lower())
    return (
        f"The page asks for {names}, but the browser doesn't have it, so text can't be judged. Install the font, "
        f"load it with @font-face (for an open font: npm install @fontsource/{package}), or pass a stylesheet "
        "that does with --css."
    )


def check(observed: Observed, used: UsedFonts) -> Iterator[Slip | Note | Unavailable]:
    faces = observed.pairing.painted.capture.faces
    for text in observed.texts.values():
        runs = dict.fromkeys((piece.element, style) for piece, styles in text.styles.items() for style in styles)
        for element, style in runs if text.reads_right or len(text.text.runs) == 1 else ():
            yield from _check(text.layer, element, style, used.get(FontRequest.of(element), ()), faces)


def _check(
    layer: Layer, element: Element, wanted: TextStyle, used: tuple[UsedFont, ...], faces: tuple[Face, ...]
) -> Iterator[Slip | Note | Unavailable]:
    asked = [name.strip().strip("\"'") for name in element.style["font-family"].split(",")]
    family = _plain(wanted.family)
    named = next((name for name in asked if _plain(name) == family), None)
    own = [face for face in faces if face.family.lower() == (named or asked[0]).lower()]
    declared = [face for face in own if face.status != "error"]
    drawn = next((font for font in used if _plain(font.family) == family), None)
    alias = (
        used[0] if used and used[0].downloaded and named == asked[0] and _is_mangled(used[0].family, family) else None
    )
    first_choice = named is not None and not _drew(asked[: asked.index(named)], used, faces)
    if drawn or alias:
        yield from _cut(layer, element, wanted, drawn or used[0], declared)
    elif not first_choice:
        actual = used[0].family if used else asked[0]
        expected = wanted.family if re.fullmatch(r"[A-Za-z]+", wanted.family) else f'"{wanted.family}"'
        message = f"The page asks for {element.style['font-family']}."
        yield Slip("type", layer, element, "font-family", expected, actual, 10, message)
    elif not declared or any(face.status == "error" for face in own):
        yield Unavailable(wanted.family, wanted.weight)
    elif used and used[0].downloaded and len(asked) == 1:
        message = f"The file that the page loads as {named} holds another font."
        yield Slip("type", layer, element, "font-family", wanted.family, used[0].family, 10, message)
    else:
        message = (
            f"{layer.name}: {wanted.family} lacks these letters, so the browser and Figma each chose another font."
        )
        yield Note("unchecked", message, layer.id)


def _drew(names: list[str], used: tuple[UsedFont, ...], faces: tuple[Face, ...]) -> bool:
    """Whether a family that the page prefers got its way."""
    known = {_plain(font.family) for font in used} | {_plain(face.family) for face in faces if face.status == "loaded"}
    generic = {"serif", "sansserif", "monospace", "systemui", "cursive", "fantasy"}
    return any(_plain(name) in known | generic for name in names)


def _cut(
    layer: Layer, element: Element, wanted: TextStyle, font: UsedFont, declared: list[Face]
) -> Iterator[Slip | Unavailable]:
    """The right weight or slant may be asked for and not be there. The browser then takes another, or fakes it."""
    if float(element.style["font-weight"]) != wanted.weight or not font.downloaded or not declared:
        return
    slanted = [face for face in declared if (face.style != "normal") == wanted.italic]
    if not any(_covers(face, wanted.weight) for face in slanted or declared):
        nearest = min(
            (weight for face in slanted or declared for weight in _weights(face)), key=lambda w: abs(w - wanted.weight)
        )
        message = f"No @font-face of {wanted.family} has this weight, so the browser fakes it or takes another."
        yield Slip("type", layer, element, "font-face", str(wanted.weight), str(nearest), 4, message)
    if wanted.italic and not slanted and element.style["font-style"] != "normal":
        message = f"No @font-face of {wanted.family} is italic, so the browser slants the upright one."
        yield Slip("type", layer, element, "font-face", "italic", "normal", 4, message)


def _weights(face: Face) -> list[int]:
    return [int(float({"normal": "400", "bold": "700", "auto": "400"}.get(word, word))) for word in face.weight.split()]


def _covers(face: Face, weight: int) -> bool:
    return face.weight == "auto" or min(_weights(face)) <= weight <= max(_weights(face))


def _plain(family: str) -> str:
    """`Inter SemiBold`, `InterVariable` and a bundler's `__Inter_d65c78` are all Inter."""
    return re.sub(r"[\W_]+", "", _CUT.sub("", re.sub(r"[_-]", " ", family.lower()))) or family.lower()


def _is_mangled(name: str, family: str) -> bool:
    plain = _plain(name)
    unreadable = len(re.findall(r"[^\W\d]", plain)) < 3 or "copyright" in plain or not plain.isascii()
    longer = plain.startswith(family) and plain != family  # such as Roboto Mono, which is not Roboto
    return unreadable or (not longer and SequenceMatcher(None, plain, family).ratio() >= tolerances.FONT_NAME_LIKENESS)
