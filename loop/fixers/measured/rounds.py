"""An attempt's rounds: search, write, and confirm on a fresh load that the edits cure and do no harm."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from fixui.loop.fixers.base import Brief
from fixui.loop.fixers.measured.report import change_of, suggestion_of
from fixui.loop.fixers.measured.search import CONTESTED, Course, Search
from fixui.loop.fixers.measured.sharing import Sharing
from fixui.loop.fixers.measured.trials import Measurement, Repair, Symptom, TrialPages, open_pages, symptoms
from fixui.loop.fixers.measured.unshown import harms_to_desktop
from fixui.loop.jobs.changes import Change, Suggestion
from fixui.loop.jobs.job import Case
from fixui.tools.base.errors import BrowserLostError, RenderError, UndeterminedError
from fixui.tools.browser.mount import ElementRef
from fixui.tools.source.bystanders.harm import Harm, harms, reach
from fixui.tools.source.bystanders.survey import Survey
from fixui.tools.source.files.patches import Patch, TextEdit, merge, spliced, splices_in
from fixui.tools.source.files.source_files import SourceFiles
from fixui.tools.source.uses.alternative import is_within
from fixui.tools.source.values.kin import kin_of
from fixui.tools.workspace import WorkspaceError

Risks = dict[frozenset[TextEdit], str]

FAILS_CHECK = "The check command fails with it."
_NO_CURE = "It does something else on a fresh load."
_MOST_ROUNDS = 40
_FAR_OFF = "The page is too far from the design, in structure or in words, for its values to be compared."


@dataclass(frozen=True)
class _Written:
    """Repairs that are on disk, but not yet confirmed."""

    repairs: Sequence[Repair]
    sharing: Sharing
    originals: dict[Path, bytes]
    before: Measurement
    promised: Measurement
    surveys: Sequence[Survey]

    def objection(self, now: Measurement) -> str:
        """What a fresh load has against them."""
        # An edit to the wrong one of two like strings changes nothing here, and something elsewhere.
        aimed_at = {min(each.symptoms, key=str) for each in self.repairs}
        if (aimed_at - self.promised.symptoms) & now.symptoms:
            return _NO_CURE
        surprises = now.symptoms - self.before.symptoms - self.promised.symptoms
        is_type = {kin_of(each.findings[0].property) for each in self.repairs} == {"type"}
        # Another size brings another line height, which an imitation of the edit can't know.
        own = {(symptom.case, symptom.element) for each in self.repairs for symptom in each.symptoms}
        is_foreseen = is_type and all((at.case, at.element) in own for at in surprises if kin_of(at.property) == "type")
        return "" if not surprises or is_foreseen or now.is_better_than(self.promised) else CONTESTED


@dataclass
class Rounds:
    brief: Brief
    cases: Sequence[Case]
    risks: Risks
    asks_check_command: bool = False  # it refused these edits together, so each round is put to it
    kept: list[tuple[Repair, Change]] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)
    _course: Course = field(default_factory=Course)
    _pending: _Written | None = None

    async def run(self) -> None:
        try:
            for _ in range(_MOST_ROUNDS):
                if not await self._round():
                    break
        finally:
            self._restore()

    async def _round(self) -> bool:
        """On a fresh load: confirms what was last written, and searches on. Returns whether another is due."""
        brief = self.brief
        if self._pending and self.asks_check_command and not await brief.passes_check():
            return self._take_back(FAILS_CHECK)
        sharing = Sharing(SourceFiles(brief.workspace), brief.target_path)
        try:
            async with open_pages(brief.renderer, self.cases, sharing.files) as pages:
                measurement = await pages.measurement_with()
                if written := self._pending:
                    if objection := written.objection(measurement):
                        return self._take_back(objection, [each for each in written.repairs if not each.patch.exact])
                    if not self._keep_if_harmless(await pages.surveys_again(written.surveys), measurement):
                        return True
                return await self._search_and_write(pages, measurement, sharing)
        except BrowserLostError:
            raise
        except (RenderError, UndeterminedError) as error:
            if not self._pending:
                self.obstacles.append(f"Edits could not be tried: {error}")
            return self._take_back(_NO_CURE)

    async def _search_and_write(self, pages: TrialPages, measurement: Measurement, sharing: Sharing) -> bool:
        own_cases = len(self.brief.job.cases)
        self.suggestions = []
        if not any(verdict.findings for verdict in measurement.verdicts[:own_cases]):
            return False
        surveys = await pages.first_surveys(measurement, own_cases)
        widths = {case.reference.frame.viewport_width for case in self.brief.job.cases}
        for case, (tracer, survey) in enumerate(zip(pages.tracers, surveys, strict=False)):
            tracer.blamed = dict.fromkeys(self.brief.suspect_tokens, "components")
            tracer.themed, tracer.expected = survey.themed, measurement.expected_in(case)
            tracer.has_themes, tracer.among_siblings = survey.has_themes, survey.plan.among_siblings
            tracer.has_other_widths = len(widths) > 1
        search = Search(pages, measurement, own_cases, sharing, self._risk, self._explained(measurement), self._course)
        await search.run()
        self.suggestions = [suggestion_of(each, sharing) for each in search.suggestions if each.patch.risk != _NO_CURE]
        if search.unjudgeable:
            self.obstacles.append(
                f"An edit was left out, since the page couldn't be judged with it: {search.unjudgeable}"
            )
        if not search.repairs:
            self.obstacles += [_FAR_OFF] if search.trust(0).is_far_off else []
            return search.is_held_up
        is_final = self._is_final(search)
        previewed = await pages.surveys_again(surveys, search.repairs) if is_final else []
        if not self._write(search, measurement, surveys):
            return True
        return not (is_final and self._keep_if_harmless(previewed, search.measurement))

    def _explained(self, now: Measurement) -> set[Symptom]:
        """What a prop or the mount is the cause of. While an element is the wrong variant, no style is judged by it."""
        verdicts = (self.brief.verdicts.get(case.name) for case in self.brief.job.cases)
        causes = {
            symptom._replace(property=name): finding.cause
            for case, verdict in enumerate(verdicts)
            for finding in (verdict.findings if verdict else ())
            for symptom in (symptoms(case, [finding]) if finding.cause else ())
            for name in (finding.property, *finding.sides)
        }
        wrong = {(each.case, each.element) for each in now.symptoms if causes.get(each) == "use"}
        # What lies inside such an element only inherits from it.
        misused = {(case, at) for case, at in wrong if not any(_is_inside(at, outer) for _, outer in wrong)}
        return {*causes, *(each for each in now.symptoms if (each.case, each.element) in misused)}

    def _risk(self, patch: Patch) -> str:
        workspace = self.brief.workspace
        protected = next(filter(None, (workspace.protection(edit.file) for edit in patch.edits)), "")
        return protected or self.risks.get(frozenset(patch.edits), "")

    def _is_final(self, search: Search) -> bool:
        """The trials showed just what the edits do, and the loop verifies on a fresh load anyway."""
        is_watched = self.asks_check_command or len(self.cases) > len(self.brief.job.cases)
        return not is_watched and search.is_exhausted and all(each.patch.exact for each in search.repairs)

    def _write(self, search: Search, before: Measurement, surveys: Sequence[Survey]) -> bool:
        workspace, edits = self.brief.workspace, merge([repair.patch for repair in search.repairs]).edits
        sources = [
            file for path in dict.fromkeys(edit.file for edit in edits) if (file := search.sharing.files.get(path))
        ]
        originals = {each.path: workspace.read_bytes(each.path) for each in sources}
        self._pending = _Written(search.repairs, search.sharing, originals, before, search.measurement, surveys)
        try:
            for file in sources:
                workspace.write(file.path, spliced(file.text, splices_in(file.path, edits)))
        except WorkspaceError as error:
            self._take_back(str(error))
        return self._pending is not None

    def _keep_if_harmless(self, surveys: Sequence[Survey], now: Measurement) -> bool:
        written = self._pending
        assert written
        pairs = list(zip(written.surveys, surveys, strict=True))
        found = harms(pairs, [now.expected_in(case) for case in range(len(pairs))])
        if harm := next(chain(found, harms_to_desktop(self.brief.job.cases, written.repairs, pairs)), None):
            self._take_back(harm.message, [each for each in written.repairs if _may_have_done(each, harm)])
            return False
        # One edit may cure several findings, as a token's does.
        for repair in {each.patch.edits: each for each in written.repairs}.values():
            kin = kin_of(repair.findings[0].property)
            seen = [where for where, names in reach(*pairs[repair.case]).items() if kin in map(kin_of, names)]
            self.kept.append((repair, change_of(repair, written.sharing, seen)))
        self._pending = None
        return True

    def _take_back(self, reason: str, suspects: Sequence[Repair] = ()) -> bool:
        """Of several edits, any may be the wrong one: half as many are made at a time until it stands alone."""
        written = self._pending
        if not written:
            return False
        self._restore()
        edits = {frozenset(each.patch.edits) for each in suspects or written.repairs}
        if len(edits) == 1:
            self.risks[edits.pop()] = reason
        self._course.most_repairs = max(len(written.repairs) // 2, 1) if edits else sys.maxsize
        return True

    def _restore(self) -> None:
        written, self._pending = self._pending, None
        for path, content in written.originals.items() if written else ():
            if self.brief.workspace.read_bytes(path) != content:
                self.brief.workspace.write_bytes(path, content)


def _is_inside(element: ElementRef | None, outer: ElementRef | None) -> bool:
    return bool(element and outer and element.path != outer.path and is_within(element.path, outer.path))


def _may_have_done(repair: Repair, harm: Harm) -> bool:
    return kin_of(repair.findings[0].property) in {kin_of(name.partition(" ")[0]) for name in harm.longhands}
