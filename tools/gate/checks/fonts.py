"""The font that really drew each text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from fixui.tools.base.fonts import how_to_get
from fixui.tools.browser.capture import Element, Face
from fixui.tools.browser.capture.fonts import FontRequest, UsedFont, UsedFonts
from fixui.tools.figma.model import Layer, TextStyle
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.verdict import Note

# Words that say which cut or which file of a family this is.
_CUT = re.compile(
    r"\b((extra|ultra|semi|demi) ?)?(thin|light|regular|normal|book|medium|bold|black|heavy|italic|oblique)\b"
    r"|\b(variable|var|vf|web|webfont|\d+pt|[0-9a-f]{6})\b|variable$"
)
_NAMED_WEIGHTS = {"regular": 400, "medium": 500, "semibold": 600, "bold": 700}  # foundries disagree on the rest
_GENERIC = ("serif", "sans-serif", "monospace", "system-ui", "cursive", "fantasy")
_APPLE_SYSTEM = ("applesystem", "blinkmacsystemfont", "systemui", "systemfont", "sfns", "applesystemuifont")
_SHORTEST_NAME = 3  # letters; with fewer, a font's name has been scrambled


@dataclass(frozen=True)
class Unavailable:
    """The page asks for the right family, but the browser doesn't have it."""

    family: str
    weight: int

    def __str__(self) -> str:
        return f"{self.family} {self.weight}"


def cure(missing: list[Unavailable]) -> str:
    names = ", ".join(dict.fromkeys(map(str, missing)))
    return (
        f"The page asks for {names}, but the browser doesn't have it, so text can't be judged. Install the font, "
        f"load it with @font-face ({how_to_get(missing[0].family)}), or pass a stylesheet "
        "that does with --css."
    )


def check(paired: PairedPage, used: UsedFonts) -> Iterator[Mismatch | Note | Unavailable]:
    faces = paired.page.faces
    for text in paired.texts.values():
        runs = dict.fromkeys((piece.node, style) for piece, styles in text.styles.items() for style in styles)
        for node, style in runs if text.reads_right or len(text.text.runs) == 1 else ():
            yield from _check(text.layer, node.element, style, used.get(FontRequest.of(node), ()), faces)


def _check(
    layer: Layer, element: Element, style: TextStyle, used: tuple[UsedFont, ...], faces: tuple[Face, ...]
) -> Iterator[Mismatch | Note | Unavailable]:
    asked = _asked(element)
    family = _plain(style.family)
    rank = next((index for index, name in enumerate(asked) if _names(name, family)), None)
    own = [face for face in faces if _plain(face.family) == (_plain(asked[0]) if rank is None else family)]
    loadable = [face for face in own if face.status != "error"]
    renamed = (font for font in used[:1] if font.downloaded and rank == 0 and _is_mangled(font.family, family))
    if drawn := next((font for font in used if _names(font.family, family)), next(renamed, None)):
        yield from _cut(layer, element, style, drawn, loadable)
    elif rank is None or _drew(asked[:rank], used, faces):
        expected = style.family if re.fullmatch(r"[A-Za-z]+", style.family) else f'"{style.family}"'
        message = f"The page asks for {element.style['font-family']}."
        yield Mismatch(
            Check.TYPE,
            layer,
            element,
            property="font-family",
            expected=expected,
            actual=used[0].family if used else asked[0],
            size=10,
            message=message,
        )
    elif not own or loadable != own:
        yield Unavailable(style.family, style.weight)
    elif used and used[0].downloaded and not _drew(asked[rank + 1 :], used, faces, generic=False):
        message = f"The file that the page loads as {asked[rank]} holds another font."
        yield Mismatch(
            Check.TYPE,
            layer,
            element,
            property="font-face",
            expected=style.family,
            actual=used[0].family,
            size=10,
            message=message,
        )
    else:
        message = f"{layer.name}: the page's {style.family} lacks these letters, so the browser chose another font."
        yield Note("unchecked", message, layer.id)


