"""Repairs wrong values with no model."""

from fixui.loop.fixers.base import Brief, Edits
from fixui.loop.fixers.measured.finding_groups import grouped
from fixui.loop.fixers.measured.props import repair_props
from fixui.loop.fixers.measured.report import summary
from fixui.loop.fixers.measured.rounds import FAILS_CHECK, Risks, Rounds
from fixui.loop.jobs.changes import Suggestion
from fixui.tools.source.files.patches import Patch


class MeasuredFixer:
    name = "measured"

    def __init__(self) -> None:
        self._risks: Risks = {}
        self._offered: list[Patch] = []
        self._asks_check_command = False
        self._props_undone = ""
        self._suggestions: list[Suggestion] = []

    async def attempt(self, brief: Brief) -> Edits:
        findings = [finding for verdict in brief.verdicts.values() for finding in verdict.findings]
        if not grouped(findings):
            return Edits("No finding is a wrong value that can be traced.")
        self._learn_from(brief)
        props = await repair_props(brief)
        if props.changes and (risk := await self._risk_of_props(brief)):
            brief.workspace.rollback()
            props.withdraw(risk)
        rounds = Rounds(brief, [*brief.job.cases, *brief.watched], self._risks, self._asks_check_command)
        if self._is_done(brief) and not props.changes:
            rounds.suggestions = self._suggestions
        elif not props.cure_all:
            await rounds.run()
        self._suggestions = rounds.suggestions
        repairs = [repair for repair, _ in rounds.kept]
        self._offered = [repair.patch for repair in repairs]
        suggestions = tuple(dict.fromkeys([*props.suggestions, *rounds.suggestions]))
        return Edits(
            summary(props.changes, repairs, suggestions),
            brief.workspace.written,
            changes=(*props.changes, *(change for _, change in rounds.kept)),
            suggestions=suggestions,
            notes=tuple(dict.fromkeys(rounds.obstacles)),
        )

    def _is_done(self, brief: Brief) -> bool:
        """The last search went on until it found no more, and nothing else has changed the code since."""
        return bool(self._offered and brief.history and brief.history[-1].kept and brief.history[-1].fixer == self.name)

    async def _risk_of_props(self, brief: Brief) -> str:
        fails_check = self._asks_check_command and not await brief.passes_check()
        return FAILS_CHECK if fails_check else self._props_undone

    def _learn_from(self, brief: Brief) -> None:
        """A broken neighbour is watched and the check command is asked, so that only the one edit at fault is lost."""
        last = brief.history[-1] if brief.history else None
        if not last or last.fixer != self.name or last.kept:
            return
        if last.failed_check and not self._asks_check_command:
            self._asks_check_command = True
        elif {*last.broke} <= {name for past in brief.history[:-1] for name in past.broke}:
            risk, shared = (
                f"It was undone, because {last.undone_because}.",
                [each for each in self._offered if each.tokens],
            )
            self._risks |= {frozenset(each.edits): risk for each in shared or self._offered}
            self._props_undone = "" if shared else risk
