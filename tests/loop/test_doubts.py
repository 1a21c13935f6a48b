"""Where a verdict would be unfair, it is undetermined and nothing is edited."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fixui.loop.jobs.request import Request
from tests.support.card import card_repo, fix, replace_in, verify
from tests.support.figma_server import FigmaServer
from tests.support.repos import commit_all, git, make_repo, write_files


async def test_a_design_that_may_have_changed_neither_passes_nor_guides_a_repair(renderer, tmp_path, monkeypatch):
    monkeypatch.setenv("FIXUI_HOME", str(tmp_path / "home"))
    right, wrong = card_repo(tmp_path / "right"), card_repo(tmp_path / "wrong", "radius")
    request = Request("1:1", "index.html", file="KEY")
    with FigmaServer({"KEY": [right / "design"]}) as figma, monkeypatch.context() as patch:
        for name, value in figma.env.items():
            patch.setenv(name, value)
        assert (await verify(renderer, right, request)).outcome == "pass"
    judged = await verify(renderer, right, request)
    assert (judged.outcome, "may have changed" in judged.reason) == ("undetermined", True)
    _, card = await fix(renderer, wrong, request)
    assert (card.stop, card.attempts) == ("undetermined", [])


def with_head(repo, tag):
    replace_in(repo / "index.html", "</head>", f"{tag}</head>")
    return repo


async def test_nothing_is_repaired_while_a_stylesheet_is_missing(renderer, tmp_path):
    repo = with_head(card_repo(tmp_path / "card", "radius"), '<link rel="stylesheet" href="dist/tokens.css">')
    _, card = await fix(renderer, repo)
    assert (card.stop, card.attempts) == ("undetermined", [])
    assert "dist/tokens.css could not be loaded" in card.after.reason


@pytest.mark.parametrize(
    ("tag", "outcome"),
    [
        ('<link rel="stylesheet" href="gone.css">', "pass"),
        ('<link rel="stylesheet" href="{}/kit.css">', "undetermined"),
        ('<link rel="stylesheet" href="{}/app">', "undetermined"),
        ('<script src="{}/tailwind.js"></script>', "undetermined"),
        ('<link rel="stylesheet" href="{}/fonts/css2?family=Figtree">', "pass"),
        ('<script src="{}/analytics.js"></script>', "pass"),
    ],
)
async def test_a_page_passes_only_if_what_is_missing_could_not_have_changed_it(renderer, tmp_path, cdn, tag, outcome):
    repo = with_head(card_repo(tmp_path / "card"), tag.format(cdn))
    assert (await verify(renderer, repo)).outcome == outcome


@pytest.fixture
def cdn(tmp_path):
    """Has nothing but one page."""
    write_files(tmp_path, {"cdn/app/index.html": "<p>Not found</p>"})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "cdn")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


async def test_conflict_markers_are_neither_passed_nor_repaired_around(renderer, tmp_path):
    repo = card_repo(tmp_path / "card")
    with (repo / "card.css").open("a") as sheet:
        sheet.write("<<<<<<< HEAD\n.a { gap: 1px }\n=======\n.a { gap: 2px }\n>>>>>>> other\n")
    run, card = await fix(renderer, repo)
    assert (card.verdict, run.record.branch) == ("undetermined", None)
    assert "conflict markers in card.css" in card.after.reason


@pytest.mark.parametrize(("defined_in", "stop"), [("theme/tokens.css", "undetermined"), ("notes.txt", "passed")])
async def test_variables_stay_where_their_sheet_is_merely_not_loaded(renderer, tmp_path, defined_in, stop):
    repo = card_repo(tmp_path / "card", "weight", files={defined_in: ":root {\n  --round: 20px;\n  --bold: 600;\n}"})
    replace_in(repo / "card.css", "border-radius: 20px;", "border-radius: var(--round);")
    replace_in(repo / "card.css", "font-weight: 500;", "font-weight: var(--bold);")
    _, card = await fix(renderer, repo, fixer="measured")
    assert (card.stop, bool(card.attempts)) == (stop, stop == "passed")
    assert stop == "passed" or "--bold, --round, which theme/tokens.css defines" in card.after.reason


@pytest.mark.parametrize(("pinned", "verdict"), [("8px", "undetermined"), ("20px", "pass")])
async def test_a_branch_never_passes_on_uncommitted_work_in_a_submodule(renderer, tmp_path, pinned, verdict):
    repo = with_head(card_repo(tmp_path / "card", "padding"), '<link rel="stylesheet" href="kit/tokens.css">')
    replace_in(repo / "card.css", "border-radius: 20px;", "border-radius: var(--round);")
    kit = make_repo(tmp_path / "kit", {"tokens.css": f":root {{ --round: {pinned} }}"})
    git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", kit, "kit")
    commit_all(repo)
    write_files(repo, {"kit/tokens.css": ":root { --round: 20px }"})
    _, card = await fix(renderer, repo, fixer="measured")
    assert (card.verdict, card.attempts[0].kept) == (verdict, True)


async def test_a_root_that_is_replaced_while_it_is_judged_gets_no_verdict(renderer, tmp_path):
    # The capture measures fonts in an element of its own, which stands in here for late data.
    script = """<script>new MutationObserver((records) => {
      const card = document.querySelector(".card");
      if (records.some((each) => each.removedNodes[0]?.localName === "div")) card.replaceWith(card.cloneNode(true));
    }).observe(document.documentElement, { childList: true })</script>"""
    judged = await verify(renderer, with_head(card_repo(tmp_path / "card", "radius"), script))
    assert (judged.outcome, "Set `wait_for`" in judged.reason) == ("undetermined", True)
