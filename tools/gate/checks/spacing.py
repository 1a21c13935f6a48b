"""Boxes, paddings and gaps; and the line heights and alignments that move them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from fixui.tools.figma.model import Layer, px
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.blame import Blame
from fixui.tools.gate.layout.compare import Comparison
from fixui.tools.gate.layout.lines import RenderedText, line_height
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch, deviation
from fixui.tools.gate.scene.axes import AXES, Axis, X

_MOST_TRIALS = 8  # each one walks the whole design again


def check(paired: PairedPage) -> Iterator[Mismatch]:
    for axis in AXES:
        yield from _with_causes(paired, axis)


def _with_causes(paired: PairedPage, axis: Axis) -> list[Mismatch]:
    """One line of text shows neither its line height nor its alignment, unless taking it as given mends the layout."""
    causes: list[Mismatch] = []
    doubts: dict[tuple[str, str], list[Mismatch]] = defaultdict(list)
    for text in paired.texts.values():
        if mismatch := (_alignment if axis is X else _line_height)(text):
            (causes if _shows(text, axis) else doubts[mismatch.expected, mismatch.actual]).append(mismatch)
    suspects: frozenset[Layer] = frozenset(mismatch.layer for mismatch in causes)
    best, inferred = Comparison(paired, axis, suspects).run(), list[Mismatch]()
    groups = sorted(doubts.values(), key=len, reverse=True)[:_MOST_TRIALS]
    # Two texts side by side may each hide the other's fault.
    pairs = [one + other for one, other in islice(combinations(groups, 2), _MOST_TRIALS) if axis is not X]
    for group in (*groups, *pairs):
        # Half of a small difference at each end is within tolerance.
        is_small = group in groups and group[0].size < 2 * tolerances.LENGTH
        if (best.mismatches or is_small) and suspects.isdisjoint(mismatch.layer for mismatch in group):
            more = suspects | {mismatch.layer for mismatch in group}
            tried = Comparison(paired, axis, more).run()
            if _misfit(tried) < _misfit(best) - tolerances.LENGTH:
                suspects, best = more, tried
                inferred += group
    if axis is X:
        inferred = [replace(each, secondary=_is_in_wrong_box(paired, each, best)) for each in inferred]
    return causes + inferred + best.mismatches


def _is_in_wrong_box(paired: PairedPage, alignment: Mismatch, blame: Blame) -> bool:
    """An alignment is told from where the words lie, which says nothing while their box has another size or place."""
    text = paired.texts[alignment.layer]
    lineage = {text.layer, *paired.pairing.expected.ancestors(text.layer)}
    return any(
        text.passage.element in each.between or (each.layer in lineage and not each.between)
        for each in blame.mismatches
    )


def _misfit(blame: Blame) -> float:
    return deviation(blame.mismatches) + blame.strain


def _shows(text: RenderedText, axis: Axis) -> bool:
    if axis is not X:
        return len(text.lines) > 1
    widths = [sum(piece.box.width for piece in line) for line in text.lines]
    return max(widths) - min(widths) > 2 * tolerances.LENGTH


def _line_height(text: RenderedText) -> Mismatch | None:
    if not text.wrong_line_heights:
        return None
    piece = text.wrong_line_heights[0]
    style, element = text.styles[piece][0], piece.element
    height = line_height(piece)
    if len(text.lines) > 1 and abs(text.pitch_error) <= tolerances.LINE_HEIGHT:
        return None  # another element on the line sets the pitch
    controls = (each for each in element.lineage() if each.tag in ("input", "select", "button"))
    if len(text.lines) == 1 and any(control.set_sizes[1] for control in controls):
        return None  # a set height leaves it nothing to move
    size = element.length("font-size")
    follows_size = (
        abs(size - style.size) > tolerances.FONT_SIZE and abs(height * style.size / size - style.line_height) < 1
    )
    expected = "normal" if style.line_height_unit == "auto" else px(style.line_height)
    actual = px(height) if element.length("line-height") else "normal"
    error = abs(height - style.line_height)
    return Mismatch(
        Check.TYPE,
        text.layer,
        element,
        property="line-height",
        expected=expected,
        actual=actual,
        size=error,
        box=text.ink,
        secondary=follows_size,
    )


def _alignment(text: RenderedText) -> Mismatch | None:
    block, align = text.passage.block, text.page_alignment
    if align == text.text.align or not (text.wraps or len(text.lines) > 1):
        return None
    return Mismatch(
        Check.TYPE,
        text.layer,
        block,
        property="text-align",
        expected=text.text.align,
        actual=align,
        size=4,
        box=text.ink,
    )
