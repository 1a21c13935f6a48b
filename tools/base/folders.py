"""Paths and folders: where a repository ends, and what a file is really called."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit


def upwards(folder: Path) -> Iterator[Path]:
    """A folder and its parents, as far as the top of its repository."""
    for parent in (folder, *folder.parents):
        yield parent
        if (parent / ".git").exists():
            return


def repository_root(folder: Path) -> Path | None:
    """Found without git, which `verify` doesn't need."""
    *_, last = upwards(folder)
    return last if (last / ".git").exists() else None


def is_run_record(folder: Path) -> bool:
    """`runs` is a fair name for a folder of the project's own, too."""
    return folder.parent.name == "runs" and (folder / "run.json").exists()


def real_path(path: Path) -> Path:
    """Without links, and spelled as on disk. macOS opens card.css as Card.css too, but git would add a second file."""
    anchor, *names = Path(os.path.realpath(path)).parts
    for name in names:
        anchor = os.path.join(anchor, _spelling(anchor, name))  # noqa: PTH118 (this runs for every path)
    return Path(anchor)


def _spelling(folder: str, name: str) -> str:
    if not all(os.path.lexists(f"{folder}{os.sep}{each}") for each in (name.swapcase(), name)):
        return name  # case matters here, or there is no such file
    with suppress(OSError):
        if name not in (names := os.listdir(folder)):  # noqa: PTH208
            return next((each for each in names if _folded(each) == _folded(name)), name)
    return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def path_from(folder: Path, path: Path) -> str:
    """Relative and with slashes, for people. On another drive of Windows it stays whole."""
    with suppress(ValueError):
        path = Path(os.path.relpath(path, folder))
    return path.as_posix()


def path_in_url(url: str) -> str:
    """The file that a file: address or Vite's /@fs names. For any other address, its path."""
    return re.sub(r"^/(?=[A-Za-z]:/)", "", unquote(urlsplit(url).path).removeprefix("/@fs"))


def nearest_first(paths: Iterable[Path], to: Path) -> list[Path]:
    return sorted(paths, key=lambda path: -len(os.path.commonpath([path, to])))
