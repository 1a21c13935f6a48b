"""Against a design: what is left alone because structure, content or other users speak against an edit."""

import json
from pathlib import Path

import pytest

from fixui.loop.jobs.job import Case
from fixui.tools.browser.mount import Mount
from fixui.tools.figma.model.build import build_design
from fixui.tools.figma.snapshot.folder import read_snapshot
from fixui.tools.gate.design_reference import DesignReference
from tests.support.card import MISTAKES, card_project, replace_in
from tests.support.designs import FACES, RESET, Sketch, Studio
from tests.support.repairs import attempt, page, repair, wanting, write_files

OTHER_PAGE = page('<p class="about book">Elsewhere</p>', '<link rel="stylesheet" href="card.css">')


def case_of(folder):
    return Case(
        "default", Mount(folder, Path("index.html")), DesignReference(build_design(read_snapshot(folder / "design")))
    )


def styles(folder):
    return (folder / "card.css").read_text()


async def test_another_component_is_not_restyled(renderer, tmp_path):
    folder = card_project(tmp_path / "card", "padding", "radius", "weight")
    body = '<article class="card"><h2 class="title">Delete the trip?</h2><button class="book">Yes</button></article>'
    head = '<link rel="stylesheet" href="fonts/fonts.css"><link rel="stylesheet" href="card.css">'
    (folder / "index.html").write_text(page(body, head))
    edits = await attempt(renderer, case_of(folder))
    assert (edits.files, edits.suggestions) == ((), ())
    assert "too far from the design" in edits.notes[0]


async def test_beside_a_missing_part_type_is_repaired_and_no_word_or_distance(renderer, tmp_path):
    folder = card_project(tmp_path / "card", "weight")
    replace_in(folder / "index.html", '<span class="price">From €49</span>', "")
    replace_in(folder / "index.html", "Book a cabin", "Book a berth")
    markup, expected = (folder / "index.html").read_text(), styles(folder).replace(*MISTAKES["weight"])
    await attempt(renderer, case_of(folder))
    assert (styles(folder), (folder / "index.html").read_text()) == (expected, markup)


async def test_a_price_is_not_overwritten_with_the_sample(renderer, tmp_path):
    folder = card_project(tmp_path / "card")
    replace_in(folder / "index.html", "€49", "€59")
    edits = await attempt(renderer, case_of(folder))
    assert edits.files == ()
    assert "only a sample" in edits.suggestions[0].risk


async def test_no_remainder_is_written_to_make_a_box_fit(renderer, tmp_path):
    folder = card_project(tmp_path / "card")
    replace_in(folder / "index.html", '<button class="book"', '<button style="min-inline-size: 50%" class="book"')
    before = styles(folder)
    await attempt(renderer, case_of(folder))
    assert styles(folder) == before


async def test_a_shared_rule_is_edited_only_if_it_goes_by_the_name_of_the_designs_layer(renderer, tmp_path):
    folder = card_project(tmp_path / "card", files={"other.html": OTHER_PAGE})
    replace_in(folder / "card.css", "  gap: 4px;", "  gap: 8px;")
    replace_in(folder / "card.css", "border-radius: 8px;", "border-radius: 4px;")
    (folder / "card.css").rename(folder / "site.css")
    for name in ("index.html", "other.html"):
        replace_in(folder / name, "card.css", "site.css")
    edits = await attempt(renderer, case_of(folder))
    assert [(each.summary, each.reach) for each in edits.changes] == [
        ("row-gap of About: 8px to 4px", ("`.about` in other.html",))
    ]
    assert [each.risk for each in edits.suggestions] == [
        "`.book` has other users, and nothing shows that it is wrong for them too."
    ]


@pytest.mark.parametrize(("field", "is_edited"), [("itemSpacing", False), ("fills", True)])
async def test_what_only_this_instance_overrides_stays_out_of_shared_code(renderer, tmp_path, field, is_edited):
    folder = card_project(tmp_path / "card", files={"other.html": OTHER_PAGE})
    replace_in(folder / "card.css", "  gap: 4px;", "  gap: 8px;")
    node = json.loads((folder / "design/node.json").read_text())
    overrides = [{"id": "1:5", "overriddenFields": [field]}]
    (folder / "design/node.json").write_text(json.dumps(node | {"overrides": overrides}))
    await attempt(renderer, case_of(folder))
    assert ("column;\n  gap: 4px;\n}\n\n.title" in styles(folder)) == is_edited


