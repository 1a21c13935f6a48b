"""Modifier classes, attributes and states in plain HTML, against designs."""

import pytest

from tests.support.repairs import blame, page, repair, repair_uses, wanting, write_files

CSS = """
.btn { color: #111; padding: 8px }
.btn--ghost { color: #666 }
.btn--primary { color: red }
.btn--extra-large { padding: 20px }
.btn.loud { font-weight: 700 }
.btn[data-shape=round] { border-radius: 9px }
.btn[data-shape=square] { border-radius: 1px }
.btn:disabled { opacity: 0.5 }
.btn.is-active { color: blue }
.gap-300 { gap: 12px }
.gap-400 { gap: 16px }
.card { color: #111 }
.card-title { color: green }
.card-note { color: purple }
"""


def planted(folder, attributes, values):
    body = f'<div>\n<h2 class="card-title">A</h2>\n<button id="b" {attributes}>B</button>\n</div>'
    write_files(folder, {"index.html": page(body), "styles.css": CSS})
    return wanting(folder, {"#b": values})


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ('class="btn btn--ghost"', {"color": "red"}, 'class="btn btn--primary"'),
        ('class="btn"', {"padding": "20px"}, 'class="btn btn--extra-large"'),
        ('class="btn btn--ghost gap-300"', {"color": "#111"}, 'class="btn gap-300"'),
        ('class="btn"', {"font-weight": "700"}, 'class="btn loud"'),
        ('class="btn gap-300"', {"column-gap": "16px"}, 'class="btn gap-400"'),
        ('class="btn" data-shape="square"', {"border-radius": "9px"}, 'class="btn" data-shape="round"'),
        ('class="btn"', {"border-radius": "9px"}, 'data-shape="round" class="btn"'),
    ],
)
async def test_an_element_gets_the_modifier_that_has_the_value(renderer, tmp_path, before, values, after):
    await repair_uses(renderer, planted(tmp_path, before, values))
    assert f'<button id="b" {after}>' in (tmp_path / "index.html").read_text()


@pytest.mark.parametrize(
    ("attributes", "values", "cause"),
    [
        ('class="card"', {"color": "green"}, None),
        ('class="card-note"', {"color": "green"}, None),
        ('class="btn" disabled', {"opacity": "1"}, "mount"),
        ('class="btn is-active"', {"color": "#111"}, "mount"),
        ('class="btn"', {"color": "blue"}, "mount"),
    ],
)
async def test_parts_and_states_are_no_modifiers(renderer, tmp_path, attributes, values, cause):
    (finding,) = await blame(renderer, planted(tmp_path, attributes, values))
    assert finding.cause == cause
    assert cause is None or finding.source == "index.html:8"


async def test_an_edit_that_harms_another_case_is_only_suggested(renderer, tmp_path):
    wide = planted(tmp_path, 'class="btn btn--ghost"', {"color": "red"})
    before = (tmp_path / "index.html").read_text()
    repairs = await repair_uses(renderer, wide, wanting(tmp_path, {"#b": {"color": "#666"}}, width=400))
    assert (tmp_path / "index.html").read_text() == before
    assert not repairs.changes
    assert [each.summary for each in repairs.suggestions] == ["class of <button>: btn--ghost to btn--primary"]


async def test_a_variant_is_only_suggested_where_another_cures_as_much(renderer, tmp_path):
    case = planted(tmp_path, 'class="btn btn--primary"', {"color": "#666", "background-color": "#00f"})
    (tmp_path / "styles.css").write_text(CSS + ".btn--muted { color: #666 }")
    repairs = await repair_uses(renderer, case)
    assert not repairs.changes
    assert "cures as much" in repairs.suggestions[0].risk


async def test_an_attempt_names_its_modifiers_with_its_values(renderer, tmp_path):
    edits = await repair(renderer, planted(tmp_path, 'class="btn btn--ghost"', {"color": "red", "opacity": "0.9"}))
    assert edits.summary == "Correct the class of <button> and the opacity of #b"
