"""Designs and pages that are built otherwise and show the same; and slips in them, which get no untrue finding."""
# ruff: noqa: E501

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from fixui.tools.figma.model import build_design
from fixui.tools.gate.design_reference import DesignReference
from tests.support.designs import Sketch, summary
from tests.support.layers import solid


async def judge_edited(studio, sketch, edit, body=None, css=None):
    """`edit` changes the sketch's nodes, which it gets by name. The export stays."""
    snapshot = (await studio.design(sketch)).snapshot

    def edited(node):
        return node | {"children": [edited(child) for child in node.get("children", [])]} | edit.get(node["name"], {})

    reference = DesignReference(build_design(replace(snapshot, node=edited(snapshot.node))))
    async with studio.renderer.open(studio.mount(body or sketch.body, css or sketch.css), reference.frame) as view:
        return await reference.judge(view)


TABS = Sketch(
    """<div class="tabs" data-size="fixed fixed"><div class="on" data-size="fill fill"><p>Day</p></div>
    <div class="off" data-size="fill fill"><p>Week</p></div></div>""",
    """.tabs { display: flex; width: 160px; height: 40px; border-radius: 8px; overflow: hidden; background: #fff }
    .on, .off { display: flex; flex: 1; justify-content: center; align-items: center } .on { background: #fbcfe8 }
    .tabs { outline: 1px solid #555; outline-offset: -1px }""",
)
STROKED = {
    "tabs": {
        "strokes": [{"type": "SOLID", "color": {"r": 1 / 3, "g": 1 / 3, "b": 1 / 3, "a": 1}}],
        "individualStrokeWeights": dict.fromkeys(("top", "right", "bottom", "left"), 1),
    }
}


@pytest.mark.parametrize(
    ("css", "found"), [("", set()), ("padding-left: 1px", {"padding-left"}), ("border-radius: 10px", {"border-radius"})]
)
async def test_a_child_under_a_stroke_may_lie_within_a_border(studio, css, found):
    css = TABS.css + f".tabs {{ outline: 0; border: 1px solid #555; {css} }}"
    names = {each.property for each in (await judge_edited(studio, TABS, STROKED, css=css)).findings}
    assert names >= found if found else not names


FIELD = Sketch(
    '<div class="field" data-size="fixed hug"><p>Lisbon</p></div>',
    ".field { display: flex; width: 120px; padding: 8px; border: 1px solid #555; border-radius: 8px; background: #eee }",
)


@pytest.mark.parametrize(
    "css",
    [
        ".field { background: none; overflow: hidden } p { background: #eee }",
        ".field { border: 0; padding: 1px; background: #555 } p { background: #eee; border-radius: 7px }",
    ],
    ids=["a child has the fill", "a plate behind is the border"],
)
async def test_a_fill_and_its_border_may_be_two_elements(studio, css):
    sketch = Sketch(f'<div class="form">{FIELD.body}</div>', FIELD.css + ".form { display: flex; padding: 4px }")
    assert summary(await studio.judge(sketch, ".field { padding: 0 } p { flex: 1; padding: 8px }" + css)) == []


async def test_the_next_row_may_draw_a_filled_rows_rule(studio):
    rows = "".join(f'<div class="row {at}" data-size="fill hug"><p>Row {at}</p></div>' for at in "abc")
    sketch = Sketch(
        f'<div class="list" data-size="fixed hug">{rows}</div>',
        """.list { display: flex; flex-direction: column; width: 120px; padding: 4px; background: #fff }
        .row { display: flex; padding: 8px; background: #fde68a } .b { background: #bfdbfe }
        .a, .b { border-bottom: 1px solid #555 }""",
    )
    css = ".a, .b { border-bottom: 0 } .b, .c { border-top: 1px solid #555 }"
    assert summary(await studio.judge(sketch, css)) == []


SWITCH = Sketch(
    """<div class="switch" data-size="fixed fixed"><div class="track" data-size="fixed fixed"></div>
    <p class="old">Search</p><div class="pill" data-size="fixed fixed"></div><p class="new">Posts</p></div>""",
    """.switch { position: relative; width: 200px; height: 40px } .switch > * { position: absolute }
    .track { inset: 0; background: #ddd; border-radius: 20px } p { left: 28px; top: 8px } .old { color: #999 }
    .pill { left: 4px; top: 4px; width: 96px; height: 32px; background: #fff; border-radius: 16px }""",
)
AS_VECTORS = {name: {"type": "VECTOR"} for name in ("track", "pill")}
PLAIN_SWITCH = '<div class="switch"><div class="pill"></div><p>Posts</p></div>'


