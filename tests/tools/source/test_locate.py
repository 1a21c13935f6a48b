from pathlib import Path

import pytest

from fixui.loop.jobs.job import Case
from fixui.tools.browser.mount import Mount
from fixui.tools.gate.design_reference import DesignReference
from fixui.tools.source.locate import locate
from tests.support.designs import FACES, RESET, Sketch, Studio
from tests.support.repairs import blame, page, wanting, write_files


async def test_findings_get_the_winning_line_and_the_token_behind_it(renderer, tmp_path):
    css = ":root {\n  --blue: #00f;\n  --brand: var(--blue);\n}\n"
    css += "p { top: 1px }\n.note {\n  top: 2px;\n  color: var(--brand);\n}"
    body = '<div>\n<p class="note">One</p>\n<b>Two</b>\n<i\n style="left: 1px">Three</i></div>'
    write_files(tmp_path, {"index.html": page(body, '<link rel="stylesheet" href="css/a b.css">'), "css/a b.css": css})
    case = wanting(tmp_path, {"p": {"top": "3px", "color": "red"}, "b": {"opacity": "0.5"}, "i": {"left": "2px"}})
    async with renderer.open(case.mount, case.reference.frame) as view:
        findings = await locate(view, (await case.reference.judge(view)).findings)
    assert {each.property: (each.source, each.variable, each.variable_source) for each in findings} == {
        "top": ("css/a b.css:7", None, None),
        "color": ("css/a b.css:8", "--blue", "css/a b.css:2"),
        "opacity": ("index.html:8", None, None),
        "left": ("index.html:10", None, None),
    }


async def located(renderer, folder, css, body, rules):
    write_files(folder, {"index.html": page(body), "styles.css": "\n".join(css)})
    case = wanting(folder, rules)
    async with renderer.open(case.mount, case.reference.frame) as view:
        return {each.property: each for each in await locate(view, (await case.reference.judge(view)).findings)}


async def test_a_missing_declaration_is_put_with_its_kin(renderer, tmp_path):
    css = [
        "* { margin: 0 }",
        ".card { display: flex; width: 90px }",
        ".body { font-size: 15px }",
        ".roomy { padding-top: 3px }",
        ".tone { background: #eee }",
        ".gap-400 { gap: 16px }",
        ".loose { line-height: 2 }",
    ]
    values = {
        "letter-spacing": "1px",
        "margin-left": "4px",
        "box-shadow": "0 0 2px red",
        "border-top-left-radius": "2px",
    }
    body = '<p class="card body roomy tone gap-400 loose">One</p>'
    found = await located(renderer, tmp_path, css, body, {"p": values})
    assert [found[name].source for name in values] == [f"styles.css:{line}" for line in (3, 4, 5, 2)]


@pytest.mark.parametrize(("selector", "line"), [(".sub", 2), ("p", 1)])
async def test_what_is_handed_down_is_blamed_only_if_it_is_right_for_none(renderer, tmp_path, selector, line):
    css = ["body { color: #111 }", ".sub { font-size: 12px }"]
    body = '<div><p class="sub">One</p><p>Two</p></div>'
    found = await located(renderer, tmp_path, css, body, {selector: {"color": "#777"}})
    assert found["color"].source == f"styles.css:{line}"


@pytest.mark.parametrize(
    ("declaration", "expected", "variable", "is_sound"),
    [
        ("padding-top: var(--space-3)", "16px", "--space-3", True),
        ("padding-top: var(--space-5)", "20px", "--space-5", False),
        ("font-size: 9px; font: var(--body)", "16px", "--space-3", True),
        ("color: var(--ink)", "#757575", "--ink", True),
        ("color: var(--ink)", "#2c2c2c", "--ink", False),
        ("color: var(--brand)", "#1d4ed8", "--brand", False),
    ],
)
async def test_a_token_is_at_fault_only_if_correcting_it_is_right(
    renderer, tmp_path, declaration, expected, variable, is_sound
):
    css = [
        ":root { --space-2: 8px; --space-3: 12px; --space-4: 16px; --space-5: 22px; --ink: #1e1e1e;",
        "--blue-600: #2563eb; --blue-700: #1d4ed8; --brand: var(--blue-600); --body: var(--space-3) serif }",
        f"p {{ {declaration} }}",
    ]
    name = declaration.partition(":")[0]
    finding = (await located(renderer, tmp_path, css, "<p>One</p>", {"p": {name: expected}}))[name]
    assert (finding.variable, finding.variable_is_sound) == (variable, is_sound)


