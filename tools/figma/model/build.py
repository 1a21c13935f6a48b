"""One walk over Figma's JSON, from a snapshot to a design."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from fixui.tools.base.errors import FixuiError
from fixui.tools.base.geometry import Box
from fixui.tools.figma.model import effects, shapes
from fixui.tools.figma.model.checked import checked
from fixui.tools.figma.model.implied import with_implied_layout
from fixui.tools.figma.model.layers import Aspect, Design, Layer, Mask, Remark
from fixui.tools.figma.model.layout import Layout, read_cell, read_extent, read_layout
from fixui.tools.figma.model.paints import PaintReader, read_blend, shown
from fixui.tools.figma.model.text import read_text
from fixui.tools.figma.model.tokens import read_bound, read_component, read_tokens
from fixui.tools.figma.model.transform import IDENTITY, Transform, read_transform, unturned_size
from fixui.tools.figma.model.values import EXACT, Corners, Flag
from fixui.tools.figma.snapshot.limits import MAX_DEPTH, MAX_LAYERS
from fixui.tools.figma.snapshot.snapshot import RestObject, Snapshot

_ALWAYS_SENT = ("blendMode", "strokeAlign", "absoluteRenderBounds")
_STATED_BY: dict[Aspect, tuple[str, ...]] = {
    "opacity": ("opacity",),
    "transform": ("rotation", "relativeTransform"),
    "mask": ("isMask",),
    "blend": ("blendMode",),
    "radii": ("cornerRadius", "rectangleCornerRadii"),
    "clips": ("clipsContent",),
    "stroke-align": ("strokeAlign",),
    "stroke-width": ("strokeWeight", "individualStrokeWeights"),
    "text-runs": ("characterStyleOverrides",),
}
_MASKS: dict[str, Literal["alpha", "outline", "luminance"]] = {"VECTOR": "outline", "LUMINANCE": "luminance"}


def build_design(snapshot: Snapshot) -> Design:
    nodes = _within_limits(snapshot.node)
    reduced = not any(key in node for node in nodes for key in _ALWAYS_SENT)
    builder = _Builder(snapshot, reduced)
    design = builder.design()
    if builder.bare_vectors:
        from fixui.tools.figma.model.plain import plain_boxes  # which loads NumPy

        if boxes := plain_boxes(design, builder.bare_vectors):
            return _Builder(snapshot, reduced, boxes).design()
    return design


@dataclass(frozen=True)
class _Parent:
    box: Box
    size: tuple[float, float]
    total: Transform = IDENTITY  # its own transform and those of its ancestors
    layout: Layout | None = None
    window: Box | None = None  # what its ancestors and it leave unclipped


@dataclass
class _Builder:
    snapshot: Snapshot
    reduced: bool
    boxes: set[str] = field(default_factory=set)  # the vectors that are known to be plain boxes
    bare_vectors: dict[str, Corners] = field(default_factory=dict)  # those with no SVG, and the radii that they state
    origin: Box = field(default_factory=lambda: Box(0, 0, 0, 0))
    notes: list[Remark] = field(default_factory=list)
    current: RestObject = field(default_factory=dict)

    def design(self) -> Design:
        root = self._root()
        image_box = self.snapshot.image_box.moved(-self.origin.x, -self.origin.y)
        return Design(root, self.snapshot, image_box, self.reduced, tuple(self.notes))

    def _root(self) -> Layer:
        self.current = node = self.snapshot.node
        try:
            self.origin = _bounds(node) or self.origin
            size = self.origin.width, self.origin.height
            return self._layer(node, _Parent(Box(0, 0, *size), size))
        except (KeyError, IndexError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            where = f"{self.current.get('id')} ({self.current.get('name')!r})"
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise FixuiError(f"Layer {where} is not as Figma writes it: {cause}") from error

    def _layer(self, node: RestObject, parent: _Parent) -> Layer:
        self.current = node
        node = checked(node)
        if str(node.get("id")) in self.boxes:
            node = {**node, "type": "RECTANGLE", "children": []}
        layer = self._painted(node, self._placed(node, parent))
        layer = replace(layer, painted=self._ink(node, layer, parent.window))
        if data := self.snapshot.svg.get(layer.id) if layer.kind == "vector" else None:
            layer = replace(layer, asset=shapes.place_asset(data, layer.box, self._rendered(node)))
        elif layer.kind == "vector" and layer.paints and not (layer.fill_contours or layer.stroke_contours):
            layer = replace(layer, left_out=(*layer.left_out, "a shape without its SVG or paths"))
        if layer.type in ("VECTOR", "BOOLEAN_OPERATION") and not layer.asset:
            self.bare_vectors[layer.id] = shapes.read_radii(node)
        self.notes += [Remark(layer.id, f"{layer.name}: left out {what}") for what in layer.left_out]
        if not node.get("children"):
            return layer

        window = parent.window
        if layer.clips:
            window = window.intersection(layer.box) if window else layer.box
        size, total = (layer.local.width, layer.local.height), parent.total.after(layer.transform)
        children = self._children(node, _Parent(layer.box, size, total, layer.layout, window))
        if layer.kind == "vector":
            return replace(layer, parts=children)
        layer = replace(layer, children=children)
        return with_implied_layout(layer) if self.reduced else layer

    def _children(self, node: RestObject, parent: _Parent) -> tuple[Layer, ...]:
        children, mask = [], None
        for child in node["children"]:
            if not child.get("visible", True) or child.get("type") == "SLICE":
                continue
            layer = self._layer(child, parent)
            if child.get("isMask"):
                mask = _as_mask(layer, child)
                parent = replace(parent, window=layer.box.intersection(parent.window or layer.box))
            elif layer.opacity > 0:
                children.append(replace(layer, mask=mask) if mask else layer)
            elif layer.in_flow:
                children.append(_spacer(layer))
        return tuple(children)

    def _placed(self, node: RestObject, parent: _Parent) -> Layer:
        bounds = _bounds(node)
        box = bounds.moved(-self.origin.x, -self.origin.y) if bounds else Box(parent.box.x, parent.box.y, 0, 0)
        transform = read_transform(node)
        total = parent.total.after(transform)
        width, height = unturned_size(node, box, total)
        # Centres survive every transform, so the bounding boxes give the offset.
        x, y = parent.total.inverse().apply(
            box.x + box.width / 2 - parent.box.x - parent.box.width / 2,
            box.y + box.height / 2 - parent.box.y - parent.box.height / 2,
        )
        flow = parent.layout if node.get("layoutPositioning") != "ABSOLUTE" else None
        return Layer(
            id=str(node["id"]),
            name=str(node.get("name", "")),
            type=node["type"],
            kind=shapes.read_kind(node, node["id"] in self.snapshot.svg),
            box=box,
            local=Box(x + (parent.size[0] - width) / 2, y + (parent.size[1] - height) / 2, width, height),
            painted=None,
            transform=transform,
            turned=not total.is_identity,
            layout=read_layout(node),
            in_flow=flow is not None,
            horizontal=read_extent(node, flow, "horizontal"),
            vertical=read_extent(node, flow, "vertical"),
            cell=read_cell(node) if flow and flow.mode == "grid" else None,
            component=read_component(node, self.snapshot),
            tokens=read_tokens(node, self.snapshot),
            bound=read_bound(node),
            silent=self._silent(node),
        )

    def _painted(self, node: RestObject, layer: Layer) -> Layer:
        reader = PaintReader((layer.local.width, layer.local.height), self.snapshot.images)
        text = read_text(node, reader) if layer.kind == "text" else None
        is_unfilled = text or layer.type == "GROUP" or (layer.type, layer.kind) == ("TEXT_PATH", "box")
        fills = () if is_unfilled else reader.paints(node.get("fills", node.get("background")))
        # The dashed frame of a component set belongs to Figma's editor.
        stroke = None if layer.type == "COMPONENT_SET" and node.get("strokeDashes") else reader.stroke(node)
        follows: effects.ShadowProperty = "box-shadow" if fills and layer.kind == "box" else "filter"
        opaque = any(paint.get("opacity", 1) >= 1 for paint in node.get("fills") or [])
        is_known = layer.type in shapes.KNOWN_TYPES or (layer.kind == "vector" and layer.id in self.snapshot.svg)
        unknown = [] if is_known else [f"what is special to a layer of type {layer.type}"]
        blend = read_blend(node.get("blendMode"))
        if blend == "normal" and len(fills) == 1 and not (stroke or node.get("children")):
            blend, fills = fills[0].blend, (replace(fills[0], blend="normal"),)  # it blends with what is behind
        return replace(
            layer,
            text=text,
            fills=fills,
            stroke=stroke,
            radii=shapes.read_radii(node) if layer.kind == "box" else layer.radii,
            smoothing=node.get("cornerSmoothing") or 0,
            ellipse=layer.type == "ELLIPSE" and layer.kind == "box",
            shadows=effects.read_shadows(node, "text-shadow" if text else follows, opaque),
            blur=effects.read_blur(node, "LAYER_BLUR"),
            backdrop_blur=effects.read_blur(node, "BACKGROUND_BLUR") if fills else None,
            glass=any(effect["type"] == "GLASS" for effect in shown(node.get("effects"))),
            lettering="" if text else str(node.get("characters", "")),
            opacity=float(node.get("opacity", 1)),
            blend=blend,
            isolates=node.get("blendMode") == "NORMAL" and bool(node.get("children")),
            clips=bool(node.get("clipsContent")) and layer.type != "GROUP",
            fill_contours=shapes.read_contours(node, "fillGeometry", reader) if layer.kind == "vector" else (),
            stroke_contours=shapes.read_contours(node, "strokeGeometry", reader),
            left_out=tuple(dict.fromkeys([*unknown, *reader.left_out, *effects.unknown_effects(node)])),
        )

    def _silent(self, node: RestObject) -> frozenset[Aspect]:
        if not self.reduced:
            return frozenset(["radii"] if str(node["id"]) in self.boxes else [])  # its path may round it too
        return frozenset(aspect for aspect, keys in _STATED_BY.items() if not any(key in node for key in keys))

    def _rendered(self, node: RestObject) -> Box | None:
        bounds = _box(node.get("absoluteRenderBounds"))
        return bounds and bounds.moved(-self.origin.x, -self.origin.y)

    def _ink(self, node: RestObject, layer: Layer, window: Box | None) -> Box | None:
        """Figma's render bounds, or else an estimate."""
        if rendered := self._rendered(node):
            return rendered
        ink = layer.box.grown(max(layer.stroke.outset)) if layer.stroke else layer.box
        if layer.stroke and not ink.area:
            ink = ink.grown(layer.stroke.width / 2)
        cast = [ink.moved(each.x, each.y).grown(each.blur + each.spread) for each in layer.shadows if not each.inset]
        ink = reduce(Box.union, cast, ink).grown(2 * layer.blur.radius if layer.blur else 0)
        ink = ink.intersection(window) if window else ink
        return ink if ink.area else None


