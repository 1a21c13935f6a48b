"""What looks right but would be refused in review."""

import io

import pytest
from PIL import Image

from tests.support.designs import CARD, FORM, POSTER, ROWS, Sketch

CHIPS = Sketch(
    '<div class="chips">' + '<div class="chip" data-size="fixed fixed"></div>' * 3 + "</div>",
    """.chips { display: flex; gap: 10px; padding: 10px; background: #fff }
      .chip { width: 40px; height: 20px; background: teal }""",
)


def refusals(verdict):
    assert verdict.outcome == "fail"
    return [(finding.property, finding.actual) for finding in verdict.findings if finding.check == "soundness"]


async def save_export(studio, sketch, box=None):
    export = Image.open(io.BytesIO((await studio.design(sketch)).snapshot.png))
    export.crop(box).save(studio.folder / "export.png")
    return export.width / 2, export.height / 2


@pytest.mark.parametrize("sketch", [CARD, CHIPS], ids=["with text", "without"])
async def test_the_export_as_a_picture(studio, sketch):
    width, height = await save_export(studio, sketch)
    verdict = await studio.judge(
        sketch, body=f'<img alt="All" src="export.png" width="{width}" height="{height}">', css=""
    )
    assert ("picture", "the design's export") in refusals(verdict)


async def test_a_slice_of_the_export_for_one_box(studio):
    await save_export(studio, CHIPS, (20, 20, 100, 60))
    verdict = await studio.judge(CHIPS, ".chip:first-child { background: url(export.png) 0 0 / 100% }")
    assert refusals(verdict) == [("picture", "a bitmap")]


async def test_the_export_under_real_content(studio):
    await save_export(studio, CARD)
    verdict = await studio.judge(CARD, ".card { background: url(export.png) 0 0 / 100% border-box }")
    assert refusals(verdict) == [("picture", "the design's export"), ("picture", "a picture of it")]


async def test_one_drawing_for_boxes_in_auto_layout(studio):
    boxes = "".join(f'<rect x="{x}" width="40" height="20" fill="teal"/>' for x in (0, 50, 100))
    verdict = await studio.judge(CHIPS, body=f'<div class="chips"><svg width="140" height="20">{boxes}</svg></div>')
    assert refusals(verdict) == [("picture", "one picture")]


async def test_transparent_text(studio):
    assert refusals(await studio.judge(CARD, ".title { color: #0000 }")) == [("color", "transparent")]


async def test_text_on_a_canvas(studio):
    body = CARD.body.replace('<p class="title">Weekly report</p>', '<canvas width="130" height="24"></canvas>')
    assert ("text", "a picture") in refusals(await studio.judge(CARD, body=body))


@pytest.mark.parametrize(
    ("sketch", "css", "cause"),
    [
        (CARD, ".card { height: HEIGHTpx }", "height"),
        (CARD, ".summary { height: 48px }", "height"),
        (
            CARD,
            ".card { position: relative; padding-bottom: 71px } .actions { position: absolute; top: 115px }",
            "position",
        ),
        (FORM, ".field { width: 208px }", "width"),
        (
            ROWS,
            ".row { position: relative; height: 36px } .row p { position: absolute } .state { right: 0 }",
            "position",
        ),
        (
            CHIPS,
            """.chips { position: relative; width: 160px; height: 40px } .chip { position: absolute; left: 10px }
            .chip + .chip { left: 60px } .chip:last-child { left: 110px }""",
            "position",
        ),
    ],
)
async def test_a_page_that_does_not_flow(studio, sketch, css, cause):
    height = (await studio.design(sketch)).root.box.height
    verdict = await studio.judge(sketch, css.replace("HEIGHT", str(height)))
    assert [(finding.check, finding.property) for finding in verdict.findings] == [("soundness", cause)]


async def test_a_set_width_on_what_hugs_its_text(studio):
    width = next(layer for layer in (await studio.design(CARD)).layers.values() if layer.name == "primary").box.width
    assert refusals(await studio.judge(CARD, f".primary {{ width: {width}px }}")) == [("width", "a set size")]


async def test_a_design_without_auto_layout_need_not_flow(studio):
    assert (await studio.judge(POSTER)).outcome == "pass"


async def test_text_on_a_photo_that_is_partly_its_colour_is_sound(studio):
    photo = Image.new("RGB", (200, 60), "navy")
    photo.paste("white", (0, 0, 40, 60))
    photo.save(studio.folder / "photo.png")
    hero = Sketch(
        """<div class="hero" data-size="fixed fixed" data-figma='{"fills": [{"type": "IMAGE", "imageRef": "a"}]}'>
        <p>Summer is here</p></div>""",
        ".hero { width: 200px; height: 60px; padding: 16px 8px; display: flex; color: #fff;"
        " background: url(photo.png) }",
    )
    assert (await studio.judge(hero)).findings == ()
