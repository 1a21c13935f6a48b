"""What the design shows and the page lacks, and the reverse."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.axes import contains, edges
from fixui.tools.gate.checks import paint
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.pairing.texts import text_of
from fixui.tools.gate.scene.shapes import Shape, Surface
from fixui.tools.gate.slips import Proof, Slip
from fixui.tools.geometry import Box

UNPAIRED_SIZE = 50.0


def check(observed: Observed) -> Iterator[Slip]:
    structure = _Structure(observed)
    yield from structure.missing_texts()
    yield from structure.extra_texts()
    yield from structure.shapes()


class _Structure:
    def __init__(self, observed: Observed) -> None:
        self.observed, self.pairing = observed, observed.pairing
        self.landmarks = self.pairing.landmarks
        self._unjudged = [self._on_page(layer) for layer in self.pairing.wanted.ignored]
        self._elements = list(self.pairing.painted.surfaces.values())
        self._layers = [each for each in self.pairing.wanted.surfaces.values() if each.owner.kind == "box"]
        self._edges = [np.array([edges(each.box) for each in side]) for side in (self._layers, self._elements)]

    def missing_texts(self) -> Iterator[Slip]:
        pictures = [shape for shape in self.pairing.painted.shapes if shape.kind == "drawing" or shape.surface.pictured]
        for layer in self.pairing.missing_texts:
            if not self.observed.shows_ink(layer):
                continue
            box, expected = self._on_page(layer), f'"{" ".join(text_of(layer).painted.split())}"'
            over = (
                each
                for each in pictures
                if each in self.pairing.extra_shapes and each.box.intersection(box).area > box.area / 4
            )
            if picture := next(over, None):
                message = "A picture stands where the design has text. Write it as real text."
                yield Slip(
                    "soundness", layer, picture.owner, "text", "real text", "a picture", UNPAIRED_SIZE, message, box=box
                )
            else:
                yield self._missing(layer, f"the text {expected}", box)

    def extra_texts(self) -> Iterator[Slip]:
        pairing = self.pairing
        for passage in pairing.extra_texts:
            if not self._is_unjudged(passage.box):
                proof = Proof("page-text", passage.box)
                yield self._extra(passage.element, f'the text "{passage.wording}"', passage.box, proof)
        listed = [
            text.ink for text in self.observed.texts.values() if text.indent or text.text.paragraphs[-1].list_kind
        ]
        for marker in pairing.markers:
            beside = marker.box.grown(3 * marker.box.height)
            if not any(beside.intersection(box).area for box in listed) and not self._is_unjudged(marker.box):
                yield self._extra(
                    marker.element, f'the marker "{marker.text}"', marker.box, Proof("page-text", marker.box)
                )

    def shapes(self) -> Iterator[Slip]:
        """A box whose paint is simply absent, or unasked for, is a wrong value rather than a wrong structure."""
        compared: set[object] = set()
        for shape in self.pairing.missing_shapes:
            bare = self._bare_element(shape)
            if bare and shape.owner not in compared:
                yield from _tentative(shape.surface, bare)
            elif not bare:
                proof = Proof("design", shape.box.grown(1))
                yield replace(self._missing(shape.owner, _described(shape), self._on_page(shape.owner)), proof=proof)
            compared |= {shape.owner, bare and bare.owner}
        for extra in self.pairing.extra_shapes:
            if extra.owner in compared or self._is_unjudged(extra.box) or not extra.surface.visible.area:
                continue
            if layer := self._bare_layer(extra):
                yield from _tentative(layer, extra.surface)
                compared.add(extra.owner)
            else:
                yield self._extra(extra.owner, _described(extra), extra.box, Proof("page", extra.box.grown(1)))

    def _bare_element(self, shape: Shape[Layer]) -> Surface[Element] | None:
        if shape.kind == "drawing":
            return None
        held = [self.pairing.painted.surfaces[each] for each in self.pairing.hosts(shape.owner)]
        near = _nearest(self._elements, self._edges[1], self._on_page(shape.owner))
        taken = {each.owner for each in self.pairing.shapes.values() if each.kind == "plate"} | {
            self.pairing.painted.root.owner
        }
        fitting = [
            each for each in (*held, *near) if _about_as_large(each.box, shape.surface.box) and each.owner not in taken
        ]
        return next((each for each in fitting if each.paints), fitting[0] if fitting else None)

    def _bare_layer(self, extra: Shape[Element]) -> Surface[Layer] | None:
        if extra.kind == "drawing" or extra.surface.pictured:
            return None
        dx, dy = self.landmarks.shift_on_page(extra.box)
        near = _nearest(self._layers, self._edges[0], extra.surface.box.moved(-dx, -dy))
        taken = {each.owner for each in self.pairing.shapes if each.kind == "plate"} | {self.pairing.design.root}
        fitting = [each for each in near if _about_as_large(each.box, extra.surface.box) and each.owner not in taken]
        return next((each for each in fitting if each.paints), fitting[0] if fitting else None)

    def _on_page(self, layer: Layer) -> Box:
        return layer.box.moved(*self.landmarks.shift_near(layer))

    def _is_unjudged(self, box: Box) -> bool:
        return any(
            contains(area.grown(4), box) or area.intersection(box).area > box.area / 2 for area in self._unjudged
        )

    def _missing(self, layer: Layer, what: str, box: Box) -> Slip:
        holder = self.pairing.host(layer)
        return Slip("structure", layer, holder, "missing", what, "nothing", UNPAIRED_SIZE, box=box)

    def _extra(self, element: Element, what: str, box: Box, proof: Proof) -> Slip:
        layer = self.pairing.container_of(element)
        return Slip("structure", layer, element, "extra", "nothing", what, UNPAIRED_SIZE, box=box, proof=proof)


def _tentative(wanted: Surface[Layer], painted: Surface[Element]) -> Iterator[Slip]:
    for slip in paint.compare(wanted, painted):
        yield replace(slip, proof=slip.proof or Proof("design", wanted.box.grown(1), tolerances.PROOF_SHARE))


def _nearest(surfaces: list[Surface], table: np.ndarray, box: Box) -> list[Surface]:  # type: ignore[type-arg]
    if not surfaces:
        return []
    apart = np.abs(table - edges(box)).max(axis=1)
    return [surfaces[index] for index in np.argsort(apart, kind="stable")[:4] if apart[index] <= 6]


def _about_as_large(first: Box, second: Box) -> bool:
    sides = ((first.width, second.width), (first.height, second.height))
    return all(abs(one - other) <= max(2, 0.15 * other) for one, other in sides)


def _described(shape: Shape[Layer] | Shape[Element]) -> str:
    noun = "picture" if shape.surface.pictured else {"plate": "box", "line": "line", "drawing": "drawing"}[shape.kind]
    color = f" in {shape.color.css}" if shape.color and shape.color.alpha else ""
    return f"a {noun} of {round(shape.box.width)} by {round(shape.box.height)}{color}"
