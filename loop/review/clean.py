"""Removes old runs' records, and the worktrees of runs that died. Branches are never deleted."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fixui.loop.records.runs import RECORD_NAME, REPORT_NAME, Run, list_runs
from fixui.loop.review.next_steps import is_unfinished_batch
from fixui.tools.base.errors import FixuiError
from fixui.tools.git.spare import drop_spares
from fixui.tools.git.worktree import sweep_worktrees


@dataclass(frozen=True)
class Cleaned:
    removed: list[Run]
    unfinished: list[Run]  # old, but `--resume` still needs them
    worktrees: int


def clean_old_runs(project: Path, keep: int) -> Cleaned:
    old = [run for run in list_runs(project)[keep:] if not run.is_running and not run.folder.is_symlink()]
    unfinished = [run for run in old if is_unfinished_batch(run.record)]
    return _clean([run for run in old if run not in unfinished], unfinished)


def clean_run(run: Run) -> Cleaned:
    if run.is_running:
        raise FixuiError(f"Run {run.record.id} is still going. Wait for it to end.")
    return _clean([run], [])


def _clean(runs: Sequence[Run], unfinished: list[Run]) -> Cleaned:
    for run in runs:
        _remove(run.folder)
    drop_spares()
    return Cleaned(list(runs), unfinished, len(sweep_worktrees()))


def _remove(folder: Path) -> None:
    """Only what the run wrote. Anything else there, such as rules that the user has edited, stays."""
    for name in ("pictures", "exchanges"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for name in (REPORT_NAME, "running.lock", RECORD_NAME):
        (folder / name).unlink(missing_ok=True)
    if all(path.name == ".gitignore" or path.name.startswith(".fixui-") for path in folder.iterdir()):
        shutil.rmtree(folder)
