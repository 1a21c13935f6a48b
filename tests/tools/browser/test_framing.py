import pytest

from fixui.tools.base.errors import FixuiError, RenderError
from fixui.tools.base.geometry import Box
from fixui.tools.browser.mount import ElementRef, Frame
from tests.support.pages import answer, page, picture, style, web_server

RED, CLEAR, WHITE = (255, 0, 0, 255), (0, 0, 0, 0), (255, 255, 255, 255)
BLOCK = "<div id='a'><div style='width: 50px; height: 20px'></div></div>"


@pytest.mark.parametrize(
    ("css", "cell", "width"),
    [
        ("", 300, 300),
        ("", "hug", 50),
        ("", None, 1280),
        ("#a { width: 120px }", 300, 120),
        ("#a { width: 100%; max-width: 280px }", 300, 280),
        ("#a { display: inline-flex }", 300, 50),
        ("body { display: grid; place-items: center; min-height: 100vh }", 300, 300),
        ("body { padding: 40px; max-width: 200px; box-sizing: border-box }", 300, 300),
        ("#a { margin: 32px; max-width: 400px }", 300, 300),
        ("#a { margin: 32px; width: 100% }", 300, 300),
        ("#a { margin: 8px }", 1280, 1264),
        ("#a { position: absolute; inset: 0 0 auto }", 300, 300),
        ("body { padding: 0 20px } #a { width: calc(100% - 40px) }", 1200, 1200),
        ("body { padding: 0 20px } #a { margin: 0 -20px; width: calc(100% + 40px) }", 1280, 1280),
        ("#a { width: 50% }", 300, 150),
        ("body > #a { width: 77px }", 300, 77),
    ],
)
async def test_the_cell_sizes_a_fluid_root_and_leaves_a_fixed_one(renderer, tmp_path, css, cell, width):
    async with renderer.open(page(tmp_path, BLOCK, css), Frame(cell_width=cell)) as view:
        assert (await view.root_box()).width == width


async def test_a_root_that_fills_its_parent_gets_the_cells_height(renderer, tmp_path):
    async with renderer.open(
        page(tmp_path, BLOCK, "#a { height: 100% }"), Frame(cell_width=80, cell_height=90)
    ) as view:
        assert (await view.root_box()).height == 90
        await view.set_cell_width(140)
        assert await view.root_box() == Box(0, 0, 140, 90)


@pytest.mark.parametrize(("sizing", "size"), [("border-box", (100, 90)), ("content-box", (120, 110))])
async def test_the_cell_hands_down_the_pages_box_sizing(renderer, tmp_path, sizing, size):
    css = f"""* {{ box-sizing: inherit }} html {{ box-sizing: {sizing} }} body {{ padding: 7px; border: 2px solid }}
        #a {{ width: 100%; height: 100%; padding: 10px }}"""
    async with renderer.open(page(tmp_path, BLOCK, css), Frame(cell_width=100, cell_height=90)) as view:
        box = await view.root_box()
    assert (box.width, box.height) == size


async def test_a_hidden_border_around_the_root_still_hands_down_its_colour(renderer, tmp_path):
    css = "body { border: 2px solid red } #a { border: 1px solid; border-color: inherit }"
    async with renderer.open(page(tmp_path, BLOCK, css), Frame(cell_width=50, bleed=2)) as view:
        shot = picture(await view.screenshot())
    assert [shot.getpixel((at, 10)) for at in (1, 2)] == [CLEAR, RED]


async def test_a_span_that_a_flex_parent_made_a_block_stays_one(renderer, tmp_path):
    mount = page(tmp_path, "<span>a</span>", "body { display: flex } span { width: 60px; height: 70px }")
    async with renderer.open(mount, Frame(cell_width=100)) as view:
        assert await view.root_box() == Box(0, 0, 60, 70)


async def test_a_root_that_the_pages_grid_sizes_rightly_is_left_in_it(renderer, tmp_path):
    body = "<main><p id='a'></p><p style='height: 90px'></p></main>"
    mount = page(tmp_path, body, "main { display: grid; grid: auto / 100px 100px } p { margin: 0 }", selector="#a")
    async with renderer.open(mount, Frame(cell_width=100)) as view:
        assert await view.root_box() == Box(0, 0, 100, 90)


async def test_a_hugging_root_is_not_widened_by_its_neighbours(renderer, tmp_path):
    mount = page(tmp_path, f"<p style='width: 600px'>wide</p>{BLOCK}", selector="#a")
    async with renderer.open(mount, Frame(cell_width="hug")) as view:
        assert (await view.root_box()).width == 50


