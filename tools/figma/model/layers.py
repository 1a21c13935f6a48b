"""A design as a tree of visible layers with CSS-ready values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from fixui.tools.base.color import Color
from fixui.tools.base.geometry import Box
from fixui.tools.figma.model.effects import Blur, Shadow
from fixui.tools.figma.model.layout import Cell, Extent, Layout
from fixui.tools.figma.model.paints import Paint, Stroke, flat_color
from fixui.tools.figma.model.text import Text
from fixui.tools.figma.model.tokens import Component
from fixui.tools.figma.model.transform import IDENTITY, Transform
from fixui.tools.figma.model.values import EXACT, Corners, Flag, Token
from fixui.tools.figma.snapshot.snapshot import Snapshot

# "box" is what CSS can paint as one: a frame, group, rectangle or whole ellipse. A "vector" needs a picture.
Kind = Literal["box", "text", "vector"]

# What a reduced JSON may not say. The layer then holds the usual default, and only pixels can tell the truth.
Aspect = Literal["opacity", "transform", "mask", "blend", "radii", "clips", "stroke-align", "stroke-width", "text-runs"]


@dataclass(frozen=True, slots=True)
class Asset:
    """Figma's export of one layer, with the layer's own transform, opacity and effects in it."""

    data: bytes = field(repr=False)  # SVG, or a bitmap in a hand-made snapshot
    box: Box  # what it covers, relative to the root


@dataclass(frozen=True, slots=True)
class Contour:
    path: str  # SVG path data, in the layer's own untransformed pixels
    even_odd: bool = False
    fills: tuple[Paint, ...] | None = None  # where this region has others than the layer


@dataclass(frozen=True, slots=True)
class Mask:
    layer: Layer  # it paints nothing itself, so it is not among its parent's children
    kind: Literal["alpha", "outline", "luminance"]
    flag: Flag = EXACT


@dataclass(frozen=True, eq=False)
class Layer:
    id: str
    name: str
    type: str  # Figma's: FRAME, INSTANCE, STAR...
    kind: Kind
    box: Box  # the upright box round the transformed layer, relative to the root: what getBoundingClientRect gives
    local: Box  # before `transform`, relative to the parent's own untransformed corner: left, top, width and height
    painted: Box | None  # with strokes and shadows, less what is clipped, relative to the root; None if all of it is
    transform: Transform = IDENTITY  # its own, about its centre
    turned: bool = False  # it or an ancestor has a transform, so `box` is not its shape
    children: tuple[Layer, ...] = ()  # bottom first, which is also the order of the flow
    layout: Layout | None = None
    in_flow: bool = False  # placed by its parent's auto layout
    horizontal: Extent = field(default_factory=Extent)
    vertical: Extent = field(default_factory=Extent)
    cell: Cell | None = None
    fills: tuple[Paint, ...] = ()  # bottom first; those of text are in its runs
    stroke: Stroke | None = None
    radii: Corners = field(default_factory=Corners)  # as stated: see `Corners.painted`
    smoothing: float = 0.0  # of the corners, from 0 to 1; CSS has no plain form for it
    ellipse: bool = False  # border-radius: 50%
    shadows: tuple[Shadow, ...] = ()  # topmost first, as in CSS
    blur: Blur | None = None
    backdrop_blur: Blur | None = None
    glass: bool = False  # it bends and frosts what is behind it, by amounts that the JSON leaves out
    opacity: float = 1.0
    blend: str = "normal"  # mix-blend-mode
    isolates: bool = False  # blend modes inside it don't reach what is behind it
    clips: bool = False
    mask: Mask | None = None  # the earlier sibling that masks it
    text: Text | None = None
    lettering: str = ""  # words whose place and type the JSON doesn't give, as in a table's cell or along a path
    asset: Asset | None = None
    fill_contours: tuple[Contour, ...] = ()  # of a vector, where the JSON has geometry
    stroke_contours: tuple[Contour, ...] = ()  # the stroke's area; inside and outside ones are still to be cut
    parts: tuple[Layer, ...] = ()  # the layers that a vector is made of; not among its children
    component: Component | None = None
    tokens: dict[str, Token] = field(default_factory=dict)  # by CSS longhand; a text style is under "font"
    bound: frozenset[str] = frozenset()  # the keys that `tokens` would have if the snapshot named them all
    silent: frozenset[Aspect] = frozenset()
    left_out: tuple[str, ...] = ()  # what it paints that has no CSS here, such as "an effect of type NOISE"

    @property
    def background(self) -> Color | None:
        """The one colour of its fills. None where it has none, or more than a colour."""
        return flat_color(self.fills)

    @property
    def paints(self) -> bool:
        """Whether it puts any ink down itself. A wrapper or a spacer doesn't."""
        if self.text:
            return any(run.characters.strip() and (run.style.fills or self.stroke) for run in self.text.runs)
        return bool(self.all_fills or self.stroke or self.asset or self.backdrop_blur or self.shadows)

    @property
    def all_fills(self) -> tuple[Paint, ...]:
        """A region of a vector may have its own, in place of the layer's."""
        if all(each.fills is None for each in self.fill_contours):
            return self.fills
        return tuple(
            paint for each in self.fill_contours for paint in (self.fills if each.fills is None else each.fills)
        )

    @property
    def is_drawing(self) -> bool:
        """A vector, or a frame or group with nothing but vectors in it: an icon, a logo."""
        return self.kind == "vector" or (bool(self.children) and all(child.is_drawing for child in self.children))

    def walk(self) -> Iterator[Layer]:
        """Itself and all below it, in painting order."""
        pending = [self]
        while pending:
            layer = pending.pop()
            yield layer
            pending.extend(reversed(layer.children))


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the model could not take over from the JSON."""

    node: str | None
    message: str


@dataclass(frozen=True, eq=False)
class Design:
    root: Layer  # its box is at 0, 0
    snapshot: Snapshot
    image_box: Box  # what the export covers, relative to the root
    reduced: bool = False  # the JSON lacks keys that Figma always sends: see `Layer.silent`
    notes: tuple[Remark, ...] = ()

    @property
    def name(self) -> str:
        return self.root.component.name if self.root.type == "COMPONENT" and self.root.component else self.root.name

    @cached_property
    def layers(self) -> dict[str, Layer]:
        """By id, in painting order."""
        return {layer.id: layer for layer in self.root.walk()}

    @cached_property
    def parents(self) -> dict[str, Layer]:
        """By the child's id."""
        return {child.id: layer for layer in self.root.walk() for child in layer.children}

    @cached_property
    def fonts(self) -> dict[str, list[tuple[int, bool]]]:
        """The faces that its text needs: weight and italic, by family."""
        faces: dict[str, set[tuple[int, bool]]] = {}
        masks = [part for layer in self.root.walk() if layer.mask for part in layer.mask.layer.walk()]
        for layer in [*self.root.walk(), *masks]:
            for run in layer.text.runs if layer.text else ():
                faces.setdefault(run.style.family, set()).add((run.style.weight, run.style.italic))
        return {family: sorted(used) for family, used in faces.items()}
