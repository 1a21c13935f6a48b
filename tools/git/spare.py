"""The files of a large repository's last worktree, kept so that the next run copies only what has changed.

They are copies, never links: nothing that runs in a worktree can write through to the user's files.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from fixui.tools.base.files import FullStamp, full_stamp
from fixui.tools.base.home import home_folder, passing_folder
from fixui.tools.base.links import is_link

FEWEST_FILES = 1000  # fewer are copied in no time, and nothing need stay behind
_MOST_SPARES = 2
_RECORD = "stamps"

_Stamps = dict[str, tuple[FullStamp, FullStamp]]  # of the original, and of the copy


class Copies:
    """Which files of a worktree are known to equal the checkout's. Names are from the root, with slashes."""

    def __init__(self) -> None:
        self.stamps: _Stamps = {}

    def note(self, name: str, original: FullStamp | None, copy: str) -> None:
        """`original` is the settled stamp from before it was read."""
        if original:
            self.stamps[name] = original, full_stamp(os.lstat(copy))

    def keep_only(self, wanted: Set[str], checkout: Path, tree: Path) -> None:
        """Empties the tree of all but those of the wanted files that nothing has touched, on either side."""
        known, self.stamps, top = self.stamps, {}, f"{checkout}/"

        def is_same(name: str, copy: os.DirEntry[str]) -> bool:
            with suppress(OSError, KeyError):
                if name in wanted and known[name] == (full_stamp(os.lstat(top + name)), full_stamp(os.lstat(copy))):
                    self.stamps[name] = known[name]
            return name in self.stamps

        _prune(tree, is_same)


@contextmanager
def spare_copies(checkout: Path, tree: Path) -> Iterator[Copies]:
    """Moves the spare files into a new worktree, and out again at the end. A rename gives them to one run alone."""
    name = hashlib.sha256(os.fsencode(checkout)).hexdigest()[:16]
    kept, held, copies = passing_folder("spares") / name, tree.with_name("spare"), Copies()
    with suppress(OSError, ValueError, msgspec.DecodeError):
        kept.rename(held)
        shutil.copyfile(tree / ".git", held / "files" / ".git")
        copies.stamps = msgspec.msgpack.decode((held / _RECORD).read_bytes(), type=_Stamps)
    if copies.stamps:
        shutil.rmtree(tree)
        (held / "files").rename(tree)
    yield copies
    if len(copies.stamps) >= FEWEST_FILES and not kept.is_relative_to(checkout):
        with suppress(OSError, UnicodeError):  # then the next run copies them all
            _prune(tree, lambda name, _: name in copies.stamps)
            (held := tree.with_name("next-spare")).mkdir()
            (held / _RECORD).write_bytes(msgspec.msgpack.encode(copies.stamps))
            tree.rename(held / "files")
            drop_spares(but=_MOST_SPARES - 1)
            held.rename(kept)


def drop_spares(but: int = 0) -> None:
    """All but the newest few. Each gives up its name first, so that no run takes one that is being removed."""
    folder = home_folder("spares")
    with suppress(OSError):
        for spare in sorted(folder.iterdir(), key=lambda each: each.stat().st_mtime, reverse=True)[but:]:
            shutil.rmtree(spare.rename(spare.with_suffix(".old")), ignore_errors=True)


def _prune(folder: Path | str, keeps: Callable[[str, os.DirEntry[str]], bool], above: str = "") -> bool:
    """Whether anything is left. A link is removed, and never followed."""
    if not os.access(folder, os.W_OK):
        raise PermissionError(f"{folder} is read-only.")
    is_used = False
    for entry in list(os.scandir(folder)):
        name, is_plain = above + entry.name, not is_link(entry)
        if is_plain and entry.is_dir():
            if _prune(entry.path, keeps, f"{name}/"):
                is_used = True
            else:
                Path(entry).rmdir()
        elif name == ".git" or (is_plain and keeps(name, entry)):
            is_used = True
        else:
            Path(entry).unlink()
    return is_used
