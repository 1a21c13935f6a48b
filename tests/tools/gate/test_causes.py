"""Findings name what the page's CSS states, and leave out what only follows from that."""
# ruff: noqa: E501

import base64
import io
from dataclasses import replace

import pytest
from PIL import Image

from fixui.tools.figma.model import build_design
from fixui.tools.gate.design_reference import DesignReference
from fixui.tools.gate.findings.accepted import Accept, Exceptions
from tests.support.designs import Sketch, summary
from tests.support.layers import solid
from tests.support.snapshots import encode

PANEL = Sketch(
    """<div class="panel" data-size="fixed fixed"><div class="row" data-size="hug hug">
      <div class="a" data-size="fixed fixed"></div><div class="b" data-size="fixed fixed"></div></div>
      <div class="c" data-size="fixed fixed"></div></div>""",
    """.panel { display: flex; flex-direction: column; gap: 10px; width: 240px; padding: 20px; background: #fff }
      .row { display: flex; gap: 100px } .a, .b, .c { width: 50px; height: 30px }
      .a { background: #f59e0b } .b { background: #4338ca } .c { background: #047857 }""",
)
SPREAD = ".row { gap: 8px; justify-content: space-between }"
TABS = Sketch(
    """<div class="tabs" data-size="fixed fixed"><div class="on" data-size="fixed fixed"><p>Data</p></div>
      <div class="off" data-size="fixed fixed"><p>Software</p></div></div>""",
    """.tabs { display: flex; width: max-content; padding: 4px; background: #fff } .on { background: #fde68a }
      .on, .off { display: flex; justify-content: center; align-items: center; width: 160px; height: 40px }""",
)
HEADING = Sketch(
    """<div class="split" data-size="fixed hug"><p class="eyebrow">Stack</p>
      <div class="main"><p class="title">Modern tools</p><p class="body">We use them</p></div></div>""",
    """.split { display: flex; align-items: flex-start; gap: 40px; width: 320px; background: #fff } .title { font-size: 28px; line-height: 36px }
      .main { display: flex; flex-direction: column; gap: 30px }""",
)


@pytest.mark.parametrize(
    ("sketch", "css", "causes"),
    [
        (PANEL, ".panel { gap: 14px }", {("panel", "row-gap", "10px", "14px")}),
        (PANEL, ".panel { gap: 14px; height: 120px }", {("panel", "row-gap", "10px", "14px"), ("panel", "height", "110px", "120px")}),
        (PANEL, ".panel { gap: 14px; min-height: 120px }", {("panel", "row-gap", "10px", "14px"), ("panel", "height", "110px", "120px")}),
        (PANEL, SPREAD + ".a { width: 44px }", {("a", "width", "50px", "44px")}),
        (PANEL, ".row { gap: 90px } .a { width: 44px }", {("a", "width", "50px", "44px"), ("row", "column-gap", "100px", "90px")}),
        (TABS, ".on, .off { width: 110px }", {("off", "width", "160px", "110px")}),
        (
            HEADING,
            ".eyebrow { line-height: 30px } .title { line-height: 39px } .main { gap: 20px }",
            {("eyebrow", "line-height", "24px", "30px"), ("title", "line-height", "36px", "39px"), ("main", "row-gap", "30px", "20px")},
        ),
    ],
)  # fmt: skip
async def test_only_causes_are_told(studio, sketch, css, causes):
    assert set(summary(await studio.judge(sketch, css))) == causes


async def test_repairs_still_see_effects(studio):
    reference = DesignReference(await studio.design(PANEL))
    async with studio.renderer.open(
        studio.mount(PANEL.body, PANEL.css + ".panel { gap: 14px }"), reference.frame
    ) as view:
        measured, judged = await reference.measure(view), await reference.judge(view)
    assert [each.property for each in measured.findings] == ["row-gap", "height"]
    assert (len(judged.findings), judged.deviation) == (1, measured.deviation)


