"""Gathering what the checks yield, and making a verdict of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fixui.tools.gate.check_table import CHECKS
from fixui.tools.gate.checks import fonts, structure
from fixui.tools.gate.findings import causes, wholes
from fixui.tools.gate.findings.accepted import Exceptions
from fixui.tools.gate.findings.effects import without_effects
from fixui.tools.gate.findings.notes import folded
from fixui.tools.gate.findings.order import noticed
from fixui.tools.gate.findings.retold import retold
from fixui.tools.gate.mismatch import Mismatch, by_check, deviation, fold
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.scene.design import DesignScene
from fixui.tools.gate.verdict import Note, Pictures, Verdict

_NO_EXPORT = "The snapshot has no export, so pixels can't be compared. Add expected.png, or pull the design again."


@dataclass
class Collector:
    expected: DesignScene
    exceptions: Exceptions
    mismatches: list[Mismatch] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unavailable: list[fonts.Unavailable] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)

    def add(self, results: Iterable[Mismatch | Note | fonts.Unavailable]) -> None:
        for result in results:
            if isinstance(result, Mismatch):
                self.mismatches.append(result)
            elif isinstance(result, Note):
                self.notes.append(result)
            else:
                self.unavailable.append(result)

    def verdict(self, pairing: Pairing, pictures: Pictures | None = None, *, longhands: bool = False) -> Verdict:
        expected = self.expected
        mismatches = causes.join_sides(sorted(self.mismatches, key=lambda mismatch: expected.order[mismatch.layer]))
        mismatches = causes.join_paddings(causes.mark_secondary(mismatches, expected))
        retellings = retold(mismatches, pairing)
        sections = wholes.sections([each for each in mismatches if each not in retellings], pairing)
        mismatches, accepted = causes.without_accepted(mismatches, self.exceptions, expected, sections | retellings)
        reason = fonts.cure(self.unavailable) if self.unavailable else None
        if reason:  # in another font, every box and every pixel is off
            mismatches = [
                mismatch for mismatch in mismatches if not CHECKS[mismatch.check].needs_font and not mismatch.condition
            ]
        elif expected.design.snapshot.png is None and not mismatches:
            reason = _NO_EXPORT
        reason = expected.design.snapshot.doubt or reason
        unpaired = sum(CHECKS[each.check].unpairs and each.size >= structure.UNPAIRED_SIZE for each in mismatches)
        if longhands:
            told = [part for mismatch in mismatches for part in mismatch.parts or (mismatch,)]
        else:
            told = without_effects([retellings.get(each, each) for each in mismatches])
        told = list(dict.fromkeys(sections.get(each, each) for each in told))
        return Verdict(
            "undetermined" if reason else "fail" if mismatches else "pass",
            (
                *fold(wholes.other_component(pairing, unpaired), pairing.design),
                *fold(told, pairing.design, by_check if longhands else noticed),
            ),
            self._all_notes(accepted),
            reason,
            self.scores,
            unpaired=unpaired,
            deviation=deviation(mismatches),
            drift=pairing.drift,
            pictures=pictures,
        )

    def _all_notes(self, accepted: list[Note]) -> tuple[Note, ...]:
        design = self.expected.design
        notes = (
            *(Note("info", message) for message in design.snapshot.notes),
            *(Note("unchecked", remark.message, remark.node) for remark in design.notes),
            *self.notes,
            *accepted,
            *causes.ignored_notes(self.exceptions, design),
        )
        return folded(notes)
