"""Finds, in the pages of one load, an edit at the cause of each finding, or else a suggestion."""

import sys
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Literal

from fixui.loop.fixers.measured.candidates import Candidate, Candidates
from fixui.loop.fixers.measured.finding_groups import group_of, grouped, is_layout
from fixui.loop.fixers.measured.pruning import Pruning
from fixui.loop.fixers.measured.sharing import Sharing, is_overridden
from fixui.loop.fixers.measured.stated import is_as_stated
from fixui.loop.fixers.measured.trials import Measurement, Repair, Symptom, TrialPages, is_worse, symptoms
from fixui.loop.fixers.measured.trust import Trust
from fixui.loop.fixers.measured.unshown import risk_among_siblings, risk_to_cover
from fixui.tools.css.properties import IN_EM
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding, Verdict
from fixui.tools.source.files.patches import Patch
from fixui.tools.source.locate import culprit_of
from fixui.tools.source.values import costs
from fixui.tools.source.values.kin import kin_of

Group = tuple[int, tuple[Finding, ...]]  # a case, and findings of it that go together
# "helps": it leaves something, or uncovers something. "contested": its source is right for something else.
Result = Literal["cures", "helps", "contested", "fails"]

_MOST_TRIALS = 600
_TRIALS_PER_GROUP = 30
_TRIALS_FOR_A_SUGGESTION = 4
# Once a patch helps but leaves something, those that cost this much more are still tried for a clean cure.
_WORTH_A_CLEAN_CURE = 6.0
CONTESTED = "What it edits is right as it is for something else."
_OVERRIDE = "It overrides the project's own declaration here, and the cause may lie in that."


class _OutdatedError(Exception):
    """The source has to be written and read again first."""


@dataclass
class Course:
    """What the searches of one attempt hand on, from load to load."""

    hopeless: set[object] = field(default_factory=set)  # groups for which no load has found anything
    near: set[int] = field(default_factory=set)  # the cases that have been seen not to be far off
    trials_left: int = _MOST_TRIALS
    most_repairs: int = sys.maxsize


