"""A run again with a reviewer's choice of its edits, as a new run on a new branch."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from fixui.loop.batch.invocation import Invocation
from fixui.loop.batch.watcher import Watcher
from fixui.loop.config import Component
from fixui.loop.fixers.base import Brief, Edits
from fixui.loop.jobs.changes import Change
from fixui.loop.jobs.job import Job
from fixui.loop.jobs.request import Request
from fixui.loop.output.edits import Edit
from fixui.loop.planning.entries import Entries
from fixui.loop.records.record import REVIEWER, RunRecord
from fixui.loop.records.runs import Run
from fixui.loop.repair.repairer import ASKED_RULES, Repairer
from fixui.loop.review.choice import Step, in_words, plan_choice
from fixui.loop.review.history import branch_stem, repository_of
from fixui.loop.review.revisions import revised_copy
from fixui.loop.session import Session
from fixui.tools.base.errors import FixuiError
from fixui.tools.base.protection import generator_of
from fixui.tools.browser.renderer import Renderer
from fixui.tools.git.branch import create_branch


async def choose(
    run: Run, project: Path, leave_out: set[int], take: set[int], renderer: Renderer, watcher: Watcher
) -> Run:
    """The choice is committed on top of the run's commits, and verified. If anything fails, nothing is left of it."""
    repository = repository_of(run, project)
    steps = plan_choice(run.record, repository, leave_out, take)
    summary = in_words([edit for step in steps for edit in step.left_out], [e for step in steps for e in step.taken])
    name = f"{branch_stem(run.record).partition('-reviewed')[0]}-reviewed"
    new = revised_copy(run, project, summary)
    record = new.record
    record.revision.left_out = sorted({*record.revision.left_out, *leave_out} - take)

    async def commit_steps(repairer: Repairer, jobs: Sequence[Job]) -> None:
        for step in steps:
            await _commit(step, repairer, jobs, record)

    try:
        record.branch = create_branch(repository, name, record.tip) if record.tip else None
        if record.kind == "batch":
            await Invocation.of(new, project).verify_again(renderer, watcher, commit_steps)
        else:
            session = Session(project, progress=watcher.event, renderer=renderer, fixer="measured")
            jobs = [await _plan_again(session, new)]
            with new.active():
                async with session.repairer(new, name, jobs) as repairer:
                    await commit_steps(repairer, jobs)
    except BaseException:
        shutil.rmtree(new.folder, ignore_errors=True)
        if record.branch:
            repository.git("update-ref", "-d", f"refs/heads/{record.branch}")
        raise
    return new


@dataclass
class _Reviewer:
    """The fixer that does as a person has chosen."""

    step: Step
    name: str = REVIEWER

    async def attempt(self, brief: Brief) -> Edits:
        step, workspace = self.step, brief.workspace
        single = {file for edit in (*step.left_out, *step.taken) if not edit.is_whole_attempt for file in edit.files}
        for path, content in step.files.items():
            # An attempt may hold generated files, which the check command writes again.
            if path.as_posix() in single or not generator_of(workspace.resolve(path), workspace.project_root):
                workspace.write_bytes(path, content)
        summary = f"Go on {in_words(step.left_out, step.taken)}"
        # An edit that comes back still belongs to the attempt that made it.
        return Edits(summary, changes=tuple(_as_edit(edit) for edit in step.taken if not edit.attempt))


def _as_edit(suggestion: Edit) -> Change:
    change = suggestion.change
    return Change(change.summary, change.source, change.diff, change.reach)


async def _commit(step: Step, repairer: Repairer, jobs: Sequence[Job], record: RunRecord) -> None:
    component = record.component(step.component)
    job = next((job for job in jobs if job.name == step.component), None)
    if job is None:
        raise FixuiError(f"Nothing was changed, since {component.name} can't be verified again. {component.error}")
    taken = [edit.change for edit in step.taken]
    suggestions = [each for each in component.suggestions if each not in taken]
    await repairer.impose(job, _Reviewer(step))
    component.suggestions, component.error = suggestions, None
    component.stop = "passed" if component.verdict == "pass" else "dropped" if step.left_out else "no progress"


async def _plan_again(session: Session, run: Run) -> Job:
    """As the run mounted it, but with the differences that fixui.toml accepts by now."""
    [component] = run.record.components
    if not (entry := component.entry):
        raise FixuiError(f"The record doesn't say how {component.name} was mounted, so it can't be verified again.")
    listed = _listed_now(session, entry, component.target)
    if listed:
        entry = entry.model_copy(update={"accept": listed.accept, "ignore": listed.ignore})
    if (run.folder / ASKED_RULES).is_file():
        entry = entry.model_copy(update={"rules": str(run.folder / ASKED_RULES)})
    [job] = await session.plan_all([entry])
    if isinstance(job, FixuiError):
        raise job
    neighbours = tuple(each for each in job.guards.neighbours if each != listed)
    return replace(job, name=component.name, guards=replace(job.guards, neighbours=neighbours))


def _listed_now(session: Session, entry: Component, target: str | None) -> Component | None:
    """It may have been added to fixui.toml since the run, under any spelling of its node."""
    for listed in session.config.components:
        if listed.name == entry.name if entry.name else (listed.node, listed.target) == (entry.node, entry.target):
            return listed
    if entry.node and not entry.name:
        with suppress(FixuiError):  # several fit, so each stays a neighbour
            entries = Entries(session.config, session.project, session.project)
            return entries.listed(Request(entry.node, entry.target or target, entry.file))
    return None
