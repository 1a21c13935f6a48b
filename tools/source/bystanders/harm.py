"""What an edit did to the situations that the design doesn't show."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from fixui.tools.css.properties import IN_EM, family
from fixui.tools.css.values import Units, color, length, same
from fixui.tools.source.bystanders.survey import Look, Situation, Subject, Survey
from fixui.tools.source.values.kin import Kin, kin_of

Expected = Mapping[str, Mapping[str, str]]  # values by longhand, by an element's path

_NOTICEABLE = 2.0  # delta E: a hover colour that is nearer than this to the resting one is as good as lost
_UNSHOWN = "The {name} of {subject} changes {where}, which the design doesn't show."
_NOTHING = ("none", "rgba(0, 0, 0, 0)")


@dataclass(frozen=True)
class Harm:
    longhands: frozenset[str]
    message: str
    lost_classes: frozenset[str]  # those that the edit took off the element


@dataclass(frozen=True)
class _Pair:
    """One element in the case in hand and in one other situation, before and after."""

    subject: Subject
    situation: Situation
    before: Look
    after: Look
    other_before: Look
    other_after: Look
    fluid: frozenset[str]  # the longhands that still follow the width
    lost_classes: frozenset[str]

    def changed_there(self) -> list[str]:
        return [name for name, value in self.other_before.items() if self.other_after.get(name, value) != value]

    def merged(self) -> list[str]:
        """The longhands that told the two apart, and no longer do."""
        apart = (name for name, value in self.before.items() if self.other_before.get(name, value) != value)
        return [name for name in apart if self._comes_close(name)]

    def turned(self) -> list[str]:
        """The colours that were fainter than the other's and are now stronger, or the reverse."""

        def step(one: Look, other: Look, name: str) -> float:
            first, second = color(one.get(name, "")), color(other.get(name, ""))
            is_one_paint = first and second and first.alpha and first.hex == second.hex
            return second.alpha - first.alpha if first and second and is_one_paint else 0.0

        changed = (name for name, value in self.before.items() if self.after.get(name) != value)
        return [
            name
            for name in changed
            if step(self.before, self.other_before, name) * step(self.after, self.other_after, name) < 0
        ]

    def repainted_there(self) -> list[str]:
        """The colours that are another paint there, while here they only let more or less show through."""

        def shift(old: Look, new: Look, name: str) -> float:
            first, second = color(old.get(name, "")), color(new.get(name, ""))
            is_painted = first and second and first.alpha and second.alpha
            return _distance(first.hex, second.hex) if first and second and is_painted else math.nan

        there = (
            name for name in self.changed_there() if shift(self.other_before, self.other_after, name) > _NOTICEABLE
        )
        return [name for name in there if shift(self.before, self.after, name) == 0 and name not in self.untouched()]

    def untouched(self) -> list[str]:
        """The longhands that change there, and not here."""
        return [name for name in self.changed_there() if self.before.get(name) == self.after.get(name)]

    def shares_pixels(self, name: str) -> bool:
        """Whether both have one length, before the edit or after it. A ratio is no length."""
        looks = ((self.before, self.other_before), (self.after, self.other_after))
        return any(one[name] == other[name] and length(one[name]) and "px" in one[name] for one, other in looks)

    def _comes_close(self, name: str) -> bool:
        was, now = (
            _distance(one.get(name, ""), other.get(name, ""))
            for one, other in ((self.before, self.other_before), (self.after, self.other_after))
        )
        return now == 0 or now < min(_NOTICEABLE, was / 2)


def harms(cases: Sequence[tuple[Survey, Survey]], expected: Sequence[Expected] = ()) -> Iterator[Harm]:
    """From each case's surveys before and after, and the values that its design still asks for."""
    shown = [[*zip(before.plan.subjects, before.looks, after.looks, strict=True)] for before, after in cases]
    corrected = {
        value for _, old, new in chain(*shown) if old and new for name, value in old.items() if new.get(name) != value
    }
    for case, surveys in enumerate(cases):
        # A theme, width or state that is itself a case has a design, and the gate judges it by that.
        judged = [(subject.path, old, new) for subject, old, new in chain(*shown[:case], *shown[case + 1 :])]
        for pair in _pairs(*surveys):
            asked = expected[case].get(pair.subject.path, {}) if expected else {}
            harm = _harm(pair, corrected, asked)
            if harm and (pair.subject.path, pair.other_before, pair.other_after) not in judged:
                yield harm


