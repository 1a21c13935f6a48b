"""The labelled picture: EXPECTED, ACTUAL and DIFF, with each finding boxed and numbered."""

import io
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice

from PIL import Image, ImageChops, ImageDraw, ImageFont

from fixui.tools.base.geometry import Box
from fixui.tools.base.text import one_line
from fixui.tools.gate.scene.axes import contains, edges
from fixui.tools.gate.tolerances import COLOR_LEVELS
from fixui.tools.gate.verdict import Finding, Pictures, Verdict

LONGEST_SIDE = 2000  # of the whole picture; models shrink or refuse larger ones
_SMALLEST_PANEL = 320  # a small component is enlarged to about this
_NARROWEST_CELL = 200
_MARGIN, _HEADING, _TYPE_SIZE, _BADGE, _LEGEND_ROW = 24, 44, 20, 26, 32
_OUTLINE = 2
_SMALL_FAULT = 24  # pixels of the whole picture; a smaller one gets a close-up
_MOST_BOXES = 10  # findings, and places of each
_CLOSE_UP = (280, 160)  # the least that one shows, in CSS pixels
_LONGEST_NAME, _LONGEST_PART = 32, 200  # characters
_SPELLED = {"→": "->", "←": "<-", "\u2013": "-", "—": "--", "\u00d7": "x", "•": "*"}
_DIFFERENCE = (234, 88, 12)
_PAPER, _INK, _MARK = (244, 244, 245), (39, 39, 42), (225, 29, 72)
_SQUARES = ((228, 228, 231), (205, 205, 210))  # what transparency shows as


@dataclass(frozen=True)
class _Sources:
    expected: Image.Image | None
    actual: Image.Image
    box: Box
    scale: float

    @classmethod
    def of(cls, pictures: Pictures) -> "_Sources":
        expected, actual = (png and Image.open(io.BytesIO(png)) for png in (pictures.expected, pictures.actual))
        assert actual
        return cls(expected.convert("RGBA") if expected else None, actual.convert("RGBA"), pictures.box, pictures.scale)

    def panels(self, area: Box, zoom: float, faults: list[Box]) -> dict[str, Image.Image]:
        """`zoom` is in pixels of the panel for each CSS pixel, and `faults` are in those."""
        corner = area.moved(-self.box.x, -self.box.y)
        left, top, right, bottom = (
            round(edge * self.scale) for edge in (corner.x, corner.y, corner.right, corner.bottom)
        )
        size = max(1, round(area.width * zoom)), max(1, round(area.height * zoom))
        how = Image.Resampling.NEAREST if zoom >= 2 * self.scale else Image.Resampling.LANCZOS

        def panel(image: Image.Image) -> Image.Image:
            part = image.crop((left, top, max(right, left + 1), max(bottom, top + 1))).resize(size, how, reducing_gap=2)
            return Image.alpha_composite(_chequered(size), part).convert("RGB")

        if self.expected is None:
            return {"ACTUAL": panel(self.actual)}
        expected, actual = panel(self.expected), panel(self.actual)
        return {"EXPECTED": expected, "ACTUAL": actual, "DIFF": _difference(expected, actual, faults)}


def draw_diff(verdict: Verdict, *, with_expected: bool = True) -> bytes:
    """A PNG of the whole component. The verdict must have pictures."""
    assert verdict.pictures, "only a full judgement has pictures"
    return _sheet(_Sources.of(verdict.pictures), verdict.pictures.box, verdict, with_expected)


def close_ups(verdict: Verdict, most: int = 4) -> list[bytes]:
    """PNGs of the first findings that are hard to see, because they are small or the whole picture is shrunk."""
    pictures = verdict.pictures
    if pictures is None:
        return []
    zoom, areas = _layout(pictures.box, 3, pictures.scale)[1], list[Box]()
    for finding in verdict.findings:
        box = next((place.expected_box or place.box for place in finding.places if place.box), None)
        if not box or any(area.intersection(box) == box for area in areas):
            continue
        if zoom * max(box.width, box.height) < _SMALL_FAULT:
            areas.append(box.grown(_MARGIN).intersection(pictures.box))
        elif zoom < 1:
            areas.append(_surroundings(box, pictures.box))
    if not areas:
        return []
    sources = _Sources.of(pictures)
    return [_sheet(sources, area, verdict) for area in areas[:most] if area.area]


