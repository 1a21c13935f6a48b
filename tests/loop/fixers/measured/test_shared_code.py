"""An edit to what other components share, and the local one that follows when it broke them."""

from fixui.loop.fixers.base import PastAttempt
from fixui.loop.fixers.measured import MeasuredFixer
from fixui.tools.gate.verdict import Verdict
from tests.support.repairs import attempt, judge, page, repair, wanting, write_files

CSS = """:root {
  --brand: #333333;
}

.card {
  opacity: 0.5;
}

.btn {
  padding-top: 4px;
  color: var(--brand);
}
"""
FILES = {
    "index.html": page('<div class="card"><button class="btn">Buy</button></div>'),
    "toolbar.html": page('<nav><button class="btn">Save</button></nav>'),
    "styles.css": CSS,
}
WANTED = {".card": {"opacity": "0.6"}, ".btn": {"padding-top": "8px", "color": "#2c2c2c"}}


async def test_other_users_are_named(renderer, tmp_path):
    write_files(tmp_path, FILES)
    edits = await repair(renderer, wanting(tmp_path, WANTED))
    assert {each.summary: each.reach for each in edits.changes} == {
        "opacity of .card: 0.5 to 0.6": (),
        "padding-top of .btn: 4px to 8px": ("`.btn` in toolbar.html",),
        "--brand: #333333 to #2c2c2c": (),
    }


async def test_only_the_edit_that_breaks_a_neighbour_turns_local(renderer, tmp_path):
    write_files(tmp_path, FILES)
    neighbour = wanting(tmp_path, {".btn": {"padding-top": "4px"}}, "toolbar.html")
    await repair(renderer, wanting(tmp_path, WANTED), watched=(neighbour,))
    local = ".card {\n  opacity: 0.6;\n}\n\n.card .btn {\n  padding-top: 8px;\n}\n"
    wanted = CSS.replace("#333333", "#2c2c2c").replace(".card {\n  opacity: 0.5;\n}\n", local)
    assert (tmp_path / "styles.css").read_text() == wanted
    assert (await judge(renderer, neighbour)).findings == ()


async def test_a_token_that_was_undone_is_left_alone_the_next_time(renderer, tmp_path):
    write_files(tmp_path, FILES)
    fixer, case = MeasuredFixer(), wanting(tmp_path, {".btn": {"color": "#2c2c2c"}})
    await attempt(renderer, case, fixer=fixer)
    write_files(tmp_path, FILES)
    undone = PastAttempt("measured", "", "", Verdict("fail"), kept=False, undone_because="it is no closer")
    edits = await attempt(renderer, case, fixer=fixer, history=(undone,))
    assert (edits.files, [each.risk for each in edits.suggestions]) == ((), ["It was undone, because it is no closer."])


async def test_a_token_does_not_become_another_colour_and_new_declarations_share_a_rule(renderer, tmp_path):
    write_files(tmp_path, FILES)
    neighbour = wanting(tmp_path, {".btn": {"padding-top": "4px", "color": "#333333"}}, "toolbar.html")
    case = wanting(tmp_path, {".btn": {"padding-top": "8px", "color": "#b91c1c"}})
    await attempt(renderer, case)
    assert "--brand: #333333" in (tmp_path / "styles.css").read_text()
    write_files(tmp_path, FILES)
    await repair(renderer, case, watched=(neighbour,))
    assert ".card .btn {\n  color: #b91c1c;\n  padding-top: 8px;\n}" in (tmp_path / "styles.css").read_text()


async def test_a_local_rule_is_nested_where_the_author_nests(renderer, tmp_path):
    nested = CSS.replace("  opacity: 0.5;\n", "  opacity: 0.5;\n\n  > h2 {\n    margin: 0;\n  }\n")
    write_files(tmp_path, FILES | {"styles.css": nested})
    neighbour = wanting(tmp_path, {".btn": {"padding-top": "4px"}}, "toolbar.html")
    await repair(renderer, wanting(tmp_path, {".btn": {"padding-top": "8px"}}), watched=(neighbour,))
    assert "  }\n\n  .btn {\n    padding-top: 8px;\n  }\n}" in (tmp_path / "styles.css").read_text()
