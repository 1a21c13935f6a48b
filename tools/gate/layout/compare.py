"""One walk up the design's tree, comparing each container with what is in it."""

import math
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from fixui.tools.figma.model import Layer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout import flow
from fixui.tools.gate.layout.blame import Blame
from fixui.tools.gate.layout.flow import Content
from fixui.tools.gate.layout.loose import Loose
from fixui.tools.gate.layout.paddings import check_paddings
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.layout.spans import Mark, Span, span_of
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.scene.axes import Axis, contains
from fixui.tools.gate.scene.design import children_of
from fixui.tools.gate.tolerances import LENGTH, NO_FREE_ROOM, SAME_SIZE

UNKNOWN = Span(slack=math.inf)


@dataclass
class Comparison:
    paired: PairedPage
    axis: Axis
    suspects: frozenset[Layer] = frozenset()  # texts whose line height (down) or alignment (across) is taken as given
    spans: dict[Layer, Span] = field(default_factory=dict)

    def run(self) -> Blame:
        self.pairing = self.paired.pairing
        self.blame = Blame(self.pairing, self.axis)
        self._visit(self.pairing.design.root)
        return self.blame

    def _visit(self, layer: Layer) -> None:
        if layer in self.pairing.expected.ignored:
            self.spans[layer] = UNKNOWN
        elif text := self.paired.texts.get(layer):
            suspect = layer in self.suspects
            self.spans[layer] = text.span(self.axis, own_line_height=suspect, realigned=suspect)
        else:
            children = [] if layer in self.paired.pictures else children_of(layer)
            before = len(self.blame.mismatches)
            for child in sorted(children, key=lambda child: not child.text):
                self._visit(child)
            span = self._container(layer, children)
            if len(self.blame.mismatches) > before and span.first and not span.whole:
                span = self._unsettled(span, sum(each.size for each in self.blame.mismatches[before:]))
            self.spans[layer] = span

    @staticmethod
    def _unsettled(span: Span, error: float) -> Span:
        """Content that is centred, or keeps to the end, says less of an unseen frame once a fault has resized it."""
        return span_of([mark.loosened(mark.at * error) for mark in span.ends], span.drift, span.slack)

    def _container(self, layer: Layer, children: list[Layer]) -> Span:
        axis, own = self.axis, self.paired.marks[self.axis.index].get(layer, [])
        flowing = [child for child in children if child.in_flow and not layer.turned]
        free = [child for child in children if layer.turned or not child.in_flow]
        placed = Loose(layer, free, self.spans, self.blame)
        content, rows = self._content(layer, flowing) if flowing else (Content(placed.span(), []), None)
        inner = content.span
        if not flowing:
            inner = replace(inner, slack=abs(inner.drift))
        if own and axis.intent(layer) == "fixed" and len(own) == 1:
            own = list(span_of(own, slack=inner.slack).completed().ends)
        span = self._joined(layer, own, inner)
        if flowing and own:
            check_paddings(layer, span_of(own), content, self.blame)
        if span.whole and axis.intent(layer) == "fixed" and (own or flowing):
            # Where the page states the size, nothing in it can have changed that.
            stated = len(own) == 2 and all(mark.element.set_sizes[axis.index] == axis.size_name for mark in own)
            self._check_size(layer, span, 0 if stated or (own and math.isinf(inner.slack)) else inner.slack)
        if span.first:
            self._check_shares(layer, span, content)
            for loose in filter(None, (placed, rows)):
                loose.check(span)
        return span

    def _content(self, layer: Layer, children: list[Layer]) -> tuple[Content, Loose | None]:
        assert layer.layout
        main = layer.layout.mode == self.axis.flow
        rows = _rows(layer, children, self.axis if main else self.axis.other)
        if layer.layout.mode != "grid" and not self._in_order(layer, rows, report=main):
            return Content(UNKNOWN, []), None
        if layer.layout.mode == "grid" or (len(rows) > 1 and not main):
            if layer.layout.mode != "grid" and self._rewrapped(rows, self.axis.other):
                return Content(UNKNOWN, []), None
            loose = Loose(layer, children, self.spans, self.blame)
            self._check_cells(layer, children)
            return Content(loose.span(), []), loose
        if not main:
            return flow.across(layer, children, self.spans, self.blame), None
        return self._along(layer, rows), None

    def _along(self, layer: Layer, rows: list[list[Layer]]) -> Content:
        assert layer.layout
        before = len(self.blame.mismatches)
        if len(rows) > 1 and (kept := self._rewrapped(rows, self.axis)):
            self._mismatch(
                Check.GEOMETRY, layer, "flex-wrap", f"{len(rows[0])} in the first row", "other rows", secondary=True
            )
            rows = [kept]
        contents = [flow.along(layer, row, self.spans, self.blame) for row in rows]
        spread = self.pairing.host(layer).style["justify-content"]
        if self.blame.mismatches[before:] and spread.startswith("space-") and spread != layer.layout.justify:
            gaps = [mismatch for mismatch in self.blame.mismatches[before:] if mismatch.property == self.axis.gap_name]
            if gaps and max(content.free for content in contents) > NO_FREE_ROOM:
                self.blame.mismatches[before:] = []
                self.blame.keyword(layer, "justify-content", layer.layout.justify, spread, sum(s.size for s in gaps))
        return contents[0]

    def _in_order(self, layer: Layer, rows: list[list[Layer]], report: bool) -> bool:
        assert layer.layout
        axis, extents = self.axis if report else self.axis.other, self.pairing.extents
        for row in rows if axis.gap(layer) >= 0 else ():
            beside = [each for each in row if each in extents]
            if len(rows) > 1:  # those that the page has wrapped elsewhere aren't out of order
                beside = [each for each in beside if axis.other.overlap(extents[each], extents[beside[0]]) > 0]
            if swapped := flow.out_of_order(beside, {each: axis.at(extents[each], 0.5) for each in beside}):
                first, second = (f'"{_title(each)}"' for each in swapped)
                if report:
                    self._mismatch(
                        Check.STRUCTURE, layer, "order", f"{first}, then {second}", f"{second}, then {first}"
                    )
                return False
        return True

    def _rewrapped(self, rows: list[list[Layer]], axis: Axis) -> list[Layer] | None:
        """If the page breaks the rows elsewhere, the children that are still together at the start."""
        extents = self.pairing.extents
        found = [(index, each) for index, row in enumerate(rows) for each in row if each in extents]
        for (row, one), (next_row, other) in pairwise(found):
            if (row == next_row) != (axis.start(extents[other]) > axis.start(extents[one])):
                return rows[0][: rows[0].index(other)] if next_row == 0 else rows[0]
        return None

    def _check_cells(self, layer: Layer, children: list[Layer]) -> None:
        """A child that fills a grid's cell shows the size of its track. One wrong track changes the shared ones."""
        assert layer.layout
        axis, drift = self.axis, sum(abs(self.spans[child].drift) for child in children)
        for child in children:
            span = self.spans[child]
            if child.cell and span.whole and axis.intent(child) == "fill":
                flexible = axis.has_flexible_track(layer.layout, child.cell)
                if abs(span.growth) > LENGTH + sum(mark.slack for mark in span.ends) + drift * flexible:
                    self.blame.size(child, self.pairing.host(child), span.growth, secondary=flexible)

    def _joined(self, layer: Layer, own: list[Mark], inner: Span) -> Span:
        """Its own edges where they can be seen, and else what its content says."""
        hugs = self.axis.intent(layer) == "hug"
        drift = inner.drift if hugs or layer.layout is None else 0.0
        if len(own) == 2:
            return span_of(own, drift)
        # A wrapper that has the design's size outright leaves its text to drift inside it.
        sizes = (self.axis.size(each.box) for each in self.pairing.hosts(layer)) if hugs and drift else ()
        slack = abs(drift) if any(abs(size - self.axis.size(layer.box)) <= SAME_SIZE for size in sizes) else 0
        marks = [replace(mark, through=(*mark.through, layer)).loosened(slack) for mark in inner.ends]
        if own and marks:
            marks = [own[0], marks[1]] if own[0].at == 0 else [marks[0], own[0]]
        return span_of(marks or own, drift, inner.slack)

    def _check_size(self, layer: Layer, span: Span, slack: float) -> None:
        first, last = span.ends
        error = abs(span.growth) - first.slack - last.slack - slack
        if error > LENGTH and error > LENGTH + self._drift_on(layer):
            self.blame.size(layer, first.element if not first.through else self.pairing.host(layer), span.growth)

    def _drift_on(self, layer: Layer) -> float:
        """Without auto layout, a plate behind a text may on the page be the box that hugs it."""
        parent = self.pairing.expected.parents.get(layer)
        texts = (each for each in parent.children if each.text) if parent and not layer.in_flow else ()
        return sum(abs(self.spans[each].drift) for each in texts if contains(layer.box, each.box))

    def _check_shares(self, layer: Layer, frame: Span, content: Content) -> None:
        """Children between the outermost ones: those that share the room, or are spread or centred in it."""
        line = content.span if content.span.whole else frame
        if not line.whole:
            return
        slack = LENGTH + max(mark.slack for mark in line.ends)
        outermost = {mark.at for mark in content.span.ends}
        for _, points in groupby(content.points, lambda point: point.mark.at):
            point = next(points)
            error = point.mark.shift - line.shift_at(point.mark.at)
            if point.mark.at not in outermost and abs(error) > slack + point.mark.slack + content.span.slack:
                along = layer.layout and layer.layout.mode == self.axis.flow
                if along and self.axis.intent(point.child) == "fill" and self.spans[point.child].whole:
                    self.blame.size(point.child, self.pairing.host(point.child), error)
                else:
                    self.blame.offset(layer, point.child, point.mark, error)

    def _mismatch(
        self, check: Check, layer: Layer, name: str, expected: str, actual: str, secondary: bool = False
    ) -> None:
        self.blame.mismatches.append(
            Mismatch(
                check,
                layer,
                self.pairing.host(layer),
                property=name,
                expected=expected,
                actual=actual,
                size=20,
                secondary=secondary,
            )
        )


def _rows(layer: Layer, children: list[Layer], axis: Axis) -> list[list[Layer]]:
    rows = [children[:1]]
    for before, child in pairwise(children):
        if layer.layout and layer.layout.wrap and axis.start(child.box) <= axis.start(before.box):
            rows.append([])
        rows[-1].append(child)
    return rows


def _title(layer: Layer) -> str:
    """Siblings often share a name, but seldom their words."""
    words = next((each.text.painted for each in layer.walk() if each.text), layer.name)
    return " ".join(words.split())[:30]