async def test_an_effect_is_told_once_its_cause_is_accepted(studio):
    accepted = Exceptions(accept=(Accept("panel", "row-gap", "10px", "14px", "Roomier"),))
    verdict = await studio.judge(PANEL, ".panel { gap: 14px }", exceptions=accepted)
    assert summary(verdict) == [("panel", "height", "110px", "114px")]


async def test_a_gap_that_nothing_states_says_how_it_came_about(studio):
    (finding,) = (await studio.judge(PANEL, SPREAD + ".row { width: 190px }")).findings
    assert (finding.actual, finding.message) == ("90px", "That is the room left by justify-content: space-between.")


async def test_a_gap_between_texts_is_the_declared_one_and_can_be_accepted_so(studio):
    sketch = replace(HEADING, css=HEADING.css + ".eyebrow { letter-spacing: -0.9px }")
    assert summary(await studio.judge(sketch, ".split { gap: 30px }")) == [("split", "column-gap", "40px", "30px")]
    accepted = Exceptions(accept=(Accept("split", "column-gap", "40px", "30px", "Tighter"),))
    assert summary(await studio.judge(sketch, ".split { gap: 30px }", exceptions=accepted)) == []


async def judged(studio, snapshot, body, css):
    reference = DesignReference(build_design(snapshot))
    async with studio.renderer.open(studio.mount(body, css), reference.frame) as view:
        return summary(await reference.judge(view))


async def test_a_picture_at_half_its_size_is_one_finding_on_the_side_that_is_set(studio):
    logo = encode(Image.linear_gradient("L").resize((240, 80)).convert("RGBA"))
    address = f"data:image/png;base64,{base64.b64encode(logo).decode()}"
    fill = '{"fills": [{"type": "IMAGE", "scaleMode": "FILL", "imageRef": "logo"}]}'
    sketch = Sketch(
        f"""<div class="bar" data-size="fixed fixed"><img class="logo" alt="" src="{address}" data-size="fixed fixed" data-figma='{fill}'></div>""",
        ".bar { display: flex; align-items: flex-start; width: 200px; height: 80px; padding: 20px; background: #fde68a } .logo { height: 40px }",
    )
    snapshot = replace((await studio.design(sketch)).snapshot, images={"logo": logo})
    found = await judged(studio, snapshot, sketch.body, sketch.css + ".logo { height: 20px }")
    assert found == [("logo", "height", "40px", "20px")]


async def test_lines_that_a_neighbour_or_the_grid_draws_are_not_missing(studio):
    cells = "".join(f'<div class="cell" data-size="fixed fixed"><p>{word}</p></div>' for word in ("One", "Two"))
    sketch = Sketch(
        f'<div class="page" data-size="fixed fixed"><div class="grid">{cells}</div></div>',
        """.page { display: flex; width: 240px; height: 80px; padding: 10px; background: #fff } .grid { display: flex; align-self: start }
        .cell { display: flex; width: 100px; height: 50px; padding: 8px; border: 1px solid #111 } .cell + .cell { margin-left: -1px }""",
    )
    css = """.cell, .grid { border: 0 solid #999 } .grid { border-width: 1px 0 0 1px }
      .cell { width: 99px; height: 49px; border-width: 0 1px 1px 0 } .cell + .cell { margin: 0 }"""
    colours = {(each[1], *each[2:]) for each in summary(await studio.judge(sketch, css)) if each[1] != "column-gap"}
    assert colours == {(f"border-{side}-color", "#111111", "#999999") for side in ("top", "right", "bottom", "left")}


RULED = Sketch(
    """<div class="bar" data-size="fixed fixed"><div class="rule" data-size="fixed fixed"></div>
      <div class="ring" data-size="fixed fixed"></div></div>""",
    """.bar { position: relative; width: 120px; height: 50px; background: #fff } .bar > * { position: absolute; top: 10px; height: 30px }
      .rule { left: 20px; width: 1px; background: #000 } .ring { left: 40px; width: 60px; border: 1px solid #000; border-radius: 8px }""",
)


