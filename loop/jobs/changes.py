"""The single edits of an attempt, as a reviewer takes or leaves them."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from fixui.tools.base.differences import shared_ends

_CONTEXT = 3  # lines
_HUNK_START = re.compile(r"(?<=[-+])\d+")


@dataclass(frozen=True)
class Change:
    summary: str  # what it cures: "padding of Card: 12px to 16px"
    source: str  # file:line, relative to the project's folder
    diff: str  # unified, of this edit alone, against the text that it was made on; paths are the repository's
    reach: tuple[str, ...] = ()  # what else it changes, a phrase each; empty if nothing does


@dataclass(frozen=True)
class Suggestion(Change):
    """It cures a finding, but can't be shown harmless, so it isn't committed."""

    risk: str = ""  # one sentence: "It also changes the background of .button-danger."


def diff_of(path: Path, before: str, after: str) -> str:
    """`path` is relative to the repository's root."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    # difflib takes seconds over a large sheet, so it gets only the lines around the change.
    head, tail = (max(0, count - _CONTEXT) for count in shared_ends(old, new))
    parts = old[head : len(old) - tail], new[head : len(new) - tail]
    lines = (
        _HUNK_START.sub(lambda start: str(head + int(start[0])), line) if line.startswith("@@") else line
        for line in difflib.unified_diff(*parts, f"a/{path.as_posix()}", f"b/{path.as_posix()}", n=_CONTEXT)
    )
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
