"""What both sides paint, whatever the mechanism. The owner of a thing is a layer, or an element."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Generic, Literal, NamedTuple, TypeVar

from fixui.tools.base.color import TRANSPARENT, Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Art
from fixui.tools.figma.model import Corners, Shadow
from fixui.tools.gate.scene.axes import contains, edges
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.css import as_gradient
from fixui.tools.gate.tolerances import FLUSH, ROUNDING, SAME_SIZE, TWO_HAIRLINES, same_color

Owner = TypeVar("Owner")
_WIDEST_STROKE = 8  # a wider border is a mat, and what lies in it is a box of its own
_OFF_THE_HALF = 0.13  # keeps halves and 64ths of a pixel away from where rounding turns


class Band(NamedTuple):
    """A stroke along one side, drawn as a border, an outline or a sharp shadow. Distances count outwards."""

    inner: float
    outer: float
    color: Color | None  # None for a gradient or an image
    style: str = "solid"

    @property
    def width(self) -> float:
        return self.outer - self.inner


class Rim(NamedTuple):
    """Where an ancestor's stroke lies along one side, as coordinates."""

    inner: float
    outer: float

    def under(self, at: float) -> float | None:
        """How far an edge lies under the stroke; None if it doesn't meet it."""
        depth = at - self.inner if self.outer > self.inner else self.inner - at
        return depth if -SAME_SIZE <= depth <= abs(self.outer - self.inner) + SAME_SIZE else None


Rims = tuple[Rim | None, ...]
NO_RIMS: Rims = (None,) * 4
Bands = tuple[tuple[Band, ...], ...]  # for top, right, bottom and left
NO_BANDS: Bands = ((), (), (), ())


@dataclass
class Surface(Generic[Owner]):
    """The paint of one box."""

    owner: Owner
    box: Box
    visible: Box  # what clipping leaves of it
    color: Color = TRANSPARENT
    gradients: tuple[str, ...] = ()  # topmost first
    pictured: bool = False
    bands: Bands = NO_BANDS
    edge: tuple[str, ...] = ()  # the gradients that paint its stroke
    edge_property: str = "background-image"  # the one that holds them, on the page
    radii: Corners = field(default_factory=Corners)  # as painted, with the corners that an ancestor clips
    radii_if_clipped: Corners | None = None  # where a reduced JSON doesn't say whether a rounded ancestor clips
    rims: Rims = NO_RIMS  # for each side, the stroke of the nearest ancestor that has one there
    shadows: tuple[Shadow, ...] = ()
    blur: float = 0.0
    backdrop_blur: float = 0.0
    blend: str = "normal"
    opacity: float = 1.0  # with that of its ancestors
    shaped: bool = False  # a mask or a path gives it its outline
    turned: bool = False
    behind: Color | None = None  # None where that isn't one colour
    above: list[Surface[Owner]] = field(default_factory=list)  # others with the same box, merged into this one
    owners: dict[str, Owner] = field(default_factory=dict)  # of the fields that one of those supplied

    def owner_of(self, aspect: str) -> Owner:
        return self.owners.get(aspect, self.owner)

    @property
    def members(self) -> list[Owner]:
        return [self.owner, *(surface.owner for surface in self.above)]

    @property
    def flat(self) -> bool:
        return not (self.gradients or self.pictured or self.backdrop_blur or self.blur) and self.blend == "normal"

    @property
    def paints(self) -> bool:
        filled = self.color.alpha or self.gradients or self.pictured
        return bool(filled or any(self.bands) or self.shadows or self.backdrop_blur)

    @property
    def shown(self) -> Color | None:
        """The one colour that its inside has in the picture."""
        color = self.color.faded(self.opacity)
        if not self.flat or (self.behind is None and color.alpha < 1):
            return None
        return color.over(self.behind or TRANSPARENT)

    @property
    def fill_shows(self) -> bool:
        if not self.flat or self.shadows:
            return self.paints
        shown = self.shown
        return self.color.alpha > 0 and not (shown and self.behind and same_color(shown, self.behind))

    def showing_bands(self, side: int) -> tuple[Band, ...]:
        """Without those that have the colour of the fill which they lie on."""
        return tuple(band for band in self.bands[side] if not self._lost_in_fill(band))

    def outset(self, side: int) -> float:
        return max([0.0, *(band.outer for band in self.bands[side])])

    @property
    def rims_within(self) -> Rims:
        """Those of its children."""
        if self.turned or not any(self.bands):
            return self.rims
        box = self.box
        sides = zip(self.bands, (box.y, box.right, box.bottom, box.x), (-1, 1, 1, -1), self.rims, strict=True)
        return tuple(
            Rim(edge + outwards * bands[0].inner, edge) if bands and bands[0].inner < 0 else rim
            for bands, edge, outwards, rim in sides
        )

    def _lost_in_fill(self, band: Band) -> bool:
        shown = self.shown
        if not (band.color and shown) or (band.outer > FLUSH and band.color.alpha < 1):
            return False
        return same_color(band.color.faded(self.opacity).over(shown), shown)