@pytest.mark.parametrize(
    ("css", "found"), [("", []), (".pill { border-radius: 8px }", [("pill", "border-radius", "16px", "8px")])]
)
async def test_a_vector_that_shows_as_a_box_is_one(studio, css, found):
    css = SWITCH.css + ".switch { background: #ddd; border-radius: 20px }" + css
    assert summary(await judge_edited(studio, SWITCH, AS_VECTORS, PLAIN_SWITCH, css)) == found


async def test_covered_text_may_be_on_the_page_only_if_it_is_covered(studio):
    assert summary(await studio.judge(SWITCH)) == []
    assert summary(await studio.judge(SWITCH, ".old { z-index: 1; color: #000 }")) != []


async def test_a_vector_of_another_shape_stays_one_and_hides_text(studio):
    sketch = replace(SWITCH, css=SWITCH.css + ".pill { clip-path: polygon(0 0, 100% 0, 85% 100%, 0 100%) }")
    snapshot = (await studio.design(sketch)).snapshot
    children = [each | AS_VECTORS.get(each["name"], {}) for each in snapshot.node["children"]]
    design = build_design(replace(snapshot, node=snapshot.node | {"children": children}))
    assert [each.kind for each in design.root.children] == ["box", "text", "vector", "text"]
    body = sketch.body.replace('<p class="old">Search</p>', "")
    assert summary(await judge_edited(studio, sketch, AS_VECTORS, body)) == []


async def test_a_corner_may_be_rounded_twice(studio):
    sketch = Sketch(
        '<div class="bar" data-size="fixed fixed"><div class="end" data-size="fill fill"></div></div>',
        ".bar { display: flex; width: 120px; height: 40px } .end { flex: 1; background: #111; border-radius: 20px }",
    )
    assert summary(await studio.judge(sketch, ".bar { border-radius: 20px; overflow: hidden }")) == []


RING = '<path fill-rule="evenodd" d="M0 0h20v20H0zM2 2v16h16V2z"/>'
SIZES = ("width", "height")
PILE = Sketch(
    f"""<div class="tab" data-size="fixed fixed"><svg class="rest" data-size="fixed fixed"></svg>
    <svg class="icon" data-size="fixed fixed">{RING}</svg></div>""",
    """.tab { position: relative; width: 40px; height: 40px; background: #eee } .rest { fill: #a00 }
    svg { position: absolute; left: 10px; top: 10px; width: 20px; height: 20px; fill: #333 }""",
)


@pytest.mark.parametrize(
    ("icon", "css", "found"),
    [
        (RING, "", []),
        (RING, ".tab { background: #fff }", [("tab", "background-color", "#eeeeee", "#ffffff")]),
        ('<path d="M0 0h20v20H0z"/>', "", [("icon", "pixels", "as in the export", "another shape")]),
        ('<path d="M2 2h16v16H2z"/>', "", [("icon", "pixels", "as in the export", "another shape")]),
        (
            f'<g transform="translate(2 2) scale(0.8)">{RING}</g>',
            "",
            [("icon", side, "25px", "20px") for side in SIZES],
        ),
    ],
)
async def test_one_icon_stands_for_a_pile_of_its_states(studio, icon, css, found):
    assert summary(await studio.judge(PILE, css, body=f'<div class="tab"><svg>{icon}</svg></div>')) == found


COLUMN = Sketch(
    """<div class="page" data-size="fixed hug"><p>Top</p><div class="frame" data-size="fill fixed">
    <div class="lines"><p>One</p><p>Two</p><p>Three</p></div></div></div>""",
    """.page, .frame, .lines { display: flex; flex-direction: column } .page { width: 120px; background: #fff }
    .frame { height: 160px; justify-content: center } .lines { gap: 20px }""",
)


@pytest.mark.parametrize(
    ("css", "found"),
    [
        (".frame { justify-content: start; padding-top: 24px } .lines { gap: 16px }", ["row-gap"]),
        (".lines { display: grid } .lines p:first-child { order: 1 }", ["order"]),
    ],
)
async def test_what_follows_from_a_slip_is_no_finding(studio, css, found):
    assert [each.property for each in (await studio.judge(COLUMN, css)).findings] == found


LABEL = Sketch(
    '<div class="tag" data-size="fixed hug"><p data-size="fill hug">New</p></div>',
    ".tag { display: flex; width: 160px; padding: 8px; background: #eee } p { flex: 1 }",
)


@pytest.mark.parametrize(("css", "found"), [("", ["text-align"]), (".tag { padding-left: 20px }", ["padding-left"])])
async def test_an_alignment_is_named_only_in_the_right_box(studio, css, found):
    assert [each.property for each in (await studio.judge(LABEL, "p { text-align: center }" + css)).findings] == found


