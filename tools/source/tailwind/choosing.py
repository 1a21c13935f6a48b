"""The class for a value: the project's token first, then a class of its scale, and an arbitrary value last."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from fixui.tools.css.shadows import Shadow, read_shadows, write_shadows
from fixui.tools.css.values import amount, color, dimension, length, number, px
from fixui.tools.source.tailwind.habits import Habit, Habits, is_between_steps
from fixui.tools.source.tailwind.theme import Step, Theme
from fixui.tools.source.tailwind.utilities import KEYWORDS, UTILITIES, Utility
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal, TargetValue, Token
from fixui.tools.source.values.roles import is_for_another_purpose, is_named
from fixui.tools.source.values.tokens import has_value, misfit, without_twins

Choice = tuple[float, str]  # a cost, and one or more classes

_OF_THE_SCALE = 0.4
_BY_HABIT = 0.2
_BETWEEN_STEPS = 1.5
_ARBITRARY = 1.6
_LEAVES_THEME = 2.5  # a default of Tailwind's where the project's own token stood
_COUNTED_IN_PIXELS = ("borderWidth", "ringWidth", "outlineWidth", "outlineOffset")
_NAMED_SIZES = {"auto": "auto", "100%": "full", "fit-content": "fit", "max-content": "max", "min-content": "min"}


@dataclass(frozen=True)
class Chooser:
    theme: Theme
    resolve: Callable[[str], str] = str  # fills in the page's own custom properties
    habits: Habits | None = None

    def value_of(self, step: Step) -> str:
        return self.resolve(self.theme.fill(step.value))

    def choices(self, utility: Utility, target: TargetValue, old_key: str | None = None) -> list[Choice]:
        """The best first. `old_key` is the step of the scale that is being replaced."""
        sign = "-" if target.value.startswith("-") and target.family in ("space", "other") else ""
        target = replace(target, value=target.value.removeprefix(sign))
        old = self.theme.scales.get(utility.scale, {}).get(old_key or "")
        own = self._token(old_key, old) if old_key and old and old.is_own else None
        keys = [*self._steps(utility, target, own), *self._counted(utility, target)]
        is_token = own or "--" in (old_key or "")
        if is_token and not own:  # `p-(--space-3)`: a step of Tailwind's own scale is a literal beside that
            keys = [(costs.TOKEN_DROPPED if cost > costs.TOKEN else cost, key) for cost, key in keys]
        habit = self.habits.of(utility.scale) if self.habits and target.family != "color" else Habit()
        was_arbitrary = "[" in (old_key or "")
        arbitrary = _arbitrary(utility, target, old_key if was_arbitrary else habit.like)
        cost = costs.TOKEN_DROPPED if is_token else costs.LITERAL if was_arbitrary else _ARBITRARY
        if keys and not is_token and dimension(target.value):
            step = min(keys)[1]
            # Where a step stood, its author counts in steps.
            is_free = not old_key or was_arbitrary or is_between_steps(step)
            cost = _BY_HABIT if is_free and habit.spells_out(step, arbitrary) else cost
        keys.append((cost, arbitrary))
        return [
            (cost, sign + f"{utility.prefix}-{key}".rstrip("-")) for cost, key in sorted(keys, key=lambda at: at[0])
        ]

    def _steps(self, utility: Utility, target: TargetValue, replaced: Token | None) -> list[Choice]:
        paint = color(target.value) if target.family == "color" else None
        found = self._exact_steps(utility, target, replaced)
        if paint and 0 < paint.alpha < 1:
            solid = self._exact_steps(utility, replace(target, value=paint.hex), replaced)
            found += [(cost + _OF_THE_SCALE, f"{key}/{number(paint.alpha * 100, 1)}") for cost, key in solid]
        return found

    def _exact_steps(self, utility: Utility, target: TargetValue, replaced: Token | None) -> list[Choice]:
        old = f"{replaced.name} {replaced.reference}" if replaced else ""
        found, keys = [], {}
        for key, step in self.theme.scales.get(utility.scale, {}).items():
            token = self._token(key, step)
            if not has_value(token, target):
                continue
            if target.family == "color" and (step.is_own or replaced):
                cost = misfit(token, target, old) if step.is_own else costs.TOKEN_DROPPED
            elif step.is_own:
                cost = costs.TOKEN_DROPPED if is_for_another_purpose(token.name, target, old) else costs.TOKEN
                cost = costs.TOKEN_OF_THE_DESIGN if is_named(token.name, target.binding) else cost
            else:
                cost = _LEAVES_THEME if replaced else _OF_THE_SCALE
            found.append((cost, token))
            keys[token] = key
        return [(cost, keys[token]) for cost, token in without_twins(found, target)]

    def _token(self, key: str, step: Step) -> Token:
        """Its reference has the custom properties that it stands on, which a theme may redefine."""
        name = step.definition[1].name if step.definition else key
        return Token(name, " ".join(re.findall(r"--[\w-]+", f"{name} {step.value}")), self.value_of(step))

    def _counted(self, utility: Utility, target: TargetValue) -> list[Choice]:
        """Tailwind 4 takes any number where 3 has a list."""
        if target.value in _NAMED_SIZES and target.family in ("size", "space"):
            return [(_OF_THE_SCALE, _NAMED_SIZES[target.value])]
        size = amount(target.value, target.family, target.units)
        if self.theme.version < 4 or size is None:
            return []
        if utility.scale == "opacity":
            return [(_OF_THE_SCALE, number(size * 100, 1))]
        if utility.scale in _COUNTED_IN_PIXELS:
            return [(_OF_THE_SCALE + 0.1, number(size))] if size % 1 == 0 else []
        unit = length(self.resolve(self.theme.variables.get("--spacing", "")), target.units)
        if not unit or not self.theme.counts_in_spacing(utility.scale) or (size / unit) % 0.25:
            return []
        key = number(size / unit, 3)
        return [(_BETWEEN_STEPS if is_between_steps(key) else _OF_THE_SCALE - 0.1, key)]

    def best(self, longhand: str, target: TargetValue) -> Choice:
        """For one longhand, or for one of Tailwind's own variables."""
        if name := KEYWORDS.get(longhand, {}).get(target.value):
            return costs.TOKEN, name
        setting = [each for each in UTILITIES if each.is_addable and longhand in each.sets]
        if setting:
            return self.choices(min(setting, key=lambda each: len(each.sets)), target)[0]
        return costs.TOKEN_DROPPED, f"[{longhand}:{underscored(target.literal)}]"

    def classes(self, goal: Goal, present_shadows: str = "none") -> list[Choice]:
        """The fewest classes that meet a goal and set nothing else."""
        left = {
            name: target for name, target in goal.items() if not (name.endswith("-style") and target.value == "solid")
        }
        found = self._shadows(left.pop("box-shadow"), present_shadows) if "box-shadow" in left else []
        if self.theme.version < 4 and "outline-style" in goal:
            found.append((costs.TOKEN, "outline"))
        for utility in UTILITIES:
            values = {left[name].value if name in left else None for name in utility.sets}
            if utility.is_addable and len(utility.sets) > 1 and len(values) == 1 and None not in values:
                found.append(self.choices(utility, left[utility.sets[0]])[0])
                left = {name: target for name, target in left.items() if name not in utility.sets}
        return found + [self.best(longhand, target) for longhand, target in left.items()]

    def _shadows(self, target: TargetValue, present: str) -> list[Choice]:
        known = {shadow.css for shadow in read_shadows(present)}
        missing = [shadow for shadow in read_shadows(target.value) if shadow.css not in known]
        rings = [shadow for shadow in missing if shadow.is_stroke and shadow.lengths[3]]
        soft = [shadow for shadow in missing if shadow not in rings]
        found = [choice for ring in rings for choice in self._ring(ring, target)]
        return found + ([self.best("--tw-shadow", replace(target, value=write_shadows(soft)))] if soft else [])

    def _ring(self, ring: Shadow, target: TargetValue) -> list[Choice]:
        name = "inset-ring" if ring.inset and self.theme.version >= 4 else "ring"
        return [
            self.best(f"--tw-{name}-shadow", replace(target, value=px(ring.lengths[3]), part="stroke")),
            *([(costs.TOKEN, "ring-inset")] if ring.inset and name == "ring" else []),
            self.best(f"--tw-{name}-color", replace(target, value=ring.color, part="color")),
        ]


def _arbitrary(utility: Utility, target: TargetValue, like_key: str | None) -> str:
    old = re.fullmatch(r"\[(.*)\]", like_key or "")
    like = old[1] if old and (dimension(old[1]) or color(old[1])) else ""
    hint = "family-name:" if utility.scale == "fontFamily" and target.value[0].isdigit() else ""
    literal = replace(target, like=like).literal
    return f"[{hint}{underscored('0px' if literal == '0' and target.family != 'opacity' else literal)}]"


def underscored(value: str) -> str:
    """As an arbitrary value, in which `_` stands for a space."""
    return re.sub(r"\s+", "_", re.sub(r",\s+", ",", value.replace("_", r"\_"))).replace('"', "'")