@pytest.mark.parametrize(("name", "is_edited"), [("Card", True), ("Trip Card", False)])
async def test_a_base_that_others_share_is_not_given_the_look_of_one_special_kind(renderer, tmp_path, name, is_edited):
    other = page('<p class="card">Elsewhere</p>', '<link rel="stylesheet" href="card.css">')
    folder = card_project(tmp_path / "card", "radius", files={"other.html": other})
    node = json.loads((folder / "design/node.json").read_text())
    (folder / "design/node.json").write_text(json.dumps(node | {"name": name}))
    edits = await attempt(renderer, case_of(folder))
    assert (len(edits.changes), len(edits.suggestions)) == ((1, 0) if is_edited else (0, 1))


@pytest.mark.parametrize("shadows", ["{ring}, var(--lift)", "var(--lift), {ring}"])
async def test_a_shadow_goes_and_the_stroke_beside_it_stays(renderer, tmp_path, shadows):
    ring = "inset 0 0 0 1px var(--line)"
    css = f":root {{ --line: #ccc; --lift: 0 4px 4px #0003; }} b {{ box-shadow: {shadows.format(ring=ring)}; }}"
    write_files(tmp_path, {"index.html": page("<b>Sale</b>"), "styles.css": css})
    await repair(renderer, wanting(tmp_path, {"b": {"box-shadow": "inset 0 0 0 1px #cccccc"}}))
    assert (tmp_path / "styles.css").read_text().endswith(f"b {{ box-shadow: {ring}; }}")


async def test_the_sign_before_a_value_is_not_wiped_for_a_placeholder(renderer, tmp_path):
    script = (
        '<script>const handle = "Book a cabin"; document.querySelector(".book").textContent = `@${handle}`</script>'
    )
    folder = card_project(tmp_path / "card")
    replace_in(folder / "index.html", "</body>", f"{script}</body>")
    edits = await attempt(renderer, case_of(folder))
    assert edits.files == ()


async def test_no_rule_is_added_under_an_ancestor_that_others_share(renderer, tmp_path):
    other = page('<p class="pad-600"><i class="text">Elsewhere</i></p>', '<link rel="stylesheet" href="card.css">')
    folder = card_project(tmp_path / "card", files={"other.html": other})
    (folder / "card.css").write_text(styles(folder).replace(".card {", ".pad-600 {").replace(".about {", ".stack {"))
    replace_in(folder / "card.css", ".blurb {\n  margin: 0;\n  color: var(--muted);", ".text {\n  margin: 0;")
    for old, new in (("card", "pad-600"), ("about", "stack"), ("blurb", "text")):
        replace_in(folder / "index.html", f'class="{old}"', f'class="{new}"')
    await attempt(renderer, case_of(folder))
    assert ".pad-600 .text" not in styles(folder)
    assert ".stack .text {\n  color: var(--muted);" in styles(folder)


async def test_a_shared_size_that_follows_its_parent_is_only_suggested(renderer, tmp_path):
    other = page('<p class="about"><b class="title">Elsewhere</b></p>', '<link rel="stylesheet" href="card.css">')
    folder = card_project(tmp_path / "card", files={"other.html": other})
    (folder / "card.css").write_text(
        styles(folder).replace("  font-size: 20px;\n", "") + ".about .title { font-size: 1.5em }"
    )
    edits = await attempt(renderer, case_of(folder))
    assert edits.files == ()
    assert "follows what is around it" in edits.suggestions[0].risk


@pytest.mark.parametrize(("borrowers", "is_edited"), [(["About"], True), (["About", "Legend"], False)])
async def test_a_class_that_a_second_component_borrows_is_only_suggested(renderer, tmp_path, borrowers, is_edited):
    components = {f"{name}.jsx": f'export const {name} = () => <p className="about" />;' for name in borrowers}
    folder = card_project(tmp_path / "card", files=components)
    replace_in(folder / "card.css", "  gap: 4px;", "  gap: 8px;")
    edits = await attempt(renderer, case_of(folder))
    assert (len(edits.changes), len(edits.suggestions)) == ((1, 0) if is_edited else (0, 1))


async def test_beside_a_missing_part_a_stated_padding_is_repaired(renderer, tmp_path):
    folder = card_project(tmp_path / "card", "padding")
    replace_in(folder / "index.html", '<span class="price">From €49</span>', "")
    expected = styles(folder).replace(*MISTAKES["padding"])
    await attempt(renderer, case_of(folder))
    assert styles(folder) == expected


