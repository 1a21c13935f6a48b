"""What an attempt does to all that the design doesn't show, for a fixer that hasn't looked for itself."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path

from fixui.loop.jobs.job import Job
from fixui.loop.jobs.job_verdict import JobVerdict
from fixui.loop.repair.versions import edited_files, undone
from fixui.tools.base.differences import equal_runs, shared_start
from fixui.tools.base.errors import RenderError
from fixui.tools.base.text import some_of
from fixui.tools.browser.renderer import Renderer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding
from fixui.tools.source.bystanders.harm import harms, reach
from fixui.tools.source.bystanders.survey import Survey, first_survey, survey_again
from fixui.tools.source.files.source_files import SourceFiles
from fixui.tools.source.files.users import Served, reach_of, served_at, served_by_token
from fixui.tools.workspace import Workspace

_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]+|\$[\w-]+)\s*:([^;}\n]*)")  # a custom property or a Sass variable
_MOST_TOLD = 5


async def with_bystanders(
    renderer: Renderer, job: Job, verdict: JobVerdict, workspace: Workspace, own: Collection[Path] = ()
) -> JobVerdict:
    """For the files that were written since the last checkpoint. The job's mounts point into the worktree.

    `own` are the files of a component that the run itself wrote. Nobody relies on how that looked in other themes.
    """
    texts = {
        path: (original.decode(errors="replace"), (content or b"").decode(errors="replace"))
        for path, content in edited_files(workspace).items()
        if path not in own and (original := workspace.original(path)) is not None
    }
    surveys = await _surveys(renderer, job, workspace, own) if texts or not own else []
    found = [harm.message for harm in harms(surveys) if not _is_another_use(harm.lost_classes, texts)]
    findings = [
        Finding(Check.GUARD, None, job.name, None, "bystander", "as before", "changed", message=message)
        for message in list(dict.fromkeys(found))[:_MOST_TOLD]
    ]
    files, target = SourceFiles(workspace), job.target and workspace.project_root / job.target
    served = [each for path in texts for each in _served(files, path, texts[path][0])]
    # A component's own classes reach just those whom the component does.
    first = {(each.homes or each.name, each.others(target)): each for each in reversed(served)}
    phrases = [reach_of(files, each, target) for each in served if each in first.values()]
    situations = list(dict.fromkeys(where for pair in surveys for where in reach(*pair)))
    phrases += [f"the component {some_of(situations)}"] if situations else []
    guards, told = (*verdict.guards, *findings), tuple(dict.fromkeys(filter(None, phrases)))
    return replace(verdict, guards=guards, harm=found[0] if found else None, reach=told)


async def _surveys(
    renderer: Renderer, job: Job, workspace: Workspace, own: Collection[Path]
) -> list[tuple[Survey, Survey]]:
    before, after = [], []
    try:
        with undone(workspace, besides=own):
            for case in job.cases:
                async with renderer.open(case.mount, case.reference.frame, case.state) as view:
                    before.append(await first_survey(view))
    except RenderError:
        if not own:
            raise
        return []  # the new component needs what the edit added to shared code, so it has no earlier look
    for case, survey in zip(job.cases, before, strict=True):
        async with renderer.open(case.mount, case.reference.frame, case.state) as view:
            after.append(await survey_again(view, survey))
    return list(zip(before, after, strict=True))


def _is_another_use(lost: frozenset[str], texts: dict[Path, tuple[str, str]]) -> bool:
    """An element that is given another variant loses classes, but they are all still there for others to use."""
    return bool(lost) and all(new.count(name) >= old.count(name) for name in lost for old, new in texts.values())


def _served(files: SourceFiles, path: Path, before: str) -> list[Served]:
    file = files.get(files.workspace.repo_root / path)
    if not file:
        return []
    old, new = before.replace("\r\n", "\n").splitlines(True), file.text.splitlines(True)
    starts, found = [0, *accumulate(map(len, new))], []
    for (old_start, start, size), (old_end, end, _) in pairwise(equal_runs(old, new)):
        was, now = "".join(old[old_start + size : old_end]), "".join(new[start + size : end])
        tokens = {*_DEFINITION.findall(was)} - {*_DEFINITION.findall(now)}
        found += [served_by_token(files, name, file.path) for name, _ in sorted(tokens)]
        if _DEFINITION.sub("", was) != _DEFINITION.sub("", now):
            found.append(served_at(files, file, starts[start + size] + shared_start(was, now)))
    return found
