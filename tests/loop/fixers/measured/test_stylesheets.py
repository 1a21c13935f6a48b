"""Plain CSS: the edit lands on the declaration that wins, spelled as its author spells things."""

import codecs

import pytest

from fixui.tools.browser.mount import State
from fixui.tools.rules.file import Rule
from tests.support.repairs import attempt, page, repair, wanting, write_files

BODY = '<div class="card"><h2 class="title">Plan</h2><p>One</p><button class="btn">Buy</button></div>'
SIDEWAYS = {"padding-left": "16px", "padding-right": "16px"}
SCALE = ":root { --space-2: 8px; --space-3: 12px; --space-4: 16px; --text-md: 16px; }\n"

# The stylesheet, what is wanted of `.card`, and the stylesheet afterwards.
DECLARATIONS = {
    "one value of a shorthand": (".card { padding: 4px 12px; }", SIDEWAYS, ".card { padding: 4px 16px; }"),
    "a shorthand that has to grow": (".card { padding: 4px; }", SIDEWAYS, ".card { padding: 4px 16px; }"),
    "a shorthand that can shrink": (".card { padding: 16px 12px; }", SIDEWAYS, ".card { padding: 16px; }"),
    "a side that its rule overrules anyway": (
        ".card { padding: 4px 12px; padding-right: 40px; }",
        {"padding-left": "16px"},
        ".card { padding: 4px 16px; padding-right: 40px; }",
    ),
    "the unit stays": (".card { padding-inline: .75rem }", SIDEWAYS, ".card { padding-inline: 1rem }"),
    "a later logical property wins": (
        ".card { padding-left: 1px; padding-inline-start: 2px; }",
        {"padding-left": "3px"},
        ".card { padding-left: 1px; padding-inline-start: 3px; }",
    ),
    "an important declaration wins, and stays so": (
        ".card { opacity: .5 !important; } div.card { opacity: .6; }",
        {"opacity": "0.7"},
        ".card { opacity: 0.7 !important; } div.card { opacity: .6; }",
    ),
    "important reverses layers": (
        "@layer a { .card { top: 1px !important } } @layer b { .card { top: 2px !important } }",
        {"top": "3px"},
        "@layer a { .card { top: 3px !important } } @layer b { .card { top: 2px !important } }",
    ),
    "invalid and commented declarations don't count": (
        ".card { font-size: 12px; font-size: huge; /* font-size: 1px; */ }",
        {"font-size": "14px"},
        ".card { font-size: 14px; font-size: huge; /* font-size: 1px; */ }",
    ),
    "a nested rule": (
        "body { top: 0; & .card { top: 1px; } left: 0; }",
        {"top": "2px"},
        "body { top: 0; & .card { top: 2px; } left: 0; }",
    ),
    "rules beside a nested one": (
        "body {\n  top: 0;\n}\n.card {\n  top: 1px;\n  opacity: 0.5;\n\n  & { left: 1px; }\n  right: 1px;\n}\n",
        {"top": "2px", "opacity": "1", "left": "30px", "right": "40px"},
        "body {\n  top: 0;\n}\n.card {\n  top: 2px;\n\n  & { left: 30px; }\n  right: 40px;\n}\n",
    ),
    "font": (
        ".card { font: 12px/1.5 serif; }",
        {"font-weight": "600", "line-height": "15px"},
        ".card { font: 600 12px/1.25 serif; }",
    ),
    "a border's colour, in its notation": (
        ".card { border: 1px solid rgb(0 0 0 / 50%); }",
        {"border-color": "rgba(1, 2, 3, 0.25)"},
        ".card { border: 1px solid rgb(1 2 3 / 25%); }",
    ),
    "one part of a shadow": (
        ".card { --ink: #000; box-shadow: 0 2px 6px var(--ink); }",
        {"box-shadow": "0 4px 6px #000"},
        ".card { --ink: #000; box-shadow: 0 4px 6px var(--ink); }",
    ),
    "one stop of a gradient": (
        ".card { background: linear-gradient(to right, red 10%, #00F); }",
        {"background-image": "linear-gradient(to right, red 20%, #0000ff)"},
        ".card { background: linear-gradient(to right, red 20%, #00F); }",
    ),
    "a token of the family": (
        SCALE + ".card { padding: 0 var(--space-3); }",
        SIDEWAYS,
        SCALE + ".card { padding: 0 var(--space-4); }",
    ),
    "never a font size for a padding": (
        ":root { --text-md: 16px; } .card { padding: 0 12px; }",
        SIDEWAYS,
        ":root { --text-md: 16px; } .card { padding: 0 16px; }",
    ),
    "a token that has slipped off its scale is": (
        SCALE.replace("12px", "10px") + ".card { padding-top: var(--space-3); }",
        {"padding-top": "12px"},
        SCALE + ".card { padding-top: var(--space-3); }",
    ),
    "a multiple of a token": (
        ":root { --unit: 4px; } .card { padding-top: calc(var(--unit) * 3); }",
        {"padding-top": "20px"},
        ":root { --unit: 4px; } .card { padding-top: calc(var(--unit) * 5); }",
    ),
    "the component's own variable": (
        ":root { --a: red; --b: blue; } .card { --fill: var(--a); background: var(--fill); }",
        {"background-color": "blue"},
        ":root { --a: red; --b: blue; } .card { --fill: var(--b); background: var(--fill); }",
    ),
    "channels in a token": (
        ":root { --primary: 0 100% 45%; } .card { color: hsl(var(--primary)); }",
        {"color": "#ff0000"},
        ":root { --primary: 0 100% 50%; } .card { color: hsl(var(--primary)); }",
    ),
    "the bound of a fluid value that is in force": (
        ".card { font-size: clamp(1rem, 4vw, 2.5rem); }",
        {"font-size": "32px"},
        ".card { font-size: clamp(1rem, 4vw, 2rem); }",
    ),
    "the share in a mix": (
        ":root { --ink: #000; --pale: #ccc; } .card { background: color-mix(in srgb, var(--ink) 35%, white); }",
        {"background-color": "#cccccc"},
        ":root { --ink: #000; --pale: #ccc; } .card { background: color-mix(in srgb, var(--ink) 20%, white); }",
    ),
    "a faded token": (
        ":root { --ink: #f00; } .card { background: var(--ink); }",
        {"background-color": "rgb(255 0 0 / 0.8)"},
        ":root { --ink: #f00; } .card { background: color-mix(in srgb, var(--ink) 80%, transparent); }",
    ),
    "a token for a whole font": (
        ":root { --font-a: 400 1rem/1 serif; --font-b: 600 1rem/1 serif; } .card { font: var(--font-a); }",
        {"font-weight": "600"},
        ":root { --font-a: 400 1rem/1 serif; --font-b: 600 1rem/1 serif; } .card { font: var(--font-b); }",
    ),
    "a missing declaration": (
        SCALE + ".card {\n\tcolor: red; /* why */\n}\n",
        {"padding-top": "8px"},
        SCALE + ".card {\n\tcolor: red; /* why */\n\tpadding-top: var(--space-2);\n}\n",
    ),
    "a missing declaration, minified": (".card{color:red}", {"opacity": "0.5"}, ".card{color:red;opacity:0.5}"),
    "a stray declaration": (
        ".card {\n  color: red;\n  box-shadow: 0 1px 2px red;\n}\n",
        {"box-shadow": "none"},
        ".card {\n  color: red;\n}\n",
    ),
    "a stray rule": (
        ".card {\n  opacity: 0.8;\n}\n\ndiv.card {\n  opacity: 0.9;\n}\n",
        {"opacity": "0.8"},
        ".card {\n  opacity: 0.8;\n}\n",
    ),
}