def _surroundings(box: Box, whole: Box) -> Box:
    """Of a large layer, the corner where it starts."""
    limit = LONGEST_SIDE / 3 - 2 * _MARGIN
    width, height = (
        min(max(side + 48, least), limit) for side, least in zip((box.width, box.height), _CLOSE_UP, strict=True)
    )
    x = max(whole.x, min(box.x - max(24, (width - box.width) / 2), whole.right - width))
    y = max(whole.y, min(box.y - max(24, (height - box.height) / 2), whole.bottom - height))
    return Box(round(x), round(y), round(width), round(height)).intersection(whole)


def _layout(area: Box, count: int, scale: float) -> tuple[bool, float]:
    """Whether the panels are stacked, and their zoom."""
    expected = max(scale, _SMALLEST_PANEL // max(area.width, area.height, 1))
    across = LONGEST_SIDE - _MARGIN
    down = across - _MOST_BOXES * _LEGEND_ROW - _MARGIN
    width, height = max(area.width, 1), max(area.height, 1)
    beside = min(expected, (across // count - _MARGIN) / width, (down - _MARGIN - _HEADING) / height)
    stacked = min(expected, (across - _MARGIN) / width, (down // count - _MARGIN - _HEADING) / height)
    return (True, stacked) if stacked > beside and width > 1.5 * height else (False, beside)


def _sheet(sources: _Sources, area: Box, verdict: Verdict, with_expected: bool = True) -> bytes:
    stacked, zoom = _layout(area, 3 if sources.expected else 1, sources.scale)

    def scaled(box: Box) -> Box:
        return Box((box.x - area.x) * zoom, (box.y - area.y) * zoom, box.width * zoom, box.height * zoom)

    places = [place for finding in verdict.findings for place in finding.places]
    panels = sources.panels(area, zoom, [scaled(box) for place in places if (box := place.expected_box or place.box)])
    if not with_expected:
        panels.pop("EXPECTED", None)
    marks = list(_marks(verdict, area))
    width, height = panels["ACTUAL"].size
    cell = max(width, _NARROWEST_CELL) + _MARGIN, height + _MARGIN + _HEADING
    columns, rows = (1, len(panels)) if stacked else (len(panels), 1)
    numbers = list(dict.fromkeys(number for number, *_ in marks))
    legend_top = _MARGIN + rows * cell[1]
    legend_height = len(numbers) * _LEGEND_ROW + (_MARGIN if numbers else 0)
    sheet = Image.new("RGB", (_MARGIN + columns * cell[0], legend_top + legend_height), _PAPER)
    draw = ImageDraw.Draw(sheet)
    for index, (name, panel) in enumerate(panels.items()):
        x, y = _MARGIN + index * cell[0] * (not stacked), _MARGIN + index * cell[1] * stacked
        draw.text((x, y), name, _INK, ImageFont.load_default(_TYPE_SIZE))
        sheet.paste(panel, (x, y + _HEADING))
        boxes = [(number, scaled(box).moved(x, y + _HEADING)) for number, box, shown in marks if name in shown]
        _draw_marks(draw, boxes, Box(x, y + _HEADING, width, height).grown(_MARGIN))
    for row, number in enumerate(numbers):
        _draw_legend_row(draw, legend_top + row * _LEGEND_ROW, sheet.width, number, verdict.findings[number - 1])
    png = io.BytesIO()
    sheet.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _marks(verdict: Verdict, area: Box) -> Iterator[tuple[int, Box, tuple[str, str]]]:
    """With the panels that show each: what is missing is boxed where the design has it."""
    for number, finding in enumerate(verdict.findings[:_MOST_BOXES], 1):
        boxes = (
            (box.intersection(area), "EXPECTED" if place.expected_box else "ACTUAL")
            for place in finding.places
            if (box := place.expected_box or place.box) and box.grown(1).intersection(area).area
        )
        yield from ((number, box, (panel, "DIFF")) for box, panel in islice(boxes, _MOST_BOXES))


def _draw_marks(draw: ImageDraw.ImageDraw, marks: list[tuple[int, Box]], room: Box) -> None:
    small = [box for _, box in marks if min(box.width, box.height) < 2 * _BADGE]
    badges: dict[int, Box] = {}
    for number, box in marks:
        draw.rectangle(edges(box.grown(_OUTLINE)), outline=_MARK, width=_OUTLINE)
        if number not in badges:
            badges[number] = _free_spot(box.grown(_OUTLINE), [*badges.values(), *small], room)
    for number, badge in badges.items():
        _draw_badge(draw, badge.x, badge.y, number)


def _free_spot(box: Box, taken: list[Box], room: Box) -> Box:
    """Beside a box, where a badge covers no other badge and no small fault."""
    steps = [step * (_BADGE + _OUTLINE) for step in range(_MOST_BOXES)]
    beside = [(box.x - _BADGE, box.y), (box.right, box.y)]
    along = [(box.x + step, y) for step in steps for y in (box.y - _BADGE, box.bottom)]
    spots = [Box(x, y, _BADGE, _BADGE) for x, y in (*beside, *along)]
    return min(
        spots,
        key=lambda spot: (not contains(room, spot, _OUTLINE), sum(spot.intersection(other).area for other in taken)),
    )


def _draw_badge(draw: ImageDraw.ImageDraw, x: float, y: float, number: int) -> None:
    draw.ellipse((x, y, x + _BADGE, y + _BADGE), _MARK)
    middle = x + _BADGE / 2 + 0.5, y + _BADGE / 2
    draw.text(middle, str(number), "white", ImageFont.load_default(_TYPE_SIZE - 3), anchor="mm", stroke_width=0.3)


def _draw_legend_row(draw: ImageDraw.ImageDraw, y: int, width: int, number: int, finding: Finding) -> None:
    left = _MARGIN + _BADGE + 10
    _draw_badge(draw, _MARGIN, y, number)
    words = caption(finding, width - _MARGIN - left)
    draw.text((left, y + _BADGE / 2), words, _INK, ImageFont.load_default(_TYPE_SIZE), anchor="lm")


def caption(finding: Finding, width: float) -> str:
    """One line of at most `width` pixels. The longest part is cut first, so that each keeps its start."""
    form, parts = "{}: {} is {}, expected {}", [finding.property, finding.actual, finding.expected]
    if finding.property == "missing":
        form, parts = "{}: {} is missing", [finding.expected]
    elif finding.property == "extra":
        form, parts = "{}: {} is not in the design", [finding.actual]
    elif finding.message and finding.traits.told_by_message:
        form, parts = "{}: {}", [finding.message]
    font = ImageFont.load_default(_TYPE_SIZE)
    parts = [one_line(finding.layer, _LONGEST_NAME), *(one_line(part, _LONGEST_PART) for part in parts)]
    parts = ["".join(map(_drawable, part)) for part in parts]
    while font.getlength(form.format(*parts)) > width and len(longest := max(parts, key=len)) > 4:
        parts[parts.index(longest)] = longest[:-5] + "..."
    return form.format(*parts)


@cache
def _drawable(letter: str) -> str:
    """Pillow's own font has little beyond ASCII."""
    font = ImageFont.load_default(_TYPE_SIZE)
    if letter.isascii() or bytes(font.getmask(letter)) != bytes(font.getmask("\uffff")):
        return letter
    return _SPELLED.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"


def _difference(expected: Image.Image, actual: Image.Image, faults: list[Box]) -> Image.Image:
    """The design, faded, with what differs laid over it where the gate found a fault. Right text differs too."""
    apart = reduce(ImageChops.lighter, ImageChops.difference(expected, actual).split())
    strength = apart.point(lambda level: 0 if level <= COLOR_LEVELS else min(255, round(26 * level**0.5)))
    found = Image.new("L", expected.size)
    for box in faults:
        ImageDraw.Draw(found).rectangle(edges(box.grown(_OUTLINE)), 255)
    strength = ImageChops.darker(strength, found)
    faded = Image.blend(expected.convert("L").convert("RGB"), Image.new("RGB", expected.size, "white"), 0.8)
    return Image.composite(Image.new("RGB", expected.size, _DIFFERENCE), faded, strength)


def _chequered(size: tuple[int, int], square: int = 8) -> Image.Image:
    columns, rows = (side // square + 1 for side in size)
    board = Image.frombytes("P", (columns, rows), bytes((x + y) % 2 for y in range(rows) for x in range(columns)))
    board.putpalette([level for color in _SQUARES for level in color])
    return board.resize((columns * square, rows * square)).crop((0, 0, *size)).convert("RGBA")
