"""Other code with the same result passes."""
# ruff: noqa: E501

import pytest

from tests.support.designs import CARD, FORM, POSTER, ROWS, Sketch, summary

RESTYLED = {
    "as sketched": (CARD, ""),
    "inset ring for a border": (CARD, ".card { border: 0; padding: 20px; box-shadow: inset 0 0 0 1px #d1d5db }"),
    "outline for a border": (
        CARD,
        ".card { border: 0; padding: 20px; outline: 1px solid #d1d5db; outline-offset: -1px }",
    ),
    "margins for a gap": (CARD, ".card { gap: 0 } .summary { margin: 12px 0 }"),
    "other colour syntax": (CARD, ".primary { background: oklch(45.68% 0.2146 277.02) }"),
    "translucent text": (CARD, ".summary { color: rgb(0 14 35 / 0.706) }"),
    "line height for padding": (CARD, ".actions div { padding-block: 0; line-height: 40px }"),
    "height on one row": (CARD, ".actions div { padding-block: 0; height: 40px; align-items: center }"),
    "fluid root": (CARD, ".card { width: auto }"),
    "fill left to the page": (POSTER, "body { background: #fef3c7 } .poster { background: none }"),
    "white on white": (CARD, ".head, .summary { background: #fff }"),
    "rule on the next row": (
        ROWS,
        """.list { gap: 0; padding-bottom: 15px; background: linear-gradient(#d1d5db 0 0) 16px calc(100% - 16px) / 208px 1px
        no-repeat #fff } .row { border: 0 } .row + .row { border-top: 1px solid #d1d5db; padding-top: 12px }
        .row:last-child { margin-bottom: 2px }""",
    ),
    "padding for a gap beside a rule": (ROWS, ".list { gap: 0 } .row + .row { padding-top: 12px }"),
    "rule as a pseudo-element": (
        ROWS,
        """.row { position: relative; border: 0; padding-bottom: 12px }
        .row::after { content: ""; position: absolute; inset: auto 0 0; height: 1px; background: #d1d5db }""",
    ),
    "thick border for a dot": (FORM, ".radio { border: 5px solid #4338ca; background: #fff } .dot { display: none }"),
    "limit that the width never reaches": (FORM, ".field { max-width: 208px }"),
}

