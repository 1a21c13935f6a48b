"""The pairing as a whole, and what follows from it for layers that paint nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate.pairing.landmarks import Landmarks
from fixui.tools.gate.pairing.shapes import Contents, ShapeMatcher
from fixui.tools.gate.pairing.texts import pair_texts, text_of
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.design import DesignScene
from fixui.tools.gate.scene.page import PageScene
from fixui.tools.gate.scene.passages import Passage, cut_passages
from fixui.tools.gate.scene.shapes import Shape


class Pairing:
    def __init__(self, expected: DesignScene, actual: PageScene) -> None:
        self.expected, self.actual = expected, actual
        self.design = expected.design
        self.landmarks = Landmarks(expected.order)
        self.passages, self.markers = cut_passages(actual.texts, [text_of(each).painted for each in expected.texts])
        self.texts = pair_texts(expected.texts, expected.hidden, self.passages, self.landmarks)
        self.shapes = ShapeMatcher(expected.shapes, actual.shapes, self.landmarks, self._contents()).pair()

    @cached_property
    def drawn_whole(self) -> set[Layer]:
        """Layers that the page shows as part of a picture of their group."""
        return {below for shape in self.shapes if shape.group for below in shape.owner.walk()}

    @cached_property
    def missing_texts(self) -> list[Layer]:
        return [each for each in self.expected.texts if each not in self.texts and each not in self.expected.hidden]

    @cached_property
    def extra_texts(self) -> list[Passage]:
        paired = set(self.texts.values())
        return [passage for passage in self.passages if passage not in paired]

    @cached_property
    def missing_shapes(self) -> list[Shape[Layer]]:
        unpaired = (shape for shape in self.expected.shapes if shape not in self.shapes)
        # Kits pile up the states of an icon. The pixels of the one that has a partner say whether the pile is right.
        piles = {shape.box for shape in self.shapes if shape.kind == "drawing" and not shape.group}
        lacking = (shape for shape in unpaired if shape.kind != "drawing" or shape.box not in piles)
        return [shape for shape in lacking if not shape.group and shape.owner not in self.drawn_whole]

    @cached_property
    def extra_shapes(self) -> list[Shape[Element]]:
        paired = set(self.shapes.values())
        return [shape for shape in self.actual.shapes if shape not in paired]

    @property
    def drift(self) -> float:
        """In pixels, summed over the paired texts. A text's layer may be larger than its words."""
        total = 0.0
        for layer, passage in self.texts.items():
            share = {"center": 0.5, "right": 1.0}.get(text_of(layer).align, 0.0)
            wanted, box = layer.box, passage.box
            total += abs(wanted.x + share * wanted.width - box.x - share * box.width)
            total += max(wanted.y - box.y, box.bottom - wanted.bottom, 0.0)
        return total

    def things(self) -> Iterator[tuple[Layer, Element, Box]]:
        """Each paired layer, the element that paints it, and its box on the page."""
        for layer, passage in self.texts.items():
            yield layer, common_ancestor([piece.element for piece in passage.pieces]), passage.box
        for shape, partner in self.shapes.items():
            if shape.kind != "line" or partner.kind != "line" or shape.side == partner.side:
                yield shape.owner, partner.owner, partner.box

    def host(self, layer: Layer) -> Element:
        """The innermost element that holds all that the layer does; failing that, its parent's."""
        hosts = self._hosts
        return hosts.get(layer) or next(hosts[each] for each in self.expected.ancestors(layer) if each in hosts)

    def hosts(self, layer: Layer) -> list[Element]:
        """Its host, and the wrappers round that which hold nothing more. Innermost first."""
        if not (host := self._hosts.get(layer)):
            return []
        return [each for each in host.lineage() if self._held[each] == self._held[host]]

    def container_of(self, element: Element) -> Layer:
        """The innermost layer whose host holds an element."""
        return next(self._guests[each] for each in element.lineage() if each in self._guests)

    def has_picture_at(self, layer: Layer) -> bool:
        """Whether the page shows any picture or gradient where the layer belongs."""
        return bool(self._pictures.meeting(layer.box.moved(*self.landmarks.shift_near(layer))))

    @cached_property
    def _pictures(self) -> BoxIndex[Element]:
        return BoxIndex((element, art.box) for element in self.actual.surfaces for art in element.art)

    @cached_property
    def extents(self) -> dict[Layer, Box]:
        """The part of the page that each layer's paired things cover, but for those set out of its flow."""
        extents: dict[Layer, Box] = {}
        for layer, _, box in self.things():
            for each in (layer, *self.expected.ancestors(layer)):
                extents[each] = extents[each].union(box) if each in extents else box
                if not each.in_flow and self.expected.parents.get(each, each).layout:
                    break
        return extents

    @cached_property
    def _hosts(self) -> dict[Layer, Element]:
        hosts: dict[Layer, Element] = {}
        for layer, element, _ in self.things():
            for each in (layer, *self.expected.ancestors(layer)):
                hosts[each] = element = common_ancestor([hosts.get(each, element), element])
        tagged = (element for element in self.actual.capture.elements if element.node in self.design.layers)
        hosts |= {self.design.layers[element.node or ""]: element for element in tagged}
        return hosts | {self.design.root: self.actual.capture.root}

    @cached_property
    def _guests(self) -> dict[Element, Layer]:
        containers = (layer for layer in self.design.layers.values() if layer.children or layer is self.design.root)
        return {self._hosts[layer]: layer for layer in containers if layer in self._hosts}

    @cached_property
    def _held(self) -> Counter[Element]:
        return Counter(each for _, element, _ in self.things() for each in element.lineage())

    def _contents(self) -> Contents:
        contents: Contents = {}
        for index, (layer, passage) in enumerate(self.texts.items()):
            for holder in (*self.expected.ancestors(layer), *passage.element.lineage()):
                contents[holder] = contents.get(holder, (index,))[0], index
        return contents


def common_ancestor(elements: list[Element]) -> Element:
    common = elements[0]
    for other in elements[1:]:
        while common is not other:  # a parent always comes before its children
            if common.index < other.index:
                common, other = other, common
            common = common.parent or other
    return common
