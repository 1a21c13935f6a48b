"""An attempt's patch as rows to show, with the changed part of each line picked out."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, takewhile
from typing import Literal

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@")
_MOST_ROWS = 600  # of one file; a draft may bring a long SVG
_LONGEST_ROW = 1000


@dataclass(frozen=True)
class Row:
    kind: Literal["added", "removed", "same", "gap"]
    number: int | None
    parts: tuple[str, str, str]  # before the change, the change, and after it


@dataclass
class FilePatch:
    path: str
    rows: list[Row] = field(default_factory=list)  # none for a binary file
    added: int = 0
    removed: int = 0
    left_out: int = 0


def read_patch(patch: str) -> list[FilePatch]:
    return [_read_file(section.split("\n")) for section in re.split(r"(?m)^diff --git ", patch)[1:]]


def _read_file(lines: list[str]) -> FilePatch:
    both = lines[0]  # "a/PATH b/PATH", and PATH may hold spaces
    file = FilePatch(both[len(both) // 2 + 1 :].strip('"').removeprefix("b/"))
    rows: list[Row] = []
    old = new = -1
    for line in lines[1:]:
        text = (line[1:].removesuffix("\r")[:_LONGEST_ROW], "", "")
        if hunk := _HUNK.match(line):
            old, new = int(hunk[1]), int(hunk[2])
            if rows:
                rows.append(Row("gap", None, ("", "", "")))
        elif old < 0:
            continue
        elif line.startswith("+"):
            rows.append(Row("added", new, text))
            new += 1
            file.added += 1
        elif line.startswith("-"):
            rows.append(Row("removed", old, text))
            old += 1
            file.removed += 1
        elif line.startswith(" "):
            rows.append(Row("same", new, text))
            old, new = old + 1, new + 1
    file.rows, file.left_out = _with_changes_marked(rows[:_MOST_ROWS]), max(0, len(rows) - _MOST_ROWS)
    return file


def _with_changes_marked(rows: list[Row]) -> list[Row]:
    """Lines are compared where as many were added as were removed just above."""
    blocks = [list(block) for _, block in groupby(rows, key=lambda row: row.kind)]
    for removed, added in pairwise(blocks):
        if (removed[0].kind, added[0].kind) == ("removed", "added") and len(removed) == len(added):
            for index, pair in enumerate(zip(removed, added, strict=True)):
                removed[index], added[index] = _marked(*pair)
    return [row for block in blocks for row in block]


def _marked(old: Row, new: Row) -> tuple[Row, Row]:
    old_words, new_words = (re.findall(r"[\w#.-]+|.", row.parts[0]) for row in (old, new))
    start = _alike(old_words, new_words)
    end = _alike(old_words[start:][::-1], new_words[start:][::-1])

    def split(row: Row, words: list[str]) -> Row:
        stop = len(words) - end
        return replace(row, parts=("".join(words[:start]), "".join(words[start:stop]), "".join(words[stop:])))

    return split(old, old_words), split(new, new_words)


def _alike(old: list[str], new: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
