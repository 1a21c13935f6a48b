"""Single edits and suggestions: how they are shown, and a reviewer's choice among them."""

import difflib
import json
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from fixui.loop.batch.invocation import Invocation
from fixui.loop.batch.outputs import batch_result
from fixui.loop.batch.watcher import Watcher
from fixui.loop.fixers.base import Edits
from fixui.loop.jobs.changes import Change, Suggestion
from fixui.loop.jobs.request import Request
from fixui.loop.output.edits import edits_of
from fixui.loop.output.json_result import component_result
from fixui.loop.output.terminal import Terminal
from fixui.loop.records.runs import Run, list_runs
from fixui.loop.review.choice import plan_choice
from fixui.loop.review.choose import choose
from fixui.tools.base.errors import FixuiError
from fixui.tools.git.repository import Repository
from tests.support import cli
from tests.support.card import ENTRY, MISTAKES, card_repo, fix
from tests.support.records import AWKWARD, repaired
from tests.support.repos import checkout_state, git, make_repo, subjects, worktrees, write_files

TAG = '<p class="p-3 gap-1 text-sm">Hello there</p>\n'


def diff(path, before, after):
    return "".join(difflib.unified_diff(before.splitlines(True), after.splitlines(True), f"a/{path}", f"b/{path}"))


def change(path, text, old, new, kind=Change, **more):
    return kind(f"{old} to {new}", f"{path}:1", diff(path, text, text.replace(old, new)), **more)


@pytest.fixture
def recorded(tmp_path, monkeypatch):
    """Edits 1 to 3 and suggestions 4 and 5 are on one line, and edit 3 builds on edit 1. Edit 6 adds a picture."""
    repo = make_repo(tmp_path / "repo", {"a.html": TAG, "b.css": "top: 0\n"})
    monkeypatch.chdir(repo)
    first = TAG.replace("p-3 gap-1", "p-4 gap-2")
    second = first.replace("p-4", "p-5")
    steps = ("tag", {"a.html": first}), ("tag", {"a.html": second}), ("chip", {"b.css": "top: 1px\n", "c.png": b"\0"})
    run = repaired(repo, *steps)
    tag = run.record.component("tag")
    tag.after = tag.before
    tag.attempts[0].edits = [
        change("a.html", TAG, "p-3", "p-4", reach=("the large tag", AWKWARD)),
        change("a.html", TAG, "gap-1", "gap-2"),
    ]
    tag.attempts[1].edits = [change("a.html", first, "p-4", "p-5")]
    tag.suggestions = [
        change(
            "a.html", TAG, "text-sm", "text-lg", Suggestion, reach=("the footer",), risk="It also grows the footer."
        ),
        change("a.html", TAG, "text-sm", f"``` {AWKWARD}", Suggestion, risk=AWKWARD),
    ]
    run.save()
    return run


def planned(run, leave_out=(), take=()):
    steps = plan_choice(run.record, Repository.find(run.folder), set(leave_out), set(take))
    return {path.as_posix(): content for step in steps for path, content in step.files.items()}


def test_the_terminal_shows_each_reach_and_each_suggestions_diff(recorded, review, capsys):
    Terminal(project=Path.cwd()).summary(recorded)
    for shown in (capsys.readouterr().out, review()):
        assert "1. p-3 to p-4  a.html:1\n      Also changes: the large tag; <img" in shown
        assert "2. gap-1 to gap-2  a.html:1\n      Nothing else was seen to change." in shown
        assert (
            "4. text-sm to text-lg  a.html:1\n      It also grows the footer.\n      Would also change: the f" in shown
        )
        assert '      +<p class="p-3 gap-1 text-lg">' in shown and "--take " in shown and "\x1b[2J" not in shown
        assert "6. Set the padding.  b.css, c.png\n      What else it changes wasn't measured." in shown


