"""A run again without some components' commits, as a new run on a new branch. The old ones stay as they are."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from fixui.loop.batch.session import Session
from fixui.loop.batch.watcher import Watcher
from fixui.loop.plain_text import slug
from fixui.loop.record import RunRecord
from fixui.loop.review.history import History, history_of
from fixui.loop.runs import Run
from fixui.tools.browser.stage import Stage
from fixui.tools.errors import FixuiError
from fixui.tools.git.branch import create_branch
from fixui.tools.git.repository import GitError, Repository
from fixui.tools.git.worktree import scratch_worktree


async def drop(run: Run, project: Path, names: Sequence[str], stage: Stage, watcher: Watcher) -> Run:
    """Everything is verified again, since others may have relied on what is dropped."""
    history = history_of(run, project)
    dropped = _known_names(run.record, history, names)
    session = Session.of(run, project)
    if history.warning:
        watcher.tell(history.warning)
    new = run_without(run, history, dropped, project)
    await replace(session, run=new).verify_again(stage, watcher)
    return new


def run_without(run: Run, history: History, dropped: list[str], project: Path) -> Run:
    with scratch_worktree(history.repository, history.start) as scratch:
        trees = _replay(replace(scratch, settings=("rerere.enabled=false",)), history, dropped)
    new = Run.start(project, run.record.kind)
    for name in ("pictures", "exchanges"):
        if (run.folder / name).is_dir():
            shutil.copytree(run.folder / name, new.folder / name)
    record = run.record.model_copy(deep=True, update={"id": new.record.id, "started": new.record.started})
    record.finished, record.tip = None, history.start
    attempts = {attempt.commit: attempt for component in record.components for attempt in component.attempts}
    for commit, tree in trees.items():
        message = history.repository.git("log", "--max-count=1", "--format=%B", commit)
        record.tip = history.repository.make_commit(tree, record.tip, message.replace(run.record.id, record.id))
        attempts[commit].commit = record.tip
    for component in record.components:
        component.after = None
        if component.name in dropped:
            component.attempts, component.notes, component.stop = [], [], "dropped"
    record.branch = create_branch(history.repository, f"{history.name}-without-{slug(dropped[0])}", record.tip)
    new.record = record
    new.save()
    return new


def _known_names(record: RunRecord, history: History, names: Sequence[str]) -> list[str]:
    changed = {component.name.casefold(): component.name for component, _ in history.kept}
    for name in names:
        if name.casefold() not in changed:
            raise FixuiError(f"Run {record.id} has no commits for {name!r}. It has for: {', '.join(changed.values())}")
    if changed.keys() == {name.casefold() for name in names}:
        raise FixuiError(f"Nothing would be left of run {record.id}.")
    return [changed[name.casefold()] for name in names]


def _replay(tree: Repository, history: History, dropped: list[str]) -> dict[str, str]:
    """The tree that each remaining commit now leads to."""
    trees = {}
    for component, attempt in history.kept:
        if component.name in dropped:
            continue
        try:
            tree.git("cherry-pick", "--no-commit", attempt.commit, env=tree.identity)
        except GitError:
            conflicts = sorted(set(tree.entries("diff-files", "--name-only", "--diff-filter=U")))
            if not conflicts:
                raise
            if stuck := [path for path in conflicts if not _merge_neighbouring_lines(tree, path)]:
                raise FixuiError(
                    f"Nothing was dropped: {component.name} changes the same lines of {', '.join(stuck)}. Drop it too."
                ) from None
        trees[attempt.commit] = tree.git("write-tree")
    return trees


def _merge_neighbouring_lines(tree: Repository, path: str) -> bool:
    """Git calls changes to adjacent lines a conflict, and in a file of tokens most changes are adjacent."""
    try:
        base, *sides = (tree.run("cat-file", "--filters", f":{stage}:{path}").splitlines(True) for stage in (1, 2, 3))
    except GitError:
        return False  # one side lacks the file
    edits = sorted({edit for side in sides for edit in _edits(base, side)})
    if any(second[0] < first[1] or second[0] == first[0] for first, second in pairwise(edits)):
        return False
    for start, end, lines in reversed(edits):
        base[start:end] = lines
    (tree.root / path).write_bytes(b"".join(base))
    tree.git("add", "--force", "--", path)
    return True


def _edits(old: list[bytes], new: list[bytes]) -> list[tuple[int, int, tuple[bytes, ...]]]:
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(start, end, tuple(new[first:last])) for tag, start, end, first, last in opcodes if tag != "equal"]
