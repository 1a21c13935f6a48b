"""Texts of several lines: how wide they run, and how their paragraphs are spaced."""

from collections.abc import Iterator

from fixui.tools.figma.model import px
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.lines import SetText
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.slips import Proof, Slip
from fixui.tools.gate.verdict import Note


def check(observed: Observed) -> Iterator[Slip | Note]:
    for text in observed.texts.values():
        if text.reads_right and not text.layer.turned and not text.text.trimmed:
            yield from _check(text)
            yield from _first_line(text)


def _first_line(text: SetText) -> Iterator[Slip]:
    """The indent of a single line is part of its place. In lists, a page hangs its markers by one."""
    block, wanted = text.passage.block, text.text.indent
    indent = block.length("text-indent")
    if len(text.lines) > 1 and not text.indent and abs(indent - wanted) > tolerances.LENGTH:
        yield Slip("type", text.layer, block, "text-indent", px(wanted), px(indent), abs(indent - wanted), box=text.ink)


def _check(text: SetText) -> Iterator[Slip | Note]:
    layer, block, pitch = text.layer, text.passage.block, text.style.line_pitch
    extra = text.extra_height if layer.vertical.intent == "hug" or not text.wraps else 0.0
    lines = round(extra / pitch)
    uneven = abs(extra - lines * pitch) > tolerances.TEXT_HEIGHT
    if len(text.text.paragraphs) > 1 and uneven and not text.wrong_line_heights:
        wanted, joints = text.text.paragraph_spacing, len(text.text.paragraphs) - 1
        message = "The paragraphs are spaced otherwise."
        yield Slip("spacing", layer, block, "row-gap", px(wanted), px(wanted + extra / joints), abs(extra), message)
    elif lines and (overflows := text.width_drift > tolerances.TEXT_WIDTH) | (not text.wraps):
        expected, actual = (f"{count} line{'s' * (count != 1)}" for count in (len(text.lines) - lines, len(text.lines)))
        message = "The text runs out of its box." if overflows and lines < 0 else "The text breaks into other lines."
        yield Slip("geometry", layer, block, "lines", expected, actual, abs(extra), message, knock_on=True)
    elif (lines or len(text.lines) > 1) and text.wraps and not text.has_its_width:
        width, wanted = block.content_box.width, layer.box.width
        proof = None if lines else Proof("text", layer.box)
        sizes = px(wanted + block.box.width - width), px(block.box.width)
        message = "The text wraps at another width."
        yield Slip("geometry", layer, block, "width", *sizes, abs(width - wanted), message, proof=proof, knock_on=True)
    elif abs(lines) > 1 + len(text.lines) // 10:
        message = "The text breaks into other lines."
        yield Slip(
            "geometry",
            layer,
            block,
            "lines",
            str(len(text.lines) - lines),
            str(len(text.lines)),
            abs(extra),
            message,
            knock_on=True,
        )
    elif lines:
        yield Note(
            "info", f"{layer.name}: with the same type and width, the browser needs {len(text.lines)} lines.", layer.id
        )