@pytest.mark.parametrize("placing", ["", "position: absolute; inset: 0 auto auto 0", "position: fixed; top: 0"])
async def test_a_root_in_the_corner_keeps_its_whole_shadow(renderer, tmp_path, placing):
    css = f"body {{ overflow: hidden }} #a {{ width: 50px; box-shadow: 0 0 0 5px red; {placing} }}"
    async with renderer.open(page(tmp_path, BLOCK, css), Frame(cell_width=50, bleed=6)) as view:
        shot = picture(await view.screenshot())
    assert shot.size == (62, 32)
    assert [shot.getpixel(at) for at in [(0, 0), (1, 1), (60, 30), (61, 31)]] == [CLEAR, RED, RED, CLEAR]


@pytest.mark.parametrize("css", ["", "html { direction: rtl }", "html, body { height: 100%; overflow: hidden }"])
async def test_the_shadow_of_a_root_that_overflows_the_viewport_is_whole(renderer, tmp_path, css):
    mount = page(tmp_path, BLOCK, css + "#a { height: 300px; box-shadow: 0 0 0 5px red }")
    async with renderer.open(mount, Frame(200, 100, cell_width=200, bleed=5)) as view:
        shot = picture(await view.screenshot())
        assert [shot.getpixel(at) for at in [(0, 0), (209, 0), (209, 309)]] == [RED] * 3
        assert await style(view, "direction") == ("rtl" if "rtl" in css else "ltr")


async def test_a_screen_in_a_scrolling_shell_is_whole(renderer, tmp_path):
    css = "main { height: 100vh; overflow: auto; contain: paint } #a { height: 300px; background: red }"
    async with renderer.open(
        page(tmp_path, f"<main>{BLOCK}</main>", css, selector="#a"), Frame(200, 100, cell_width=200)
    ) as view:
        assert picture(await view.screenshot()).getpixel((199, 299)) == RED


@pytest.mark.parametrize(
    ("frame", "behind"),
    [
        (Frame(cell_width=50), CLEAR),
        (Frame(cell_width=50, backdrop="#ff0000"), RED),
        (Frame(cell_width=50, keep_page_background=True), (0, 0, 255, 255)),
        (Frame(), (0, 0, 255, 255)),
    ],
)
async def test_what_is_behind_the_root(renderer, tmp_path, frame, behind):
    async with renderer.open(page(tmp_path, BLOCK, "body { background: blue }"), frame) as view:
        assert picture(await view.screenshot()).getpixel((5, 5)) == behind


async def test_a_page_left_alone_is_on_white(renderer, tmp_path):
    async with renderer.open(page(tmp_path, BLOCK)) as view:
        assert picture(await view.screenshot()).getpixel((5, 5)) == WHITE


async def test_a_banner_over_a_selected_root_is_not_in_its_picture(renderer, tmp_path):
    body = f"{BLOCK}<aside style='position: fixed; inset: 0; background: blue'></aside>"
    async with renderer.open(
        page(tmp_path, body, "#a { background: red }", selector="#a"), Frame(cell_width=50)
    ) as view:
        assert picture(await view.screenshot()).getpixel((5, 5)) == RED


async def test_a_centred_root_is_moved_to_a_whole_pixel(renderer, tmp_path):
    mount = page(tmp_path, BLOCK, "#a { width: 51px; margin: 0.3px auto }")
    async with renderer.open(mount, Frame(cell_width=100)) as view:
        box = await view.root_box()
    assert (box.x, box.y) == (pytest.approx(25, abs=0.02), pytest.approx(1, abs=0.02))


async def test_a_centred_root_stays_on_a_whole_pixel_when_its_text_is_swapped(renderer, tmp_path):
    css = "body { display: grid; height: 100vh } main { margin: auto } p { font: 10px/11.3px serif; margin: 0 }"
    mount = page(tmp_path, "<main><p>a few words that wrap</p></main>", css, selector="p")
    async with renderer.open(mount, Frame(cell_width=40)) as view:
        await view.page.evaluate("__fixui.root.firstChild.data = 'a'")
        top = (await view.root_box()).y
    assert top == pytest.approx(round(top), abs=0.02)


async def test_the_frame_waits_for_a_slow_stylesheet(renderer, tmp_path):
    css = "h1 { margin: 0 } body { background: blue }"
    with web_server({"/a.css": answer(css, "text/css", after=0.3)}) as origin:
        mount = page(tmp_path, f"<link rel='stylesheet' href='{origin}/a.css'><h1>a</h1>")
        async with renderer.open(mount, Frame(cell_width=100)) as view:
            assert (await view.root_box()).y == 0
            assert await view.page.evaluate("__fixui.pageBackground") == "rgb(0, 0, 255)"


