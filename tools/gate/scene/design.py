"""What a design shows."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

from fixui.tools.base.color import TRANSPARENT
from fixui.tools.base.geometry import Box
from fixui.tools.figma.model import Corners, Design, Gradient, Layer, Picture, Solid
from fixui.tools.gate.scene.axes import edges
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.css import as_gradient
from fixui.tools.gate.scene.framing import backdrop_of
from fixui.tools.gate.scene.scrolling import silent_clips
from fixui.tools.gate.scene.shapes import (
    NO_BANDS,
    Band,
    Shape,
    Surface,
    clipped_radii,
    shapes_of,
    sharp_shadow_bands,
    stack,
    with_bands,
)

EVERYWHERE = Box(-1e6, -1e6, 2e6, 2e6)


@dataclass(frozen=True)
class _Setting:
    """What a layer's ancestors do to it."""

    window: Box = EVERYWHERE
    opacity: float = 1.0
    blur: float = 0.0
    blend: str = "normal"
    masked: bool = False
    clip: Surface[Layer] | None = None
    may_clip: Surface[Layer] | None = None


@dataclass
class DesignScene:
    design: Design
    ignored: frozenset[Layer] = frozenset()
    live_pictures: frozenset[Layer] = frozenset()  # any picture may stand in their place
    parents: dict[Layer, Layer] = field(default_factory=dict)
    surfaces: dict[Layer, Surface[Layer]] = field(default_factory=dict)  # of every layer, painted or not
    shapes: list[Shape[Layer]] = field(default_factory=list)  # without the root's own plate
    texts: list[Layer] = field(default_factory=list)
    hidden: set[Layer] = field(default_factory=set)  # texts that are covered or clipped away

    def __post_init__(self) -> None:
        root = self.design.root
        self._silent_clips = silent_clips(self.design)
        self._read(root, _Setting())
        shown = [surface for layer, surface in self.surfaces.items() if layer not in self.ignored]
        plates = [each for each in shown if each.owner is root or (_is_plate(each.owner) and each.paints)]
        backdrop = backdrop_of(self.design) or TRANSPARENT
        stacked = stack([each for each in plates if each.owner is root or _can_show(each)] or [self.root], backdrop)
        self.shapes = [shape for surface in stacked if surface.owner is not root for shape in shapes_of(surface)]
        self.shapes += [_drawing(each) for each in shown if each.owner.kind == "vector" and _can_show(each)]
        self._add_groups(root, {shape.owner: shape for shape in self.shapes})
        self.texts = [each.owner for each in shown if each.owner.text and each.owner.text.painted.strip()]
        self.hidden = self._hidden_texts(shown)

    @property
    def root(self) -> Surface[Layer]:
        return self.surfaces[self.design.root]

    @cached_property
    def order(self) -> dict[Layer, int]:
        """Of painting."""
        return {layer: index for index, layer in enumerate(self.surfaces)}

    def is_mask(self, layer: Layer) -> bool:
        return layer.id not in self.design.layers

    def ancestors(self, layer: Layer) -> list[Layer]:
        """From its parent up to the root."""
        found = []
        while layer in self.parents:
            layer = self.parents[layer]
            found.append(layer)
        return found

    def _read(self, layer: Layer, around: _Setting) -> None:
        window = around.window.intersection(layer.mask.layer.box) if layer.mask else around.window
        setting = _Setting(
            window,
            around.opacity * layer.opacity,
            max(around.blur, layer.blur.radius if layer.blur else 0),
            layer.blend if layer.blend != "normal" else around.blend,
            around.masked or layer.mask is not None,
            around.clip,
            around.may_clip,
        )
        surface = self.surfaces[layer] = _surface(layer, setting)
        if layer in self.parents:
            surface.rims = self.surfaces[self.parents[layer]].rims_within
        if layer.clips or layer in self._silent_clips:
            setting = replace(setting, window=window.intersection(layer.box), clip=surface)
        elif "clips" in layer.silent and any(surface.radii) and layer.children:
            setting = replace(setting, may_clip=replace(surface, radii=surface.radii_if_clipped or surface.radii))
        for child in children_of(layer):
            self.parents[child] = layer
            self._read(child, setting)

    def _add_groups(self, layer: Layer, own: dict[Layer, Shape[Layer]]) -> list[Box] | None:
        """Returns the ink of each shape in a layer, or None if it holds text."""
        inside = [self._add_groups(child, own) for child in layer.children]
        if layer.text or None in inside:
            return None
        parts = [inks for inks in inside if inks]
        inks = [ink for part in parts for ink in part]
        plated = layer in own or (layer is self.design.root and self.root.fill_shows)
        if inks and (plated or len(parts) > 1):
            surface = self.surfaces[layer]
            ink = reduce(Box.union, [*inks, *([layer.box] if plated else [])]).intersection(_window(surface))
            colors = [own[below].colors or (("", TRANSPARENT),) for below in layer.walk() if below in own]
            self.shapes.append(Shape("drawing", ink, surface, colors=tuple(dict.fromkeys(sum(colors, ()))), group=True))
        return [*inks, own[layer].box] if layer in own else inks

    def _hidden_texts(self, surfaces: list[Surface[Layer]]) -> set[Layer]:
        opaque = (each for each in surfaces if _is_cover(each) and not self._flows_from_root(each.owner))
        covers = BoxIndex((self.order[each.owner], each.visible) for each in opaque)

        def is_hidden(layer: Layer, seen: Box) -> bool:
            return not (layer.paints and seen.area) or any(at > self.order[layer] for at in covers.holding(seen))

        return {each.owner for each in surfaces if each.owner.text and is_hidden(each.owner, each.visible)}

    def _flows_from_root(self, layer: Layer) -> bool:
        """Auto layout keeps such layers apart, so they cover nothing."""
        return all(each.in_flow or each is self.design.root for each in (layer, *self.ancestors(layer)))


