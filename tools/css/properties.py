"""CSS properties: which longhands each sets, which are inherited, and what kind of value each takes."""

import re
from functools import cache
from typing import Literal

Family = Literal[
    "space",
    "size",
    "radius",
    "stroke",
    "color",
    "shadow",
    "gradient",
    "opacity",
    "font-family",
    "font-size",
    "font-weight",
    "line-height",
    "letter-spacing",
    "other",
]

SIDES = ("top", "right", "bottom", "left")
OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}
CORNERS = tuple(f"border-{corner}-radius" for corner in ("top-left", "top-right", "bottom-right", "bottom-left"))
_STROKE_PARTS = ("width", "style", "color")

# Shorthands whose values go by position, with fewer values standing for more.
POSITIONAL: dict[str, tuple[str, ...]] = {
    **{box: tuple(f"{box}-{side}" for side in SIDES) for box in ("margin", "padding")},
    **{f"border-{part}": tuple(f"border-{side}-{part}" for side in SIDES) for part in _STROKE_PARTS},
    **{f"{box}-inline": (f"{box}-left", f"{box}-right") for box in ("margin", "padding")},
    **{f"{box}-block": (f"{box}-top", f"{box}-bottom") for box in ("margin", "padding")},
    **{f"border-inline-{part}": (f"border-left-{part}", f"border-right-{part}") for part in _STROKE_PARTS},
    **{f"border-block-{part}": (f"border-top-{part}", f"border-bottom-{part}") for part in _STROKE_PARTS},
    **{f"place-{what}": (f"align-{what}", f"justify-{what}") for what in ("self", "items", "content")},
    "inset": SIDES,
    "inset-inline": ("left", "right"),
    "inset-block": ("top", "bottom"),
    "border-radius": CORNERS,
    "gap": ("row-gap", "column-gap"),
    "grid-gap": ("row-gap", "column-gap"),
    "overflow": ("overflow-x", "overflow-y"),
}

_BY_KIND: dict[str, tuple[str, ...]] = {
    **{
        f"border{name}": tuple(f"border-{side}-{part}" for side in sides for part in _STROKE_PARTS)
        for name, sides in [
            ("", SIDES),
            ("-inline", ("left", "right")),
            ("-block", ("top", "bottom")),
            *((f"-{side}", (side,)) for side in SIDES),
        ]
    },
    "outline": tuple(f"outline-{part}" for part in _STROKE_PARTS),
    "background": ("background-color", "background-image", "background-size", "background-position"),
    "border-image": ("border-image-source", "border-image-slice"),
    "font": ("font-style", "font-weight", "font-size", "line-height", "font-family"),
    "text-decoration": ("text-decoration-line", "text-decoration-color", "text-decoration-thickness"),
    "flex": ("flex-grow", "flex-shrink", "flex-basis"),
    "flex-flow": ("flex-direction", "flex-wrap"),
}

IN_EM = ("line-height", "letter-spacing")  # these go by the font size
INHERITED = frozenset(
    {
        *_BY_KIND["font"],
        *("color", "letter-spacing", "word-spacing", "text-align", "text-transform", "text-shadow", "text-indent"),
        *("white-space", "fill", "stroke", "stroke-width", "border-spacing", "overflow-wrap"),
    }
)

_INITIAL = {
    r"opacity|flex-shrink": "1",
    r"font-weight": "400",
    r"(margin|padding)-.*|.*-(gap|radius|offset)|(border-.*|outline)-width|flex-grow": "0px",
    r"background-color": "transparent",
    r"line-height|letter-spacing|font-style|mix-blend-mode|(align|justify)-(items|content)": "normal",
    r".*-(shadow|image|style|line)|.*filter|.*transform|max-.*": "none",
    r"text-align": "left",
}

_FAMILIES: dict[str, Family] = {
    r".*color|fill|stroke": "color",
    r"(margin|padding|inset)(-.*)?|.*gap|top|right|bottom|left": "space",
    r".*-radius": "radius",
    r"(border.*|outline|stroke)-width": "stroke",
    r"(m..-)?(width|height)|flex-basis": "size",
    r".*-shadow": "shadow",
    r"background-image|border-image-source": "gradient",
    r"opacity": "opacity",
    r"font-family": "font-family",
    r"font-size": "font-size",
    r"font-weight": "font-weight",
    r"line-height": "line-height",
    r"letter-spacing": "letter-spacing",
}


def longhands(name: str, *, rtl: bool = False) -> tuple[str, ...]:
    """The physical longhands that a property sets, in horizontal writing."""
    name = _physical(name.removeprefix("-webkit-"), rtl)
    found = POSITIONAL.get(name) or _BY_KIND.get(name) or (name,)
    return found[::-1] if rtl and "-inline" in name and name in POSITIONAL else found


def _physical(name: str, rtl: bool) -> str:
    if name.startswith("--"):
        return name
    start, end = ("right", "left") if rtl else ("left", "right")
    if corner := re.fullmatch(r"border-(start|end)-(start|end)-radius", name):
        return f"border-{'top' if corner[1] == 'start' else 'bottom'}-{start if corner[2] == 'start' else end}-radius"
    spellings = {"inline-start": start, "inline-end": end, "block-start": "top", "block-end": "bottom"}
    for logical, side in (spellings | {"inline-size": "width", "block-size": "height"}).items():
        if logical in name:
            return name.replace(logical, side).removeprefix("inset-")
    return name


def initial(longhand: str) -> str:
    """The value that does nothing."""
    return next((value for pattern, value in _INITIAL.items() if re.fullmatch(pattern, longhand)), "auto")


@cache
def family(name: str) -> Family:
    return next((found for pattern, found in _FAMILIES.items() if re.fullmatch(pattern, name)), "other")


def positions(given: int, count: int) -> list[int]:
    """For each longhand of a positional shorthand, the index of the value that sets it."""
    return {1: [0, 0, 0, 0], 2: [0, 1, 0, 1], 3: [0, 1, 2, 1], 4: [0, 1, 2, 3]}[given][:count]


def shortest(values: list[str]) -> int:
    """How many of a positional shorthand's values have to be written."""
    return next(
        count
        for count in range(1, len(values) + 1)
        if [values[index] for index in positions(count, len(values))] == values
    )