@pytest.mark.parametrize(("is_connected", "is_edited"), [(False, True), (True, False)])
async def test_a_component_is_not_changed_under_one_that_has_its_own_design(
    renderer, tmp_path, is_connected, is_edited
):
    components = {
        "About.jsx": 'export const About = (props) => <p className="about" {...props} />;',
        "Legend.jsx": 'import { About } from "./About";\nexport const Legend = (props) => <About {...props} />;',
        **({"Legend.figma.jsx": 'import { Legend } from "./Legend";'} if is_connected else {}),
    }
    folder = card_project(tmp_path / "card", files=components)
    replace_in(folder / "card.css", "  gap: 4px;", "  gap: 8px;")
    edits = await attempt(renderer, case_of(folder))
    assert [each.risk for each in edits.suggestions] == (
        [] if is_edited else ["Legend.jsx is built on `.about`, and has a design of its own."]
    )


async def test_a_shared_surface_is_not_given_a_status(renderer, tmp_path):
    other = page('<p class="card">Elsewhere</p>', '<link rel="stylesheet" href="card.css">')
    folder = card_project(tmp_path / "card", files={"other.html": other})
    replace_in(folder / "card.css", "background: #f1f2fb;", "background: var(--bg-plain);")
    replace_in(folder / "card.css", ":root {", ":root {\n  --bg-plain: #ddd;\n  --bg-success: #f1f2fb;")
    node = json.loads((folder / "design/node.json").read_text())
    (folder / "design/node.json").write_text(json.dumps(node | {"name": "Card"}))
    edits = await attempt(renderer, case_of(folder))
    assert edits.files == ()
    assert '"success" may be only what this one has to say' in edits.suggestions[0].risk


@pytest.mark.parametrize("is_bound", [True, False])
async def test_a_shared_token_follows_only_a_value_that_the_design_binds(renderer, tmp_path, is_bound):
    users = {f"{name}.css": f".{name} {{ color: var(--surface) }}" for name in ("one", "two")}
    folder = card_project(tmp_path / "card", files=users)
    replace_in(folder / "card.css", "background: #f1f2fb;", "background: var(--surface);")
    replace_in(folder / "card.css", ":root {", ":root {\n  --surface: #e4e6f7;")
    node = json.loads((folder / "design/node.json").read_text())
    bound = {"boundVariables": {"fills": [{"type": "VARIABLE_ALIAS", "id": "VariableID:1:1"}]}} if is_bound else {}
    (folder / "design/node.json").write_text(json.dumps(node | bound))
    edits = await attempt(renderer, case_of(folder))
    assert ("--surface: #f1f2fb" in styles(folder), len(edits.suggestions)) == (is_bound, not is_bound)


async def test_one_of_two_distances_that_offset_each_other_is_not_mended_alone(renderer, tmp_path):
    body = '<div class="row" data-size="fixed hug"><p>One</p><p>Two</p><p>Six</p></div>'
    sketch = Sketch(body, ".row { display: flex; gap: 40px; width: 400px; padding-left: 8px; background: #eee }")
    css = "div.row { column-gap: 20px }"
    moved = body.replace('class="row"', 'class="row" style="padding-left: 38px"')
    design = await Studio(renderer, tmp_path).design(sketch)
    head = f'<style>{FACES}{RESET}{sketch.css}</style><link rel="stylesheet" href="styles.css">'
    write_files(tmp_path, {"index.html": page(moved, head), "styles.css": css})
    case = Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design))
    edits = await attempt(renderer, case, protected=["index.html"])
    assert edits.files == ()
    assert any("further from its place" in each.risk for each in edits.suggestions)


async def test_a_gradient_is_not_fitted_to_a_box_of_the_wrong_size(renderer, tmp_path):
    folder = card_project(tmp_path / "card", "gradient")
    replace_in(folder / "index.html", '<div class="banner"', '<div style="height: 60px" class="banner"')
    before = styles(folder)
    await attempt(renderer, case_of(folder), protected=["index.html"])
    assert "var(--brand) 30%" in before and "var(--brand) 30%" in styles(folder)