async def test_no_contrast_is_noted_where_the_design_has_no_ground(studio):
    verdict = await studio.judge(Sketch('<div class="note"><p>Faint</p></div>', ".note { display: flex; color: #bbb }"))
    assert (verdict.outcome, [note for note in verdict.notes if note.kind == "design"]) == ("pass", [])


RED = {"fills": [{"type": "SOLID", "color": {"r": 1, "g": 0, "b": 0, "a": 1}}]}


@pytest.mark.parametrize(("css", "found"), [("", []), ("p { color: #374151 }", ["color"])])
async def test_the_export_overrules_a_colour_that_it_lacks(studio, css, found):
    sketch = Sketch('<div class="tag"><p>Paid</p></div>', ".tag { display: flex; background: #eee; font-weight: 600 }")
    verdict = await judge_edited(studio, sketch, {"p": RED}, css=sketch.css + css)
    assert [each.property for each in verdict.findings] == found


async def test_values_that_cannot_show_are_not_held(studio):
    blurred = '{"effects": [{"type": "BACKGROUND_BLUR", "radius": 8}]}'
    sketch = Sketch(
        f"""<div class="sheet" data-size="fixed fixed"><div class="back" data-size="fixed fixed"></div>
        <div class="front" data-size="fixed fixed" data-figma='{blurred}'></div><p>7</p></div>""",
        """.sheet { position: relative; width: 100px; height: 80px; background: #fff } .sheet > * { position: absolute }
        .back { inset: 10px 10px 20px; border-radius: 8px; background: #f59e0b } p { left: 40px; letter-spacing: 0.5px }
        .front { inset: 40px 0 0; background: #111 }""",
    )
    assert summary(await studio.judge(sketch, ".back { border-radius: 8px 8px 0 0 } p { letter-spacing: 0 }")) == []
    assert [each.property for each in (await studio.judge(sketch, ".back { border-radius: 0 }")).findings] == [
        "border-radius"
    ]


PHOTO_CARD = Sketch(
    """<div class="tabs" data-size="fixed hug"><div class="photo" data-size="fill fixed"></div>
    <div class="rule" data-size="fill fixed"></div><div class="foot" data-size="fill hug"><p>More</p></div></div>""",
    """.tabs { display: flex; flex-direction: column; width: 160px; border-radius: 12px; overflow: hidden; background: #fff;
      outline: 1px solid #555; outline-offset: -1px } .photo { height: 100px; background: url(photo.png) center / cover }
    .rule { height: 1px; background: #999 } .foot { display: flex; padding: 16px; background: #eee }""",
)


@pytest.mark.parametrize(
    ("css", "passes"),
    [
        (".rule { display: none } .foot { border-top: 1px solid #999 }", True),
        (
            ".tabs { overflow: visible } .photo { border-radius: 12px 12px 0 0 } .foot { border-radius: 0 0 12px 12px }",
            True,
        ),
        (".photo { background-size: 108% }", False),
    ],
)
async def test_a_photo_may_be_fitted_within_a_border(studio, css, passes):
    specks = np.random.default_rng(1).integers(0, 256, (20, 20, 3), np.uint8)
    Image.fromarray(specks).resize((400, 400), Image.Resampling.BICUBIC).save(studio.folder / "photo.png")
    bordered = ".tabs { outline: 0; border: 1px solid #555 } .photo { height: 99px } .foot { padding: 16px 15px 15px }"
    edit = STROKED | {"photo": {"fills": [{"type": "IMAGE", "scaleMode": "FILL", "imageRef": "a"}]}}
    verdict = await judge_edited(studio, PHOTO_CARD, edit, css=PHOTO_CARD.css + bordered + css)
    assert (verdict.outcome == "pass") == passes, summary(verdict)


JOINED = Sketch(
    """<div class="group" data-figma='{"itemSpacing": -1}'><div class="first"><p>Day</p></div>
    <div class="on"><p>Week</p></div><div class="last"><p>Year</p></div></div>""",
    """.group { display: flex } .group > * { display: flex; padding: 7px 15px; border: 1px solid #999; background: #fff }
    .group > * + * { margin-left: -1px } .group .on { background: #eef }
    .first { border-radius: 8px 0 0 8px } .last { border-radius: 0 8px 8px 0 }""",
)
ONE_RING = """.group { border: 1px solid #999; border-radius: 8px; overflow: hidden } .group > * { border: 0; border-radius: 0 }
    .group > * + * { margin: 0; border-left: 1px solid #999 }"""


