"""What the design shows and the page lacks, and the reverse."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks import paint
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.pairing.texts import text_of
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.box_index import BoxIndex
from fixui.tools.gate.scene.export import Export
from fixui.tools.gate.scene.passages import Passage, key_of
from fixui.tools.gate.scene.shapes import Owner, Shape, Surface

UNPAIRED_SIZE = 50.0  # as bad as being 50 pixels off
_NEAR = 6.0  # how far from a layer's place an unpainted element may lie, and still be its box
_SIZE_SHARE = 0.15  # by which the two may differ, as a padding that is one step off does
_COVERED = 0.25  # of a text's box: letters drawn as a picture leave out its leading and its free width
_MARKER_REACH = 3  # in its own heights: how far a marker may hang before its text
_IGNORED_MARGIN = 4  # what stands for an ignored layer may be a little larger


def check(paired: PairedPage) -> Iterator[Mismatch]:
    structure = _Structure(paired)
    yield from structure.missing_texts()
    yield from structure.extra_texts()
    yield from structure.shapes()


class _Structure:
    def __init__(self, paired: PairedPage) -> None:
        self.paired, self.pairing = paired, paired.pairing
        self.landmarks = self.pairing.landmarks
        self._unjudged = [self._on_page(layer) for layer in self.pairing.expected.ignored]

    @cached_property
    def _elements(self) -> BoxIndex[Surface[Element]]:
        """Those that aren't already some layer's plate."""
        taken = {each.owner for each in self.pairing.shapes.values() if each.kind == "plate"}
        surfaces = self.pairing.actual.surfaces.values()
        return BoxIndex((each, each.box) for each in surfaces if each.owner.parent and each.owner not in taken)

    @cached_property
    def _layers(self) -> BoxIndex[Surface[Layer]]:
        taken = {each.owner for each in self.pairing.shapes if each.kind == "plate"} | {self.pairing.design.root}
        surfaces = self.pairing.expected.surfaces.values()
        return BoxIndex((each, each.box) for each in surfaces if each.owner.kind == "box" and each.owner not in taken)

    def missing_texts(self) -> Iterator[Mismatch]:
        drawn = (each for each in self.pairing.extra_shapes if each.kind == "drawing" or each.surface.pictured)
        # A page with more words of its own than it lacks has other content, whose pictures lie there by chance.
        has_other_content = len(self.pairing.extra_texts) > len(self.pairing.missing_texts)
        pictures = BoxIndex((each, each.box) for each in drawn if not has_other_content)
        for layer in (each for each in self.pairing.missing_texts if self._shows(each)):
            box = self._on_page(layer)
            over = (each for each in pictures.meeting(box) if each.box.intersection(box).area > _COVERED * box.area)
            if picture := next(over, None):
                message = "A picture stands where the design has text. Write it as real text."
                yield Mismatch(
                    Check.SOUNDNESS,
                    layer,
                    picture.owner,
                    property="text",
                    expected="real text",
                    actual="a picture",
                    size=UNPAIRED_SIZE,
                    message=message,
                    box=box,
                )
            else:
                yield self._missing(layer, f'the text "{" ".join(text_of(layer).painted.split())}"', box)

    def _shows(self, text: Layer) -> bool:
        """Not so under a drawing whose colour is all that the export has there, but for what lies on that in turn."""
        scene, export, ink = self.pairing.expected, self.paired.export, text.painted or text.box
        if not export.shows_ink(text.box):
            return False
        later = [each for each in self._painting.meeting(ink) if scene.order[each] > scene.order[text]]
        for cover in (each for each in later if each.kind == "vector" and contains(each.box, ink)):
            on_it = [each.painted or each.box for each in later if scene.order[each] > scene.order[cover]]
            if cover.background and export.shows_only(cover.background, ink, but=on_it):
                return False
        return True

    @cached_property
    def _painting(self) -> BoxIndex[Layer]:
        return BoxIndex((each, each.box) for each in self.pairing.expected.surfaces if each.paints)

    def extra_texts(self) -> Iterator[Mismatch]:
        pairing = self.pairing
        for passage in pairing.extra_texts:
            if not (self._is_unjudged(passage.box) or self._is_lettering(passage) or self._is_buried(passage)):
                condition = PixelCondition("page-text", passage.box)
                yield self._extra(passage.element, f'the text "{passage.wording}"', passage.box, condition)
        listed = BoxIndex((text, text.ink) for text in self.paired.texts.values() if text.is_list)
        for marker in pairing.markers:
            if not listed.meeting(marker.box.grown(_MARKER_REACH * marker.box.height)) and not self._is_unjudged(
                marker.box
            ):
                condition = PixelCondition("page-text", marker.box)
                yield self._extra(marker.element, f'the marker "{marker.text}"', marker.box, condition)

    def _is_buried(self, passage: Passage) -> bool:
        """The design has it too, covered, and under another text. If it showed, that one's ink would differ."""
        hidden = (each for each in self.pairing.expected.hidden if key_of(text_of(each).painted) == passage.key)
        boxes = (text.ink for text in self.paired.texts.values() if text.reads_right and not text.unlike_export)
        return any(self._on_page(each).intersection(passage.box).area for each in hidden) and any(
            box.intersection(passage.box).area > passage.box.area / 2 for box in boxes
        )

    def _is_lettering(self, passage: Passage) -> bool:
        lettered = (layer for layer in self.pairing.design.layers.values() if passage.key in key_of(layer.lettering))
        return any(self._on_page(layer).intersection(passage.box).area for layer in lettered)

    def shapes(self) -> Iterator[Mismatch]:
        """A box whose paint is simply absent, or unasked for, is a wrong value rather than a wrong structure."""
        compared: set[object] = set()
        for shape in self.pairing.missing_shapes:
            bare = self._bare_element(shape)
            if bare and shape.owner not in compared:
                yield from _tentative(shape.surface, bare, self.paired.export)
            elif not bare:
                condition = PixelCondition("design", shape.box.grown(1))
                yield replace(
                    self._missing(shape.owner, _described(shape), self._on_page(shape.owner)), condition=condition
                )
            compared |= {shape.owner, bare and bare.owner}
        for extra in self.pairing.extra_shapes:
            if extra.owner in compared or self._is_unjudged(extra.box) or not extra.surface.visible.area:
                continue
            if layer := self._bare_layer(extra):
                yield from _tentative(layer, extra.surface, self.paired.export)
                compared.add(extra.owner)
            else:
                yield self._extra(extra.owner, _described(extra), extra.box, PixelCondition("page", extra.box.grown(1)))

    def _bare_element(self, shape: Shape[Layer]) -> Surface[Element] | None:
        if shape.kind == "drawing" or shape.surface.pictured:
            return None
        hosts = self.pairing.hosts(shape.owner)
        held = [
            each for host in hosts for each in self._elements.like(host.box, tolerances.SAME_SIZE) if each.owner is host
        ]
        return _most_fitting(held + self._elements.like(self._on_page(shape.owner), _NEAR), shape.surface.box)

    def _bare_layer(self, extra: Shape[Element]) -> Surface[Layer] | None:
        if extra.kind == "drawing" or extra.surface.pictured:
            return None
        dx, dy = self.landmarks.shift_on_page(extra.box)
        return _most_fitting(self._layers.like(extra.surface.box.moved(-dx, -dy), _NEAR), extra.surface.box)

    def _on_page(self, layer: Layer) -> Box:
        return layer.box.moved(*self.landmarks.shift_near(layer))

    def _is_unjudged(self, box: Box) -> bool:
        return any(
            contains(area.grown(_IGNORED_MARGIN), box) or area.intersection(box).area > box.area / 2
            for area in self._unjudged
        )

    def _missing(self, layer: Layer, what: str, box: Box) -> Mismatch:
        holder, ancestors = self.pairing.host(layer), self.pairing.expected.ancestors(layer)
        around = next((each for each in ancestors if self.pairing.hosts(each)), None)
        # Where one neighbour is all that the page has of their frame, the frame's element is not known.
        is_neighbour = around and any(self.pairing.hosts(each)[:1] == [holder] for each in around.children)
        return Mismatch(
            Check.STRUCTURE,
            layer,
            holder,
            property="missing",
            expected=what,
            actual="nothing",
            size=UNPAIRED_SIZE,
            between=(holder,) if is_neighbour else (),
            box=box,
        )

    def _extra(self, element: Element, what: str, box: Box, condition: PixelCondition) -> Mismatch:
        layer = self.pairing.container_of(element)
        return Mismatch(
            Check.STRUCTURE,
            layer,
            element,
            property="extra",
            expected="nothing",
            actual=what,
            size=UNPAIRED_SIZE,
            box=box,
            condition=condition,
        )


def _tentative(expected: Surface[Layer], actual: Surface[Element], export: Export) -> Iterator[Mismatch]:
    for mismatch in paint.compare(expected, actual, export):
        yield replace(
            mismatch,
            condition=mismatch.condition or PixelCondition("design", expected.box.grown(1), tolerances.PROOF_SHARE),
        )


def _most_fitting(surfaces: list[Surface[Owner]], box: Box) -> Surface[Owner] | None:
    fitting = [each for each in surfaces if _about_as_large(each.box, box)]
    return next((each for each in fitting if each.paints), fitting[0] if fitting else None)


def _about_as_large(first: Box, second: Box) -> bool:
    sides = ((first.width, second.width), (first.height, second.height))
    return all(abs(one - other) <= max(tolerances.TWO_HAIRLINES, _SIZE_SHARE * other) for one, other in sides)


def _described(shape: Shape[Layer] | Shape[Element]) -> str:
    noun = "picture" if shape.surface.pictured else {"plate": "box", "line": "line", "drawing": "drawing"}[shape.kind]
    color = f" in {shape.color.css}" if shape.color and shape.color.alpha else ""
    return f"a {noun} of {round(shape.box.width)} by {round(shape.box.height)}{color}"
