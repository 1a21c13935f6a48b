"""Where a passage's lines lie, in the terms of Figma's text box."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

from fixui.tools.base.geometry import Box
from fixui.tools.figma.model import Layer, Text, TextStyle
from fixui.tools.figma.model.transform import IDENTITY, Transform
from fixui.tools.gate import tolerances
from fixui.tools.gate.layout.spans import Mark, Span, span_of
from fixui.tools.gate.layout.turned import upright
from fixui.tools.gate.pairing.texts import ALIGNMENT_SHARES, text_of
from fixui.tools.gate.scene.axes import Axis, X, Y
from fixui.tools.gate.scene.design import EVERYWHERE
from fixui.tools.gate.scene.passages import Passage, Piece, key_of

LIST_INDENT = 1.5  # ems, for each level of a list in Figma
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\ufe0f]")


@dataclass(frozen=True, eq=False)
class RenderedText:
    """A text layer, and how the page sets it."""

    layer: Layer
    passage: Passage
    window: Box  # what clipping leaves of it
    bulleted: bool = False  # the page has a marker before it
    in_hugging_box: bool = False  # it fills a container that hugs, so its words may be what sizes that
    turn: Transform = IDENTITY  # the layer's, with those of its ancestors

    @cached_property
    def text(self) -> Text:
        return text_of(self.layer)

    @cached_property
    def style(self) -> TextStyle:
        return self.text.style

    @cached_property
    def wraps(self) -> bool:
        """Whether its box has a width of its own, rather than that of its words."""
        return self.text.wraps or (not self.layer.turned and X.intent(self.layer) != "hug")

    @property
    def unlike_export(self) -> str | None:
        """Why its ink can't be held to the export's, if so."""
        if _EMOJI.search(self.text.characters):
            return "each platform draws its own emoji"
        if float(self.passage.element.style["font-weight"]) == self.style.stated_weight:
            return f"Figma gives the weight {self.style.stated_weight} for a face that CSS calls {self.style.weight}"
        return None

    @cached_property
    def reads_right(self) -> bool:
        return self.passage.key == key_of(self.text.painted)

    @cached_property
    def styles(self) -> dict[Piece, tuple[TextStyle, ...]]:
        """The design's styles for the letters of each piece."""
        if len(self.text.runs) == 1 or not self.reads_right:
            return dict.fromkeys(self.passage.pieces, (self.style,))
        per_letter = iter([run.style for run in self.text.runs for _ in key_of(run.painted)])
        return {
            piece: tuple(dict.fromkeys(next(per_letter, self.style) for _ in key_of(piece.text)))
            for piece in self.passage.pieces
        }

    @cached_property
    def lines(self) -> list[list[Piece]]:
        """Those that can be seen, where the design cuts its text short too."""
        seen = [line for line in self.passage.lines if Y.at(line[0].box, 0.5) < self.window.bottom]
        return (seen if self.text.truncated else None) or self.passage.lines

    @cached_property
    def indent(self) -> float:
        """The room that a list marker takes. A reduced JSON doesn't say which texts are lists."""
        first = self.text.paragraphs[0]
        surplus = self.layer.box.width - self.ink.width - LIST_INDENT * self.style.size
        right_size = abs(self.passage.element.length("font-size") - self.style.size) <= tolerances.FONT_SIZE
        has_room = not self.wraps and self.reads_right and right_size and abs(surplus) <= tolerances.TEXT_WIDTH
        guessed = (self.bulleted or has_room) and "text-runs" in self.layer.silent
        levels = max(1, first.level) if first.list_kind or guessed else 0
        return levels * LIST_INDENT * self.style.size

    @property
    def is_list(self) -> bool:
        return bool(self.indent) or any(paragraph.list_kind for paragraph in self.text.paragraphs)

    @cached_property
    def ink(self) -> Box:
        box = reduce(Box.union, (piece.box for line in self.lines for piece in line))
        if not self.text.truncated:
            return box
        return Box.from_edges(max(box.x, self.window.x), box.y, min(box.right, self.window.right), box.bottom)

    @property
    def width_drift(self) -> float:
        """How much wider the words are than the design's box."""
        return self.ink.width + self.indent - self.layer.box.width

    @property
    def fills_its_box(self) -> bool:
        return abs(self.width_drift) <= tolerances.fair_text_drift(self.layer.box.width)

    @property
    def has_its_width(self) -> bool:
        """Then, with the right type, a line can end at another word only because the font is another version."""
        room = self.passage.block.content_box.width
        return min(abs(room + indent - self.layer.box.width) for indent in (0, self.indent)) <= tolerances.LENGTH

    @cached_property
    def wrong_line_heights(self) -> list[Piece]:
        pieces = self._on_the_baseline(self.passage.pieces)
        return [piece for piece in pieces if not _fair_line_height(piece, self.styles[piece][0])]

    def _on_the_baseline(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Without superscripts and subscripts, which say nothing of their line."""
        return [each for each in pieces if any(style.position == "normal" for style in self.styles[each])] or [*pieces]

    @property
    def extra_height(self) -> float:
        """How much taller the lines are than the design's, beyond what their line height explains."""
        top, bottom = self._extent(own_line_height=True)
        own = sum(max(self._height(piece, own=True) for piece in line) for line in self.lines)
        expected = sum(max(self._height(piece, own=False, rounded=True) for piece in line) for line in self.lines)
        return bottom - top - (own - expected) - self.layer.box.height

    @property
    def pitch_error(self) -> float:
        """How far the step from the first line to the second is from any that the design allows."""
        step = _middle(self.lines[1][0]) - _middle(self.lines[0][0])
        return min(step - self.style.line_height, step - self.style.line_pitch, key=abs)

    @cached_property
    def windows(self) -> tuple[Box, Box]:
        """The same words in the design, and on the page."""
        box, ink = self.layer.box, self.ink
        start = ink.x - (self.indent if self.text.direction == "ltr" else 0)
        actual = Box(start, ink.y, ink.width + self.indent, ink.height)
        across, down = self.span(X), self.span(Y)
        own_width = not self.wraps and self.fills_its_box
        left, right = (across.shift_at(end if own_width else 0.5 if across.whole else 0) for end in (0, 1))
        expected = Box.from_edges(
            actual.x - left, actual.y - down.shift_at(0), actual.right - right, actual.bottom - down.shift_at(1)
        )
        if self.wraps and (len(self.lines) > 1 or abs(down.growth) > self.style.size / 2):
            whole = Box(box.x, expected.y, box.width, expected.height)
            return whole, Box(box.x + left, actual.y, box.width, actual.height)
        return expected, actual

    def span(self, axis: Axis, *, own_line_height: bool = False, realigned: bool = False) -> Span:
        """The two options try out a cause: a line height that is wrong, or an alignment."""
        if not (own_line_height or realigned):
            return self._spans[axis.index]
        return self._span(axis, own_line_height, realigned)

    @cached_property
    def _spans(self) -> tuple[Span, Span]:
        return self._span(X, False, False), self._span(Y, False, False)

    def _span(self, axis: Axis, own_line_height: bool, realigned: bool) -> Span:
        if self._upright:
            across, down = self._upright._spans
            shift = self.turn.apply(across.shift_at(0.5), down.shift_at(0.5))[axis.index]
            unsure = (abs(each.growth) / 2 + each.ends[0].slack + tolerances.BASELINE for each in (across, down))
            return span_of([self._mark(0.5, shift, Transform(*map(abs, self.turn)).apply(*unsure)[axis.index])])
        if self.layer.turned:
            shift = axis.at(self.ink, 0.5) - axis.at(self.layer.box, 0.5)
            return span_of([self._mark(0.5, shift, abs(axis.size(self.ink) - axis.size(self.layer.box)) / 2)])
        return self._across(realigned) if axis is X else self._down(own_line_height)

    @cached_property
    def _upright(self) -> "RenderedText | None":
        pair = upright(self.layer, self.passage, self.turn) if self.layer.turned else None
        return pair and RenderedText(*pair, EVERYWHERE)

    def _mark(self, at: float, shift: float, slack: float) -> Mark:
        return Mark(at, shift, self.passage.element, self.ink, slack)

    def _across(self, realigned: bool) -> Span:
        box, rtl = self.layer.box, self.text.direction == "rtl"
        ink = self.passage.block.content_box if realigned else self.ink
        indent = self.indent + (self.text.indent if len(self.lines) == 1 else 0)
        left, right = ink.x - (0 if rtl else indent), ink.right + (indent if rtl else 0)
        start, end = left - box.x, right - box.right
        leading, trailing = self._spaces()
        # A browser spaces the last letter too. Figma doesn't, and a page may or may not make up for that.
        end -= self.style.letter_spacing / 2
        trailing += abs(self.style.letter_spacing) / 2
        if not self.wraps:
            pinned = abs(self.passage.block.content_box.width - box.width) <= tolerances.SAME_SIZE
            slack = abs(end - start) if pinned and self.fills_its_box else 0
            return span_of([self._mark(0, start, leading + slack), self._mark(1, end, trailing + slack)], end - start)
        share = ALIGNMENT_SHARES[self.text.align]
        # Where the words just fill their box, a page may let the box hug them, or align them otherwise.
        tight = abs(end - start) if self._is_tight else 0.0
        unsure = share if self.page_alignment == self.text.align else 1
        slack = (1 - share) * leading + share * trailing + unsure * tight
        return span_of([self._mark(share, start + share * (end - start), slack)], slack=tight)

    @property
    def _is_tight(self) -> bool:
        if not self.reads_right:
            return self.in_hugging_box
        close = self.fills_its_box if self.in_hugging_box else abs(self.width_drift) <= tolerances.TEXT_WIDTH
        return close and len(self.lines) == 1

    @property
    def page_alignment(self) -> str:
        style = self.passage.block.style
        align = style["text-align"].removeprefix("-webkit-").removeprefix("-internal-")
        start, end = ("right", "left") if style["direction"] == "rtl" else ("left", "right")
        return {"start": start, "end": end}.get(align, align)

    def _spaces(self) -> tuple[float, float]:
        characters, space = self.text.characters, tolerances.SPACE * self.style.size
        leading, trailing = (len(characters) - len(strip(characters, " \u00a0")) for strip in (str.lstrip, str.rstrip))
        return leading * space, trailing * space

    def _down(self, own_line_height: bool) -> Span:
        box, (top, bottom) = self.layer.box, self._extent(own_line_height)
        start, end = top - box.y, bottom - box.bottom
        slack = tolerances.CAP_HEIGHT * self.style.size if self.text.trimmed else 0.0
        slack += tolerances.BASELINE if self._hangs_from_a_baseline else 0.0
        if self.layer.vertical.intent == "hug" or not self.wraps:
            return span_of([self._mark(0, start, slack), self._mark(1, end, slack)], end - start)
        share = ALIGNMENT_SHARES[self.text.vertical_align]
        rounding = len(self.lines) * abs(self.style.line_height - self.style.line_pitch)
        return span_of([self._mark(share, start + share * (end - start), slack + share * rounding)], slack=rounding)

    @property
    def _hangs_from_a_baseline(self) -> bool:
        """Whether a taller neighbour on the page gives it its place, which browsers round."""
        block = self.passage.block
        row = block.parent
        return bool(row and row.style["align-items"] == "baseline" and block.box.y > row.content_box.y)

    def _extent(self, own_line_height: bool) -> tuple[float, float]:
        first, last = self._on_the_baseline(self.lines[0]), self._on_the_baseline(self.lines[-1])
        top = min(_middle(piece) - self._height(piece, own_line_height) / 2 for piece in first)
        bottom = max(_middle(piece) + self._height(piece, own_line_height) / 2 for piece in last)
        characters, step = self.text.characters, self.style.line_pitch + self.text.paragraph_spacing
        top -= step * characters[: len(characters) - len(characters.lstrip())].count("\n")
        bottom += step * characters[len(characters.rstrip()) :].count("\n")
        if self.text.trimmed:
            cap_height = self.layer.box.height - (len(self.lines) - 1) * self.style.line_pitch
            trim = (self.style.line_pitch - min(cap_height, self.style.size)) / 2
            return top + trim, bottom - trim
        return top, bottom

    def _height(self, piece: Piece, own: bool, rounded: bool = False) -> float:
        """One line may be centred by its line height or by padding, so an unfair height counts as the design's."""
        expected = max(self.styles[piece], key=lambda style: style.line_height)
        fair = not rounded and _fair_line_height(piece, expected)
        return line_height(piece) if own or fair else expected.line_pitch


def line_height(piece: Piece) -> float:
    return (piece.element.length("line-height") or piece.node.normal_height) * piece.element.zoom


def _fair_line_height(piece: Piece, expected: TextStyle) -> bool:
    height = line_height(piece)
    fair = [expected.line_height, expected.line_pitch]
    if expected.line_height_unit == "auto":
        fair.append(piece.node.normal_height)
    return not expected.line_height_known or any(abs(height - each) <= tolerances.LINE_HEIGHT for each in fair)


def _middle(piece: Piece) -> float:
    """Of its line box. Chromium rounds the leading above the letters down."""
    height = line_height(piece)
    return piece.box.y - math.floor((height - piece.box.height) / 2 + 1e-3) + height / 2