def test_json_has_the_edits_and_suggestions_of_each_component_and_of_the_batch(recorded):
    recorded.record.component("chip").attempts[0].reach = ["the menu"]
    result = json.loads(json.dumps(batch_result(recorded)))
    tag, chip = result["components"]
    assert (result["verdict"], chip["suggestions"], chip["edits"][0]["reach"]) == ("fail", [], ["the menu"])
    assert [each["number"] for each in result["edits"] + result["suggestions"]] == [1, 2, 3, 6, 4, 5]
    assert tag["suggestions"][0] == {
        "number": 4,
        "component": "tag",
        "summary": "text-sm to text-lg",
        "source": "a.html:1",
        "diff": diff("a.html", TAG, TAG.replace("text-sm", "text-lg")),
        "reach": ["the footer"],
        "risk": "It also grows the footer.",
    }


def test_the_pull_request_text_has_them_with_foreign_text_as_code(recorded, review):
    text = review("--markdown")
    assert "- Edit 1: `p-3 to p-4` at `a.html:1`. Also changes: `the large tag`, " in text
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    inline = [child for token in tokens for child in token.children or ()]
    assert not any(mark in child.content for child in inline if child.type != "code_inline" for mark in "<@#`")
    first, second = (token.content for token in tokens if token.type == "fence")
    assert '+<p class="p-3 gap-1 text-lg">' in first and "100% 大" in second


@pytest.mark.parametrize(
    ("leave_out", "take", "classes"),
    [
        ([2], [], "p-5 gap-1 text-sm"),
        ([3], [], "p-4 gap-2 text-sm"),
        ([1, 3], [4], "p-3 gap-2 text-lg"),
        ([1, 2, 3], [], "p-3 gap-1 text-sm"),
        ([], [4], "p-5 gap-2 text-lg"),
    ],
)
def test_edits_on_one_line_are_chosen_singly(recorded, leave_out, take, classes):
    assert planned(recorded, leave_out, take) == {"a.html": f'<p class="{classes}">Hello there</p>\n'.encode()}


def test_the_right_one_of_like_rules_is_found_after_a_formatter_has_moved_it(tmp_path):
    def sheet(*tops, gap=" "):
        return "".join(f".r {{{gap}top: {top}px;{gap}left: 0; }}\n" for top in tops)

    start, formatted = sheet(*[1] * 12), sheet(*[1] * 4, 2, 1, 2, *[1] * 5, gap="\n  ")
    run = repaired(make_repo(tmp_path / "repo", {"a.css": start}), ("list", {"a.css": formatted}))
    fifth, seventh, ninth = (diff("a.css", start, sheet(*[1] * at, 2, *[1] * (11 - at))) for at in (4, 6, 8))
    [component] = run.record.components
    component.after, component.suggestions = component.before, [Suggestion("", "", ninth)]
    component.attempts[0].edits = [Change("", "", fifth), Change("", "", seventh)]
    assert planned(run, [2], [3])["a.css"].decode() == sheet(*[1] * 4, 2, 1, 1, 1, 2, 1, 1, 1, gap="\n  ")


def test_an_attempt_without_single_edits_is_left_out_whole(recorded):
    assert planned(recorded, [6]) == {"b.css": b"top: 0\n", "c.png": None}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--leave-out", "1"], "Edit 1 can't be left out (p-3 to p-4): that place in a.html has changed since"),
        (["--take", "4", "--take", "5"], "Suggestion 5 can't be taken"),
        (["--take", "2"], "has no suggestion 2. Its suggestions are 4, 5."),
        (["--leave-out", "2,9"], "has no edit 9. Its edits are 1, 2, 3, 6."),
        (["--leave-out", "1,2, 3,6"], "Nothing would be left"),
        (["--leave-out", "tag"], "takes numbers"),
        (["--take", "4", "--apply"], "--take and --apply don't go together"),
        (["--take", "4"], "is not a batch repair"),  # found only once the new run and its branch were begun
    ],
)
def test_a_choice_that_cannot_be_made_names_the_cause_and_leaves_nothing_behind(recorded, review, arguments, cause):
    repo = Path.cwd()
    before = checkout_state(repo), git(repo, "for-each-ref")
    assert cause in review(*arguments, status=2)
    assert (checkout_state(repo), git(repo, "for-each-ref")) == before
    assert [run.record for run in list_runs(repo)] == [recorded.record]


