"""Where the design has auto layout, the page must flow: it is tried with longer text and at another width.

Only what has a set size or is out of the flow can fail to, so only that is tried, and is named as the cause.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fixui.tools.browser.capture import Element, call
from fixui.tools.browser.view import View
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.axes import AXES, Axis, X, Y
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.slips import Slip

Handle = tuple[str, int]  # "text" or "element", and its index in the capture
_GROWTH = 24.0  # beyond all the room that there is to spare
_NARROWING = 24.0


@dataclass(frozen=True)
class _Trial:
    """Growing `subject` must move or grow `watched`."""

    slip: Slip
    subject: Handle
    axis: Axis
    amounts: tuple[float, ...]  # one of them must have that effect
    watched: Handle
    grows: bool


async def check(view: View, observed: Observed) -> list[Slip]:
    trials = _Planner(observed).trials()
    probes: list[dict[str, Any]] = [
        {"subject": trial.subject, "axis": trial.axis.index, "amount": amount, "watched": trial.watched}
        for trial in trials
        for amount in trial.amounts
    ]
    changes = iter(await call(view, "probe", probes) if probes else ())
    failed = []
    for trial in trials:
        answers = [next(changes) for _ in trial.amounts]
        parts = [trial.axis.index + 2] if trial.grows else [0, 1]
        if all(abs(answer[part]) <= tolerances.LENGTH for answer in answers for part in parts):
            failed.append(trial.slip)
    return failed


class _Planner:
    def __init__(self, observed: Observed) -> None:
        self.observed, self.pairing = observed, observed.pairing
        self.wanted, self.root = self.pairing.wanted, self.pairing.painted.capture.root
        plates = (
            (shape, partner) for shape, partner in self.pairing.shapes.items() if shape.kind == partner.kind == "plate"
        )
        self.plates = {
            layer: partner.owner
            for shape, partner in plates
            for layer in shape.surface.members
            if not partner.owner.ref.pseudo
        }
        self.plates[self.pairing.design.root] = self.root

    def trials(self) -> list[_Trial]:
        found = [trial for layer in self.texts for axis in AXES for trial in self._longer_text(layer, axis)]
        found += [*self._larger_plates(), *self._other_width()]
        return list({(trial.slip.element, trial.slip.property): trial for trial in reversed(found)}.values())[::-1]

    @cached_property
    def texts(self) -> dict[Layer, Handle]:
        """Those that can be lengthened: not generated, and not a control's."""
        lasts = ((layer, passage.pieces[-1]) for layer, passage in self.pairing.texts.items())
        controls = ("input", "select", "textarea", "text", "tspan")
        plain = (
            (layer, piece)
            for layer, piece in lasts
            if not piece.element.ref.pseudo and piece.element.tag not in controls
        )
        return {layer: ("text", piece.node.index) for layer, piece in plain}

    def _longer_text(self, layer: Layer, axis: Axis) -> Iterator[_Trial]:
        text = self.observed.texts[layer]
        if text.text.truncated or layer.turned or (text.wraps if axis is X else layer.vertical.intent != "hug"):
            return
        element, child = text.passage.pieces[-1].element, layer
        while child.in_flow:
            parent = self.wanted.parents[child]
            room = axis.size(parent.box) + _GROWTH
            if follower := self._follower(parent, child, axis):
                yield from self._pushes(self.texts[layer], element, follower, parent, axis, room)
            if axis.intent(parent) != "hug" or (axis is X and parent is self.pairing.design.root):
                return
            plate = self.plates.get(parent)
            if plate and plate in element.lineage() and (cause := self._cause([element], plate, axis, inclusive=True)):
                slip = self._slip(
                    parent,
                    *cause,
                    "grows with its content",
                    "When its text is longer, it doesn't grow as in the design.",
                )
                yield _Trial(slip, self.texts[layer], axis, (room,), ("element", plate.index), grows=True)
            child = parent

    def _pushes(
        self, subject: Handle, element: Element, follower: Layer, parent: Layer, axis: Axis, room: float
    ) -> Iterator[_Trial]:
        other, watched = self._handles[follower]
        holder = next(each for each in element.lineage() if each in set(other.lineage()))
        cause = self._cause([element], holder, axis, inclusive=False) or self._absolute([other], holder)
        if cause is None and axis is Y and holder.style["display"].endswith("grid") and self._has_rows(holder):
            cause = holder, "display", holder.style["display"]
        if cause is None and holder.set_sizes[axis.index] in ("grid-template-columns", "grid-template-rows"):
            cause = self._cause([holder], holder, axis, inclusive=True)
        if cause:
            slip = self._slip(
                parent, *cause, "in the flow", "When one child is larger, the next doesn't make way as in the design."
            )
            yield _Trial(slip, subject, axis, (room,), watched, grows=False)

    def _larger_plates(self) -> Iterator[_Trial]:
        """Boxes with no text to lengthen."""
        for layer, element in self.plates.items():
            parent = self.wanted.parents.get(layer)
            if parent and parent.layout and layer.in_flow and element.out_of_flow and parent.layout.mode != "grid":
                axis = X if parent.layout.mode == "row" else Y
                if follower := self._follower(parent, layer, axis):
                    other, watched = self._handles[follower]
                    if other.out_of_flow and element not in other.lineage():
                        slip = self._slip(
                            parent,
                            element,
                            "position",
                            element.style["position"],
                            "in the flow",
                            "When one child is larger, the next doesn't make way as in the design.",
                        )
                        yield _Trial(
                            slip, ("element", element.index), axis, (axis.size(parent.box),), watched, grows=False
                        )

    def _other_width(self) -> Iterator[_Trial]:
        root = self.pairing.design.root
        pending = [root] if X.intent(root) != "hug" else []
        while pending:
            for child in (each for each in pending.pop().children if each.in_flow and X.intent(each) == "fill"):
                pending.append(child)
                text = self.observed.texts.get(child)
                element = self.plates.get(child) or (text.passage.block if text and len(text.lines) > 1 else None)
                stretches = not child.cell or "fr" in self._track(child)
                if element and stretches and (cause := self._cause([element], self.root, X, inclusive=False)):
                    slip = self._slip(
                        child,
                        *cause,
                        "fills its container",
                        "At another width, it doesn't follow its container as in the design.",
                    )
                    amounts = (-_NARROWING, _NARROWING * 4)
                    yield _Trial(slip, ("element", self.root.index), X, amounts, ("element", element.index), grows=True)
                if not stretches:
                    pending.pop()

    def _track(self, child: Layer) -> str:
        layout, cell = self.wanted.parents[child].layout, child.cell
        assert layout and cell
        tracks = layout.columns.replace(", ", ",").split()
        return (
            layout.columns
            if "repeat" in layout.columns
            else " ".join(tracks[cell.column : cell.column + cell.column_span])
        )

    def _follower(self, parent: Layer, child: Layer, axis: Axis) -> Layer | None:
        """The next sibling that can be watched, if the design would push it."""
        if not parent.layout or parent.layout.mode != axis.flow:
            return None
        flowing = [each for each in parent.children if each.in_flow]
        anchored = axis.intent(parent) != "hug" and (
            parent.layout.justify not in ("flex-start", "center")
            or any(axis.intent(each) == "fill" for each in flowing)
        )
        later = (each for each in flowing[flowing.index(child) + 1 :] if each in self._handles)
        return None if anchored else next(later, None)

    @cached_property
    def _handles(self) -> dict[Layer, tuple[Element, Handle]]:
        """For each layer, a text or a box in it. Icons and rules are often set out of the flow, and rightly."""
        things = {layer: (self.pairing.texts[layer].pieces[-1].element, handle) for layer, handle in self.texts.items()}
        things |= {layer: (each, ("element", each.index)) for layer, each in self.plates.items() if min(each.size) > 4}
        handles: dict[Layer, tuple[Element, Handle]] = {}
        for layer in (each for each in self.pairing.design.layers.values() if each in things):
            for each in (layer, *self.wanted.ancestors(layer)):
                handles.setdefault(each, things[layer])
                if not each.in_flow:
                    break
        return handles

    def _cause(
        self, starts: list[Element], top: Element, axis: Axis, inclusive: bool
    ) -> tuple[Element, str, str] | None:
        """The first element on the way up to `top` that is out of the flow, or has a set size."""
        for element in (each for start in starts for each in _up_to(start, top, inclusive)):
            if element.out_of_flow and element is not top:
                return element, "position", element.style["position"]
            name = element.set_sizes[axis.index]
            # One row of text may well have a set height, as buttons and bars do.
            if name and (axis is X or self._has_rows(element)):
                return element, name, "a set size"
        return None

    def _absolute(self, starts: list[Element], top: Element) -> tuple[Element, str, str] | None:
        out = (each for start in starts for each in _up_to(start, top, False) if each.out_of_flow)
        return next(((each, "position", each.style["position"]) for each in out), None)

    def _has_rows(self, element: Element) -> bool:
        bottom, top = self._text_rows.get(element, (0.0, 0.0))
        return top > bottom

    @cached_property
    def _text_rows(self) -> dict[Element, tuple[float, float]]:
        """For each element, where its highest line of text ends and where the middle of its lowest lies."""
        rows: dict[Element, tuple[float, float]] = {}
        for passage in self.pairing.texts.values():
            first, last = passage.lines[0][0].box.bottom, Y.at(passage.lines[-1][0].box, 0.5)
            for element in passage.element.lineage():
                bottom, top = rows.get(element, (first, last))
                rows[element] = min(bottom, first), max(top, last)
        return rows

    def _slip(self, layer: Layer, element: Element, name: str, actual: str, expected: str, message: str) -> Slip:
        return Slip(
            "soundness", layer, element, name, "in the flow" if name == "position" else expected, actual, 10, message
        )


def _up_to(start: Element, top: Element, inclusive: bool) -> Iterator[Element]:
    for element in start.lineage():
        if element is not top or inclusive:
            yield element
        if element is top:
            return
