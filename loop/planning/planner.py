"""Plans jobs. Designs are fetched together and once, since Figma rations its reads."""

import asyncio
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fixui.loop.config import Component, Config
from fixui.loop.jobs.job import Guards, Job
from fixui.loop.jobs.request import Request
from fixui.loop.planning.cases import Mounts, make_cases
from fixui.loop.planning.entries import Entries
from fixui.loop.planning.targets import Targets, design_names
from fixui.tools.base.errors import FixuiError
from fixui.tools.base.text import slug, unused_name
from fixui.tools.browser.mount import Mount
from fixui.tools.figma.snapshot.snapshot import Snapshot
from fixui.tools.figma.sources.resolve import fetch_each

Snapshots = dict[tuple[str | None, str], Snapshot | FixuiError]  # by file and NODE


class Planner:
    """For one request or one list: it remembers designs, which may have changed by the next."""

    def __init__(self, config: Config, project: Path, folder: Path, snapshots: Snapshots | None = None) -> None:
        self._config = config
        self._project = project
        self._entries = Entries(config, project, folder)
        self._targets = Targets(project)
        self._targets.claim(config.components)
        self._snapshots = {} if snapshots is None else snapshots

    async def plan(self, request: Request) -> Job:
        request = self._entries.tidied(request)
        listed = self._entries.listed(request)
        entry = self._entries.entry(request, listed)
        await self._fetch([entry])
        if entry.node and not listed and self._config.components:
            # A selection or a snapshot shows only now which node it is.
            snapshot = self._snapshot(entry, entry.node)
            if listed := self._entries.listed(request, snapshot):
                entry = self._entries.entry(request, listed)
                self._snapshots[self._file(entry), self._entries.node_text(request.node or "")] = snapshot
                await self._fetch([entry])
        return await asyncio.to_thread(self._job, entry, listed)

    async def plan_all(self, entries: Sequence[Component]) -> list[Job | FixuiError]:
        await self._fetch(entries)
        self._targets.claim(entries)
        names = {entry.name.casefold() for entry in entries if entry.name}
        jobs: list[Job | FixuiError] = []
        for entry in entries:
            try:
                job = await asyncio.to_thread(self._job, entry, entry)
            except FixuiError as error:
                jobs.append(error)
            except Exception:  # one odd design must not end a list of forty
                jobs.append(FixuiError(f"This is a bug in fixui.\n{traceback.format_exc().rstrip()}"))
            else:
                jobs.append(job if entry.name else replace(job, name=unused_name(job.name, names)))
        return jobs

    def mounts_without_design(self, entry: Component) -> list[Mount]:
        """The ways in which a component is mounted, or none if it takes its design to tell."""
        try:
            mounts = Mounts(self._project, self._config, entry, self._targets.settle(entry, None))
            found = [mounts.of(entry.with_look(case)) for case in entry.cases] or [mounts.of(entry)]
        except FixuiError:
            return []
        return found if not entry.variants and all(each.target or each.url or each.story for each in found) else []

    def mount_in_advance(self, request: Request) -> Mount | None:
        """None where the design may yet show that the request is for a listed component, with a mount of its own."""
        request = self._entries.tidied(request)
        if not (listed := self._entries.listed(request)) and self._config.components:
            return None
        return next(iter(self.mounts_without_design(self._entries.entry(request, listed))), None)

    def mapped(self, job: Job) -> dict[str, str]:
        return self._entries.mapped(besides=job.target)

    async def _fetch(self, entries: Sequence[Component]) -> None:
        wanted = [(self._file(entry), node) for entry in entries for node in _nodes(entry)]
        for file in dict.fromkeys(file for file, _ in wanted):
            nodes = [node for of, node in dict.fromkeys(wanted) if of == file and (of, node) not in self._snapshots]
            for node, result in zip(nodes, await fetch_each(nodes, file, self._project), strict=True):
                self._snapshots[file, node] = result

    def _job(self, entry: Component, listed: Component | None) -> Job:
        snapshots = {node: self._snapshot(entry, node) for node in _nodes(entry)}
        first = next(iter(snapshots.values()), None)
        target = self._targets.settle(entry, first)
        cases = make_cases(Mounts(self._project, self._config, entry, target), snapshots)
        judged_by = [
            *(snapshot.folder for snapshot in snapshots.values()),
            *(case.mount.example for case in cases),
            entry.rules,
        ]
        in_code = target.export or (target.file.stem if target.file else "page")
        name = design_names(first, in_code)[0] if first else in_code
        notes = [target.note, _left_out(entry, first, len(cases))]
        return Job(
            name=entry.name or slug(name),
            target=target.file,
            cases=cases,
            guards=Guards(
                entry.check or self._config.check,
                tuple(other for other in self._config.components if other != listed),
            ),
            guidance=entry.ask,
            entry=entry,
            protected=tuple(dict.fromkeys((self._project / path).resolve() for path in judged_by if path)),
            notes=tuple(filter(None, notes)),
        )

    def _snapshot(self, entry: Component, node: str) -> Snapshot:
        result = self._snapshots[self._file(entry), node]
        if isinstance(result, FixuiError):
            raise result
        return result

    def _file(self, entry: Component) -> str | None:
        return entry.file or self._config.file


def _nodes(entry: Component) -> list[str]:
    own = [entry.node] if entry.variants or not entry.cases else []
    return list(dict.fromkeys(filter(None, [*own, *(case.node or entry.node for case in entry.cases)])))


def _left_out(entry: Component, snapshot: Snapshot | None, cases: int) -> str | None:
    if not (entry.variants and snapshot):
        return None
    variants = sum(child.get("visible", True) for child in snapshot.node.get("children", []))
    missing = variants - (cases - len(entry.cases))
    return (
        f"{missing} of {variants} variants are not checked: `variants` lists no look for them." if missing > 0 else None
    )
