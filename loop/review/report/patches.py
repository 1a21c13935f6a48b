"""An attempt's patch as rows to show, with the changed part of each line picked out."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from fixui.loop.output.diffs import FileDiff, read_diff
from fixui.tools.base.differences import shared_ends

Kind = Literal["added", "removed", "same", "gap"]

_KINDS: dict[str, Kind] = {"+": "added", "-": "removed", " ": "same"}
_MOST_ROWS = 600  # of one file; a draft may bring a long SVG
_CONTEXT = 120  # characters that are shown at each end of an unchanged stretch
_LONGEST_CHANGE = 1000


@dataclass(frozen=True)
class Row:
    kind: Kind
    number: int | None
    parts: tuple[str, str, str]  # before the change, the change, and after it


@dataclass(frozen=True)
class FilePatch:
    path: str
    rows: list[Row]  # none for a binary file
    added: int
    removed: int
    left_out: int


def read_patch(patch: str) -> list[FilePatch]:
    return [_read_file(file) for file in read_diff(patch)]


def _read_file(diff: FileDiff) -> FilePatch:
    rows: list[Row] = []
    for hunk in diff.hunks:
        old, new = hunk.old_start, hunk.new_start
        if rows:
            rows.append(Row("gap", None, ("", "", "")))
        for line in hunk.lines:
            rows.append(Row(_KINDS[line[0]], old if line[0] == "-" else new, (line[1:], "", "")))
            old, new = old + (line[0] != "+"), new + (line[0] != "-")
    added, removed = (sum(row.kind == kind for row in rows) for kind in ("added", "removed"))
    shown = [_shortened(row) for row in _with_changes_marked(rows[:_MOST_ROWS])]
    return FilePatch(diff.path, shown, added, removed, len(rows) - len(shown))


def _shortened(row: Row) -> Row:
    """What is the same in a long line gives way, so that its change shows. So does the middle of a long change."""

    def cut(text: str, head: int, tail: int) -> str:
        gone = len(text) - head - tail
        return f"{text[:head]} ⟨{gone:,} more characters⟩ {text[head + gone :]}" if gone > _CONTEXT else text

    before, change, after = row.parts
    return replace(
        row,
        parts=(
            cut(before, _CONTEXT, _CONTEXT),
            cut(change, *[_LONGEST_CHANGE // 2] * 2),
            cut(after, _CONTEXT, _CONTEXT),
        ),
    )


def _with_changes_marked(rows: list[Row]) -> list[Row]:
    """Each removed line is compared with the added one in the same position just below."""
    blocks = [list(block) for _, block in groupby(rows, key=lambda row: row.kind)]
    for removed, added in pairwise(blocks):
        if (removed[0].kind, added[0].kind) == ("removed", "added"):
            for index, pair in enumerate(zip(removed, added, strict=False)):
                if len(removed) == len(added) or len(pair[0].parts[0]) > 3 * _CONTEXT:
                    removed[index], added[index] = _marked(*pair)
    return [row for block in blocks for row in block]


def _marked(old: Row, new: Row) -> tuple[Row, Row]:
    old_words, new_words = (re.findall(r"[\w#.-]+|.", row.parts[0]) for row in (old, new))
    start, end = shared_ends(old_words, new_words)

    def split(row: Row, words: list[str]) -> Row:
        stop = len(words) - end
        return replace(row, parts=("".join(words[:start]), "".join(words[start:stop]), "".join(words[stop:])))

    return split(old, old_words), split(new, new_words)