@pytest.mark.parametrize(("before", "values", "after"), DECLARATIONS.values(), ids=DECLARATIONS)
async def test_the_edit_is_the_authors(renderer, tmp_path, before, values, after):
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": before})
    await repair(renderer, wanting(tmp_path, {".card": values}))
    assert (tmp_path / "styles.css").read_text() == after


async def test_bom_line_endings_and_wide_letters_survive(renderer, tmp_path):
    css = "/* 🎨 é */ .card {\r\n  content: '🎨'; padding-top: 1px;\r\n}\r\n"
    folder = tmp_path / "mein Prøjekt"
    write_files(folder, {"index.html": page(BODY), "styles.css": codecs.BOM_UTF8 + css.encode()})
    await repair(renderer, wanting(folder, {".card": {"padding-top": "2px", "opacity": "0.5"}}))
    wanted = css.replace("1px;", "2px; opacity: 0.5;")
    assert (folder / "styles.css").read_bytes() == codecs.BOM_UTF8 + wanted.encode()


async def test_style_elements_attributes_and_imports(renderer, tmp_path):
    def html(top, left, width):
        head = f'<title>é</title><style>@import "a/b.css"; .card {{ top: {top} }}</style>'
        body = (
            f'<div class="card"><p>One</p><p style="color: red; left: {left}">Two</p><img alt="" width="{width}"></div>'
        )
        return page(body, head).replace("\n", "\r\n")

    write_files(tmp_path, {"index.html": html("1px", "1px", 10), "a/b.css": "p { right: 1px }"})
    rules = {".card": {"top": "2px"}, "p + p": {"left": "3px"}, "p": {"right": "4px"}, "img": {"width": "20px"}}
    await repair(renderer, wanting(tmp_path, rules))
    assert (tmp_path / "index.html").read_bytes() == html("2px", "3px", 20).encode()
    assert (tmp_path / "a/b.css").read_text() == "p { right: 4px }"


async def test_inherited_type_is_corrected_where_it_is_set(renderer, tmp_path):
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": ".card { color: #111; }"})
    await repair(renderer, wanting(tmp_path, {".title, p": {"color": "#222222"}}))
    assert (tmp_path / "styles.css").read_text() == ".card { color: #222; }"


async def test_an_element_with_no_rule_gets_one_and_its_siblings_keep_their_type(renderer, tmp_path):
    css = ".card {\n  color: #111;\n}\n"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"p": {"color": "#222222"}, ".title": {"color": "#111111"}}))
    assert (tmp_path / "styles.css").read_text() == css + "\n.card p {\n  color: #222;\n}\n"


