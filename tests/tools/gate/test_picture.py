from dataclasses import replace

import pytest
from PIL import Image

from fixui.tools.base.geometry import Box
from fixui.tools.gate.picture import LONGEST_SIDE, caption, close_ups, draw_diff
from fixui.tools.gate.verdict import Finding, Pictures, Place, Verdict
from tests.support.pages import picture
from tests.support.snapshots import encode

MARK, DIFFERENCE = (225, 29, 72, 255), (234, 88, 12, 255)


def verdict_on(width, height, expected=True):
    spot = Box(width - 30, height - 30, 20, 20)
    actual = Image.new("RGBA", (width, height), "white")
    actual.paste("black", (int(spot.x), int(spot.y), int(spot.right), int(spot.bottom)))
    export = encode(Image.new("RGBA", (width, height), "white")) if expected else None
    finding = Finding("paint", "1:1", "Dot", ".dot", "color", "white", "black", places=(Place("1:1", None, spot),))
    return Verdict("fail", (finding,), pictures=Pictures(export, encode(actual), Box(0, 0, width, height), 1))


def colours(png):
    return {colour for _, colour in picture(png).getcolors(1 << 24)}


def test_the_picture_marks_the_finding_and_the_difference():
    assert {MARK, DIFFERENCE} <= colours(draw_diff(verdict_on(200, 100)))


def test_what_the_gate_lets_pass_is_not_painted_as_a_difference():
    assert DIFFERENCE not in colours(draw_diff(replace(verdict_on(200, 100), findings=())))


def test_without_an_export_there_is_only_the_actual_panel():
    assert DIFFERENCE not in colours(draw_diff(verdict_on(200, 100, expected=False)))


@pytest.mark.parametrize("size", [(1440, 3000), (3000, 80), (40, 40)])
def test_the_picture_is_bounded(size):
    assert max(picture(draw_diff(verdict_on(*size))).size) <= LONGEST_SIDE


def test_only_faults_that_are_hard_to_see_get_close_ups():
    assert close_ups(verdict_on(150, 100)) == []
    assert len(close_ups(verdict_on(400, 300))) == 1
    (close_up,) = close_ups(verdict_on(1440, 3000))
    assert DIFFERENCE in colours(close_up)


def test_a_caption_keeps_the_values_beside_a_long_name_and_has_only_letters_that_can_be_drawn():
    finding = Finding("text", "1:1", "Explore " * 30, "a", "text", "More →", "More")
    assert caption(finding, 520).endswith(": text is More, expected More ->")
