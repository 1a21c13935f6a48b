"""Of the repairs that a search has found, those that prove unsound or needless beside the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from fixui.loop.fixers.measured.finding_groups import is_layout
from fixui.loop.fixers.measured.trials import Measurement, Repair, Symptom, TrialPages, symptoms
from fixui.tools.css.properties import IN_EM
from fixui.tools.gate.check_table import Check

_NOTICEABLE_DRIFT = 4.0
_OFFSETS = "It moves the content further from its place, as another distance stays wrong."


@dataclass
class Pruning:
    pages: TrialPages
    repairs: list[Repair]
    measurement: Measurement  # with them
    uncovered: Mapping[Repair, set[Symptom]]  # what each brought to light
    suggestions: list[Repair] = field(default_factory=list)

    async def run(self) -> None:
        await self._drop_makeshifts()
        await self._hold_back_halves()
        await self._drop_those_for_a_wrong_size()
        await self._drop_needless()

    async def _drop_makeshifts(self) -> None:
        """While a layout stays wrong, its cause is unknown, and a roundabout edit only papers over one sign of it."""
        verdicts = self.measurement.verdicts

        def is_makeshift(repair: Repair) -> bool:
            if repair.findings[0].property == "text-align":  # it is told from where the text lies in its box
                return any(map(is_layout, verdicts[repair.case].findings))
            if not is_layout(repair.findings[0]) or (repair.is_direct and repair.findings[0].check == Check.SPACING):
                return False
            left = [each for each in verdicts[repair.case].findings if is_layout(each) or each.check == Check.TYPE]
            return bool(
                left if not repair.is_direct else self.uncovered.get(repair, set()) & symptoms(repair.case, left)
            )

        # Before the search is over, the rest of the layout may yet come right. Such edits then wait for the next load.
        await self._drop(is_makeshift)

    async def _hold_back_halves(self) -> None:
        """Of two distances that offset each other, one alone is not mended: it would move the content off its place."""
        for repair in [each for each in self.repairs if is_layout(each.findings[0])]:
            now = self.measurement.verdicts[repair.case]
            if not now.unpaired and any(map(is_layout, now.findings)):
                rest = [each for each in self.repairs if each is not repair]
                without = await self.pages.measurement_with(rest)
                if without.verdicts[repair.case].drift < now.drift - _NOTICEABLE_DRIFT:
                    self.repairs, self.measurement = rest, without
                    self.suggestions.append(replace(repair, patch=repair.patch.at_risk(_OFFSETS)))

    async def _drop_those_for_a_wrong_size(self) -> None:
        """A share of the font size is a remainder while that size is wrong."""
        wrong = {(each.case, each.element) for each in self.measurement.symptoms if each.property == "font-size"}

        def is_remainder(symptom: Symptom) -> bool:
            return symptom.property in IN_EM and (symptom.case, symptom.element) in wrong

        await self._drop(lambda repair: all(map(is_remainder, repair.symptoms)))

    async def _drop(self, is_unsound: Callable[[Repair], bool]) -> None:
        sound = [each for each in self.repairs if not is_unsound(each)]
        if len(sound) < len(self.repairs):
            self.repairs, self.measurement = sound, await self.pages.measurement_with(sound)

    async def _drop_needless(self) -> None:
        """A corrected token, or a later edit to the layout, may also cure what an earlier edit was for."""
        for index, repair in enumerate(list(self.repairs)):
            finding, later = repair.findings[0], self.repairs[index + 1 :]
            is_token_near = any(each.patch.tokens and each.findings[0].expected == finding.expected for each in later)
            is_layout_near = is_layout(finding) and any(not each.is_direct for each in (repair, *later))
            if repair in self.repairs and len(self.repairs) > 1 and (is_token_near or is_layout_near):
                rest = [each for each in self.repairs if each is not repair]
                without = await self.pages.measurement_with(rest)
                if without.symptoms <= self.measurement.symptoms:
                    self.repairs, self.measurement = rest, without