@pytest.mark.parametrize("scale", [1, 1.5, 2])
async def test_a_picture_is_of_exactly_the_box_even_beyond_the_page(renderer, tmp_path, scale):
    mount = page(tmp_path, BLOCK, "#a { background: red }")
    async with renderer.open(mount, Frame(cell_width=50, scale=scale)) as view:
        shot = picture(await view.screenshot(Box(-10, -10, 70, 40)))
    assert shot.size == (70 * scale, 40 * scale)
    assert shot.getbbox() == tuple(edge * scale for edge in (10, 10, 60, 30))


async def test_a_page_taller_than_a_texture_is_whole_and_keeps_its_viewport(renderer, tmp_path):
    body = "<main><div style='height: 100vh; background: red'></div><div style='height: 8600px'></div>"
    body += "<div style='content-visibility: auto'><div style='height: 10px; background: red'></div></div></main>"
    async with renderer.open(page(tmp_path, body), Frame(40, 400, scale=2, cell_width=40)) as view:
        shot = picture(await view.screenshot())
    assert shot.size == (80, 18020)
    assert [shot.getpixel((4, y)) for y in (799, 800, 16500, 17999, 18019)] == [RED, CLEAR, CLEAR, CLEAR, RED]


@pytest.mark.parametrize(
    ("body", "root"),
    [
        ("<svg width='0' height='0'></svg><p>a</p><div hidden>b</div><div></div><script></script>", "P"),
        ("<p>a</p><p>b</p>", "BODY"),
        ("<div style='display: contents'><p>a</p></div>", "P"),
    ],
)
async def test_the_default_root_is_the_only_thing_that_shows(renderer, tmp_path, body, root):
    async with renderer.open(page(tmp_path, body), Frame(cell_width=100)) as view:
        assert await view.page.evaluate("__fixui.root.tagName") == root


async def test_a_selector_that_matches_nothing_or_is_no_selector(renderer, tmp_path):
    with pytest.raises(RenderError, match=r"matches the selector \.card"):
        async with renderer.open(page(tmp_path, BLOCK, selector=".card")):
            pass
    with pytest.raises(FixuiError, match=r"^p >< q is not a valid selector"):
        async with renderer.open(page(tmp_path, BLOCK, selector="p >< q")):
            pass


async def test_elements_are_found_again_through_shadow_roots(renderer, tmp_path):
    shadow = "<template shadowrootmode='open'><style>b::before { content: 'x' }</style><p><b>in</b></p></template>"
    mount = page(tmp_path, f"<div>{shadow}</div>", selector="b")
    async with renderer.open(mount) as view:
        path = await view.page.evaluate("__fixui.pathOf(__fixui.root)")
    async with renderer.open(mount) as view:
        nodes = [await view.node_id(ElementRef(path, pseudo)) for pseudo in (None, "before")]
        names = [(await view.cdp.send("DOM.describeNode", {"nodeId": node}))["node"]["nodeName"] for node in nodes]
        assert names == ["B", "::before"]
        assert await view.source_of(ElementRef(path)) is None


@pytest.mark.parametrize(
    ("css", "stretches", "size"),
    [
        ("display: inline-flex", (True, False), (300, 20)),
        ("display: inline-flex", (False, True), (50, 90)),
        ("display: block", (False, True), (300, 90)),
        ("display: inline-flex; width: 120px", (True, False), (120, 20)),
        ("display: inline-flex; padding-top: 100px", (True, True), (300, 120)),
    ],
)
async def test_a_stretched_instance_gets_a_cell_that_stretches(renderer, tmp_path, css, stretches, size):
    frame = Frame(cell_width=300, cell_height=90, stretches=stretches)
    async with renderer.open(page(tmp_path, BLOCK, f"#a {{ {css} }}"), frame) as view:
        box = await view.root_box()
    assert (box.width, box.height) == size


async def test_what_nobody_sees_beside_the_root_is_no_part_of_it(renderer, tmp_path):
    hidden = [
        "width: 1px; height: 1px; overflow: hidden",
        "height: 0; overflow: hidden",
        *(f"position: absolute; {how}" for how in ("clip: rect(0 0 0 0)", "clip-path: inset(50%)", "left: -999px")),
        *(f"position: fixed; {how}" for how in ("opacity: 0", "visibility: hidden")),
    ]
    body = BLOCK + "".join(f"<div style='{css}'><input></div>" for css in hidden)
    async with renderer.open(page(tmp_path, body, "")) as view:
        assert await view.evaluate("__fixui.root.id") == "a"