@pytest.mark.parametrize(
    ("width", "wide", "is_edited"), [(390, ".hero", False), (390, ".elsewhere", True), (1440, ".hero", True)]
)
async def test_a_phones_design_does_not_set_the_type_of_the_desktop(renderer, tmp_path, width, wide, is_edited):
    layout = f".hero {{ display: flex; background: #eee; width: {width}px }}"
    sketch = Sketch('<div class="hero" data-size="fixed hug"><p class="title">One</p></div>', layout)
    reference = DesignReference(await Studio(renderer, tmp_path).design(sketch), viewport=width)
    head = f'<style>{FACES}{RESET}{layout}</style><link rel="stylesheet" href="styles.css">'
    css = f".title {{ font-size: 20px }} @media (min-width: 800px) {{ {wide} {{ gap: 8px }} }}"
    write_files(tmp_path, {"index.html": page(sketch.body, head), "styles.css": css})
    edits = await attempt(renderer, Case("case", Mount(tmp_path, Path("index.html")), reference))
    assert (len(edits.changes), len(edits.suggestions)) == (is_edited, not is_edited)


async def test_the_shadow_of_a_frame_is_not_put_on_its_text(renderer, tmp_path):
    layout = ".row { display: flex; padding: 12px; background: #fff } .who { display: flex } .name { top: 0 }"
    shadow = {"type": "DROP_SHADOW", "color": {"r": 0, "g": 0, "b": 0, "a": 1}, "offset": {"x": 0, "y": 4}, "radius": 0}
    effects = json.dumps({"effects": [shadow | {"visible": True}]})
    body = f"""<div class="row"><div class="who" data-figma='{effects}'><p class="name">Ann Lee</p></div></div>"""
    design = await Studio(renderer, tmp_path).design(Sketch(body, layout + ".name { text-shadow: 0 4px #000 }"))
    head = f'<style>{FACES}{RESET}</style><link rel="stylesheet" href="styles.css">'
    write_files(tmp_path, {"index.html": page(body, head), "styles.css": layout})
    edits = await attempt(renderer, Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design)))
    assert edits.files == ()
    assert "on a frame around the text" in edits.suggestions[0].risk


async def test_a_padding_is_the_designs_to_the_pixel_whatever_the_width_of_its_text(renderer, tmp_path):
    layout = ".tag { display: flex; width: fit-content; background: #eee; padding: 8px 24px }"
    sketch = Sketch('<div class="tag"><p>Create one</p></div>', layout)
    design = await Studio(renderer, tmp_path).design(sketch)
    head = f'<style>{FACES}{RESET} p {{ margin-inline: -0.35px }}</style><link rel="stylesheet" href="styles.css">'
    write_files(tmp_path, {"index.html": page(sketch.body, head), "styles.css": layout.replace("24px", "16px")})
    await attempt(renderer, Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design)))
    assert (tmp_path / "styles.css").read_text() == layout


async def test_no_border_is_added_along_one_that_the_grid_draws(renderer, tmp_path):
    layout = ".grid { display: flex; width: 200px; background: #fff }"
    layout += " .cell { display: flex; padding: 8px; background: #eee }"
    body = '<div class="grid" data-size="fixed hug"><div class="cell"><p>One</p></div></div>'
    design = await Studio(renderer, tmp_path).design(Sketch(body, layout + ".cell { border-top: 2px solid #000 }"))
    head = f'<style>{FACES}{RESET} .grid {{ border-top: 1px solid #ccc }}</style><link rel="stylesheet" href="a.css">'
    write_files(tmp_path, {"index.html": page(body, head), "a.css": layout})
    case = Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design))
    edits = await attempt(renderer, case, protected=["index.html"])
    assert "border" not in (tmp_path / "a.css").read_text()
    assert any("would double" in each.risk for each in edits.suggestions)


@pytest.mark.parametrize(("path", "is_edited"), [("M0 0h20v6H6v14H0z", True), ("M0 14h14V0h6v20H0z", False)])
async def test_another_icon_is_not_resized_to_the_ink_of_the_designs(renderer, tmp_path, path, is_edited):
    body = '<div class="tab" data-size="fixed fixed"><svg viewBox="0 0 20 20"><path d="{}"/></svg></div>'
    layout = """.tab { display: flex; align-items: center; justify-content: center; width: 40px; height: 40px }
    .tab { background: #eee } .tab svg { width: 20px; height: 20px; fill: #333 }"""
    design = await Studio(renderer, tmp_path).design(Sketch(body.format("M0 0h20v6H6v14H0z"), layout))
    head = f'<style>{RESET}</style><link rel="stylesheet" href="styles.css">'
    small = layout.replace("20px", "16px")
    write_files(tmp_path, {"index.html": page(body.format(path), head), "styles.css": small})
    await attempt(renderer, Case("case", Mount(tmp_path, Path("index.html")), DesignReference(design)))
    assert (tmp_path / "styles.css").read_text() == (layout if is_edited else small)
