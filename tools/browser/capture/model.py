"""A captured page. Boxes are in CSS pixels, relative to the top left corner of the root."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from fixui.tools.base.color import TRANSPARENT, Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.mount import ElementRef

SIDES = ("top", "right", "bottom", "left")
CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
PROPERTIES = (
    *("display", "position", "visibility", "overflow-x", "overflow-y", "clip", "clip-path", "opacity", "filter"),
    *("backdrop-filter", "mix-blend-mode", "background-color", "background-image", "background-clip", "box-shadow"),
    *("outline-style", "outline-width", "outline-color", "outline-offset", "justify-content", "align-items"),
    *("background-blend-mode", "background-size", "background-position", "object-fit", "object-position"),
    *("border-image-source", "border-image-slice", "mask-composite"),
    *(f"border-{side}-{part}" for side in SIDES for part in ("width", "style", "color")),
    *(f"border-{corner}-radius" for corner in CORNERS),
    *(f"{kind}-{side}" for kind in ("padding", "margin") for side in SIDES),
    *("font-family", "font-size", "font-weight", "font-style", "font-variant-caps", "line-height", "letter-spacing"),
    *("word-spacing", "color", "-webkit-text-fill-color", "-webkit-text-stroke-width", "fill", "text-align"),
    *("text-transform", "text-decoration-line", "text-shadow", "text-indent", "direction"),
    *("font-variation-settings", "font-variant-position", "text-decoration-style", "-webkit-line-clamp", "word-break"),
    *("hyphens", "resize", "text-decoration-color", "text-decoration-thickness"),
    *("row-gap", "column-gap", "min-width", "min-height"),
)


@dataclass(frozen=True)
class Art:
    """A picture or gradient that an element shows, is masked by, or has for a background."""

    role: Literal["element", "background", "mask"]
    kind: Literal["vector", "raster", "gradient", "canvas", "native"]
    value: str  # the gradient, or the start of the address
    box: Box  # where all of it is drawn, before any clipping
    ink: Box | None = None  # the part that isn't clear, where that can be found
    natural: tuple[int, int] | None = None  # its own size in pixels
    opaque: bool = False  # in all four corners
    broken: bool = False
    paints: tuple[tuple[str, str], ...] = ()  # "fill", "stroke" or "image", and a colour that it has
    stroke: tuple[float, float] | None = None  # where it is all strokes of one width: that width, and its zoom


@dataclass(eq=False)
class Element:
    """An element or a pseudo-element that takes part in the layout."""

    index: int  # in document order
    parent: Element | None = field(repr=False)
    ref: ElementRef
    tag: str
    label: str
    box: Box
    size: tuple[float, float]  # before transforms
    matrix: tuple[float, float, float, float]  # its transforms and those of its ancestors
    style: dict[str, str] = field(repr=False)
    node: str | None = None  # its data-figma-node attribute
    set_sizes: tuple[str | None, str | None] = (None, None)  # the property that fixes its width, and its height
    art: tuple[Art, ...] = ()

    def lineage(self) -> Iterator[Element]:
        """Itself, and then its ancestors up to the root."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def length(self, name: str) -> float:
        """A computed length; 0 for a keyword such as `normal`."""
        value = self.style[name]
        return float(value[:-2]) if value.endswith("px") and " " not in value else 0.0

    def color(self, name: str) -> Color:
        return Color.parse(self.style[name]) or TRANSPARENT

    def inset(self, side: str) -> float:
        """From the border's outer edge to the content."""
        return self.length(f"border-{side}-width") + self.length(f"padding-{side}")

    @property
    def content_box(self) -> Box:
        top, right, bottom, left = map(self.inset, SIDES)
        return Box.from_edges(self.box.x + left, self.box.y + top, self.box.right - right, self.box.bottom - bottom)

    @property
    def zoom(self) -> float:
        """How much its transforms enlarge it."""
        a, b, c, d = self.matrix
        return float(abs(a * d - b * c) ** 0.5)

    @property
    def turned(self) -> bool:
        a, b, c, d = self.matrix
        return abs(b) + abs(c) > 1e-3 or a < 0 or d < 0

    @property
    def out_of_flow(self) -> bool:
        return self.style["position"] in ("absolute", "fixed")

    @property
    def selector(self) -> str:
        """Short and readable, though not always unique."""
        if self.ref.pseudo and self.parent:
            return f"{self.parent.selector}::{self.ref.pseudo}"
        named = next((each.label for each in self.lineage() if each.label != each.tag), self.label)
        return self.label if named == self.label else f"{named} {self.label}"


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # as in the source, before any text-transform
    spaced: bool  # white space comes before it in its own node
    box: Box  # as wide as its advance, and as tall as the font's ascent and descent
    cuts: tuple[tuple[int, float], ...] = ()  # where letters, digits and signs meet: characters and pixels into it


@dataclass(frozen=True, eq=False)
class TextNode:
    """A text node, generated content, or the text that a control shows."""

    index: int
    element: Element
    words: tuple[Word, ...]
    normal_height: float  # what `line-height: normal` comes to in its font


class Face(NamedTuple):
    """An `@font-face`."""

    family: str
    weight: str
    style: str
    status: str


@dataclass(frozen=True, eq=False)
class Capture:
    elements: tuple[Element, ...]
    texts: tuple[TextNode, ...]
    faces: tuple[Face, ...] = ()
    page_background: Color | None = None  # what the page itself has behind the root

    @cached_property
    def root(self) -> Element:
        return self.elements[0]
