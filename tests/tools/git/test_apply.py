import pytest

from fixui.tools.git.apply import ConflictError, apply_changes
from fixui.tools.git.repository import Repository
from tests.support.repos import checkout_state, commit_all, git, write_files


@pytest.fixture
def apply(repo):
    """Applies a branch that changes the first line of a.css and adds new/b.css."""
    start = git(repo, "rev-parse", "HEAD")
    git(repo, "checkout", "-q", "-b", "fixui/card")
    write_files(repo, {"a.css": "1\ntwo\nthree\nfour\nfive\n", "new/b.css": "b\n"})
    tip = commit_all(repo)
    git(repo, "checkout", "-q", "main")
    return lambda: sorted(path.as_posix() for path in apply_changes(Repository.find(repo), start, tip))


def test_changes_reach_the_files_and_not_the_index(repo, apply):
    index = checkout_state(repo)["git"]
    assert apply() == ["a.css", "new/b.css"]
    assert (repo / "a.css").read_text().startswith("1\n")
    assert checkout_state(repo)["git"] == index
    assert apply() == []


def test_later_edits_elsewhere_in_the_file_are_kept(repo, apply):
    write_files(repo, {"a.css": "one\ntwo\nthree\nfour\n5\n"})
    apply()
    assert (repo / "a.css").read_text() == "1\ntwo\nthree\nfour\n5\n"


def test_the_users_line_endings_and_mode_are_kept(repo, apply):
    write_files(repo, {"a.css": b"one\r\ntwo\r\nthree\r\nfour\r\n5\r\n"})
    (repo / "a.css").chmod(0o600)
    apply()
    assert (repo / "a.css").read_bytes() == b"1\r\ntwo\r\nthree\r\nfour\r\n5\r\n"
    assert (repo / "a.css").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda repo: write_files(repo, {"a.css": "uno\ntwo\nthree\nfour\nfive\n"}), "a.css has changed in the lines"),
        (lambda repo: (repo / "a.css").unlink(), "a.css has been deleted"),
        (lambda repo: write_files(repo, {"new/b.css": "mine"}), "new/b.css now exists"),
        (lambda repo: (repo / "new").symlink_to(repo.parent), "new/b.css is now reached through a symlink"),
    ],
)
def test_one_conflict_refuses_everything(repo, apply, change, cause):
    change(repo)
    before = checkout_state(repo)
    with pytest.raises(ConflictError, match=cause):
        apply()
    assert checkout_state(repo) == before
