"""Finding, by trial, the props and states that cure findings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fixui.tools.gate.reference import Reference
from fixui.tools.gate.verdict import Verdict
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.uses.alternative import Alternative, Step
from fixui.tools.source.uses.judging import Explanation, Judge
from fixui.tools.source.uses.naming import Names
from fixui.tools.source.uses.screening import Screened, Symptom, pairs_of, screen, symptoms_of

_MOST_MEASUREMENTS = 60
# With a larger share of its layers unpaired, the page shows something else than the design.
_MOST_UNPAIRED = 1 / 3

_Cure = tuple[list[Explanation], Verdict]
_Wrong = frozenset[tuple[Symptom, str]]  # with the actual values


class Search:
    """Takes the alternative that cures most, and searches on with it in place."""

    def __init__(self, tracer: Tracer, reference: Reference, alternatives: Sequence[Alternative]) -> None:
        self._tracer = tracer
        self._reference = reference
        self._alternatives = alternatives
        self._names = Names(reference.design, tracer.files)
        self._found: list[Explanation] = []
        self._measurements_left = _MOST_MEASUREMENTS
        # What was wrong with its elements when each was tried. Only something else gives it another chance.
        self._missed: dict[Alternative, _Wrong] = {}
        self._refused: dict[Alternative, _Wrong] = {}

    async def run(self, verdict: Verdict) -> list[Explanation]:
        """`verdict` is the page's measurement."""
        design = self._reference.design
        if design and verdict.unpaired > _MOST_UNPAIRED * sum(layer.paints for layer in design.layers.values()):
            return []
        try:
            while verdict.findings and (cure := await self._next(verdict)):
                self._found += cure[0]
                verdict = cure[1]
        finally:
            await self._tracer.view.call("showTrial", [])
        return self._found

    @property
    def _kept(self) -> list[Step]:
        return [step for each in self._found for step in each.alternative.steps]

    async def _next(self, before: Verdict) -> _Cure | None:
        """A tag inside another component is part of a definition, and comes only where no use will do."""
        symptoms, view = symptoms_of(before.findings), self._tracer.view
        taken = {each.alternative.slot for each in self._found}
        wrong = {
            each: frozenset((key, finding.actual) for key, finding in symptoms.items() if each.holds(key.element))
            for each in self._alternatives
            if each.slot not in taken
        }
        # The values of one prop are screened together, as that is how its default is known.
        slots = {
            each.slot
            for each, own in wrong.items()
            if self._refused.get(each) != own and not own <= self._missed.get(each, frozenset())
        }
        for is_inner in (False, True):
            group = [each for each in wrong if each.slot in slots and self._is_inner(each) == is_inner]
            screened = await screen(view, self._kept, group, before.findings)
            judge = Judge(self._reference.design, self._names, before, screened)
            promising = {each for each, result in screened.items() if result.hits or result.repaints}
            self._missed |= {each: wrong[each] for each in group if each not in promising}
            cure = await self._best(judge, screened)
            cure = cure or await self._best(judge, await screen(view, self._kept, pairs_of(screened), before.findings))
            if cure:
                return cure
            self._refused |= {each: wrong[each] for each in group}
        return None

    def _is_inner(self, alternative: Alternative) -> bool:
        mount, use = self._tracer.view.mount, alternative.use
        if alternative.is_mount or not use or not mount.target:
            return False
        return use.file.path != (mount.root / mount.target).resolve()

    async def _best(self, judge: Judge, screened: Mapping[Alternative, Screened]) -> _Cure | None:
        """Among those that share an element with the first to cure anything. The others get their own turn."""
        best: _Cure | None = None
        cures: list[Explanation] = []
        verdicts: dict[int | None, Verdict] = {}  # many alternatives give the same markup
        for trial, result in sorted(screened.items(), key=lambda each: (-each[1].count, each[0].old is None)):
            if not result.hits or not result.markup or (result.changes_content and trial.kind != "state"):
                continue
            if best and not 0 < sum(trial.holds(key.element) for key in best[0][0].findings) <= result.count:
                continue
            if result.markup not in verdicts:
                if not self._measurements_left:
                    break
                self._measurements_left -= 1
                await self._tracer.view.call("showTrial", [*self._kept, *trial.steps])
                verdicts[result.markup] = await self._reference.measure(self._tracer.view)
            found = judge.explanations(trial, result, verdicts[result.markup])
            if result.changes_state:  # whatever the prop is called
                found = [replace(e, alternative=replace(e.alternative, is_mount=True, edit=None)) for e in found]
            cures += found
            if found and (not best or found[0].rank > best[0][0].rank):
                best = found, verdicts[result.markup]
        return best and ([judge.with_doubt(each, cures, best[1]) for each in best[0]], best[1])
