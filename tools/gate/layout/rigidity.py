"""What on a page could keep it from flowing, and what can be grown and watched to find out."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile

from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.scene.axes import AXES, Axis, X, Y
from fixui.tools.gate.scene.scrolling import is_docked

Handle = tuple[str, int]  # "text" or "element", and its index in the capture
Cause = tuple[Element, str]  # and its property

_CANNOT_LENGTHEN = ("input", "select", "textarea", "text", "tspan")
_THINNEST_BOX = 4  # rules, like icons, are often set out of the flow, and rightly


class Rigidity:
    def __init__(self, paired: PairedPage) -> None:
        self.paired, self.expected, self.root = paired, paired.pairing.expected, paired.page.root
        self.plates = {self.expected.design.root: self.root} | {
            layer: partner.owner
            for shape, partner in paired.pairing.shapes.items()
            for layer in shape.surface.members
            if shape.kind == partner.kind == "plate" and not partner.owner.ref.pseudo
        }
        self.texts: dict[Layer, tuple[Element, Handle]] = {
            layer: (last.element, ("text", last.node.index))
            for layer, text in paired.texts.items()
            if not (last := text.passage.pieces[-1]).element.ref.pseudo and last.element.tag not in _CANNOT_LENGTHEN
        }

    def follower(self, layer: Layer, axis: Axis) -> tuple[Element, Handle] | None:
        """Something in the next sibling along the flow."""
        following = self._followers.get((layer, axis))
        if following is None:
            return None
        extents = self.paired.pairing.extents
        is_reordered = axis.at(extents[following], 0.5) < axis.at(extents[layer], 0.5)  # which has its own finding
        return None if is_reordered else self._contents[following]

    def cause(self, start: Element, top: Element, axis: Axis, limits: bool = True) -> Cause | None:
        """The first element on the way up to `top` that is out of the flow, or has a set size."""
        for element in _below(start, top):
            if is_docked(element, self.root):
                return None
            found = (element, "position") if element.out_of_flow else self.set_size(element, axis)
            if found and (limits or not found[1].startswith("max-")):
                return found
        return None

    def set_size(self, element: Element, axis: Axis) -> Cause | None:
        """The root may have a width, and one row of text a height, as buttons and bars do."""
        name = element.set_sizes[axis.index]
        allowed = element.box == self.root.box and name == "width" if axis is X else not self._has_rows(element)
        return (element, name) if name and not allowed else None

    def tracks(self, holder: Element, axis: Axis) -> Cause | None:
        """A grid can hold its items apart by set tracks, or pile them in one cell."""
        if not holder.style["display"].endswith("grid"):
            return None
        if (found := self.set_size(holder, axis)) and found[1].startswith("grid-"):
            return found
        return (holder, "grid-template-rows") if axis is Y and self._has_rows(holder) else None

    @cached_property
    def _followers(self) -> dict[tuple[Layer, Axis], Layer]:
        return {
            (layer, axis): following
            for parent in self.expected.surfaces
            for axis in AXES
            if parent.layout and parent.layout.mode == axis.flow
            for layer, following in pairwise(
                each for each in parent.children if each.in_flow and each in self._contents
            )
        }

    @cached_property
    def _contents(self) -> dict[Layer, tuple[Element, Handle]]:
        """For each layer, the first text or box in its flow."""
        boxes = {
            layer: (each, handle_of(each)) for layer, each in self.plates.items() if min(each.size) > _THINNEST_BOX
        }
        things = self.texts | boxes
        contents: dict[Layer, tuple[Element, Handle]] = {}
        for layer in (each for each in self.expected.surfaces if each in things):
            for each in (layer, *self.expected.ancestors(layer)):
                contents.setdefault(each, things[layer])
                if not each.in_flow:
                    break
        return contents

    def _has_rows(self, element: Element) -> bool:
        first_ends, last_middle = self._text_rows.get(element, (0.0, 0.0))
        return last_middle > first_ends

    @cached_property
    def _text_rows(self) -> dict[Element, tuple[float, float]]:
        """For each element, where its highest line of text ends, and where the middle of its lowest lies."""
        rows: dict[Element, tuple[float, float]] = {}
        for passage in self.paired.pairing.texts.values():
            first, last = passage.lines[0][0].box.bottom, Y.at(passage.lines[-1][0].box, 0.5)
            for element in passage.element.lineage():
                highest, lowest = rows.get(element, (first, last))
                rows[element] = min(highest, first), max(lowest, last)
        return rows


def handle_of(element: Element) -> Handle:
    return "element", element.index


def is_lifted(element: Element) -> bool:
    return element.out_of_flow and not is_docked(element, [*element.lineage()][-1])


def lifted(start: Element, top: Element) -> Cause | None:
    """The first element on the way up to `top` that is out of the flow."""
    return next(((each, "position") for each in _below(start, top) if is_lifted(each)), None)


def is_packed(container: Layer, axis: Axis) -> bool:
    """Whether a child that grows pushes the next one at once."""
    assert container.layout
    if axis.intent(container) == "hug":
        return True
    fills = any(child.in_flow and axis.intent(child) == "fill" for child in container.children)
    return container.layout.justify in ("flex-start", "center") and not fills


def _below(start: Element, top: Element) -> Iterator[Element]:
    return takewhile(lambda each: each is not top, start.lineage())
