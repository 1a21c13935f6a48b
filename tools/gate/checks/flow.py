"""Where the design has auto layout, the page must flow: it is tried with longer text and at another width.

Only what has a set size or is out of the flow can fail to, so only that is tried, and is named as the cause.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from fixui.tools.browser.capture import call
from fixui.tools.browser.view.view import View
from fixui.tools.figma.model import Layer
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.layout.rigidity import Cause, Handle, Rigidity, handle_of, is_lifted, is_packed, lifted
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing.pairs import common_ancestor
from fixui.tools.gate.scene.axes import AXES, Axis, X

_GROWTH = 24.0  # beyond all the room that there is to spare
_OTHER_WIDTHS = (-24.0, 96.0)  # both ways, since a minimum or a maximum may hold one
_DEMANDS = {
    "grow": ("as large as its content", "When its text is longer, it doesn't grow as it does in the design."),
    "make way": ("as large as its content", "When one child is larger, the next doesn't make way as in the design."),
    "follow": ("as wide as its container", "At another width, it doesn't follow its container as in the design."),
}


@dataclass(frozen=True)
class _Trial:
    """Growing `subject` by one of the amounts must move `watched`, or change its size."""

    demand: str
    layer: Layer
    cause: Cause
    subject: Handle
    watched: Handle
    axis: Axis
    amounts: tuple[float, ...]

    def mismatch(self) -> Mismatch:
        element, name = self.cause
        size, message = _DEMANDS[self.demand]
        lifts = name == "position"
        expected, actual = ("in the flow", element.style[name]) if lifts else (size, "a set size")
        return Mismatch(
            Check.SOUNDNESS,
            self.layer,
            element,
            property=name,
            expected=expected,
            actual=actual,
            size=10,
            message=message,
        )


async def check(view: View, paired: PairedPage) -> list[Mismatch]:
    trials = _plan(Rigidity(paired))
    probes = [
        {"subject": trial.subject, "axis": trial.axis.index, "amount": amount, "watched": trial.watched}
        for trial in trials
        for amount in trial.amounts
    ]
    changes = iter(await call(view, "probe", probes) if probes else ())
    failed = []
    for trial in trials:
        parts = (0, 1) if trial.demand == "make way" else (2 + trial.axis.index,)
        answers = [next(changes) for _ in trial.amounts]
        if all(abs(answer[part]) <= tolerances.LENGTH for answer in answers for part in parts):
            failed.append(trial.mismatch())
    return failed


def _plan(page: Rigidity) -> list[_Trial]:
    """One trial for each possible cause."""
    longer = (trial for layer in page.texts for axis in AXES for trial in _longer_text(page, layer, axis))
    trials: dict[Cause, _Trial] = {}
    for trial in (*longer, *_larger_plates(page), *_other_width(page, page.expected.design.root)):
        trials.setdefault(trial.cause, trial)
    return list(trials.values())


def _longer_text(page: Rigidity, layer: Layer, axis: Axis) -> Iterator[_Trial]:
    """Follows the growth up through the containers that hug it."""
    text, child = page.paired.texts[layer], layer
    if text.text.truncated or layer.turned or (text.wraps if axis is X else layer.vertical.intent != "hug"):
        return
    element, subject = page.texts[layer]
    while child.in_flow:
        parent = page.expected.parents[child]
        amounts = (axis.size(parent.box) + _GROWTH,)
        if follower := page.follower(child, axis):
            other, watched = follower
            holder = common_ancestor([element, other])
            if is_packed(parent, axis):
                cause = page.cause(element, holder, axis) or lifted(other, holder) or page.tracks(holder, axis)
            else:  # the design has room to give, so only what is wholly out of the flow is at fault
                cause = lifted(other, holder) and lifted(element, holder)
            if cause:
                yield _Trial("make way", parent, cause, subject, watched, axis, amounts)
        if axis.intent(parent) != "hug" or (axis is X and parent is page.expected.design.root):
            return
        plate = page.plates.get(parent)
        holds = plate is not None and plate in element.lineage()
        if plate and holds and (cause := page.cause(element, plate, axis) or page.set_size(plate, axis)):
            yield _Trial("grow", parent, cause, subject, handle_of(plate), axis, amounts)
        child = parent


def _larger_plates(page: Rigidity) -> Iterator[_Trial]:
    """For boxes with no text to lengthen."""
    for layer, element in page.plates.items():
        for axis in AXES if is_lifted(element) else ():
            follower = page.follower(layer, axis)
            if follower and follower[0].out_of_flow and element not in follower[0].lineage():
                parent = page.expected.parents[layer]
                amounts = (axis.size(parent.box),)
                yield _Trial("make way", parent, (element, "position"), handle_of(element), follower[1], axis, amounts)


def _other_width(page: Rigidity, container: Layer) -> Iterator[_Trial]:
    if X.intent(container) == "hug":
        return
    for child in (each for each in container.children if each.in_flow and X.intent(each) == "fill"):
        if child.cell and container.layout and not X.has_flexible_track(container.layout, child.cell):
            continue
        text = page.paired.texts.get(child)
        element = page.plates.get(child) or (text.passage.block if text and len(text.lines) > 1 else None)
        if element and (cause := page.cause(element, page.root, X, limits=False)):
            yield _Trial("follow", child, cause, handle_of(page.root), handle_of(element), X, _OTHER_WIDTHS)
        yield from _other_width(page, child)