@pytest.mark.parametrize(
    ("css", "wrong"),
    [
        (".rule { width: 0.5px } .ring { border-width: 0.5px }", set()),
        (".bar > * { opacity: 0.5 }", set()),
        (".rule { background: #0000001a } .ring { border-color: #0000001a }", {"rule", "ring"}),
        (".rule { width: 2px } .ring { border-width: 2px }", {"rule", "ring"}),
        (".rule, .ring { display: none }", {"rule", "ring"}),
    ],
)
async def test_lines_of_half_a_pixel_in_an_export_at_1x(studio, css, wrong):
    snapshot = (await studio.design(replace(RULED, css=RULED.css + ".bar > * { opacity: 0.5 }"))).snapshot
    rule, ring = snapshot.node["children"]
    rule = rule | {"opacity": 1, "absoluteBoundingBox": rule["absoluteBoundingBox"] | {"width": 0.5}}
    ring = ring | {"opacity": 1, "individualStrokeWeights": dict.fromkeys(ring["individualStrokeWeights"], 0.5)}
    png = encode(Image.open(io.BytesIO(snapshot.png)).reduce(2))
    snapshot = replace(snapshot, node=snapshot.node | {"children": [rule, ring]}, png=png, scale=1)
    found = await judged(studio, snapshot, RULED.body, RULED.css + css)
    assert {each[0] for each in found} == wrong, found


def dashed_ring(style=""):
    rect = '<rect x="1" y="1" width="118" height="78" rx="7" fill="none" stroke="#555" stroke-width="2" stroke-dasharray="8 8"'
    return f'<svg width="120" height="80" style="position: absolute; inset: 0; {style}" aria-hidden="true">{rect} style="{style}"/></svg>'


ZONE = Sketch(
    """<div class="page" data-size="fixed fixed"><div class="zone" data-size="fixed fixed" data-figma='{"strokeDashes": [8, 8]}'></div></div>""",
    """.page { display: flex; width: 160px; height: 120px; padding: 20px; background: #fff }
      .zone { position: relative; width: 120px; height: 80px; border: 2px dashed #555; border-radius: 8px; background: #eee }""",
)


@pytest.mark.parametrize(
    ("ring", "actual"),
    [
        (dashed_ring(), []),
        (dashed_ring("stroke-dasharray: 4 6"), []),
        (dashed_ring("stroke-dasharray: none"), ["a solid line"]),
        (dashed_ring("stroke: #bbb"), ["fainter dashes"]),
        ("", ["none"]),
    ],
    ids=["the same", "shorter", "solid", "paler", "absent"],
)
async def test_dashes_that_are_no_border(studio, ring, actual):
    body = f'<div class="page"><div class="zone">{ring}</div></div>'
    found = summary(await studio.judge(ZONE, ".zone { border: 0 }", body=body))
    assert [each[3] for each in found] == actual, found


async def test_dots_do_not_stand_for_long_dashes(studio):
    assert summary(await studio.judge(ZONE, ".zone { border-style: dotted }")) == [
        ("zone", "border-style", "dashed", "dotted")
    ]


async def test_a_wrong_ground_is_no_fault_of_the_drawing_on_it(studio):
    sketch = Sketch(
        """<div class="tile" data-size="fixed fixed"><div class="ground" data-size="fixed fixed"></div>
          <svg class="mark" data-size="fixed fixed" viewBox="0 0 16 16"><path d="M0 0h16L8 16z"/></svg></div>""",
        """.tile { position: relative; width: 100px; height: 80px; background: #fff } .tile > * { position: absolute }
        .ground { inset: 10px; background: #fde68a } .mark { left: 30px; top: 20px; width: 40px; height: 40px }""",
    )
    assert summary(await studio.judge(sketch, ".ground { background: #bbb }")) == [
        ("ground", "background-color", "#fde68a", "#bbbbbb")
    ]


