"""Whether an alternative that changed the gate's findings is the right one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from fixui.tools.figma.model import Design
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding, Verdict
from fixui.tools.source.rendered.context import Use
from fixui.tools.source.uses.alternative import Alternative, Value
from fixui.tools.source.uses.naming import Names, is_named_by
from fixui.tools.source.uses.screening import Screened, Symptom, symptoms_of
from fixui.tools.source.uses.spelling import number_in, outcomes, text_of
from fixui.tools.source.values.kin import kin_of

Symptoms = dict[Symptom, Finding]
_MOST_REWORDED = 1 / 3
_LEAST_ALIKE = 2


@dataclass(frozen=True)
class Explanation:
    alternative: Alternative
    findings: Symptoms  # those that it cures
    named: str | None = None  # the design's word for the new value
    present: Value | None = None  # the prop's value now, also where that is its default

    @property
    def rank(self) -> tuple[float, ...]:
        """The mount comes before the use. A value that is the default is taken away, rather than written."""
        alternative = self.alternative
        return (
            len(self.findings),
            alternative.kind == "state" and not alternative.new,
            bool(self.named),
            alternative.is_mount,
            alternative.edit is not None,
            alternative.old is not None,
            alternative.new is None,
            -alternative.depth,
        )


def added_by(before: Verdict, after: Verdict, trial: Alternative | None = None) -> bool:
    """Whether anything new is wrong. Two mistakes may have offset each other in the size of something else."""
    known, is_closer = symptoms_of(before.findings), after.deviation < before.deviation
    return (
        after.outcome == "undetermined" != before.outcome
        or after.unpaired > before.unpaired
        or any(
            not is_closer or finding.check != Check.GEOMETRY or (trial is not None and trial.holds(key.element))
            for key, finding in symptoms_of(after.findings).items()
            if key not in known
        )
    )


@dataclass(frozen=True)
class Judge:
    design: Design | None
    names: Names
    before: Verdict
    screened: Mapping[Alternative, Screened]  # the single alternatives
    _shared: set[Symptom] = field(default_factory=set)  # their cause is in what several tags share

    def explanations(self, trial: Alternative, seen: Screened, after: Verdict) -> list[Explanation]:
        """One for each part of the trial, or none."""
        symptoms, now = symptoms_of(self.before.findings), symptoms_of(after.findings)
        cured = {key: each for key, each in symptoms.items() if key not in now}
        own = {key: each for key, each in cured.items() if trial.holds(key.element)}
        # A value that stays as it is can come to pass by chance, as a line height does when its text is moved.
        is_by_chance = all(each.traits.is_style and key.element not in seen.hits for key, each in own.items())
        if is_by_chance or added_by(self.before, after, trial):
            return []
        still_wrong = {
            key: each
            for key, each in symptoms.items()
            if key in now
            and now[key].actual != each.actual
            and not each.traits.is_distance
            and trial.holds(key.element)
        }
        # A layer has one gap. Where it is still wrong between other children, the prop only made up for something.
        gaps = {(key.node, key.property) for key in own if key.node and key.property.endswith("-gap")}
        if any((key.node, key.property) in gaps for key in now):
            return []
        if trial.kind == "state":
            is_denied = self.names.denies_state(trial, [key.node for key in own])
            return [] if is_denied else [Explanation(trial, cured | still_wrong)]
        found = [self._explanation(part, own, cured) for part in trial.parts or [trial]]
        unnamed = [each.alternative for each in found if not each.named]
        if any(self._is_common(each, own, now) for each in unnamed):
            self._shared.update(own)
        # Without the design's word for it, a variant that leaves some of its values wrong only shares the others.
        is_refused = any(still_wrong or own.keys() <= self._shared or self._is_right(each, own) for each in unnamed)
        return [] if is_refused or self._may_be_mispaired(own, now) else found

    def with_doubt(self, found: Explanation, cures: Sequence[Explanation], after: Verdict) -> Explanation:
        """Where two variants cure as much and the element's paint stays wrong, neither is shown to be the one."""
        taken = found.alternative
        markups = {each: seen.markup for each, seen in self.screened.items()}
        rivals = [
            each.alternative.new
            for each in cures
            if (each.alternative.slot, each.findings.keys()) == (taken.slot, found.findings.keys())
            and markups.get(each.alternative) != markups.get(taken)
            and each.alternative.new is not None
        ]
        left = (key.element for key, each in symptoms_of(after.findings).items() if kin_of(each.property) == "paint")
        if found.named or not rivals or not any(element and element.path in taken.scope for element in left):
            return found
        doubt = f"`{text_of(rivals[0])}` cures as much, and neither gives all of the design's look."
        return replace(found, alternative=replace(taken, doubt=doubt))

    def _explanation(self, part: Alternative, own: Symptoms, cured: Symptoms) -> Explanation:
        # Taking a prop away is as well named as the default that it brings back.
        markup = self.screened[part].markup if part in self.screened else None
        values = [part.new] if part.new is not None else self._values_giving(markup, part) if markup else []
        named = (self.names.of(part, value, [key.node for key in own]) for value in values)
        present = self._present(part)
        return Explanation(part, cured, next(filter(None, named), None), present[0] if len(present) == 1 else None)

    def _values_giving(self, markup: int | None, part: Alternative) -> list[Value]:
        same = [each.new for each, seen in self.screened.items() if each.slot == part.slot and seen.markup == markup]
        return [value for value in same if value is not None]

    def _present(self, part: Alternative) -> list[Value]:
        """A value that changes nothing is the default."""
        return [part.old] if part.old is not None else self._values_giving(None, part)

    def _is_right(self, part: Alternative, own: Symptoms) -> bool:
        """The design names the value that it has, so the mistake is in what that value stands for."""
        return any(
            self.names.of(part, value, [key.node for key in own])
            or any(is_named_by(each.token, value) and not is_named_by(each.token, part.new) for each in own.values())
            for value in self._present(part)
        )

    def _is_common(self, part: Alternative, own: Symptoms, now: Symptoms) -> bool:
        """Other tags have the very same mistake, so it is likelier in what they share: a colour, or a scale's unit."""
        if type(part.old) in (int, float):
            ratios = {_ratio(each) for each in own.values() if each.check == Check.SPACING} - {None}
            alike = {key.element for key, each in now.items() if each.check == Check.SPACING and _ratio(each) in ratios}
            return len(alike) >= _LEAST_ALIKE
        differences = {(each.property, each.expected, each.actual) for each in own.values()}
        if not part.use or not isinstance(part.old, str) or len(differences) > 1 or "color" not in min(differences)[0]:
            return False
        file, wrong = (
            part.use.file,
            [key for key, each in now.items() if (each.property, each.expected, each.actual) in differences],
        )
        tags = [tag for tag in file.outline.tags if tag.name == part.use.tag.name and tag is not part.use.tag]
        others = {tag for tag in tags if _has(Use(file, tag), part.name, part.old)}
        failing = {each.use.tag for each in self.screened if each.use and any(each.holds(key.element) for key in wrong)}
        return bool(others) and others <= failing

    def _may_be_mispaired(self, own: Symptoms, now: Symptoms) -> bool:
        """Beside a layer with no partner, sizes follow from what is missing, and only wording proves a pair."""
        design = self.design
        layers = [design.layers[key.node] for key in own if key.node in design.layers] if design else []
        if not design or not layers:
            return False
        layer = max(layers, key=lambda each: each.box.area)
        parent = design.parents.get(layer.id, layer)
        if layer.text and len([each for each in parent.walk() if each.text]) == 1:  # the label of a control
            parent = design.parents.get(parent.id, parent)
        near = {each.id for each in parent.walk()}
        if not any(key.node in near and key.property in ("missing", "extra") for key in now):
            return False
        texts = {each.id for each in layer.walk() if each.text}
        reworded = texts & {key.node for key in now if key.property in ("text", "missing")}
        return all(each.check == Check.GEOMETRY for each in own.values()) or len(reworded) > _MOST_REWORDED * len(texts)


def _ratio(finding: Finding) -> float | None:
    expected, actual = number_in(finding.expected), number_in(finding.actual)
    return round(expected / actual, 2) if expected and actual else None


def _has(use: Use, name: str, value: str) -> bool:
    """A prop's value, or one of the classes."""
    return any(
        value in typed.split() for each in {name, name.replace("class", "className")} for typed in outcomes(use, each)
    )
