"""Copies what the user sees into a worktree.

A checkout would show the last commit, and run filters that may need a network or a key. A copy has the user's edits,
their line endings, their sparse selection, their LFS content and their submodules, as they are.
"""

import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fixui.tools.base.copying import CACHES, UNNEEDED, is_bulk
from fixui.tools.base.errors import FixuiError
from fixui.tools.base.files import settled_stamp
from fixui.tools.base.folders import is_run_record
from fixui.tools.base.links import make_link
from fixui.tools.base.protection import is_secret
from fixui.tools.git.repository import Repository
from fixui.tools.git.spare import Copies

NEVER_COPIED = {*CACHES, "venv"}
_LARGEST_UNTRACKED_FILE = 100 * 2**20
_MOST_UNTRACKED_FILES = 100_000
_SUBMODULE_MODE = "160000"


@dataclass(frozen=True)
class WorktreeCopy:
    """Paths are relative to the repository's root."""

    uncommitted: frozenset[Path]  # may differ from the base commit: edited, new or deleted
    hidden: frozenset[Path]  # edited, but marked for git to overlook: the copy has them as git knows them
    ignored: tuple[Path, ...]  # files and folders that git ignores
    nested: tuple[Path, ...]  # submodules and other repositories
    too_large: tuple[Path, ...]  # ignored or untracked, and not copied


@dataclass(frozen=True)
class _Listing:
    tracked: set[str]  # plain names, as there may be very many
    unwatched: dict[Path, str]  # marked assume-unchanged or skip-worktree, with the blob that the index has
    untracked: set[Path]
    ignored: list[Path]
    submodules: list[Path]
    nested: list[Path]  # repositories that aren't submodules


def copy_checkout(checkout: Repository, base: str | None, tree: Path, originals: Path, copies: Copies) -> WorktreeCopy:
    """Fills `tree`, and keeps a second copy of the uncommitted work in `originals`, where nothing edits it.

    `copies` are what the tree holds already, and afterwards what may outlast the run: no secret or uncommitted work.
    """
    listing = _list(checkout)
    too_large: list[Path] = []
    files = set(_visible_files(checkout, listing, too_large))
    own = tree.parent.parent  # FIXUI_HOME may lie inside the checkout
    if own.is_relative_to(checkout.root):
        inside = f"{own.relative_to(checkout.root).as_posix()}/"
        files = {name for name in files if not name.startswith(inside)}
    copies.keep_only(files, checkout.root, tree)
    for link in _copy_files(files - copies.stamps.keys(), checkout.root, tree, copies):
        _make_link(tree / link, _destination(link, checkout.root, tree))
    hidden = frozenset(_drop_hidden_edits(checkout, listing.unwatched, tree))

    # Plumbing, unlike `git status` and `git diff`, never writes to the index.
    differing = checkout.entries("diff-index", "--name-only", "--ignore-submodules", base, "--") if base else []
    edited = set(map(Path, differing if base else listing.tracked))
    uncommitted = edited | {path for path in listing.untracked if path.as_posix() in files}
    for link in _copy_files(map(Path.as_posix, uncommitted), tree, originals):
        _make_link(originals / link, (checkout.root / link).readlink())
    for path in uncommitted | hidden:
        copies.stamps.pop(path.as_posix(), None)
    nested = (*listing.submodules, *listing.nested)
    return WorktreeCopy(frozenset(uncommitted), hidden, tuple(listing.ignored), nested, tuple(too_large))


def _drop_hidden_edits(checkout: Repository, unwatched: dict[Path, str], tree: Path) -> Iterator[Path]:
    """The user has said that they are never to be committed, so no verdict on the branch may rest on them.

    Env files and keys stay: a page may need them, and they reach no commit.
    """
    copied = [path for path in unwatched if (tree / path).is_file() and not (tree / path).is_symlink()]
    paths = [path for path in copied if not is_secret(path)]
    feed = b"".join(os.fsencode(json.dumps(path.as_posix(), ensure_ascii=False)) + b"\n" for path in paths)
    blobs = checkout.git("hash-object", "--stdin-paths", feed=feed).split() if paths else []
    for path, blob in zip(paths, blobs, strict=True):
        if blob != unwatched[path]:
            known = checkout.run("cat-file", "--filters", f"--path={path.as_posix()}", unwatched[path])
            if known != (tree / path).read_bytes():
                (tree / path).write_bytes(known)
                yield path