def harms_beyond(before: Survey, after: Survey, widest: int, kin: Kin) -> Iterator[Harm]:
    """Changes of one kin where the component is laid out anew for a window that is wider than `widest`."""
    for pair in _pairs(before, after):
        names = [name for name in pair.changed_there() if kin_of(name) == kin and name not in pair.fluid]
        if names and pair.situation.width > widest and any(before.elsewhere[pair.situation].values()):
            message = _UNSHOWN.format(name=names[0], subject=pair.subject.name, where=pair.situation.phrase)
            yield Harm(frozenset(names), message, pair.lost_classes)


def reach(before: Survey, after: Survey) -> dict[str, set[str]]:
    """The other themes and states in which something changed, with the longhands."""
    found: dict[str, set[str]] = {}
    for pair in _pairs(before, after):
        own = {name for name in pair.changed_there() if pair.other_before[name] != pair.before.get(name)}
        if own and pair.situation.kind != "variant":
            found.setdefault(pair.situation.phrase, set()).update(own)
    return found


def _pairs(before: Survey, after: Survey) -> Iterator[_Pair]:
    for situation, looks in before.elsewhere.items():
        for index, was in looks.items():
            old, new, now = before.looks[index], after.looks[index], after.elsewhere.get(situation, {}).get(index)
            if old and new and now is not None and (old != new or was != now):
                widths = (each.get(index, {}) for at, each in after.elsewhere.items() if at.kind == "width")
                fluid = frozenset(name for look in widths for name in look)
                subject = before.plan.subjects[index]
                lost = frozenset(subject.classes) - {*after.classes[index]}
                yield _Pair(subject, situation, old, new, old | was, new | now, fluid, lost)


def _harm(pair: _Pair, corrected: Collection[str], expected: Mapping[str, str]) -> Harm | None:
    def harm(longhands: list[str], message: str) -> Harm:
        message = message.format(name=longhands[0], subject=pair.subject.name, where=pair.situation.phrase)
        return Harm(frozenset(longhands), message, pair.lost_classes)

    changed, merged = pair.changed_there(), pair.merged()
    if pair.situation.kind == "theme":  # what is no longer painted has no colour to change
        merged = [name for name in merged if pair.after.get(name) not in _NOTHING]
    if pair.situation.kind == "width":  # with another bound, a fluid value reaches it at other widths
        merged = [name for name in merged if name not in pair.fluid]
    untouched = pair.untouched()
    # There, it had the wrong value that was corrected on another element.
    mended = [name for name in untouched if pair.other_before[name] in corrected]
    if lost := [name for name in merged if name in changed and name not in mended]:
        return harm(lost, "{subject} loses its own {name} {where}.")
    if merged and pair.situation.kind == "rest":
        return harm(
            merged,
            "The {name} of {subject} becomes what it is {where}, so the page may be in another state than the design.",
        )
    if merged and not _still_apart(pair, expected):
        return harm(merged, "{subject} comes to look the same as it does {where}.")
    if pair.situation.kind == "state" and (turned := pair.turned()):
        return harm(turned, "The {name} of {subject} would change the other way {where}.")
    stray = [name for name in untouched if name not in mended]
    if pair.situation.kind == "theme":
        stray += pair.repainted_there()
    if pair.situation.kind == "width" and pair.other_after.get("font-size") != pair.after.get("font-size"):
        # Pixels that suit one size of type say nothing of another.
        stray += [name for name in IN_EM if name in changed and pair.shares_pixels(name)]
    if stray:
        return harm(stray, _UNSHOWN)
    return None


def _distance(one: str, other: str) -> float:
    """Values other than colours are either the same or not."""
    first, second = color(one), color(other)
    return 0.0 if one == other else first.distance(second) if first and second else math.inf


def _still_apart(pair: _Pair, expected: Mapping[str, str]) -> bool:
    """A difference doesn't count where the other has the design's value: the next edit would remove it."""
    apart = {name for name, value in pair.after.items() if pair.other_after.get(name) != value} - {*pair.merged()}
    return any(
        not same(pair.other_after.get(name, ""), expected.get(name, "?"), family(name), Units()) for name in apart
    )