async def test_a_finding_without_an_element_gets_the_roots_tag(renderer, tmp_path):
    found = await located(renderer, tmp_path, [], "<p>One</p>", {".absent": {"top": "1px"}})
    assert [each.source for each in found.values()] == ["index.html:6"]


@pytest.mark.parametrize(
    ("css", "line"),
    [
        (".inner { padding-left: 20px }", 2),
        (".inner { margin-left: 20px }", 2),
        (".inner { top: 0 }\n.box { padding-left: 20px }", 3),
    ],
)
async def test_a_distance_is_traced_to_the_wrapper_that_makes_it(renderer, tmp_path, css, line):
    studio = Studio(renderer, tmp_path)
    box = ".box { display: flex; background: #eee; width: 200px }"
    design = await studio.design(
        Sketch('<div class="box" data-size="fixed hug"><p>One</p></div>', box + ".box { padding-left: 12px }")
    )
    head = '<link rel="stylesheet" href="base.css"><link rel="stylesheet" href="styles.css">'
    body = '<div class="box"><div class="inner"><p>One</p></div></div>'
    write_files(tmp_path, {"index.html": page(body, head), "base.css": FACES + RESET, "styles.css": f"{box}\n{css}"})
    findings = await blame(renderer, Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design)))
    assert [(each.property, each.source) for each in findings] == [("padding-left", f"styles.css:{line}")]


async def test_a_line_height_is_its_paragraphs(renderer, tmp_path):
    css = [".lead { line-height: 24px }", ".loud { font-size: 12px }"]
    body = '<div><p class="lead"><b class="loud">One</b> <i>two</i></p></div>'
    found = await located(renderer, tmp_path, css, body, {"b": {"line-height": "20px"}})
    assert found["line-height"].source == "styles.css:1"


async def test_a_size_that_nothing_sets_is_traced_to_the_padding_that_makes_it(renderer, tmp_path):
    css = [".row { padding: 0 20px }", ".tag { width: 100%; top: 0 }", ".tag { padding: 4px 0 }"]
    body = '<div class="row"><p class="tag">One</p></div>'
    found = await located(renderer, tmp_path, css, body, {"p": {"width": "99px", "height": "99px"}})
    assert (found["width"].source, found["height"].source) == ("styles.css:1", "styles.css:3")


@pytest.mark.parametrize(
    ("copies", "source"), [(["data/home.json"], "data/home.json:3"), (["a.json", "b.json"], "index.html:6")]
)
async def test_text_from_data_is_traced_to_the_only_file_that_has_it(renderer, tmp_path, copies, source):
    studio, css = Studio(renderer, tmp_path), ".box { display: flex; width: 200px; background: #eee }"
    design = await studio.design(Sketch('<div class="box" data-size="fixed hug"><p>We are</p></div>', css))
    code = f'import home from "./{copies[0]}" with {{ type: "json" }}; label.textContent = home.label'
    script = f'<script type="module">{code}</script>'
    body = '<div class="box"><p id="label"></p></div>'
    head = f'<link rel="stylesheet" href="base.css">{script}'
    data = dict.fromkeys([*copies, "design/node.json"], '{\n"We care": 1,\n"label": "We care"\n}')
    write_files(tmp_path, {"index.html": page(body, head), "base.css": FACES + RESET + css, **data})
    findings = await blame(renderer, Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design)))
    assert [(each.property, each.source) for each in findings] == [("text", source)]