@dataclass(eq=False)
class Shape(Generic[Owner]):
    """A plate is a painted box; a line is one side's stroke of a box that shows nothing else."""

    kind: Literal["plate", "line", "drawing"]
    box: Box  # of a drawing, the ink
    surface: Surface[Owner]
    side: int = 0  # of a line
    colors: tuple[tuple[str, Color], ...] = ()  # of a drawing: each property that paints it, and the colour
    art: Art | None = None  # on the page, the picture that it is
    group: bool = False  # in the design, several shapes that a page may draw as one picture

    @property
    def owner(self) -> Owner:
        return self.surface.owner

    @property
    def seen(self) -> Box:
        return self.surface.visible if self.kind == "plate" and self.surface.visible.area else self.box

    @property
    def color(self) -> Color | None:
        if self.kind == "line":
            return self.surface.showing_bands(self.side)[0].color
        if self.kind == "drawing":
            return self.colors[0][1] if len({color for _, color in self.colors}) == 1 else None
        return self.surface.color if self.surface.flat else None


def sharp_shadow_bands(shadow: Shadow, border: tuple[float, ...]) -> list[Band | None] | None:
    """The stroke that a shadow amounts to, side by side; None if it is a true shadow."""
    slides = bool(shadow.x) != bool(shadow.y) and not shadow.spread
    if shadow.blur or shadow.css_property != "box-shadow" or ((shadow.x or shadow.y) and not slides):
        return None
    reach = (-shadow.y, shadow.x, shadow.y, -shadow.x)
    widths = [shadow.spread + (-offset if shadow.inset else offset) for offset in reach]
    return [
        (Band(-edge - width, -edge, shadow.color) if shadow.inset else Band(0, width, shadow.color))
        if width > 0
        else None
        for width, edge in zip(widths, border, strict=True)
    ]


def with_bands(bands: Bands, more: list[Band | None]) -> Bands:
    return tuple(_joined([*side, band]) if band else side for side, band in zip(bands, more, strict=True))


def _joined(bands: list[Band]) -> tuple[Band, ...]:
    """From the inside out; neighbours of one colour are one stroke."""
    joined: list[Band] = []
    for band in sorted(bands, key=lambda band: (band.inner, band.outer)):
        last = joined[-1] if joined else None
        if last and band.inner <= last.outer + ROUNDING and last.color == band.color:
            joined[-1] = last._replace(outer=max(last.outer, band.outer))
        elif last and last.color and last.color.alpha == 1 and last.inner <= band.inner < last.outer < band.outer:
            joined.append(band._replace(inner=last.outer))  # of two rings, the narrower is laid over the wider
        else:
            joined.append(band)
    return tuple(joined)


def clipped_radii(box: Box, radii: Corners, clip: Box, clip_radii: Corners) -> Corners:
    """A corner that lies in the round corner of a clipping ancestor is as round."""
    top, right, bottom, left = box.y - clip.y, clip.right - box.right, clip.bottom - box.bottom, box.x - clip.x
    inside = (max(top, left), max(top, right), max(bottom, right), max(bottom, left))
    corners = zip(radii, clip_radii, inside, strict=True)
    return Corners(*(max(own, outer - max(0, gap)) if gap <= TWO_HAIRLINES else own for own, outer, gap in corners))


