import shutil
from dataclasses import replace

from fixui.tools.browser.capture import capture
from fixui.tools.browser.mount import Frame
from fixui.tools.gate.checks.fonts import as_asked
from tests.support.designs import CARD, FACES, summary


async def test_another_family_is_a_finding(studio):
    (finding,) = (await studio.judge(CARD, ".title { font-family: serif, Figtree }")).findings
    assert (finding.layer, finding.property, finding.expected) == ("title", "font-family", "Figtree")


async def test_a_font_goes_by_the_pages_name_for_it_and_not_by_its_default_cut(studio):
    async with studio.renderer.open(studio.mount("<p>One</p>", "p { font-family: Manrope, serif }"), Frame()) as view:
        element = (await capture(view)).root
    assert [as_asked(element, name) for name in ("Manrope ExtraLight", "Tinos")] == ["Manrope", "Tinos"]


async def test_a_bundlers_alias_is_the_same_font(studio):
    faces = FACES.replace("family: Figtree", "family: __brand_a1b2c3")
    assert (await studio.judge(CARD, "body { font-family: __brand_a1b2c3 }", faces=faces)).outcome == "pass"


async def test_a_family_that_is_asked_for_but_absent_is_undetermined(studio):
    verdict = await studio.judge(CARD, faces="")
    assert (verdict.outcome, verdict.findings) == ("undetermined", ())
    assert "Figtree 600" in verdict.reason
    assert "--css" in verdict.reason


async def test_font_files_that_fail_to_load_are_undetermined(studio):
    assert (await studio.judge(CARD, faces=FACES.replace(".woff2", ".gone"))).outcome == "undetermined"


async def test_a_faked_weight_is_a_finding(studio):
    regular_only = FACES[: FACES.index("}") + 1]
    assert summary(await studio.judge(CARD, faces=regular_only)) == [("title", "font-face", "600", "400")]


async def test_a_face_that_is_not_the_weight_it_claims(studio):
    faces = FACES.replace("figtree-600", "figtree-500")
    assert summary(await studio.judge(CARD, faces=faces)) == [("title", "font-face", "600", "500")]


async def test_a_variation_setting_is_the_weight_of_a_variable_font_alone(studio, shared):
    light = '.title { font-variation-settings: "wght" 450 }'
    assert summary(await studio.judge(CARD, light)) == []
    shutil.copy(shared / "fonts" / "inter-latin-wght-normal.woff2", studio.folder / "inter.woff2")
    face = "@font-face { font-family: Inter; font-weight: 100 900; src: url(inter.woff2) } body { font-family: Inter }"
    card = replace(CARD, css=CARD.css + face)
    assert summary(await studio.judge(card, light)) == [
        ("title", "font-variation-settings", '"wght" 600', '"wght" 450')
    ]
    assert summary(await studio.judge(card, '.title { font-weight: 400; font-variation-settings: "wght" 600 }')) == []