def _within_limits(root: RestObject) -> list[RestObject]:
    nodes: list[RestObject] = []
    level = [root]
    for _ in range(MAX_DEPTH):
        nodes += level
        if len(nodes) > MAX_LAYERS:
            raise FixuiError(f"The design has more than {MAX_LAYERS:,} layers. Choose a part of it.")
        if not all(isinstance(node, dict) and isinstance(node.get("children", []), list) for node in level):
            raise FixuiError("The design's JSON is not as Figma writes it: `children` must be a list of nodes.")
        level = [child for node in level for child in node.get("children", [])]
        if not level:
            return nodes
    raise FixuiError(f"The design's layers are nested more than {MAX_DEPTH} deep. Choose a part of it.")


def _box(raw: RestObject | None) -> Box | None:
    if not raw or raw.get("width") is None:
        return None
    return Box(float(raw["x"]), float(raw["y"]), float(raw["width"]), float(raw["height"]))


def _bounds(node: RestObject) -> Box | None:
    """A page or a document has none of its own."""
    if box := _box(node.get("absoluteBoundingBox")):
        return box
    boxes = [box for child in node.get("children", []) if (box := _bounds(child))]
    return reduce(Box.union, boxes) if boxes else None


def _as_mask(layer: Layer, node: RestObject) -> Mask:
    kind = _MASKS.get("VECTOR" if node.get("isMaskOutline") else node.get("maskType", ""), "alpha")
    if any(inner.text for inner in layer.walk()):
        return Mask(layer, kind, Flag("approximate", "CSS can mask only a background with text"))
    return Mask(layer, kind, next((fill.flag for fill in layer.fills if fill.flag.fidelity == "left out"), EXACT))


def _spacer(layer: Layer) -> Layer:
    """A layer at zero opacity shows nothing, but keeps its room in the flow."""
    horizontal, vertical = (
        replace(extent, intent="fixed") if extent.intent == "hug" else extent
        for extent in (layer.horizontal, layer.vertical)
    )
    placed = Layer(layer.id, layer.name, layer.type, "box", layer.box, layer.local, None, in_flow=True)
    return replace(placed, horizontal=horizontal, vertical=vertical, cell=layer.cell)
