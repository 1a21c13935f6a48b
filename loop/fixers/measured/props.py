"""Repairs at the call site, which come before any style is touched."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from fixui.loop.fixers.base import Brief
from fixui.loop.jobs.changes import Change, Suggestion, diff_of
from fixui.loop.jobs.job import Case
from fixui.tools.base.errors import BrowserLostError, RenderError, UndeterminedError
from fixui.tools.gate.verdict import Verdict
from fixui.tools.source.files.patches import TextEdit, spliced
from fixui.tools.source.files.source_files import SourceFile, SourceFiles
from fixui.tools.source.files.users import reach_of, served_at
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.uses.explain import explanations, source_of
from fixui.tools.source.uses.judging import Explanation, added_by
from fixui.tools.source.uses.screening import Symptom, symptoms_of
from fixui.tools.source.uses.wording import summary_of


@dataclass
class PropRepairs:
    changes: list[Change] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    cure_all: bool = False  # with the changes, a fresh load of each case had no finding

    def withdraw(self, risk: str) -> None:
        self.suggestions += [Suggestion(**asdict(each), risk=risk) for each in self.changes]
        self.changes, self.cure_all = [], False


@dataclass(frozen=True)
class _Edit:
    file: SourceFile
    edit: TextEdit
    cures: frozenset[Symptom]
    change: Change


async def repair_props(brief: Brief) -> PropRepairs:
    """Loads nothing unless the gate has blamed a use."""
    repairs = PropRepairs()
    for case in brief.job.cases:
        verdict = brief.verdicts.get(case.name)
        if verdict and any(finding.cause == "use" for finding in verdict.findings):
            await _CaseRepair(brief, case, repairs).run()
    return repairs


@dataclass
class _CaseRepair:
    brief: Brief
    case: Case
    repairs: PropRepairs
    _before: dict[int, Verdict] = field(default_factory=dict)
    _originals: dict[Path, bytes] = field(default_factory=dict)

    @property
    def _cases(self) -> list[Case]:
        return [self.case, *(each for each in (*self.brief.job.cases, *self.brief.watched) if each is not self.case)]

    async def run(self) -> None:
        try:
            edits = await self._edits()
            for at, case in enumerate(self._cases[1:] if edits else (), 1):
                self._before[at] = await self._measure(case)
        except BrowserLostError:
            raise
        except (RenderError, UndeterminedError):  # the search for values loads the same page, and says why
            return
        self._originals = {each.file.path: self.brief.workspace.read_bytes(each.file.path) for each in edits}
        kept: list[_Edit] = []
        try:
            if len(edits) > 1 and not await self._objection(edits):
                kept = edits
            for each in [] if kept else edits:
                if objection := await self._objection([*kept, each]):
                    self._suggest(each.change, objection)
                else:
                    kept.append(each)
        finally:
            self._write(kept)
        self.repairs.changes += [each.change for each in kept]

    async def _edits(self) -> list[_Edit]:
        case, edits = self.case, list[_Edit]()
        async with self.brief.renderer.open(case.mount, case.reference.frame, case.state) as view:
            tracer = Tracer(view, SourceFiles(self.brief.workspace))
            self._before[0] = await case.reference.measure(view)
            for found in await explanations(tracer, case.reference, self._before[0]):
                edit = found.alternative.edit
                if edit and (file := tracer.files.get(edit.file)) and not any(edit.clashes(e.edit) for e in edits):
                    change = await self._change(tracer, found, file, edit)
                    if risk := self.brief.workspace.protection(edit.file) or found.alternative.doubt:
                        self._suggest(change, risk)
                    else:
                        cures = frozenset(key for key in found.findings if found.alternative.holds(key.element))
                        edits.append(_Edit(file, edit, cures, change))
        return edits

    async def _change(self, tracer: Tracer, found: Explanation, file: SourceFile, edit: TextEdit) -> Change:
        workspace, alternative = self.brief.workspace, found.alternative
        reach = [f"all {alternative.count} that this tag makes"] if alternative.count > 1 else []
        served = served_at(tracer.files, file, edit.start)
        reach += filter(None, [reach_of(tracer.files, served, self.brief.target_path)])
        after = spliced(file.text, [(edit.start, edit.end, edit.text)])
        diff = diff_of(workspace.relative(file.path), file.text, after)
        return Change(summary_of(found), await source_of(tracer, alternative) or "", diff, tuple(reach))

    def _suggest(self, change: Change, risk: str) -> None:
        self.repairs.suggestions.append(Suggestion(change.summary, change.source, change.diff, change.reach, risk))

    async def _objection(self, edits: Sequence[_Edit]) -> str | None:
        """Writes the edits, and tells what a fresh load of each case has against them."""
        self._write(edits)
        self.repairs.cure_all, is_any_left = False, False
        for at, case in enumerate(self._cases):
            try:
                after = await self._measure(case)
            except BrowserLostError:
                raise
            except (RenderError, UndeterminedError):
                return f"With it, {case.name} can't be judged."
            if added_by(self._before[at], after):
                return f"It takes {case.name} further from its design."
            if at == 0 and any(each.cures & symptoms_of(after.findings).keys() for each in edits):
                return "It cures its findings in the live page, but not on a fresh load."
            is_any_left = is_any_left or after.outcome != "pass" or bool(after.findings)
        self.repairs.cure_all = not is_any_left
        return None

    async def _measure(self, case: Case) -> Verdict:
        async with self.brief.renderer.open(case.mount, case.reference.frame, case.state) as view:
            return await case.reference.measure(view)

    def _write(self, edits: Sequence[_Edit]) -> None:
        """These and no others."""
        workspace = self.brief.workspace
        for path, original in self._originals.items():
            own = [each for each in edits if each.file.path == path]
            if own:
                text = spliced(own[0].file.text, [(each.edit.start, each.edit.end, each.edit.text) for each in own])
                if workspace.read(path) != text:
                    workspace.write(path, text)
            elif workspace.read_bytes(path) != original:
                workspace.write_bytes(path, original)
