import pytest

from fixui.loop.repair.formatter import format_edits
from fixui.tools.workspace import Workspace
from tests.support.apps import copy_app, tree_state
from tests.support.card import ENTRY, MISTAKES, attempt, card_project, fix
from tests.support.claude_server import ClaudeServer, call
from tests.support.repos import git, make_repo, write_files

PRETTIER = {".prettierrc": '{"tabWidth": 4}'}


@pytest.fixture
def edited(tmp_path):
    """Edits src/a b.css in a project with these files, and returns its bytes once formatted, and the notes."""
    project = copy_app("formatters", tmp_path / "app")

    async def edit(files, before, after):
        write_files(project, {**files, "src/a b.css": before})
        workspace = Workspace(project)
        workspace.write("src/a b.css", after)
        notes = await format_edits(workspace)
        return (project / "src/a b.css").read_bytes(), notes

    return edit


async def test_prettier_uses_the_projects_config_and_the_files_line_endings(edited):
    result = await edited(PRETTIER, b"\xef\xbb\xbfa {\r\n}\r\n", "a{color:red}\n")
    assert result == (b"\xef\xbb\xbfa {\r\n    color: red;\r\n}\r\n", [])


async def test_biome_is_used_where_it_is_configured(edited):
    assert await edited({"biome.json": "{}"}, "", "a{color:red}\n") == (b"a {\n\tcolor: red;\n}\n", [])


@pytest.mark.parametrize(
    ("files", "text"),
    [
        (PRETTIER | {".prettierignore": "src/\n"}, "a{color:red}\n"),
        (PRETTIER, "a{color:red\n"),
        ({"package.json": "{}"}, "a{color:red}\n"),
    ],
    ids=["ignored", "doesn't parse", "installed only for another package"],
)
async def test_what_is_left_alone(edited, files, text):
    assert await edited(files, "", text) == (text.encode(), [])


async def test_a_file_that_was_not_formatted_keeps_its_small_diff(edited):
    legacy = "a {\n    color: red;\n}\nb{top:0}\n"
    content, [note] = await edited(PRETTIER, legacy, legacy.replace("red", "blue", 1))
    assert content == legacy.replace("red", "blue", 1).encode()
    assert "was not formatted before" in note


async def test_an_attempt_is_formatted_in_the_worktree_before_it_is_checked(renderer, tmp_path, monkeypatch):
    files = {"fixui.toml": 'check = "prettier --check card.css"\n' + ENTRY, ".gitignore": "node_modules/\n"}
    repo = make_repo(copy_app("formatters", card_project(tmp_path / "card", "radius", files=files)))
    before = tree_state(repo)
    messy, done = attempt(MISTAKES["radius"][0], "border-radius:20PX   ;")
    with ClaudeServer(messy + call("verify"), done) as claude:
        claude.use(monkeypatch)
        run, card = await fix(renderer, repo, fixer="claude")
    assert card.stop == "passed"
    assert "19\t  border-radius: 20px;" in claude.results()[1]["content"][0]["text"], "Claude sees the new text"
    assert "+  border-radius: 20px;" in git(repo, "diff", "main", run.record.branch)
    assert tree_state(repo) == before
