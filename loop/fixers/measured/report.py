"""What an attempt says of itself."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from fixui.loop.fixers.base import Brief
from fixui.loop.fixers.measured.bench import Repair
from fixui.tools.source.files import SourceFiles
from fixui.tools.source.users import users_of_file, users_of_token

_MOST_NAMED = 8
_SUBJECT_LENGTH = 55


def summary(repairs: Sequence[Repair]) -> str:
    """As much as fits in a commit's subject."""
    if not repairs:
        return "No edit to a value brought the page closer."
    subjects = [_subject(repair) for repair in repairs]
    names = [list(dict.fromkeys(each)) for each in (subjects, (re.sub(r"^the | of .*", "", each) for each in subjects))]
    lines = [f"Correct {_listed(each)}" for each in names]
    return next((line for line in lines if len(line) <= _SUBJECT_LENGTH), lines[0])


def _subject(repair: Repair) -> str:
    finding = repair.findings[0]
    if repair.patch.tokens:
        return repair.patch.tokens[0]
    stems = {each.property.partition("-")[0] for each in repair.findings}
    name = (
        stems.pop()
        if len(repair.findings) > 1 and len(stems) == 1
        else " and ".join(each.property for each in repair.findings)
    )
    return f"the {name} of {finding.layer or finding.selector}"


def other_users(brief: Brief, repairs: Sequence[Repair], loaded: set[Path]) -> list[str]:
    """The files, besides the component's own, that a changed token or shared file reaches."""
    workspace, files = brief.workspace, SourceFiles(brief.workspace)
    target = workspace.project_root / brief.job.target if brief.job.target else None

    def named(paths: Iterable[Path]) -> list[str]:
        return [Path(os.path.relpath(path, workspace.project_root)).as_posix() for path in paths]

    tokens = dict.fromkeys(token for repair in repairs for token in repair.patch.tokens)
    edited = dict.fromkeys(edit.file for repair in repairs if not repair.patch.tokens for edit in repair.patch.edits)
    users = {token: list(users_of_token(files, token)) for token in tokens}
    users |= {named([path])[0]: users_of_file(files, path) for path in edited if path != target}
    others = {
        name: named(path for path in paths if path not in loaded and path != target) for name, paths in users.items()
    }
    return [f"{name} was changed, and is also used by {_listed(paths)}." for name, paths in others.items() if paths]


def _listed(names: Sequence[str]) -> str:
    shown = [*names[:_MOST_NAMED], *([f"{len(names) - _MOST_NAMED} more"] if names[_MOST_NAMED:] else [])]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