def test_a_suggestion_follows_the_users_file_but_never_into_a_rule_that_only_looks_alike(recorded):
    card, chip = (f".{name} {{\n  display: flex;\n  gap: 4px;\n}}\n" for name in ("card", "chip"))
    suggestion = Suggestion("", "", diff("d.css", card + chip, card.replace("4px", "8px") + chip))
    recorded.record.component("tag").suggestions = [suggestion]
    write_files(Path.cwd(), {"d.css": f"\ufeff/* new */\n{card}{chip}".replace("\n", "\r\n")})
    expected = f"\ufeff/* new */\n{card.replace('4px', '8px')}{chip}".replace("\n", "\r\n")
    assert planned(recorded, take=[4]) == {"d.css": expected.encode()}
    write_files(Path.cwd(), {"d.css": chip})
    with pytest.raises(FixuiError, match="has changed since"):
        planned(recorded, take=[4])


def test_a_suggestion_whose_text_was_redacted_is_not_written(recorded):
    recorded.record.component("tag").suggestions[0] = change("a.html", TAG, "Hello", "[redacted]", Suggestion)
    with pytest.raises(FixuiError, match="such as a secret"):
        planned(recorded, take=[4])


def test_apply_on_a_failing_run_says_so_before_it_writes(recorded, review):
    lines = review("--apply").splitlines()
    assert lines[0].startswith("warning: This run doesn't pass") and lines[1].startswith("Applied")


def test_a_record_of_the_first_release_opens_whole(tmp_path, monkeypatch, review):
    folder = shutil.copytree(Path(__file__).with_name("first_release"), tmp_path / "runs" / "old")
    monkeypatch.chdir(tmp_path)
    written = json.loads((folder / "run.json").read_bytes())
    run = Run.load(folder)
    assert json.loads(json.dumps(run.record.model_dump(), default=str), object_hook=Within) == written
    result = component_result(run, run.record.components[0])
    assert (result["suggestions"], [edit["reach"] for edit in result["edits"]]) == ([], [None])
    assert "+  padding: 16px;" in review() and "- Edit 1: " in review("--markdown")


class Within(dict):
    """Equal to a table that lacks only keys which were added since."""

    def __eq__(self, other):
        return all(self[key] == value for key, value in other.items())

    __hash__ = None


@pytest.fixture
def scripted(monkeypatch):
    """Has the loop's first fixer repair these of the card's mistakes, as an edit each."""

    def script(*mistakes, then=str):
        class Fixer:
            name = "measured"

            async def attempt(self, brief):
                text = original = brief.workspace.read("card.css")
                todo = [MISTAKES[name] for name in mistakes if MISTAKES[name][0] in text]
                for old, new in todo:
                    text = text.replace(old, new)
                brief.workspace.write("card.css", then(text))
                changes = (change("card.css", original, *mistake, reach=("the wide card",)) for mistake in todo)
                return Edits("Correct the card", changes=tuple(changes))

        monkeypatch.setattr("fixui.loop.fixers.measured.MeasuredFixer", Fixer)

    return script


def suggest(run, repo, mistake):
    text = (repo / "card.css").read_text(encoding="utf-8-sig")
    run.record.components[0].suggestions = [
        change("card.css", text, *MISTAKES[mistake], Suggestion, risk="It is shared.")
    ]
    run.save()


def remaining(run):
    return sorted(finding.property for finding in run.record.components[0].after.findings)