@pytest.mark.parametrize(
    ("css", "passes"),
    [
        (".group > * + * { margin: 0; border-left: 0 }", True),
        (ONE_RING, True),
        (ONE_RING + ".group .last { border: 0 }", False),
        (ONE_RING + ".group .on { padding-right: 16px }", False),
    ],
)
async def test_joined_buttons_may_share_their_borders(studio, css, passes):
    verdict = await studio.judge(JOINED, css)
    assert (verdict.outcome == "pass") == passes, summary(verdict)


SHADED = "background: linear-gradient(90deg, #00f, #f0f); background-clip: text; color: transparent"
HEADING = Sketch(
    '<div class="head"><p class="title">Industry <span>Word</span></p></div>',
    f".head {{ display: flex; padding: 8px; background: #fff }} p {{ font: 600 48px/60px Figtree }} span {{ {SHADED} }}",
)


@pytest.mark.parametrize(
    ("css", "found"),
    [
        ("", []),
        ("span { color: #80f }", ["background-image"]),
        ("span { background-image: linear-gradient(90deg, #00f, #f60) }", ["background-image"]),
    ],
)
async def test_a_gradient_on_one_word_is_judged(studio, css, found):
    stops = [{"position": at, "color": {"r": red, "g": 0, "b": 1, "a": 1}} for at, red in ((0, 0), (1, 1))]
    handles = [{"x": 0.6, "y": 0.5}, {"x": 1, "y": 0.5}, {"x": 0.6, "y": 1}]
    fill = {"type": "GRADIENT_LINEAR", "gradientHandlePositions": handles, "gradientStops": stops}
    runs = {"characterStyleOverrides": [0] * 9 + [1] * 4, "styleOverrideTable": {"1": {"fills": [fill]}}}
    verdict = await judge_edited(studio, HEADING, {"title": runs}, css=HEADING.css + css)
    assert [each.property for each in verdict.findings] == found


@pytest.mark.parametrize(("color", "passes"), [("#111", True), ("#511", False)])
async def test_an_inset_box_that_changes_nothing_may_span_a_button_of_another_width(studio, color, passes):
    css = ".pill { display: flex; width: fit-content; padding: 12px 24px; border-radius: 24px; background: #111; color: #fff }"
    inset = f""".pill {{ position: relative; isolation: isolate }} p {{ letter-spacing: -0.04px }}
      .pill::before {{ content: ""; position: absolute; inset: 1px; z-index: -1; border-radius: inherit; background: {color} }}"""
    verdict = await studio.judge(
        Sketch('<div class="pill"><p>Create your very first assignment now</p></div>', css), inset
    )
    assert (verdict.outcome == "pass") == passes, summary(verdict)


MARK = Sketch(
    """<div class="bar" data-size="fixed fixed"><svg class="mark" data-size="fixed fixed">
    <path d="M0 0h20v20H0z" fill="#00aa00"/><path d="M30 0h20v20H30z"/></svg></div>""",
    """.bar { display: flex; width: 70px; height: 40px; padding: 10px; background: #eee }
    .mark { width: 50px; height: 20px; fill: #333333 }""",
)


@pytest.mark.parametrize(("left", "found"), [("#00aa00", []), ("#aa0000", ["pixels"])])
async def test_a_vector_whose_regions_have_fills_of_their_own_is_not_held_to_one_colour(studio, left, found):
    regions = [{"path": "M0 0L20 0L20 20L0 20Z", "overrideID": 1}, {"path": "M30 0L50 0L50 20L30 20Z"}]
    edit = {
        "fills": [solid("#333333")],
        "fillGeometry": regions,
        "fillOverrideTable": {"1": {"fills": [solid("#00aa00")]}},
    }
    holes = "linear-gradient(90deg, #000 20px, #0000 20px 30px, #000 30px)"
    css = MARK.css + f".mark {{ background: linear-gradient(90deg, {left} 50%, #333333 50%); mask-image: {holes} }}"
    verdict = await judge_edited(studio, MARK, {"mark": edit}, '<div class="bar"><i class="mark"></i></div>', css)
    assert [each.property for each in verdict.findings] == found


async def test_a_bar_that_stands_is_another_icon_than_one_that_lies(studio):
    body = (
        '<div class="tab" data-size="fixed fixed"><svg class="icon" data-size="fixed fixed"><path d="{}"/></svg></div>'
    )
    verdict = await studio.judge(Sketch(body.format("M2 7h16v6H2z"), PILE.css), body=body.format("M7 2h6v16H7z"))
    assert summary(verdict) == [("icon", "pixels", "as in the export", "another shape")]
