"""Turns tidied layers into elements."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from fixui.tools.figma.model import Layer, Picture, Sides, Text, css
from fixui.tools.figma.model.css import Style
from fixui.tools.source.draft import roles
from fixui.tools.source.draft.controls import Controls
from fixui.tools.source.draft.drawings import as_placed, drawing_element, is_one_image
from fixui.tools.source.draft.flow import content_box, cross_alignment, wraps_text
from fixui.tools.source.draft.lettering import Lettering, link_target, text_name
from fixui.tools.source.draft.names import all_words, given_name, phrase, without, words
from fixui.tools.source.draft.placement import container_css, placement_css, root_css, spare_width
from fixui.tools.source.draft.surfaces import Surfaces
from fixui.tools.source.draft.tree import NO_TAG, Element, Slot, Use

_FLEX = ("display", "flex-direction", "flex-wrap", "align-items", "justify-content", "align-content", "gap")
_TEXT_ALIGN = {"center": "center", "flex-end": "right"}
_LARGEST_ICON = 64
_STRETCHED = ("flex", "align-self")


@dataclass(frozen=True)
class Spot:
    """What a layer's surroundings mean for it."""

    parent: Layer | None = None
    spare: float = math.inf  # width to grow into
    depth: int = 0
    within: roles.Role | None = None  # the button or link that it is part of
    states: frozenset[str] = frozenset()  # the words of the variants that it is in
    props: dict[str, str] = field(default_factory=dict)  # text properties of the instances around it, by their value


@dataclass
class Composer:
    surfaces: Surfaces
    imported: Callable[[Layer], Use | None]  # the project's own component for a layer

    def element(self, layer: Layer, spot: Spot) -> Element:
        spot = _entering(layer, spot)
        role = None if spot.within else roles.role_of(layer, spot.parent)
        image = is_one_image(layer) and role is None
        placed = as_placed(layer) if image else layer
        placement = root_css(placed) if spot.parent is None else placement_css(placed, spot.parent)
        if use := self.imported(layer) if spot.parent else None:
            style = placement | {"display": "grid"} if placement else {}
            return Element("div" if style else NO_TAG, given_name(layer) or "slot", style, {}, [use], layer=layer)
        if image:
            small = max(layer.local.width, layer.local.height) <= _LARGEST_ICON
            fallback = given_name(spot.parent) if spot.parent and len(spot.parent.children) == 1 else ""
            return drawing_element(placed, placement, self.surfaces, fallback or ("icon" if small else "shape"))
        if role in (None, "button", "link"):
            element = self._content(layer, placement, replace(spot, within=role or spot.within))
            _give_role(element, layer, role, spot)
        else:
            controls = Controls(self.surfaces, lambda child, parent: self.element(child, Spot(parent, within="button")))
            build = controls.field if role in ("input", "textarea", "select") else controls.toggle
            element = build(layer, role, placement, set(spot.states))
        return element

    def _content(self, layer: Layer, placement: Style, spot: Spot) -> Element:
        if layer.text:
            element = self._text(layer, layer.text, spot)
            element.style = _text_placement(placement, element.style) | element.style
            return element
        if layer.mask and layer.mask.layer.text and (letters := self._lettered_mask(layer, layer.mask.layer, spot)):
            letters.style = placement | letters.style
            return letters
        if roles.is_photo(layer):
            return self._photo(layer, placement)
        style, states = container_css(layer)
        name = given_name(layer) or _plain_name(layer)
        element = Element("div", name, style | placement, states=states, layer=layer)
        if "position" in style and placement.get("position") != "absolute":
            element.style["position"] = "relative"
        for child in layer.children:
            inner = replace(spot, parent=layer, spare=spare_width(child, layer, spot.spare), depth=spot.depth + 1)
            element.children.append(self.element(child, inner))
        _absorb_text(element, layer)
        self.surfaces.paint(element, layer)
        if roles.is_list(layer) and not spot.within and len(element.children) == len(layer.children):
            _make_list(element)
        return element

    def _text(self, layer: Layer, text: Text, spot: Spot) -> Element:
        heading = roles.is_heading(layer) and not spot.within
        fallback = "label" if spot.within else "heading" if heading else "text"
        stated = phrase(text.property_name or spot.props.get(text.characters, ""))
        name = stated if stated not in ("", "text") else text_name(layer, fallback)
        element = Lettering(layer, text, self.surfaces).element(
            0 if spot.within == "button" else spot.spare, "label" if name == spot.within else name
        )
        element.name = text_name(layer, fallback)
        if heading and element.tag == "p":
            element.tag = "h2"
        return element

    def _lettered_mask(self, frame: Layer, letters: Layer, spot: Spot) -> Element | None:
        """Text that masks plain boxes is real text, painted with their fills."""
        if not letters.text or len(frame.children) != 1 or (below := frame.children[0]).children or not below.fills:
            return None
        element = self._text(letters, letters.text, replace(spot, spare=0))
        element.style |= css.ink_css(below.fills, lambda paint: self.surfaces.background(paint, below))
        around, box = below.local, letters.local
        room = Sides(box.y - around.y, around.right - box.right, around.bottom - box.bottom, box.x - around.x)
        if min(room) >= 0 and any(room):  # the paint keeps its own box
            spill = Sides(*(-side for side in room))
            element.style |= {"box-sizing": "content-box", "margin": spill.css, "padding": room.css}
        return element

    def _photo(self, layer: Layer, placement: Style) -> Element:
        [picture] = (fill for fill in layer.fills if isinstance(fill, Picture))
        name = given_name(layer) or "image"
        source = Slot(self.surfaces.assets.add(name, picture.data or b""), name)
        style = {"width": "100%"} | placement | {"object-fit": picture.fit}
        style |= {"min-width": "0"} if "flex" in style else {}
        style |= css.shape_css(layer) | css.effect_css(layer) | css.blend_css(layer)
        return Element("img", name, style, {"src": source, "alt": Slot("", "alt", content=False)}, layer=layer)


