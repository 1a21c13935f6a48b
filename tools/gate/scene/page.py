"""What a page shows."""

import re
from dataclasses import dataclass, field, replace

from fixui.tools.base.color import TRANSPARENT, Color
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Art, Capture, Element, TextNode
from fixui.tools.browser.capture.model import CORNERS
from fixui.tools.css.pieces import words
from fixui.tools.css.values import Units, length
from fixui.tools.figma.model import Corners, Shadow
from fixui.tools.gate.scene import css
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.design import EVERYWHERE
from fixui.tools.gate.scene.edges import is_masked_to_a_ring, read_background_as_edge, read_edges
from fixui.tools.gate.scene.shapes import (
    NO_RIMS,
    Shape,
    Surface,
    clipped_radii,
    shapes_of,
    stack,
)

_ICON_FONT = re.compile(r"icon|symbols|awesome|glyph", re.IGNORECASE)
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]+")
_GRIP = 18  # the side of Chromium's, with a border


@dataclass
class PageScene:
    capture: Capture
    backdrop: Color
    screen: Box = EVERYWHERE  # what lies beyond it has been put away, as skip links and closed drawers are
    surfaces: dict[Element, Surface[Element]] = field(default_factory=dict)  # of every element, painted or not
    windows: dict[Element, Box] = field(default_factory=dict)  # what clipping leaves of each element's content
    shapes: list[Shape[Element]] = field(default_factory=list)  # without the root's own plate
    texts: list[TextNode] = field(default_factory=list)
    _clips: dict[Element, Surface[Element] | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        plates: list[Surface[Element]] = []
        drawings: list[Shape[Element]] = []
        for element in self.capture.elements:
            surface = self.surfaces[element] = self._surface(element)
            shows = element.style["visibility"] == "visible" and surface.opacity > 0 and _has_room(surface)
            regions, pictures = _read_paint(surface, element) if shows else ([], [])
            own = surface.paints and not _is_cut_out(element)
            plates += [surface, *regions] if own or element.parent is None else regions
            drawings += pictures
        stacked = stack(plates, self.backdrop)
        self.shapes = [shape for surface in stacked[1:] for shape in shapes_of(surface)] + drawings
        for text in self.capture.texts:
            self._read_text(text)

    @property
    def root(self) -> Surface[Element]:
        return self.surfaces[self.capture.root]

    @property
    def grips(self) -> list[Box]:
        """Where the browser draws its own handle for resizing, which a design may show in any way or not at all."""
        resizable = (each for each in self.surfaces if each.style["resize"] != "none")
        return [
            Box(
                each.box.x if each.style["direction"] == "rtl" else each.box.right - _GRIP,
                each.box.bottom - _GRIP,
                _GRIP,
                _GRIP,
            )
            for each in resizable
            if each.style["overflow-x"] != "visible"
        ]

    def _surface(self, element: Element) -> Surface[Element]:
        style, parent = element.style, self.surfaces[element.parent] if element.parent else None
        window = self._window_around(element).intersection(_own_clip(element))
        clip = self._clips[element.parent] if element.parent else None
        radii = _radii(element)
        blend = style["mix-blend-mode"]
        surface = Surface(
            element,
            element.box,
            element.box.intersection(window),
            radii=clipped_radii(element.box, radii, clip.box, clip.radii) if clip and not element.turned else radii,
            blur=max(css.filter_amount(style["filter"], "blur", 0), parent.blur if parent else 0),
            blend=parent.blend if parent and blend == "normal" else blend,
            opacity=own_opacity(element) * (parent.opacity if parent else 1),
            shaped=_is_cut_out(element) or bool(parent and parent.shaped),
            rims=parent.rims_within if parent else NO_RIMS,
            turned=element.turned,
        )
        clips = [style[name] != "visible" and style["display"] != "inline" for name in ("overflow-x", "overflow-y")]
        across, down = (element.box if clipped else EVERYWHERE for clipped in clips)
        self.windows[element] = window.intersection(Box(across.x, down.y, across.width, down.height))
        self._clips[element] = surface if all(clips) else clip
        return surface

    def _window_around(self, element: Element) -> Box:
        """An element that is out of the flow escapes the clipping of ancestors that don't hold it."""
        if element.style["position"] == "fixed" or element.parent is None:
            return self.screen
        holders = (
            each for each in element.parent.lineage() if not element.out_of_flow or each.style["position"] != "static"
        )
        holder = next(holders, None)
        return self.windows[holder] if holder else self.screen

    def _read_text(self, text: TextNode) -> None:
        element, window = text.element, self.windows[text.element]
        seen = (word.box.intersection(window) for word in text.words)
        if not any(box.width > 1 and box.height > 1 for box in seen) or not self.surfaces[element].opacity:
            return
        first = text.words[0]
        family = element.style["font-family"].split(",")[0]
        if len(text.words) == 1 and (_PRIVATE_USE.fullmatch(first.text) or _ICON_FONT.search(family)):
            colors = (("color", element.color("color")),)
            self.shapes.append(Shape("drawing", first.box, self.surfaces[element], colors=colors))
        else:
            self.texts.append(text)


def own_opacity(element: Element) -> float:
    return float(element.style["opacity"]) * css.filter_amount(element.style["filter"], "opacity", 1)


def _has_room(surface: Surface[Element]) -> bool:
    """Text for screen readers lies in a box of one pixel, or is clipped to nothing."""
    box, seen = surface.box, surface.visible
    return max(seen.width, seen.height) > 1 and (seen.area > 0 or box.area == 0)


def _own_clip(element: Element) -> Box:
    style = element.style
    gone = style["clip-path"] in ("inset(50%)", "inset(100%)", "circle(0px)")
    if gone or (element.out_of_flow and re.fullmatch(r"rect\((?:[01]px(?:, )?){4}\)", style["clip"])):
        return Box(element.box.x, element.box.y, 0, 0)
    return EVERYWHERE


def _is_cut_out(element: Element) -> bool:
    is_masked = any(art.role == "mask" for art in element.art) and not is_masked_to_a_ring(element)
    return is_masked or element.style["clip-path"] != "none"


def _radii(element: Element) -> Corners:
    """Of an oval corner, the tighter radius."""
    (width, height), radii = element.size, []
    for corner in CORNERS:
        value = element.style[f"border-{corner}-radius"]
        radii.append(0.0 if value == "0px" else _radius(value, width, height))
    return Corners(*(radius * element.zoom for radius in Corners(*radii).painted(width, height)))


def _radius(value: str, width: float, height: float) -> float:
    parts = words(value)
    return min(length(part.text, Units(whole=side)) or 0.0 for part, side in ((parts[0], width), (parts[-1], height)))


def _read_paint(surface: Surface[Element], element: Element) -> tuple[list[Surface[Element]], list[Shape[Element]]]:
    """Fills in the surface. Returns the plates and the drawings that the element paints beside it."""
    style, bare = element.style, replace(surface, above=[], owners={}, radii=Corners())
    if element.tag in ("text", "tspan") or element.ref.pseudo == "placeholder":
        return [], []
    read_edges(surface, element)
    if "text" in style["background-clip"]:
        return [], []
    surface.color = element.color("background-color")
    surface.backdrop_blur = css.filter_amount(style["backdrop-filter"], "blur", 0)
    regions, drawings = [], []
    for art in (art for art in element.art if art.role != "mask"):
        seen = art.box.intersection(surface.visible)
        covers = contains(art.box, element.content_box, 1) or len(element.art) > 1
        if (
            art.kind == "gradient"
            and (region := css.sole_color(art.value))
            and not contains(art.box, element.content_box)
        ):
            regions.append(replace(bare, box=art.box.intersection(element.box), visible=seen, color=region, above=[]))
        elif art.kind == "gradient":
            surface.gradients += (art.value,)
        elif art.kind in ("raster", "canvas") and (art.opaque or not art.ink) and (covers or surface.color.alpha):
            surface.pictured = True
        else:
            drawings.append(_drawing(art, surface))
    read_background_as_edge(surface, element)
    if surface.paints:
        surface.shadows += tuple(drop_shadows(element))
    if _is_cut_out(element) and surface.paints:
        drawings.append(_cut_out(surface, element))
    return regions, drawings


def drop_shadows(element: Element) -> list[Shadow]:
    calls = css.filters(element.style["filter"], "drop-shadow")
    return [shadow for arguments in calls for shadow in css.shadows(arguments, "filter")]


def _drawing(art: Art, surface: Surface[Element]) -> Shape[Element]:
    recoloured = surface.owner.style["filter"] != "none"
    colors = () if recoloured else tuple((name, _paint_color(value)) for name, value in art.paints)
    return Shape("drawing", art.ink or art.box.intersection(surface.box), surface, colors=colors, art=art)


def _paint_color(value: str) -> Color:
    return (None if value.startswith("url") else Color.parse(value)) or TRANSPARENT


def _cut_out(surface: Surface[Element], element: Element) -> Shape[Element]:
    mask = next((art for art in element.art if art.role == "mask"), None)
    colors = (("background-color", surface.color),) if surface.flat else ()
    return Shape("drawing", (mask and mask.ink) or element.box, surface, colors=colors, art=mask)


def text_color(element: Element) -> Color:
    return element.color("fill" if element.tag in ("text", "tspan") else "-webkit-text-fill-color")
