"""Reads unified diffs, with or without git's headers."""

import re
from dataclasses import dataclass, field

from fixui.tools.base.differences import shared_start

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@")


@dataclass
class Hunk:
    old_start: int
    new_start: int
    lines: list[str] = field(default_factory=list)  # each with its sign, and without its ending

    def side(self, sign: str) -> list[str]:
        """The lines before the change, for "-", or after it, for "+"."""
        return [line[1:] for line in self.lines if line[0] in (sign, " ")]


@dataclass
class FileDiff:
    path: str  # from the repository's root
    hunks: list[Hunk] = field(default_factory=list)  # none for a binary file


def read_diff(diff: str) -> list[FileDiff]:
    lines = [line.removesuffix("\r") for line in diff.split("\n")]
    files: list[FileDiff] = []
    for line, second, third in zip(lines, [*lines[1:], ""], [*lines[2:], "", ""], strict=False):
        in_header = bool(files) and not files[-1].hunks
        if line.startswith("diff --git "):
            both = line.removeprefix("diff --git ")  # "a/PATH b/PATH", and PATH may hold spaces
            files.append(FileDiff(_path(both[len(both) // 2 + 1 :])))
        elif line.startswith("--- ") and second.startswith("+++ ") and _HUNK.match(third) and not in_header:
            files.append(FileDiff(_path(second[4:])))
        elif files and (start := _HUNK.match(line)):
            files[-1].hunks.append(Hunk(int(start[1]), int(start[2])))
        elif files and not in_header and line[:1] in ("+", "-", " "):
            files[-1].hunks[-1].lines.append(line)
    return files


def short_diff(diff: str, most_lines: int = 40, longest_line: int = 300) -> list[str]:
    """Lines to print: each file's name, and its hunks. Whatever is left out leaves a sign."""
    lines = []
    for file in read_diff(diff):
        lines.append(f"+++ b/{file.path}")
        for hunk in file.hunks:
            lines.append(f"@@ -{hunk.old_start},{len(hunk.side('-'))} +{hunk.new_start},{len(hunk.side('+'))} @@")
            lines += [_about_its_change(line, hunk, longest_line) for line in hunk.lines]
    more = len(lines) - most_lines
    return [*lines[:most_lines], f"… and {more} more lines"] if more > 1 else lines


def _about_its_change(line: str, hunk: Hunk, limit: int) -> str:
    """A long line is cut around the place where it starts to differ, or two lines would look the same."""
    if len(line) <= limit:
        return line
    opposite = {"+": "-", "-": "+"}.get(line[0])
    alike = max((shared_start(line[1:], other[1:]) for other in hunk.lines if other[0] == opposite), default=0)
    start = max(0, alike - limit // 3)
    rest = line[1 + start :]
    return f"{line[0]}{'…' if start else ''}{rest[:limit]}{'…' if len(rest) > limit else ''}"


def _path(header: str) -> str:
    return header.partition("\t")[0].strip('"').removeprefix("b/")