def stack(surfaces: list[Surface[Owner]], backdrop: Color) -> list[Surface[Owner]]:
    """Merges the surfaces that share a box, and tells each what is behind it. They come in painting order."""
    merged: dict[tuple[int, ...], Surface[Owner]] = {}
    insides: dict[tuple[int, ...], Surface[Owner]] = {}  # what fills the room within a stroke is that box's fill
    for index, surface in enumerate(surfaces):
        key = (index,) if surface.turned or surface.shaped else _key(surface.box)
        if below := merged.get(key) or (None if any(surface.bands) or surface.shadows else insides.get(key)):
            _merge(below, surface)
        else:
            merged[key] = surface
            if (
                0 < max((band.width for side in surface.bands for band in side), default=0) <= _WIDEST_STROKE
                and len(key) > 1
            ):
                insides[_key(_within_stroke(surface))] = surface
    stacked = list(merged.values())
    places = BoxIndex((index, surface.visible) for index, surface in enumerate(stacked))
    for index, surface in enumerate(stacked):
        box = surface.visible.grown(-FLUSH) if min(surface.box.width, surface.box.height) > 1 else surface.visible
        earlier = (stacked[at] for at in reversed(places.meeting(box)) if at < index)
        below = next((each for each in earlier if each.color.alpha or not each.flat), None)
        whole = below is not None and contains(below.visible, surface.visible) and not below.shaped
        surface.behind = backdrop if below is None else below.shown if whole else None
    return stacked


def _key(box: Box) -> tuple[int, ...]:
    return tuple(round(edge + _OFF_THE_HALF) for edge in edges(box))


def _within_stroke(surface: Surface[Owner]) -> Box:
    box, (top, right, bottom, left) = surface.box, (max(0, -side[0].inner) if side else 0 for side in surface.bands)
    return Box.from_edges(box.x + left, box.y + top, box.right - right, box.bottom - bottom)


def _merge(below: Surface[Owner], above: Surface[Owner]) -> None:
    if not below.paints:
        below.opacity = above.opacity
    color = above.color.faded(min(1, above.opacity / below.opacity) if below.opacity else 1)
    below.above.append(above)
    if color.alpha >= 1:
        below.gradients, below.pictured = (), False
    elif color.alpha and (below.gradients or below.pictured):
        below.gradients = (as_gradient(color), *below.gradients)
        color = TRANSPARENT
    below.color = color.over(below.color)
    below.gradients = above.gradients + below.gradients
    below.pictured |= above.pictured
    below.bands = tuple(_joined([*own, *other]) for own, other in zip(below.bands, above.bands, strict=True))
    if above.edge:
        below.edge, below.edge_property = above.edge, above.edge_property
    below.shadows = above.shadows + below.shadows
    below.radii = Corners(*map(max, below.radii, above.radii))
    below.blur, below.backdrop_blur = max(below.blur, above.blur), max(below.backdrop_blur, above.backdrop_blur)
    supplied = {
        "color": above.color.alpha,
        "gradients": above.gradients,
        "pictured": above.pictured,
        "bands": any(above.bands),
        "edge": above.edge,
        "shadows": above.shadows,
        "blur": above.blur,
        "backdrop_blur": above.backdrop_blur,
    }
    below.owners |= {aspect: above.owner for aspect, given in supplied.items() if given}


def shapes_of(surface: Surface[Owner]) -> list[Shape[Owner]]:
    """White on white is nothing, and a box with a rule under it is just that rule."""
    sides = [side for side in range(4) if surface.showing_bands(side)]
    if surface.fill_shows or len(sides) == 4 or (sides and (surface.turned or any(surface.radii))):
        return [Shape("plate", surface.box, surface)]
    return [Shape("line", strip(surface.box, side, surface.showing_bands(side)[0]), surface, side) for side in sides]


def strip(box: Box, side: int, band: Band) -> Box:
    """The area of a band."""
    if side % 2:
        return replace(box, x=box.right + band.inner if side == 1 else box.x - band.outer, width=band.width)
    return replace(box, y=box.bottom + band.inner if side == 2 else box.y - band.outer, height=band.width)