async def test_a_choice_is_verified_and_squash_and_apply_follow(renderer, tmp_path, monkeypatch, scripted, review):
    repo = card_repo(tmp_path / "card", "padding", "radius", "weight")
    saved = b"\xef\xbb\xbf" + (repo / "card.css").read_bytes().replace(b"\n", b"\r\n")
    write_files(repo, {"card.css": saved})
    monkeypatch.chdir(repo)
    scripted("padding", "radius", then=lambda text: text.replace("padding: 16px;", "padding:\n    16px;"))
    first, _ = await fix(renderer, repo, fixer="measured")
    suggest(first, repo, "weight")
    assert "Also changes: the wide card" in git(repo, "log", "-1", "--format=%b", first.record.branch)
    review()
    review("--apply")
    before = checkout_state(repo)

    second = await choose(first, repo, {1}, {3}, renderer, Watcher())
    assert (second.record.branch, remaining(second)) == ("fixui/trip-card-reviewed", ["padding"])
    assert [(edit.number, edit.kept) for edit in edits_of(second.record)] == [(1, False), (2, True), (3, True)]
    assert subjects(repo, second.record.branch)[-1].endswith("without edit 1 and with suggestion 3 (review: fail)")
    assert checkout_state(repo) == before and len(worktrees(repo)) == 1
    assert Run.load(first.folder).record == first.record
    assert git(repo, "rev-parse", first.record.branch) == first.record.tip
    assert f"run {second.record.id} is without edit 1" in review(first.record.id, "--squash").splitlines()[0]

    review("--squash")
    body = git(repo, "log", "-1", "--format=%b", "fixui/trip-card-reviewed-squashed")
    assert "font-weight: 600" in body and "the wide card" in body and "padding" not in body
    review("--apply")  # the files hold the first run by now
    expected = saved.replace(b"gap: 16px;\r\n  padding: 12px", b"gap: 16px;\r\n  padding:\r\n    12px")
    for name in ("radius", "weight"):
        expected = expected.replace(*(text.encode() for text in MISTAKES[name]))
    assert (repo / "card.css").read_bytes().split() == expected.split()
    assert (repo / "card.css").read_bytes().count(b"\n") == (repo / "card.css").read_bytes().count(b"\r\n")

    third = await choose(second, repo, set(), {1}, renderer, Watcher())
    assert (third.record.verdict, [edit.kept for edit in edits_of(third.record)]) == ("pass", [True] * 3)


async def test_a_suggestion_is_taken_from_a_run_with_no_branch_and_held_to_the_check(renderer, tmp_path, scripted):
    config = "check = \"! grep -q 'border-radius: 20px' card.css\"\n" + ENTRY
    repo = card_repo(tmp_path / "card", "radius", files={"fixui.toml": config})
    scripted()
    run, _ = await fix(renderer, repo, fixer="measured")
    suggest(run, repo, "radius")
    ended = cli.fixui(repo, "review", "--take", "1")
    taken = list_runs(repo)[0]
    assert (ended.status, run.record.branch, remaining(taken)) == (0, None, ["check"])
    assert "+  border-radius: 20px;" in git(repo, "diff", "main", taken.record.branch)
    assert "fails (exit 1)" in ended.stdout


async def test_a_component_that_was_listed_after_its_run_is_not_its_own_neighbour(renderer, tmp_path, scripted):
    repo = card_repo(tmp_path / "card", "padding", "radius", "weight", files={"fixui.toml": ""})
    scripted("padding", "radius", "weight")
    run, _ = await fix(renderer, repo, Request("design", "index.html"), fixer="measured")
    accept = 'layer = "Title"\nproperty = "font-weight"\nexpected = "600"\nactual = "500"\nreason = "Lighter"\n'
    write_files(repo, {"fixui.toml": ENTRY.replace('"design"', '"./design"') + "[[component.accept]]\n" + accept})
    revised = await choose(run, repo, {1, 3}, set(), renderer, Watcher())
    assert remaining(revised) == ["padding"]


async def test_leaving_out_an_edit_in_a_batch_shows_who_relied_on_it(renderer, tmp_path, scripted):
    config = ENTRY + ENTRY.replace("trip-card", "twin").replace("index", "twin")
    repo = card_repo(tmp_path / "card", "padding", "radius", files={"fixui.toml": config})
    shutil.copy(repo / "index.html", repo / "twin.html")
    scripted("padding", "radius")
    invocation = Invocation.new(repo, None, {"fixer": "measured"}, check=False)
    await invocation.work(renderer, Watcher())
    assert invocation.run.record.verdict == "pass"
    revised = await choose(invocation.run, repo, {2}, set(), renderer, Watcher())
    left = [[finding.property for finding in each.after.findings] for each in revised.record.components]
    assert left == [["border-radius"]] * 2 and revised.record.finished