def as_asked(element: Element, family: str) -> str:
    """The page's own name for a font. A variable font's file calls it by its default cut, as in Manrope ExtraLight."""
    return next((name for name in _asked(element) if _plain(name) == _plain(family) and name[:1] != "_"), family)


def _asked(element: Element) -> list[str]:
    return [name.strip().strip("\"'") for name in element.style["font-family"].split(",")]


def _names(name: str, family: str) -> bool:
    """Apple's own font has no name that a page can use."""
    return _plain(name) == family or (family.startswith("sfpro") and _plain(name) in _APPLE_SYSTEM)


def _drew(names: list[str], used: tuple[UsedFont, ...], faces: tuple[Face, ...], generic: bool = True) -> bool:
    """Whether one of these families got its way."""
    known = {_plain(font.family) for font in used} | {_plain(face.family) for face in faces if face.status == "loaded"}
    return any(_plain(name) in known or (generic and name in _GENERIC) for name in names)


def _cut(layer: Layer, element: Element, expected: TextStyle, font: UsedFont, faces: list[Face]) -> Iterator[Mismatch]:
    """The right weight or slant may be asked for and not be there. The browser then takes another, or fakes it."""
    if float(element.style["font-weight"]) != expected.weight:
        return
    slanted = [face for face in faces if (face.style != "normal") == expected.italic]
    if not font.downloaded or any(_covers(face, expected.weight) for face in slanted or faces):
        actual = _named_weight(font) if expected.weight in _NAMED_WEIGHTS.values() else None
    else:
        weights = (weight for face in slanted or faces for weight in _weights(face))
        actual = min(weights, key=lambda weight: abs(weight - expected.weight), default=None)
    if actual not in (None, expected.weight):
        message = f"The page has no {expected.family} of this weight, so the browser fakes it or takes another."
        yield Mismatch(
            Check.TYPE,
            layer,
            element,
            property="font-face",
            expected=str(expected.weight),
            actual=str(actual),
            size=4,
            message=message,
        )
    if expected.italic and faces and not slanted and element.style["font-style"] != "normal":
        message = f"The page has no italic {expected.family}, so the browser slants the upright one."
        yield Mismatch(
            Check.TYPE,
            layer,
            element,
            property="font-face",
            expected="italic",
            actual="normal",
            size=4,
            message=message,
        )


def _named_weight(font: UsedFont) -> int | None:
    """What the font's own name says. That of a variable font is only its default."""
    cut = re.fullmatch(r"[a-z0-9]+-(regular|medium|semibold|bold)(italic)?(mt)?", font.postscript_name.lower())
    return _NAMED_WEIGHTS[cut[1]] if cut and font.single_weight else None


def _weights(face: Face) -> list[int]:
    return [int(float({"normal": "400", "bold": "700", "auto": "400"}.get(word, word))) for word in face.weight.split()]


def _covers(face: Face, weight: int) -> bool:
    return face.weight == "auto" or min(_weights(face)) <= weight <= max(_weights(face))


@lru_cache(maxsize=1024)
def _plain(family: str) -> str:
    """`Inter SemiBold`, `InterVariable` and a bundler's `__Inter_d65c78` are all Inter."""
    return re.sub(r"[\W_]+", "", _CUT.sub("", re.sub(r"[_-]", " ", family.lower()))) or family.lower()


def _is_mangled(name: str, family: str) -> bool:
    plain = _plain(name)
    unreadable = len(re.findall(r"[^\W\d]", plain)) < _SHORTEST_NAME or "copyright" in plain or not plain.isascii()
    longer = plain.startswith(family) and plain != family  # such as Roboto Mono, which is not Roboto
    return unreadable or (not longer and SequenceMatcher(None, plain, family).ratio() >= tolerances.FONT_NAME_LIKENESS)