@dataclass
class Search:
    pages: TrialPages
    measurement: Measurement  # with the repairs so far
    own_cases: int  # those after them are neighbours', to be kept whole but not repaired
    sharing: Sharing
    known_risk: Callable[[Patch], str]  # what earlier loads and attempts have shown
    explained: set[Symptom]  # by a prop or the mount, so that no style is at fault
    course: Course
    repairs: list[Repair] = field(default_factory=list)
    suggestions: list[Repair] = field(default_factory=list)
    unjudgeable: str | None = None  # why the page couldn't be judged with some patch, such as a missing font
    is_exhausted: bool = False  # a fresh load would offer nothing more
    is_held_up: bool = False  # it found only what was pruned, and another load may find more
    _uncovered: dict[Repair, set[Symptom]] = field(default_factory=dict)

    async def run(self) -> None:
        groups = [each for each in self._groups() if _key(each) not in self.course.hopeless]
        if sum(len(findings[0].places) for _, findings in groups) > 1:
            await self._blame_tokens(groups)
        if len(groups) > 1:
            await self._all_at_once(groups)
        try:
            await self._one_by_one()
            self.is_exhausted = True
        except _OutdatedError:
            pass
        pruning = Pruning(self.pages, self.repairs, self.measurement, self._uncovered)
        await pruning.run()
        # With nothing to write, another load would find the same repairs again, and never what waits behind them.
        self.is_held_up = bool(self.repairs) and not (pruning.repairs or self.is_exhausted)
        self.course.hopeless.update(_key((each.case, each.findings)) for each in self.repairs if self.is_held_up)
        self.repairs, self.measurement = pruning.repairs, pruning.measurement
        found = (*self.suggestions, *pruning.suggestions)
        self.suggestions = [each for each in found if each.symptoms & self.measurement.symptoms]

    async def _one_by_one(self) -> None:
        tried: set[frozenset[Symptom]] = set()
        while self.course.trials_left > 0:
            suggested = {symptom for each in self.suggestions for symptom in each.symptoms}
            groups = [each for case, group in self._groups() for each in _whole_then_singly(case, group)]
            untried = (each for each in groups if frozenset(symptoms(*each)) not in tried)
            group = next((each for each in untried if not symptoms(*each) <= suggested), None)
            if group is None:
                return
            if len(self.repairs) >= self.course.most_repairs:
                raise _OutdatedError
            tried.add(frozenset(symptoms(*group)))
            key = _key(group)
            found = len(self.repairs), len(self.suggestions)
            if key not in self.course.hopeless:
                await self._cure(group)
            if found == (len(self.repairs), len(self.suggestions)):
                self.course.hopeless.add(key)

    def trust(self, case: int) -> Trust:
        design = self.pages.cases[case].reference.design
        trust = Trust(self.measurement.verdicts[case], design, was_near=case in self.course.near)
        if not trust.is_far_off:
            self.course.near.add(case)
        return trust

    def _groups(self) -> list[Group]:
        found = []
        for case, verdict in enumerate(self.measurement.verdicts[: self.own_cases]):
            trust = self.trust(case)
            unexplained = [each for each in verdict.findings if not symptoms(case, [each]) <= self.explained]
            found += [(case, group) for group in grouped(unexplained) if trust.leave_for(group[0]) != "none"]
        return sorted(found, key=lambda group: is_layout(group[1][0]))

    async def _candidates(self, group: Group) -> Candidates | None:
        case, findings = group
        tracer, trust = self.pages.tracers[case], self.trust(case)
        traced = await group_of(tracer, self.pages.cases[case].reference, findings)
        leave = trust.leave_for(findings[0])
        if not traced or (leave == "stated" and not is_as_stated(traced)):
            return None
        of_words = trust.risk_of_rewording(findings[0]) if findings[0].check == Check.TEXT else ""
        of_any_edit = of_words or risk_among_siblings(traced, tracer.among_siblings) or risk_to_cover(traced)

        def risk(patch: Patch) -> str:
            return of_any_edit or self.known_risk(patch) or self.sharing.risk(patch, traced)

        return Candidates(tracer, traced, risk, only_direct=leave != "any")

    async def _blame_tokens(self, groups: list[Group]) -> None:
        """A token that is wrong in the same way in several declarations is more likely at fault than each of them."""
        users: dict[tuple[str, str], set[object]] = {}
        for case, (finding, *_) in groups:
            for place in {finding.places[0], finding.places[-1]}:
                culprit = await culprit_of(self.pages.tracers[case], finding, place)
                if culprit and culprit.token:
                    user = culprit.declaration.file, culprit.declaration.offset
                    users.setdefault((culprit.token.name, finding.expected), set()).add(user)
        for tracer in self.pages.tracers:
            for token in (token for (token, _), each in users.items() if len(each) > 1):
                tracer.blamed.setdefault(token, "declarations")

    async def _all_at_once(self, groups: list[Group]) -> None:
        """Plain differences are independent, and their first candidates are right: one trial shows it."""
        chosen: list[Repair] = []
        for case, findings in groups:
            candidates = await self._candidates((case, findings)) if findings[0].check != Check.GEOMETRY else None
            if not candidates or len(chosen) >= self.course.most_repairs:
                continue
            async with aclosing(candidates.safe()) as safe:
                first = await anext(safe, None)
            repair = first and Repair(first.patch, case, findings, first.is_direct)
            if repair and (repair.is_direct or not is_layout(findings[0])) and not _must_wait(repair, chosen):
                chosen.append(repair)
        if len(chosen) > 1:
            after = await self._trial(chosen)
            cured = {each for repair in chosen for each in repair.symptoms}
            if after.is_better_than(self.measurement) and after.symptoms <= self.measurement.symptoms - cured:
                self.repairs, self.measurement = chosen, after

    async def _cure(self, group: Group) -> None:
        candidates = await self._candidates(group)
        if not candidates:
            return
        is_contested = False
        best: tuple[Repair, Measurement] | None = None
        last_trial = max(self.course.trials_left - _TRIALS_PER_GROUP, 0)
        async for candidate in candidates.safe():
            if self.course.trials_left <= last_trial or (
                best and candidate.patch.cost > best[0].patch.cost + _WORTH_A_CLEAN_CURE
            ):
                break
            repair = Repair(candidate.patch, *group, candidate.is_direct)
            if best and _must_wait(repair, self.repairs):
                break
            if is_contested and is_layout(repair.findings[0]) and not repair.is_direct:
                continue  # the cause is known
            result, after = await self._try(repair)
            is_contested |= result == "contested" and candidate.is_direct and not candidate.patch.tokens
            if result == "cures" or (result == "helps" and (not best or after.is_better_than(best[1]))):
                best = repair, after
            if result == "cures":
                break
        if not best or (is_layout(group[1][0]) and not best[0].is_direct):
            is_local = is_contested or is_overridden(candidates.group)
            best = await self._among_those_set_aside(group, candidates, best, is_local=is_local)
        if best:
            self._uncovered[best[0]] = best[1].symptoms - self.measurement.symptoms
            self.repairs.append(best[0])
            self.measurement = best[1]

    async def _among_those_set_aside(
        self, group: Group, candidates: Candidates, roundabout: tuple[Repair, Measurement] | None, *, is_local: bool
    ) -> tuple[Repair, Measurement] | None:
        """If a risky edit at the cause cures it, that is suggested, and no `roundabout` one is made in its place.

        An override is right where the difference `is_local`: where the shared declaration has proved right for others.
        """
        aside = sorted(candidates.set_aside, key=lambda each: (not each.is_direct, each.patch.cost))
        direct, others = ([e for e in aside if e.is_direct == kind and not e.patch.overrides] for kind in (True, False))
        in_place = [*direct[:_TRIALS_FOR_A_SUGGESTION], *others[: 0 if roundabout else _TRIALS_FOR_A_SUGGESTION]]
        suggestion = None
        async for repair, result, _ in self._each_tried(group, in_place):
            is_local |= result == "contested" and not repair.patch.tokens
            if result == "cures" or (result == "helps" and repair.is_direct and not roundabout):
                suggestion = repair
                break
        if roundabout and not suggestion:
            return roundabout
        winning = [each for each in aside if each.patch.overrides and each.is_direct]
        overrides = map(candidates.weighed, winning[:_TRIALS_FOR_A_SUGGESTION])
        async for repair, result, after in self._each_tried(group, overrides if is_local or not suggestion else []):
            if result == "cures" and is_local and not repair.patch.risk:
                return repair, after
            if result == "cures":
                suggestion = suggestion or replace(repair, patch=repair.patch.at_risk(_OVERRIDE))
        self.suggestions += [suggestion] if suggestion else []
        return None

    async def _each_tried(
        self, group: Group, candidates: Iterable[Candidate]
    ) -> AsyncIterator[tuple[Repair, Result, Measurement]]:
        for candidate in candidates:
            repair = Repair(candidate.patch, *group, candidate.is_direct)
            yield (repair, *await self._try(repair))

    async def _try(self, repair: Repair) -> tuple[Result, Measurement]:
        if _must_wait(repair, self.repairs):
            raise _OutdatedError
        if repair.patch.risk == CONTESTED:
            return "contested", self.measurement
        before, after = self.measurement, await self._trial([*self.repairs, repair])
        finding, left, new = repair.findings[0], repair.symptoms & after.symptoms, after.symptoms - before.symptoms
        own = after.verdicts[repair.case]
        if left == repair.symptoms or own.outcome == "undetermined" != before.verdicts[repair.case].outcome:
            return "fails", after
        if (finding.traits.remedy == "rearrange" and own.unpaired) or _spoils_paint(repair, own, new):
            return "fails", after
        if left and repair.patch.cost >= costs.AT_CALL_SITE:  # one of several like places would get a patch of its own
            return "fails", after
        if not left and not new and after.is_better_than(before):
            return "cures", after
        others = [case for case in range(len(after.verdicts)) if case != repair.case]
        if _spreads(repair, new) or any(is_worse(after.verdicts[case], before.verdicts[case]) for case in others):
            return "contested", after
        # The right type moves everything after it, for better or worse.
        return "helps" if after.is_better_than(before) or (finding.check == Check.TYPE and not left) else "fails", after

    async def _trial(self, repairs: list[Repair]) -> Measurement:
        self.course.trials_left -= 1
        after = await self.pages.trial(repairs, self.measurement)
        for now, before in zip(after.verdicts, self.measurement.verdicts, strict=True):
            if now.outcome == "undetermined" != before.outcome:
                self.unjudgeable = self.unjudgeable or now.reason
        return after


