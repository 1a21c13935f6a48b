import pytest

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import capture
from fixui.tools.browser.capture.fonts import used_fonts
from tests.support.designs import Studio
from tests.support.pages import page


async def captured(renderer, folder, body, css=""):
    async with renderer.open(page(folder, body, css)) as view:
        return await capture(view)


def words(page):
    return [" ".join(word.text for word in text.words) for text in page.texts]


async def test_text_without_text_nodes_is_read_in_order(renderer, tmp_path):
    body = """<div><ol><li>One</li></ol><q>Two</q><input value="Three"><input placeholder="Four">
        <select><option>No<option selected>Five</select><textarea>Six</textarea></div>"""
    found = await captured(renderer, tmp_path, body)
    assert words(found) == ["1.", "One", "“", "Two", "”", "Three", "Four", "Five", "Six"]


async def test_what_is_not_shown_is_not_read(renderer, tmp_path):
    body = """<div><p hidden>A</p><p style="opacity: 0">B</p><p style="visibility: hidden">C</p>
        <details><summary style="display: block">D</summary>E<p>F</p></details></div>"""
    assert words(await captured(renderer, tmp_path, body)) == ["D"]


async def test_a_pseudo_element_has_its_own_box(renderer, tmp_path):
    css = """div { position: relative; width: 50px; height: 50px; margin: 30px }
        div::after { content: ""; position: absolute; inset: 5px 10px; background: red }"""
    _, after = (await captured(renderer, tmp_path, "<div></div>", css)).elements
    assert (after.ref.pseudo, after.box) == ("after", Box(10, 5, 30, 40))


async def test_a_pictures_ink_is_found_where_it_is_drawn(renderer, tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="5" height="2" fill="red"/></svg>'
    )
    css = "div { width: 40px; height: 20px; background: url(a.svg) right / 20px no-repeat; scale: 1 -1 }"
    (art,) = (await captured(renderer, tmp_path, "<div></div>", css)).root.art
    assert (art.kind, art.paints) == ("vector", (("image", "rgb(255, 0, 0)"),))
    assert (art.ink.x, art.ink.y, art.ink.width, art.ink.height) == pytest.approx((20, 16, 10, 4), abs=0.2)


async def test_capturing_leaves_the_page_as_it_was(renderer, tmp_path):
    async with renderer.open(page(tmp_path, "<div><input value='A'><p>B</p></div>")) as view:
        before = await view.page.content()
        fonts = await used_fonts(view, await capture(view))
        assert all(used[0].family for used in fonts.values())
        assert await view.page.content() == before


async def test_a_select_is_as_high_as_its_own_font_makes_it(renderer, tmp_path):
    studio = Studio(renderer, tmp_path)
    css = "select, p { display: block; width: 99px; font: 40px/normal Figtree, monospace; appearance: none }"
    async with renderer.open(studio.mount("<div><select><option>One</select><p>Two</p></div>", css)) as view:
        heights = {each.tag: each.box.height for each in (await capture(view)).elements}
    assert heights["select"] == heights["p"]