@pytest.mark.parametrize(("style", "is_right"), [("dashed", True), ("solid", False), ("none", False)])
async def test_a_dashed_line_layer(studio, style, is_right):
    sketch = Sketch(
        '<div class="page" data-size="fixed fixed"><div class="rule" data-size="fixed fixed"></div></div>',
        """.page { position: relative; width: 160px; height: 40px; background: #fff }
        .rule { position: absolute; left: 20px; top: 19px; width: 120px; height: 2px; background: repeating-linear-gradient(90deg, #555 0 10px, #0000 0 20px) }""",
    )
    snapshot = (await studio.design(sketch)).snapshot
    rule = snapshot.node["children"][0]
    line = {
        "id": rule["id"],
        "name": "rule",
        "type": "VECTOR",
        "blendMode": "PASS_THROUGH",
        "fills": [],
        "strokes": [solid("#555555")],
    }
    line |= {
        "strokeWeight": 2,
        "strokeAlign": "CENTER",
        "strokeDashes": [10, 10],
        "absoluteRenderBounds": rule["absoluteBoundingBox"],
    }
    line["absoluteBoundingBox"] = rule["absoluteBoundingBox"] | {"y": rule["absoluteBoundingBox"]["y"] + 1, "height": 0}
    snapshot = replace(snapshot, node=snapshot.node | {"children": [line]})
    found = await judged(
        studio, snapshot, sketch.body, sketch.css + f".rule {{ background: none; border-top: 2px {style} #555 }}"
    )
    assert (found == []) == is_right, found


async def test_an_image_with_a_clear_margin_keeps_its_size_beside_another_fault(studio):
    picture = Image.new("RGBA", (240, 80))
    picture.paste("#111", (12, 6, 228, 74))
    logo = encode(picture)
    fill = '{"fills": [{"type": "IMAGE", "scaleMode": "FILL", "imageRef": "logo"}]}'
    sketch = Sketch(
        f"""<div class="bar" data-size="fixed fixed"><div class="logo" data-size="fixed fixed" data-figma='{fill}'></div></div>""",
        f""".bar {{ display: flex; width: 120px; height: 60px; background: #f8f8f8 }}
        .logo {{ width: 120px; height: 40px; background: url(data:image/png;base64,{base64.b64encode(logo).decode()}) center / cover }}""",
    )
    snapshot = replace((await studio.design(sketch)).snapshot, images={"logo": logo})
    found = await judged(studio, snapshot, sketch.body, sketch.css + ".bar { background: #bbb }")
    assert found == [("bar", "background-color", "#f8f8f8", "#bbbbbb")]


@pytest.mark.parametrize(
    ("top", "width", "css", "is_right"),
    [
        (19.25, 1.5, "top: 19.25px; border-top: 1.5px solid #333", True),
        (19.25, 1.5, "top: 19.25px; border-top: 1.5px solid #3336", False),
        (19.25, 1.5, "top: 18.5px; border-top: 3px solid #333", False),
        (39.5, 1, "bottom: 0; border-top: 1px solid #333", True),
        (39.5, 1, "bottom: 0", False),
    ],
)
async def test_a_line_that_covers_pixels_of_the_export_in_part(studio, top, width, css, is_right):
    large = Image.new("RGBA", (640, 160), "white")
    large.paste("#333", (80, round(top * 4), 560, min(160, round((top + width) * 4))))
    sketch = Sketch(
        '<div class="page" data-size="fixed fixed"></div>',
        ".page { position: relative; width: 160px; height: 40px; background: #fff }",
    )
    snapshot = (await studio.design(sketch)).snapshot
    box = snapshot.node["absoluteBoundingBox"]
    ink = {"x": box["x"] + 20, "y": box["y"] + top, "width": 120, "height": width}
    line = {
        "id": "1:2",
        "name": "rule",
        "type": "VECTOR",
        "blendMode": "PASS_THROUGH",
        "fills": [],
        "strokes": [solid("#333333")],
    }
    line |= {"strokeWeight": width, "strokeAlign": "CENTER", "absoluteRenderBounds": ink}
    line["absoluteBoundingBox"] = ink | {"y": ink["y"] + width / 2, "height": 0}
    snapshot = replace(snapshot, node=snapshot.node | {"children": [line]}, png=encode(large.reduce(4)), scale=1)
    css = sketch.css + f".rule {{ position: absolute; left: 20px; width: 120px; {css} }}"
    found = await judged(studio, snapshot, '<div class="page"><div class="rule"></div></div>', css)
    assert (found == []) == is_right, found