def _key(group: Group) -> object:
    return frozenset(symptoms(*group)), tuple(each.actual for each in group[1])


def _spreads(repair: Repair, new: set[Symptom]) -> bool:
    """Whether something else now has a difference of the kind that the edit was to cure."""
    kin, own = kin_of(repair.findings[0].property), {each.element for each in repair.symptoms}
    return kin != "layout" and any(kin_of(each.property) == kin and each.element not in own for each in new)


def _spoils_paint(repair: Repair, after: Verdict, new: set[Symptom]) -> bool:
    """As where a stroke goes with a shadow. Corners are another matter: they are judged only once they are painted."""
    own = {each.element for each in repair.symptoms}
    painted = (each for each in after.findings if each.check == Check.PAINT and kin_of(each.property) != "shape")
    return any(each.element in own for each in new & symptoms(repair.case, painted))


def _must_wait(repair: Repair, earlier: Sequence[Repair]) -> bool:
    """Patches are made from the source and the page as they were loaded, which an earlier repair may outdate."""
    finding, patch = repair.findings[0], repair.patch
    for other in earlier:
        cured = other.findings[0]
        is_relative = finding.property in IN_EM and cured.property == "font-size"
        # Only a fresh load shows what an edit that was merely imitated does in another case.
        may_be_cured = other.case != repair.case and not other.patch.exact and other.patch.edits != patch.edits
        if (
            patch.clashes(other.patch)
            or (is_relative and finding.places[0].element in {place.element for place in cured.places})
            or (may_be_cured and (cured.property, cured.expected) == (finding.property, finding.expected))
        ):
            return True
    return False


def _whole_then_singly(case: int, findings: tuple[Finding, ...]) -> list[Group]:
    return [(case, findings), *((case, (finding,)) for finding in findings)]