def children_of(layer: Layer) -> list[Layer]:
    """With the texts that mask them, which on a page are real text with a picture for its ink."""
    masks = dict.fromkeys(child.mask.layer for child in layer.children if child.mask and child.mask.layer.text)
    return [*layer.children, *masks]


def _is_plate(layer: Layer) -> bool:
    return layer.kind == "box" and bool(layer.fills or layer.stroke)


def _is_cover(surface: Surface[Layer]) -> bool:
    opaque = surface.color.alpha * surface.opacity >= 1 and surface.blend == "normal"
    return opaque and _is_plate(surface.owner) and not (surface.shaped or surface.turned)


def _can_show(surface: Surface[Layer]) -> bool:
    layer = surface.owner
    return layer.painted is not None and any(part.paints for part in (layer, *layer.parts))


def _window(surface: Surface[Layer]) -> Box:
    return surface.visible if surface.owner.clips else EVERYWHERE


def _surface(layer: Layer, setting: _Setting) -> Surface[Layer]:
    size = layer.local.width, layer.local.height
    radii = Corners(*[min(size) / 2] * 4) if layer.ellipse else layer.radii.painted(*size)
    if setting.clip and not layer.turned:
        radii = clipped_radii(layer.box, radii, setting.clip.box, setting.clip.radii)
    outer = setting.may_clip
    surface = Surface(
        layer,
        layer.box,
        layer.box.intersection(setting.window),
        radii=radii,
        radii_if_clipped=clipped_radii(layer.box, radii, outer.box, outer.radii) if outer else None,
        blur=setting.blur,
        backdrop_blur=layer.backdrop_blur.radius if layer.backdrop_blur else 0.0,
        blend=setting.blend,
        opacity=setting.opacity,
        shaped=setting.masked or layer.kind == "vector",
        turned=layer.turned,
    )
    _read_fills(surface, layer)
    _read_strokes(surface, layer)
    return surface


def _read_fills(surface: Surface[Layer], layer: Layer) -> None:
    for paint in layer.fills:
        if isinstance(paint, Picture):
            surface.pictured = True
        elif isinstance(paint, Gradient):
            surface.gradients = (paint.css, *surface.gradients)
        elif surface.gradients or surface.pictured or paint.blend != "normal":
            surface.gradients = (as_gradient(paint.color), *surface.gradients)
        else:
            surface.color = paint.color.over(surface.color)


def _read_strokes(surface: Surface[Layer], layer: Layer) -> None:
    if stroke := layer.stroke:
        sides = zip(stroke.widths, stroke.outset, strict=True)
        bands = [Band(outset - width, outset, stroke.color, stroke.style) if width else None for width, outset in sides]
        surface.bands = with_bands(NO_BANDS, bands)
        if not (stroke.color or any(isinstance(paint, Picture) for paint in stroke.paints)):
            paints = reversed(stroke.paints)
            surface.edge = tuple(as_gradient(each.color) if isinstance(each, Solid) else each.css for each in paints)
    for shadow in layer.shadows:
        if sharp := sharp_shadow_bands(shadow, (0, 0, 0, 0)):
            surface.bands = with_bands(surface.bands, sharp)
        else:
            surface.shadows += (shadow,)


def _drawing(surface: Surface[Layer]) -> Shape[Layer]:
    layer = surface.owner
    parts = [layer] if layer.fills or layer.stroke else _leaves(layer)
    colors = [
        (name, paint.color if isinstance(paint, Solid) else TRANSPARENT)
        for part in parts
        for name, paints in (("fill", part.all_fills), ("stroke", part.stroke.paints if part.stroke else ()))
        for paint in paints
    ]
    inked = [layer] if layer.type == "TRANSFORM_GROUP" else parts  # whose repeats are no layers
    ink = reduce(Box.union, map(_ink, inked)) if inked else layer.box
    return Shape("drawing", ink, surface, colors=tuple(dict.fromkeys(colors)))


def _leaves(layer: Layer) -> list[Layer]:
    below = (*layer.parts, *layer.children)
    return [leaf for part in below for leaf in ([part] if part.fills or part.stroke else _leaves(part))]


def _ink(layer: Layer) -> Box:
    """Figma's render bounds are exact, but take in effects, and a reduced JSON has none."""
    if layer.painted and not (layer.silent or layer.shadows or layer.blur):
        return layer.painted
    if not layer.stroke:
        return layer.box
    reach = layer.stroke.width / 2 if layer.silent or not layer.box.area else max(layer.stroke.outset)
    left, top, right, bottom = edges(layer.box)
    return Box.from_edges(left - reach, top - reach, right + reach, bottom + reach)