def _entering(layer: Layer, spot: Spot) -> Spot:
    if not layer.component:
        return spot
    states = frozenset(word for value in layer.component.variants.values() for word in words(value))
    props = {value: name for name, value in layer.component.properties.items() if isinstance(value, str)}
    return replace(spot, states=states or spot.states, props=props | spot.props if layer.text else spot.props | props)


def _plain_name(layer: Layer) -> str:
    if not layer.children:
        return "shape" if layer.paints else "spacer"
    return {"row": "row", "column": "stack", "grid": "grid"}[layer.layout.mode] if layer.layout else "group"


def _text_placement(placement: Style, style: Style) -> Style:
    """Text that starts in its box's corner looks the same whatever the box's size."""
    idle = (
        placement.get("position") == "absolute"
        and "top" in placement
        and not {"align-content", "overflow", "background"} & {*style}
    )
    dropped = {"height"} if idle else set()
    if placement.get("align-self") == "flex-start" and not {"text-align", "background", "text-decoration"} & {*style}:
        dropped.add("align-self")
    return {name: value for name, value in placement.items() if name not in dropped}


def _absorb_text(element: Element, layer: Layer) -> None:
    """A box round nothing but one string holds that string itself."""
    if len(layer.children) != 1 or not layer.layout or layer.layout.mode == "grid":
        return
    [child], [inner] = layer.children, element.children
    if not (child.text and child.in_flow and isinstance(inner, Element) and isinstance(inner.children[0], Slot)):
        return
    own_box = {"display", "background", "opacity", "transform", "filter", "overflow", "mix-blend-mode", "text-box"}
    if own_box & {*inner.style} or inner.tag == "a" or "fixed" in (child.horizontal.intent, child.vertical.intent):
        return
    if child.horizontal.maximum or child.horizontal.minimum or child.vertical.intent == "fill":
        return
    lettering = {name: value for name, value in inner.style.items() if name not in placement_css(child, layer)}
    row = layer.layout.mode == "row"
    along, across = element.style.get("justify-content", "flex-start"), cross_alignment(child, layer)
    horizontal, vertical = (along, across) if row else (across, along)
    if child.local.width > content_box(layer).width + 1 or child.text.direction == "rtl":
        return
    flat = {name: value for name, value in element.style.items() if name not in _FLEX}
    if child.horizontal.intent == "hug" and "\n" not in child.text.characters:
        lettering.pop("text-align", None)
        if horizontal in _TEXT_ALIGN and (layer.horizontal.intent != "hug" or layer.horizontal.minimum):
            lettering["text-align"] = _TEXT_ALIGN[horizontal]
    elif child.horizontal.intent == "hug" and layer.horizontal.intent != "hug":
        return
    if (layer.vertical.intent != "hug" or layer.vertical.minimum) and vertical in ("center", "flex-end"):
        flat["align-content"] = vertical.removeprefix("flex-")
    element.style, element.children = flat | lettering, inner.children
    element.tag = inner.tag
    if isinstance(slot := inner.children[0], Slot) and slot.name == "text":
        slot.name = text_name(layer)
    element.name = element.name if given_name(layer) else inner.name
    element.tokens = {name: token.name for name, token in child.tokens.items()}


