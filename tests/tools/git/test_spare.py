"""A large repository's worktree starts from the files of the last one."""

import os
import shutil
from contextlib import contextmanager

import pytest

from fixui.tools.base.home import home_folder
from fixui.tools.git.repository import Repository
from fixui.tools.git.spare import drop_spares
from fixui.tools.git.worktree import open_worktree
from tests.support.repos import checkout_state, git, make_repo, write_files

FILES = {name: f"{name}\n" for name in ("same", "edited", "gone", "built", "removed", "turned", "one/x", "two/x")}


@pytest.fixture(autouse=True)
def every_repository_is_large(monkeypatch):
    monkeypatch.setattr("fixui.tools.git.spare.FEWEST_FILES", 1)
    monkeypatch.setattr("fixui.tools.base.files.SETTLED_NANOSECONDS", 0)


@contextmanager
def worktree_of(repo):
    checkout, before = Repository.find(repo), checkout_state(repo)
    with open_worktree(checkout, checkout.commit_of("HEAD")) as worktree:
        yield worktree.root
    assert checkout_state(repo) == before


def content(folder):
    files = (each for each in folder.rglob("*") if ".git" not in each.relative_to(folder).parts)
    return {each.relative_to(folder).as_posix(): each.is_file() and each.read_text() for each in files}


def test_the_next_worktree_is_the_checkout_again_whatever_either_side_did(tmp_path):
    repo = make_repo(tmp_path / "repo", FILES)
    with worktree_of(repo) as root:
        copied = (root / "same").stat()
        (root / "built").write_text("BUILT\n")
        (root / "removed").unlink()
        (root / "turned").unlink()
        write_files(root, {"turned/inner": "", "output/new": ""})
        (root / "link").symlink_to(repo / "one")
    before = (repo / "edited").stat()
    (repo / "edited").write_text("EDITED\n")
    os.utime(repo / "edited", ns=(before.st_atime_ns, before.st_mtime_ns))
    for old, new in (("one", "other"), ("two", "one"), ("other", "two")):
        (repo / old).rename(repo / new)
    git(repo, "rm", "-q", "gone")
    with worktree_of(repo) as root:
        assert content(root) == content(repo)
        assert (root / "same").stat().st_ctime_ns == copied.st_ctime_ns
        assert git(root, "rev-parse", "--show-toplevel") == str(root)


def test_no_secret_or_uncommitted_work_stays_behind(tmp_path):
    repo = make_repo(tmp_path / "repo", {".gitignore": ".env", "same": "", "edited": ""})
    write_files(repo, {".env": "KEY=1", "edited": "mine", "new": "mine"})
    with worktree_of(repo):
        pass
    [spare] = home_folder("spares").iterdir()
    assert content(spare / "files").keys() == {".gitignore", "same"}
    drop_spares()
    assert not spare.exists()


@pytest.mark.parametrize("lost", ["stamps", "files", "files/one"])
def test_a_damaged_spare_or_one_in_use_is_done_without(tmp_path, lost):
    repo = make_repo(tmp_path / "repo", FILES)
    with worktree_of(repo):
        pass
    [damaged] = home_folder("spares").glob(f"*/{lost}")
    shutil.rmtree(damaged) if damaged.is_dir() else damaged.write_bytes(b"\xc1")
    with worktree_of(repo) as first, worktree_of(repo) as second:
        assert content(first) == content(second) == content(repo)
    assert len(list(home_folder("spares").iterdir())) == 1


def test_a_file_that_could_change_unseen_is_copied_again(tmp_path, monkeypatch):
    monkeypatch.setattr("fixui.tools.base.files.SETTLED_NANOSECONDS", 10**12)
    repo = make_repo(tmp_path / "repo", FILES)
    with worktree_of(repo):
        pass
    assert not list(home_folder("spares").iterdir())
