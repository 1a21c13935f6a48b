"""The room between a container that can be seen and its content."""

from fixui.tools.figma.model import Layer
from fixui.tools.gate.layout.blame import Blame
from fixui.tools.gate.layout.flow import Content
from fixui.tools.gate.layout.spans import Mark, Span
from fixui.tools.gate.tolerances import LENGTH, SAME_SIZE


def check_paddings(layer: Layer, frame: Span, content: Content, blame: Blame) -> None:
    """`frame` is the container's own edges: both, or the one that shows."""
    axis, inner = blame.axis, content.span
    # A page that gives the box the design's size outright leaves its text to drift inside it.
    pinned = frame.whole and abs(frame.growth) <= SAME_SIZE
    # Content that just fills a fixed box may on the page be centred in it.
    tight = axis.intent(layer) == "fixed" and not inner.whole
    slack = (abs(inner.drift) if pinned else 0.0) + (inner.slack / 2 if tight else 0.0)
    errors = {}
    for mark in _telling_marks(inner):
        if frame.whole or mark.at == frame.ends[0].at:
            edge = frame.mark_at(mark.at)
            if blame.exceeds(mark.shift - edge.shift, mark.slack + edge.slack + slack):
                errors[mark] = mark.shift - edge.shift
    if frame.whole and inner.whole and axis.intent(layer) == "hug":
        element, spare = frame.ends[0].element, frame.growth - inner.growth
        # Half a pixel too much at each end is a whole one.
        halves = not errors and abs(spare) > LENGTH + slack + sum(mark.slack for mark in (*inner.ends, *frame.ends))
        if halves or (errors and element.set_sizes[axis.index] and not pinned):
            blame.size(layer, element, spare)
            return
    for mark, error in errors.items():
        _name_cause(layer, frame, content, mark, error, blame)


def _telling_marks(content: Span) -> tuple[Mark, ...]:
    """Content that moves as one is measured from the end that it keeps to."""
    if content.whole or not content.ends:
        return content.ends
    first, last = content.ends
    return (last if last.at == 1 else first,)


def _name_cause(layer: Layer, frame: Span, content: Content, mark: Mark, error: float, blame: Blame) -> None:
    assert layer.layout
    axis = blame.axis
    point = next((each for each in content.points if each.mark.at == mark.at), None)
    if point and not content.span.whole:
        main = layer.layout.mode == axis.flow
        free = content.free if main else axis.room(layer) - axis.size(point.child.box)
        if blame.alignment(layer, "justify-content" if main else "align-items", mark.at, free, error):
            return
    if mark.at in (0, 1):
        blame.padding(layer, frame.mark_at(mark.at), mark, int(mark.at), -error if mark.at else error)
        return
    # Centred content is off by half of what one padding is.
    element = frame.ends[0].element
    start, end = (element.inset(side) - axis.padding(layer, at) for at, side in enumerate(axis.sides))
    if abs((start - end) / 2 - error) <= LENGTH and min(abs(start), abs(end)) <= 1:
        side = int(abs(end) > abs(start))
        blame.padding(layer, frame.mark_at(side), mark, side, (start, end)[side])
    elif point:
        blame.offset(layer, point.child, mark, error)