def _make_list(element: Element) -> None:
    items = [child for child in element.children if isinstance(child, Element)]
    element.tag = "ol" if items[0].style.get("list-style-type") == "decimal" else "ul"
    element.name = element.name if element.layer and given_name(element.layer) else "list"
    element.children = [_list_item(item) for item in items]
    marked = [item for item in items if item.style.get("display") == "list-item" and item.tag == "li"]
    for item in marked:
        del item.style["display"]
    markers = {
        (item.style["list-style-type"], item.style.get("margin-left"), item.style["font-size"]) for item in marked
    }
    if len(marked) == len(items) and len(markers) == 1 and "padding" not in element.style:
        [(kind, indent, size)] = markers
        if indent:
            left = float(indent.removesuffix("em")) * float(size.removesuffix("px"))
            element.style |= {"list-style-type": kind, "padding": Sides(left=left).css}
            for item in items:
                del item.style["list-style-type"], item.style["margin-left"]


def _list_item(item: Element) -> Element:
    if item.tag in ("div", "p", "article"):
        item.tag = "li"
        return item
    outer = {
        name: item.style.pop(name)
        for name in (*_STRETCHED, "min-width", "grid-row", "grid-column")
        if name in item.style
    }
    return Element(
        "li",
        f"{without(item.name, {'item', 'list', 'text'})} item",
        outer
        | {
            "display": "grid"
            if outer or ("width" not in item.style and item.layer and item.layer.horizontal.intent == "fill")
            else "flex"
        },
        {},
        [item],
        layer=item.layer,
    )


def _give_role(element: Element, layer: Layer, role: roles.Role | None, spot: Spot) -> None:
    if role == "button" and element.tag != "img":
        element.tag = "button"
        element.attributes["type"] = "button"
        if element.style.get("align-content") == "center" and "display" not in element.style:
            del element.style["align-content"]
        if "accordion" in all_words(layer) and spot.parent:
            element.attributes["aria-expanded"] = str(len(spot.parent.children) > 1).lower()
        if not roles.texts_in(layer):
            icon = next(
                (name for inner in list(layer.walk())[1:] if (name := given_name(inner)) not in ("", "icon")), ""
            )
            label = (icon or without(element.name, {"button", "icon"})).capitalize()
            element.attributes["aria-label"] = Slot(label, "label", content=False)
        element.attributes["disabled"] = Slot("disabled" in spot.states, "disabled", content=False)
        strings = [each for each in element.walk() if "font-size" in each.style]
        if element.style.get("text-align") == "center":  # as buttons are
            del element.style["text-align"]
        elif any("text-align" not in each.style and _has_spare_width(each) for each in strings):
            element.style.setdefault("text-align", "left")
    elif role == "link" and element.tag != "img":
        text = roles.texts_in(layer)[0].text
        element.tag = "a"
        element.name = "link" if element.name == "label" else without(element.name, {"text", "list", "item"})
        element.attributes["href"] = link_target(text.style.link if text else None)
    elif not spot.within and (landmark := roles.landmark_of(layer, spot.depth)):
        if element.tag == "div":
            element.tag = landmark
        elif element.tag == "ul" and landmark == "nav":
            _wrap_in_nav(element, layer, spot)


def _has_spare_width(element: Element) -> bool:
    layer = element.layer
    return layer is not None and (
        layer.horizontal.intent != "hug" or bool(layer.horizontal.minimum) or wraps_text(layer)
    )


def _wrap_in_nav(element: Element, layer: Layer, spot: Spot) -> None:
    placement = placement_css(layer, spot.parent) if spot.parent else root_css(layer)
    inner = replace(element, style={name: value for name, value in element.style.items() if name not in placement})
    if layer.vertical.intent != "hug":
        inner.style["height"] = "100%"
    element.tag, element.name, element.style, element.children = "nav", "nav", placement, [inner]
    element.states, element.layer = {}, None
