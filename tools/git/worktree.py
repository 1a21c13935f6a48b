"""Worktrees outside the checkout, which are removed when their run ends, or by the next run if it was killed."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from fixui.tools.base.home import home_folder
from fixui.tools.base.links import is_link
from fixui.tools.git.repository import GitError, Repository
from fixui.tools.git.spare import spare_copies
from fixui.tools.git.worktree_copy import WorktreeCopy, copy_checkout

_PREFIX = "fixui-"


@dataclass(frozen=True)
class Worktree:
    """A copy of what the user sees. Its HEAD is detached, so the user can check the run's branch out at any time."""

    checkout: Repository
    root: Path
    base: str | None  # None in a repository with no commit
    copy: WorktreeCopy
    originals: Path  # the uncommitted work, as it was when the run began

    def copy_of(self, path: Path) -> Path:
        """A path outside the checkout stays as it is."""
        return self.root / inside if (inside := self.relative(path)) else path

    def relative(self, path: Path) -> Path | None:
        """Where an absolute path lies in the repository, whether it is in this copy or in the checkout."""
        for root in (self.root, self.checkout.root):
            if path.is_relative_to(root):
                return path.relative_to(root)
        return None


@contextmanager
def open_worktree(checkout: Repository, base: str | None) -> Iterator[Worktree]:
    with _registered(checkout, base) as tree, spare_copies(checkout.root, tree.root) as copies:
        originals = tree.root.with_name("originals")
        originals.mkdir()
        copy = copy_checkout(checkout, base, tree.root, originals, copies)
        if base:
            tree.git("read-tree", "--no-sparse-checkout", base)  # for the project's own tools, which may ask git
        yield Worktree(checkout, tree.root, base, copy, originals)


@contextmanager
def scratch_worktree(checkout: Repository, commit: str) -> Iterator[Repository]:
    """An ordinary, detached checkout of one commit."""
    with _registered(checkout, commit) as tree:
        if Repository.find(tree.root) != tree:
            raise GitError("core.worktree in the repository's config leads every worktree to your own files.")
        tree.git("reset", "--quiet", "--hard", "--no-recurse-submodules", commit)
        yield tree


def sweep_worktrees() -> list[Path]:
    """Removes the worktrees of runs that died, in any repository, and returns where they were."""
    removed = []
    for lock_file in home_folder("worktrees").glob(f"{_PREFIX}*.lock"):
        slot = lock_file.with_suffix("")
        with suppress(Timeout), _lock(slot):
            if slot.exists():
                removed.append(slot)
            _remove(slot)
    return removed


@contextmanager
def _registered(checkout: Repository, commit: str | None) -> Iterator[Repository]:
    """An empty worktree that git knows of, in a slot whose lock tells other runs that its owner lives."""
    sweep_worktrees()
    slot = home_folder("worktrees") / f"{_PREFIX}{secrets.token_hex(5)}"
    with _lock(slot, timeout=-1):  # a sweep may hold it for a moment
        try:
            slot.mkdir()
            # Git names its entry after the folder. Noted first, it can be removed whenever this process dies.
            (slot / "entry").write_bytes(os.fsencode(checkout.common_folder / "worktrees" / slot.name))
            commit = commit or checkout.make_commit(checkout.git("mktree"), None, "An empty start")
            checkout.git("worktree", "add", "--quiet", "--detach", "--no-checkout", slot / slot.name, commit)
            yield Repository(slot / slot.name)
        finally:
            _remove(slot)


def _lock(slot: Path, timeout: float = 0) -> FileLock:
    return FileLock(slot.with_suffix(".lock"), timeout=timeout, thread_local=False)


def _remove(slot: Path) -> None:
    """Not `git worktree prune`, which would also drop the user's own worktrees on drives that aren't mounted."""
    with suppress(OSError):
        entry = Path(os.fsdecode((slot / "entry").read_bytes()))
        if entry.name == slot.name:
            _delete(entry)
            entry.parent.rmdir()
    _delete(slot)
    if not slot.exists():
        with suppress(OSError):
            slot.with_suffix(".lock").unlink()


def _delete(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # a tool has left something read-only
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not is_link(Path(parent, name))]
            for path in (Path(parent, name) for name in (*folders, *(names if os.name == "nt" else ()))):
                with suppress(OSError):
                    if not path.is_symlink():
                        path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