FIELD = '<div class="field" data-size="fill hug"><p class="value" data-size="fill hug">Lisbon</p></div>'
ICON = '<svg class="icon" data-size="fixed fixed" viewBox="0 0 16 16"><path d="M0 0h16L8 16z"/></svg>'
ICON_URL = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath fill='%234338ca' d='M0 0h16L8 16z'/%3E%3C/svg%3E"
REWRITTEN = {
    "input's value": (FORM, FIELD, '<input class="field" aria-label="City" value="Lisbon">', ""),
    "placeholder": (FORM, FIELD, '<input class="field" aria-label="City" placeholder="Lisbon">', "::placeholder { color: inherit }"),
    "select": (FORM, FIELD, '<select class="field" aria-label="City"><option>Faro<option selected>Lisbon</select>', "select { appearance: none }"),
    "textarea": (FORM, FIELD, '<textarea class="field" aria-label="City" rows="1">Lisbon</textarea>', "textarea { resize: none }"),
    "icon as an image": (CARD, ICON, f'<img class="icon" alt="" src="{ICON_URL}">', ""),
    "icon as a mask": (CARD, ICON, '<i class="icon"></i>', f'.icon {{ background: #4338ca; mask: url("{ICON_URL}") }}'),
    "icon as a background": (CARD, ICON, "", f'.head {{ background: url("{ICON_URL}") right / 16px no-repeat }}'),
    "icon of borders": (CARD, ICON, "<i></i>", "i { border: 8px solid #0000; border-top: 16px solid #4338ca; border-bottom: 0 }"),
    "generated text": (CARD, ">Weekly report<", ">Weekly<", '.title::after { content: " report" }'),
    "text in several nodes": (CARD, "in every region", "in <span>every</span> <span>reg</span>ion", ""),
    "case by transform": (CARD, ">Open<", ">open<", ".primary { text-transform: capitalize }"),
    "text for screen readers": (CARD, "Open</p>", "Open</p><b>the report</b>", "b { position: absolute; width: 1px; height: 1px; overflow: hidden }"),
    "link put away": (CARD, "Open</p>", 'Open</p><a href="#x">Skip</a>', "a { position: absolute; left: -9999px }"),
    "wrappers": (CARD, '<p class="title">Weekly report</p>', '<div><div><h2 class="title">Weekly report</h2></div></div>', ""),
    "shadow root": (
        CARD,
        "<p>Share it</p>",
        '<span><template shadowrootmode="open"><span>Share <slot></slot></span></template>it</span>',
        "",
    ),
    "label inside its plate": (
        POSTER,
        '</div>\n      <p class="caption">Tickets</p>',
        "Tickets</div>",
        ".front { padding: 8px 16px; color: #fff }",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RESTYLED)
async def test_other_css_passes(studio, name):
    verdict = await studio.judge(*RESTYLED[name])
    assert (summary(verdict), verdict.outcome, verdict.deviation) == ([], "pass", 0)


@pytest.mark.parametrize("name", REWRITTEN)
async def test_other_markup_passes(studio, name):
    sketch, old, new, css = REWRITTEN[name]
    assert old in sketch.body
    verdict = await studio.judge(sketch, css, body=sketch.body.replace(old, new))
    assert (summary(verdict), verdict.outcome) == ([], "pass")


@pytest.mark.parametrize(("gap", "text"), [("0", "$120"), ("4px", "$ 120")])
async def test_one_node_may_hold_several_layers(studio, gap, text):
    price = Sketch(
        '<div class="price"><p>$</p><p>120</p></div>', f".price {{ display: flex; gap: {gap}; padding: 8px }}"
    )
    verdict = await studio.judge(price, body=f'<div class="price">{text}</div>')
    assert (summary(verdict), verdict.outcome) == ([], "pass")


async def test_a_line_may_be_a_rule_that_takes_room(studio):
    line = '{"type": "LINE", "strokeWeight": 1, "strokeAlign": "CENTER", "strokes": [{"type": "SOLID", "color": {"r": 0, "g": 0, "b": 0}}], "individualStrokeWeights": null}'
    sketch = Sketch(
        f"""<div class="box" data-size="fixed hug"><p>Above</p><div class="line" data-size="fill fixed" data-figma='{line}'>
        </div><p>Below</p></div>""",
        """.box { display: flex; flex-direction: column; align-items: flex-start; gap: 8px; width: 120px; padding: 8px;
          background: #fff } .line { align-self: stretch; position: relative }
        .line::after { content: ""; position: absolute; inset: 0 0 auto; height: 1px; background: #000; translate: 0 -0.5px }""",
    )
    rule = ".line { border-top: 1px solid #000 } .line::after { content: none }"
    assert summary(await studio.judge(sketch, rule)) == []
    assert summary(await studio.judge(sketch, rule + ".line { border-color: #333 }")) == [
        ("line", "border-top-color", "#000000", "#333333")
    ]


async def test_a_text_held_at_its_widest_wraps_like_any_other(studio):
    sketch = Sketch(
        """<div class="tip"><p data-figma='{"maxWidth": 150}'>Saved to your drafts a moment ago</p></div>""",
        ".tip { display: flex; padding: 8px; background: #fde68a } p { max-width: 150px }",
    )
    assert (await studio.judge(sketch)).outcome == "pass"


async def test_what_is_covered_or_clipped_is_not_demanded(studio):
    sketch = Sketch(
        """<div class="pane" data-size="fixed fixed"><p class="under">Hidden</p><p class="beyond">Gone</p>
        <div class="lid" data-size="fixed fixed"></div></div>""",
        """.pane { position: relative; width: 120px; height: 60px; overflow: hidden; background: #fff }
        .pane > * { position: absolute } .beyond { left: 130px } .lid { width: 80px; height: 40px; background: #4338ca }""",
    )
    assert (await studio.judge(sketch)).outcome == "pass"
    assert (await studio.judge(sketch, "p { display: none }")).outcome == "pass"


def sketch_of(body, css):
    return Sketch(f'<div class="box" data-size="fixed hug">{body}</div>', BOX + css)


BOX = ".box { display: flex; flex-direction: column; align-items: flex-start; gap: 12px; width: 300px; padding: 16px; background: #fff }"
CELLS = "".join(
    f'<div class="tr" data-size="fill hug"><div class="td" data-size="fill hug"><p>{a}</p></div><div class="td" data-size="fill hug"><p>{b}</p></div></div>'
    for a, b in (("Plan", "Seats"), ("Team", "12"), ("Solo", "1"))
)
LIST = '{"lineTypes": ["UNORDERED", "UNORDERED"], "lineIndentations": [1, 1], "characters": "Fast\\nSafe"}'
IDIOMS = {
    "a table for rows of cells": (
        sketch_of(
            CELLS,
            """.box { gap: 0 } .tr { display: flex; align-self: stretch } .tr:first-child .td { background: #f3f4f6 }
            .td { display: flex; flex: 1; padding: 8px 8px 7px; border-bottom: 1px solid #d1d5db }""",
        ),
        "<table><tr><th>Plan<th>Seats<tr><td>Team<td>12<tr><td>Solo<td>1</table>",
        """table { width: 100%; table-layout: fixed; border-spacing: 0 } td, th { padding: 8px; text-align: left; font-weight: 400 }
        tr { box-shadow: inset 0 -1px #d1d5db } tr:first-child { background: #f3f4f6 }""",
    ),
    "a real list for one text": (
        sketch_of(
            f"""<p data-size="fill hug" data-figma='{LIST}'>Fast<br>Safe</p>""",
            """p { align-self: stretch; padding-left: 24px; position: relative }
            p::before { content: "•\\a•"; white-space: pre; position: absolute; left: 9px }""",
        ),
        "<ul><li>Fast</li><li>Safe</li></ul>",
        "ul { padding-left: 24px }",
    ),
    "paragraphs for one text": (
        sketch_of(
            """<p data-size="fill hug" data-figma='{"characters": "One\\nTwo", "style": {"paragraphSpacing": 12}}'>One<b>Two</b></p>""",
            "p { align-self: stretch } b { display: block; margin-top: 12px; font-weight: 400 }",
        ),
        "<p>One</p><p>Two</p>",
        "",
    ),
    "outer rings on overlapping avatars": (
        sketch_of(
            """<div class="faces" data-figma='{"itemSpacing": -8}'>""" + '<div class="face" data-size="fixed fixed"></div>' * 3 + "</div>",
            """.faces { display: flex } .face + .face { margin-left: -8px }
            .face { width: 32px; height: 32px; border: 2px solid #fff; border-radius: 16px; background: #4338ca }""",
        ),
        '<div class="faces"><i></i><i></i><i></i></div>',
        """.faces { display: flex; padding: 2px } i + i { margin-left: -4px }
        i { width: 28px; height: 28px; border-radius: 50%; background: #4338ca; box-shadow: 0 0 0 2px #fff }""",
    ),
    "a gradient for a progress bar": (
        sketch_of(
            '<div class="track" data-size="fill fixed"><div class="done" data-size="fixed fixed"></div></div>',
            ".track { align-self: stretch; height: 8px; background: #e5e7eb; border-radius: 4px; overflow: hidden } .done { width: 100px; height: 8px; background: #4338ca }",
        ),
        "<div class='track'></div>",
        ".track { align-self: stretch; height: 8px; border-radius: 4px; background: linear-gradient(to right, #4338ca 100px, #e5e7eb 0) }",
    ),
    "a checkbox for a switch": (
        sketch_of(
            '<div class="switch" data-size="fixed fixed"><div class="knob" data-size="fixed fixed"></div></div>',
            """.switch { display: flex; justify-content: flex-end; width: 40px; height: 24px; padding: 2px; border-radius: 12px; background: #4338ca }
            .knob { width: 20px; height: 20px; border-radius: 10px; background: #fff }""",
        ),
        '<input type="checkbox" aria-label="On" checked>',
        """input { appearance: none; position: relative; width: 40px; height: 24px; border-radius: 99px; background: #4338ca }
        input::after { content: ""; position: absolute; left: 2px; top: 2px; width: 20px; height: 20px; border-radius: 50%; background: #fff; translate: 16px }""",
    ),
    "one line for a sentence and its link": (
        sketch_of(
            '<div class="line"><p>No account?</p><p class="link">Sign up</p></div>',
            ".line { display: flex; gap: 4px } .link { color: #4338ca }",
        ),
        '<p>No account? <a href="#x">Sign up</a></p>',
        "a { color: #4338ca; text-decoration: none }",
    ),
    "a border for a tab's marker": (
        sketch_of(
            '<div class="tab"><p>Inbox</p><div class="marker" data-size="fill fixed"></div></div>',
            ".tab { display: flex; flex-direction: column; gap: 6px } .marker { height: 2px; background: #4338ca }",
        ),
        "<button>Inbox</button>",
        "button { padding-bottom: 6px; border-bottom: 2px solid #4338ca }",
    ),
    "a rule on the filled section below": (
        sketch_of(
            '<div class="top" data-size="fill hug"><p>Inbox</p></div><div class="rest" data-size="fill hug"><p>Empty</p></div>',
            """.box { gap: 0 } .top, .rest { display: flex; align-self: stretch; padding: 8px }
            .top { padding-bottom: 7px; border-bottom: 1px solid #9ca3af } .rest { background: #f3f4f6 }""",
        ),
        '<p class="top">Inbox</p><p class="rest">Empty</p>',
        ".box { gap: 0 } p { align-self: stretch; padding: 8px } .top { padding-bottom: 7px } .rest { border-top: 1px solid #9ca3af; background: #f3f4f6 }",
    ),
    "a border for an accent bar": (
        sketch_of(
            '<div class="alert" data-size="fill hug"><div class="bar" data-size="fixed fill"></div><div class="words" data-size="fill hug"><p>Saved</p></div></div>',
            """.alert { display: flex; align-self: stretch; background: #dcfce7 } .bar { width: 4px; background: #16a34a }
            .words { display: flex; flex: 1; padding: 12px }""",
        ),
        "<p class='alert'>Saved</p>",
        ".alert { align-self: stretch; padding: 12px; background: #dcfce7; border-left: 4px solid #16a34a }",
    ),
    "an ellipsis for a truncated text": (
        sketch_of(
            """<p data-size="fill hug" data-figma='{"style": {"textTruncation": "ENDING", "maxLines": 1}}'>A very long name of a file that will never fit in here.pdf</p>""",
            "p { width: 100%; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }",
        ),
        "<p>A very long name of a file that will never fit in here.pdf</p>",
        "p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden }",
    ),
    "a normal line height for an automatic one": (
        sketch_of("<p>One</p><p>Two</p>", "p { line-height: normal }"),
        "<p>One</p><p>Two</p>",
        "p { line-height: 1.2 }",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", IDIOMS)
async def test_the_webs_own_idioms_pass(studio, name):
    sketch, body, css = IDIOMS[name]
    verdict = await studio.judge(sketch, body=f'<div class="box">{body}</div>', css=BOX + css)
    assert (summary(verdict), verdict.outcome) == ([], "pass")


async def test_a_groups_shadow_may_sit_on_its_plate(studio):
    shadow = '{"type": "GROUP", "effects": [{"type": "DROP_SHADOW", "radius": 4, "offset": {"x": 0, "y": 2}, "color": {"r": 0, "g": 0, "b": 0, "a": 0.25}}]}'
    sketch = sketch_of(
        f"""<div class="group" data-size="fixed fixed" data-figma='{shadow}'><div class="plate" data-size="fixed fixed"></div><p>Pay</p></div>""",
        """.group { position: relative; filter: drop-shadow(0 2px 2px #00000040) } p { position: absolute; left: 16px; top: 8px }
        .plate { width: 80px; height: 40px; background: #fde68a }""",
    )
    button = "button { width: 80px; padding: 8px 16px; text-align: left; background: #fde68a; box-shadow: 0 2px 4px #00000040 }"
    assert summary(await studio.judge(sketch)) == []
    assert (
        summary(await studio.judge(sketch, body='<div class="box"><button>Pay</button></div>', css=BOX + button)) == []
    )
    assert [found[1] for found in summary(await studio.judge(sketch, ".group { filter: none }"))] == ["box-shadow"]
