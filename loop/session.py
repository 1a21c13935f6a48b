"""The one object that a command or an MCP tool opens: a project, its settings and a warm browser."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fixui.loop.config import Component, Config, find_config, read_config
from fixui.loop.jobs.job import Job
from fixui.loop.jobs.job_verdict import JobVerdict
from fixui.loop.jobs.progress import Event, Progress, quiet
from fixui.loop.jobs.request import Request
from fixui.loop.jobs.words_only import is_only_words
from fixui.loop.planning.planner import Planner, Snapshots
from fixui.loop.records.runs import Run
from fixui.loop.repair.threads import run_uninterrupted
from fixui.loop.verify import judge_job
from fixui.tools.base.errors import FixuiError
from fixui.tools.base.files import is_written
from fixui.tools.base.folders import real_path
from fixui.tools.base.secrets import redactor_for
from fixui.tools.browser.renderer import Renderer

if TYPE_CHECKING:  # `verify` needs neither git nor the fixers, and doesn't wait for them to load
    from fixui.loop.fixers.claude import ClaudeFixer
    from fixui.loop.repair.repairer import Repairer


class Session:
    """`folder` is where the user stands, and fixui.toml is looked for from there, or from `project`.

    `overrides` are settings of that file, such as `fixer`; None leaves one alone. A `renderer` is only borrowed.
    """

    def __init__(
        self,
        folder: Path,
        config: Config | None = None,
        progress: Progress = quiet,
        *,
        renderer: Renderer | None = None,
        project: Path | None = None,
        **overrides: object,
    ) -> None:
        self.folder = real_path(folder)
        near = real_path(project or folder)
        file = find_config(near)
        self.project = file.parent if file else near
        self.config = (config or (read_config(file) if file else Config())).overridden(**overrides)
        self.progress = progress
        self.renderer = renderer or Renderer()
        self.snapshots: Snapshots | None = None  # for a caller that knows when a design must be read again
        self._owns_renderer = renderer is None

    async def __aenter__(self) -> Self:
        if self._owns_renderer:
            await self.renderer.__aenter__()
        return self

    async def __aexit__(self, *problem: object) -> None:
        if self._owns_renderer:
            await self.renderer.__aexit__(*problem)

    async def plan(self, request: Request) -> Job:
        self.progress(Event(request.node or request.target or "", "working", "reading the design"))
        return await self._planner().plan(request)

    def start_server_for(self, request: Request) -> None:
        """So that it starts while the design is read. Planning tells of any mistake."""
        with suppress(FixuiError):
            if mount := self._planner().mount_in_advance(request):
                self.renderer.start_server(mount)

    async def plan_all(self, components: Sequence[Component]) -> list[Job | FixuiError]:
        """Their designs are fetched together, and one component's mistake spares the others."""
        return await self._planner().plan_all(components)

    async def verify(self, job: Job) -> JobVerdict:
        """In the user's checkout, as it is. Any number may run at once."""
        if job.target and not is_written(job.cases[0].mount.root / job.target):
            told = " ".join(job.notes) or f"{job.target.as_posix()} doesn't exist, or is empty."
            raise FixuiError(f"{told} Name another TARGET, or have `fixui fix` write it.")
        self.progress(Event(job.name, "working", "verifying"))
        return await judge_job(self.renderer, job)

    def start_run(self) -> Run:
        return Run.start(self.project, "fix")

    async def fix(self, job: Job, run: Run | None = None) -> Run:
        """A whole run on one component. A caller that passes a new `run` can still read it after an interruption."""
        run = run or self.start_run()
        try:
            with run.active():
                async with self.repairer(run, job.name, [job]) as repairer:
                    await repairer.repair(job)
        except BaseException:
            run.discard_if_empty()
            raise
        return run

    @asynccontextmanager
    async def repairer(self, run: Run, name: str, jobs: Sequence[Job] = ()) -> AsyncIterator[Repairer]:
        """A worktree on the branch `fixui/<name>`, or on the one that the run has. `jobs` guard one another."""
        from fixui.loop.repair.repairer import Repairer
        from fixui.loop.repair.run_branch import open_run_branch

        self.require_fixers(jobs)
        run.redact = redactor_for(self.project)
        self.progress(Event(name, "working", "making a worktree"))
        async with open_run_branch(self.renderer, run, self.config, self.project, name) as run_branch:
            yield Repairer(run_branch, self._planner(), jobs, self._claude, self.progress)
            await run_uninterrupted(run_branch.complete)

    def require_repository(self) -> None:
        from fixui.tools.git.repository import Repository

        Repository.find(self.project)

    def require_fixers(self, jobs: Sequence[Job]) -> None:
        from fixui.loop.fixers.claude import HOW_TO_GET_CLAUDE

        if self._claude:
            return
        if self.config.fixer == "claude":
            raise FixuiError(f"The Claude fixer has no credentials. {HOW_TO_GET_CLAUDE}")
        if any(map(is_only_words, jobs)):
            raise FixuiError(f"--ask needs Claude, and --rules doesn't. {HOW_TO_GET_CLAUDE}")

    @cached_property
    def _claude(self) -> ClaudeFixer | None:
        """One for all jobs, so that they share its back-off."""
        from fixui.loop.fixers.claude import ClaudeFixer, has_credentials

        return ClaudeFixer(self.config.model) if has_credentials() else None

    def _planner(self) -> Planner:
        return Planner(self.config, self.project, self.folder, self.snapshots)