def _list(repository: Repository) -> _Listing:
    listing = _Listing(set(), {}, set(), [], [], [])
    for entry in repository.entries("ls-files", "-v", "--stage"):
        details, name = entry.split("\t", 1)
        tag, mode, blob, _ = details.split()
        if mode == _SUBMODULE_MODE:
            listing.submodules.append(Path(name))
            continue
        listing.tracked.add(name)
        if (tag == "S" or tag.islower()) and os.path.lexists(repository.root / name):
            listing.unwatched[Path(name)] = blob
    skipped = [f"--exclude={name}" for name in NEVER_COPIED]
    for name in repository.entries("ls-files", "--others", "--exclude-standard", *skipped):
        if name.endswith("/"):
            listing.nested.append(Path(name))
        else:
            listing.untracked.add(Path(name))
    if len(listing.untracked) > _MOST_UNTRACKED_FILES:
        raise FixuiError(
            f"{repository.root} has {len(listing.untracked):,} untracked files, too many to copy into a worktree. "
            "Add the folders that aren't source to .gitignore."
        )
    # `ls-files --ignored --directory` would also name folders that merely hold nothing but ignored files.
    status = repository.entries("status", "--porcelain", "--ignored=matching", "-unormal", "--ignore-submodules")
    listing.ignored.extend(Path(entry[3:]) for entry in status if entry.startswith("!! "))
    return listing


def _visible_files(repository: Repository, listing: _Listing, too_large: list[Path]) -> Iterator[str]:
    root = repository.root
    yield from listing.tracked
    ignored = (path for path in listing.ignored if path.name not in UNNEEDED and not _in_run_record(root, path))
    for path in (*listing.untracked, *listing.nested, *ignored):
        if NEVER_COPIED.isdisjoint(path.parts):
            yield from map(Path.as_posix, _files_if_few(root, path, too_large))
    for folder in listing.submodules:
        if (root / folder / ".git").exists():
            submodule = Repository(root / folder)
            names = _visible_files(submodule, _list(submodule), too_large)
            yield from map(f"{folder.as_posix()}/".__add__, names)


def _in_run_record(root: Path, path: Path) -> bool:
    return any(is_run_record(root / folder) for folder in (path, path.parent))


def _files_if_few(root: Path, path: Path, too_large: list[Path]) -> list[Path]:
    """A huge file stays behind alone, so that a video doesn't take the stylesheet beside it along."""
    files: list[Path] = []
    total = 0
    for file in _files_at(root, path):
        if (size := _size(root / file)) > _LARGEST_UNTRACKED_FILE:
            too_large.append(file)
            continue
        files.append(file)
        total += size
        if is_bulk(len(files), total):
            too_large.append(path)
            return []
    return files


def _files_at(root: Path, path: Path) -> Iterator[Path]:
    if (root / path).is_symlink() or not (root / path).is_dir():
        yield path
        return
    for parent, folders, names in os.walk(root / path):
        folder = Path(parent).relative_to(root)
        folders[:] = [name for name in folders if name not in NEVER_COPIED and not _in_run_record(root, folder / name)]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (folder / name for name in (*names, *links) if name not in NEVER_COPIED)


def _size(path: Path) -> int:
    try:
        return path.lstat().st_size
    except OSError:
        return 0


def _copy_files(names: Iterable[str], source: Path, target: Path, copies: Copies | None = None) -> list[Path]:
    """Returns the symlinks among them. Those are made last, so that nothing is ever written through one."""
    links = []
    made = set()
    for name in sorted(names):  # a disk is quicker one folder at a time
        original, copy, folder = f"{source}/{name}", f"{target}/{name}", name.rpartition("/")[0]
        try:
            status = os.lstat(original)
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            continue  # deleted, or outside a sparse checkout
        if folder not in made:
            (target / folder).mkdir(parents=True, exist_ok=True)
            made.add(folder)
        if stat.S_ISLNK(status.st_mode):
            links.append(Path(name))
        elif stat.S_ISREG(status.st_mode) and os.access(original, os.R_OK):
            stamp = settled_stamp(status)
            Path(shutil.copyfile(original, copy)).chmod(stat.S_IMODE(status.st_mode) | stat.S_IWUSR)
            if copies and not is_secret(Path(name)):
                copies.note(name, stamp, copy)
    return links


def _destination(link: Path, checkout: Path, tree: Path) -> Path:
    """A link to somewhere in the checkout leads to the copy of it, and any other leads where it did."""
    written = (checkout / link).readlink()
    if not written.is_absolute() and Path(os.path.normpath(link.parent / written)).parts[:1] != ("..",):
        return written
    real = Path(os.path.realpath(checkout / link))
    return tree / real.relative_to(checkout) if real.is_relative_to(checkout) else real


def _make_link(link: Path, destination: Path) -> None:
    if not os.path.lexists(link):
        make_link(link, destination)
