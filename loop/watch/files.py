"""Noticing changed files. They are polled, which needs no limit raised and also works on shared and remote drives."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from fixui.tools.base.files import Stamp, stamp_of
from fixui.tools.base.home import home_folder
from fixui.tools.project.layout import DOTTED_SETTINGS, project_files, repository_top
from fixui.tools.project.packages import install_marks

_MOST_FILES = 200_000
# What editors and running apps write all the time.
_NOISE = re.compile(rf"(?!({DOTTED_SETTINGS})$)\..*|#.*|.*(~|\.(log|tmp|swp|pid|db|sqlite3?|tsbuildinfo)(-\w+)?)")


def stamps_of(files: Iterable[Path]) -> dict[Path, Stamp | None]:
    return {file: stamp_of(file) for file in files}


class Tree:
    """The whole repository. Looking through it is slow, so that is done less often than for what a page loads."""

    def __init__(self, project: Path) -> None:
        self._top = repository_top(project)
        self._stamps = self._look()

    def changes(self) -> tuple[set[Path], set[Path]]:
        """The files that were edited since the last time, and those that were added or removed."""
        before, now = self._stamps, self._look()
        self._stamps = now
        edited = {Path(name) for name, stamp in now.items() if before.get(name, stamp) != stamp}
        return edited, set(map(Path, before.keys() ^ now.keys()))

    def _look(self) -> dict[str, Stamp | None]:
        own = str(home_folder("mirrors").parent)  # CI may have put it inside the project
        entries = [*islice(project_files(self._top, {own}), _MOST_FILES)]
        marks = [mark for each in entries if each.name == "package.json" for mark in install_marks(Path(each).parent)]
        names = [*(each.path for each in entries if not _NOISE.fullmatch(each.name)), *map(str, marks)]
        return {name: stamp_of(name) for name in names}