async def test_a_token_that_is_wrong_for_all_its_users_is_corrected_once(renderer, tmp_path):
    css = ":root { --brand: #333333; --dark: #2c2c2c; } .title { color: var(--brand) } .btn { color: var(--brand) }"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css, "other.css": "a { color: var(--brand) }"})
    edits = await repair(renderer, wanting(tmp_path, {".title": {"color": "#2c2c2c"}, ".btn": {"color": "#2c2c2c"}}))
    assert (tmp_path / "styles.css").read_text() == css.replace("#333333", "#2c2c2c")
    assert [each.reach for each in edits.changes] == [("`--brand` in other.css",)]


async def test_a_generated_file_is_named_and_left_alone(renderer, tmp_path):
    tokens = "/* Generated by scripts/tokens.mjs. Do not edit. */\n:root { --brand: #333333; }"
    css = '@import "tokens.css"; .title { color: var(--brand) }'
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css, "tokens.css": tokens})
    edits = await attempt(renderer, wanting(tmp_path, {".title": {"color": "#2c2c2c"}}))
    assert (tmp_path / "tokens.css").read_text() == tokens
    assert "scripts/tokens.mjs" in edits.suggestions[0].risk


async def test_a_margin_makes_the_gap(renderer, tmp_path):
    css = ".card { display: flex; flex-direction: column; } .card > * { margin: 0 0 4px; }"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    await repair(renderer, wanting(tmp_path, [Rule(selector=".card > *", gap=8)]))
    assert (tmp_path / "styles.css").read_text() == css.replace("4px", "8px")


async def test_each_width_gets_its_own_rule_edited(renderer, tmp_path):
    css = ".card { padding-top: 1px } @media (min-width: 800px) { .card { padding-top: 2px } }"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    narrow, wide = (wanting(tmp_path, {".card": {"padding-top": f"{n}px"}}, width=w) for n, w in ((8, 400), (9, 900)))
    await repair(renderer, narrow, wide)
    assert (tmp_path / "styles.css").read_text() == css.replace("1px", "8px").replace("2px", "9px")


async def test_a_value_for_one_width_goes_under_its_media_query(renderer, tmp_path):
    css = ".card { padding-top: 1px }\n@media (min-width: 800px) {\n  p { top: 0 }\n}\n"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    narrow, wide = (wanting(tmp_path, {".card": {"padding-top": f"{n}px"}}, width=w) for n, w in ((1, 400), (9, 900)))
    await repair(renderer, narrow, wide)
    assert (tmp_path / "styles.css").read_text() == css.replace("0 }", "0 }\n  .card { padding-top: 9px; }")


async def test_a_state_gets_a_rule_of_its_own(renderer, tmp_path):
    css = ".btn {\n  color: #111111;\n}\n"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    hovered = wanting(tmp_path, {".btn": {"color": "#222222"}}, state=State("hover", ".btn"))
    await repair(renderer, wanting(tmp_path, {".btn": {"color": "#111111"}}), hovered)
    assert (tmp_path / "styles.css").read_text() == css + "\n.btn:hover {\n  color: #222222;\n}\n"


async def test_cases_that_contradict_each_other_leave_the_source_alone(renderer, tmp_path):
    css = ".card { padding-top: 1px }"
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css})
    cases = (wanting(tmp_path, {".card": {"padding-top": f"{n}px"}}, width=w) for n, w in ((1, 400), (9, 900)))
    assert (await attempt(renderer, *cases)).files == ()
    assert (tmp_path / "styles.css").read_text() == css


async def test_a_latin_1_stylesheet_keeps_its_bytes(renderer, tmp_path):
    css = '@charset "iso-8859-1"; /* größer */ .card { top: 1px }'
    write_files(tmp_path, {"index.html": page(BODY), "styles.css": css.encode("latin-1")})
    await repair(renderer, wanting(tmp_path, {".card": {"top": "2px"}}))
    assert (tmp_path / "styles.css").read_bytes() == css.replace("1px", "2px").encode("latin-1")


async def test_pseudo_elements_and_shadow_roots(renderer, tmp_path):
    def html(value):
        inner = f'<template shadowrootmode="open"><style>b {{ color: {value} }}</style><b>In</b></template>'
        return page(f'<div class="card"><input placeholder="Name"><span>{inner}</span></div>')

    css = ".card::before { content: 'a'; color: #111 } input::placeholder { color: #111 }"
    write_files(tmp_path, {"index.html": html("#111"), "styles.css": css})
    await repair(renderer, wanting(tmp_path, [Rule(palette=["#000000", "#ffffff", "#767676"])]))
    assert (tmp_path / "index.html").read_text() == html("#000")
    assert (tmp_path / "styles.css").read_text() == css.replace("#111", "#000")
