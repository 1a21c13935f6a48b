"""The patches to try for a group of findings, the cheapest first. The first is usually right, so the rest wait."""

import heapq
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from fixui.loop.fixers.measured.finding_groups import is_layout, remedies_for, widened
from fixui.loop.fixers.measured.remedies.base import FindingGroup, Remedy, Remove, Rename, Step
from fixui.loop.fixers.measured.stated import is_typed_in, writes_stated_values
from fixui.loop.fixers.measured.unshown import risk_in_narrower_windows
from fixui.tools.source.files.patches import Patch, TextEdit, together
from fixui.tools.source.rewriting.assign import assign, remove
from fixui.tools.source.rewriting.text import reword
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import TargetValue
from fixui.tools.source.values.kin import kin_of

Work = Callable[[], Awaitable[None]]

# The least that a patch costs on top of its remedy: by changing what is there, and by adding to it.
_LEAST_CHANGE = costs.TOKEN_AT_FAULT
_LEAST_ADDITION = costs.ADDED / 2
_LEAST_ELSEWHERE = 2 * costs.RELATED + costs.NEXT_CHOICE


@dataclass(frozen=True)
class Candidate:
    patch: Patch
    is_direct: bool  # it sets what the finding names, on the element that it names


class Candidates:
    """Those that are at risk, or that override the project's own declaration, are `set_aside` instead."""

    def __init__(self, tracer: Tracer, group: FindingGroup, risk: Callable[[Patch], str], *, only_direct: bool) -> None:
        self.group = group
        self.set_aside: list[Candidate] = []
        self._tracer = tracer
        self._risk = risk
        self._only_direct = only_direct
        # Patches by their cost, and among them, the work that yields more by the least that those can cost.
        self._queue: list[tuple[float, int, Candidate | Work]] = []
        self._order = count()
        self._remedies: list[Remedy] = []
        self._seen: set[frozenset[TextEdit]] = set()

    async def safe(self) -> AsyncGenerator[Candidate]:
        finding = self.group.first
        if finding.property == "text":
            for patch in await reword(self._tracer, self.group.element, finding.actual, finding.expected):
                self._offer(Candidate(patch, is_direct=True))
        self._plan(self.group)
        if not self._only_direct:
            self._push(_LEAST_ELSEWHERE, self._look_around)
        while self._queue:
            _, _, item = heapq.heappop(self._queue)
            if not isinstance(item, Candidate):
                await item()
            elif (edits := frozenset(item.patch.edits)) not in self._seen:
                self._seen.add(edits)
                if (weighed := self.weighed(item)).patch.risk:
                    self.set_aside.append(weighed)
                else:
                    yield item

    def weighed(self, candidate: Candidate) -> Candidate:
        """Finding who else it reaches takes a search of the project, so it is done last."""
        patch = candidate.patch
        return candidate if patch.risk else replace(candidate, patch=patch.at_risk(self._risk(patch)))

    def _push(self, cost: float, item: Candidate | Work) -> None:
        heapq.heappush(self._queue, (cost, next(self._order), item))

    def _offer(self, candidate: Candidate) -> None:
        if not candidate.patch.risk and not candidate.patch.overrides:
            self._push(candidate.patch.cost, candidate)
        elif candidate not in self.set_aside:
            self.set_aside.append(candidate)

    def _plan(self, group: FindingGroup) -> None:
        for remedy in remedies_for(group):
            if remedy in self._remedies or (self._only_direct and not remedy.is_direct):
                continue
            self._remedies.append(remedy)
            if not is_layout(group.first) or writes_stated_values(remedy, group):
                self._push(remedy.cost + _LEAST_CHANGE, partial(self._spell_out, remedy, may_add=False))
                self._push(remedy.cost + _LEAST_ADDITION, partial(self._spell_out, remedy, may_add=True))

    async def _look_around(self) -> None:
        self._plan(await widened(self._tracer, self.group))

    async def _spell_out(self, remedy: Remedy, *, may_add: bool) -> None:
        parts = [await self._patches(step, may_add) for step in remedy.steps]
        for patch in together(parts) if parts else []:
            priced = replace(
                patch.at_risk(remedy.risk or risk_in_narrower_windows(remedy)),
                cost=remedy.cost + patch.cost * len(parts),
            )
            self._offer(Candidate(priced, remedy.is_direct))

    async def _patches(self, step: Step, may_add: bool) -> list[Patch]:
        tracer = self._tracer
        if isinstance(step, Remove):
            return await remove(tracer, step.declaration)
        if isinstance(step, Rename):
            written = (await tracer.trace(step.declaration, step.declaration.longhands[0]))[0]
            return [patch for patch in await written.rename(step.name) if patch.effects]
        goal = {
            longhand: TargetValue(
                longhand,
                value,
                step.element.units(longhand),
                self._binding(longhand),
                self._like(longhand),
                is_typed_in=is_typed_in(self.group.layer, longhand),
            )
            for longhand, value in step.values.items()
        }
        return await assign(tracer, step.element, goal, may_add=may_add and step.may_add) if goal else []

    def _binding(self, longhand: str) -> str | None:
        findings, layer = self.group.findings, self.group.layer
        variable = next((each for each in findings if each.property == longhand), findings[0]).token
        style = layer.tokens.get("font") if layer and kin_of(longhand) == "type" else None
        return variable or (style.name if style else None)

    def _like(self, longhand: str) -> str:
        """For a new declaration: what the designer gave as a share of the font size stays one."""
        text = self.group.layer.text if self.group.layer else None
        if text and longhand == "letter-spacing":  # Figma sends it in pixels, however it was typed
            return "1em" if round(100 * text.style.letter_spacing / text.style.size, 2) % 0.5 == 0 else ""
        return "1" if text and longhand == "line-height" and text.style.line_height_unit == "ratio" else ""
