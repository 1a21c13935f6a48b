"""What one class should become."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from fixui.tools.css.values import amount, length, px
from fixui.tools.source.tailwind.choosing import Chooser
from fixui.tools.source.tailwind.gradients import gradient_classes
from fixui.tools.source.tailwind.utilities import KEYWORDS, UTILITIES, ClassName, Utility
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal, SourceDeclaration, Splice, TargetValue
from fixui.tools.source.values.spelling import spellings

_SIDED = ("padding", "margin", "gap", "inset", "borderWidth", "borderColor", "borderRadius", "size")
_WHOLE_VALUES = ("boxShadow", "insetShadow", "backgroundImage", "gridTemplateColumns", "gridTemplateRows")
_STOP_COLORS = ("--tw-gradient-from", "--tw-gradient-to")
_MOST_CHOICES = 3
# Less than any other addition: a size's own line height is only a default.
_LEADING_ADDED = 2.2
_FOR_ONE_SIZE = 4.0  # after the ways that serve all sizes


@dataclass(frozen=True)
class Option:
    cost: float
    classes: str
    also: dict[str, str] = field(default_factory=dict)  # what else changes with it
    added: str = ""  # a class that goes at the end of the list


def changed_classes(
    chooser: Chooser,
    old: ClassName,
    utility: Utility | None,
    written: SourceDeclaration,
    splices: Sequence[Splice],
    goal: Goal,
    wrong: Collection[str],
) -> list[Option]:
    """`wrong` are all the element's longhands that differ from the design."""
    if written.name in KEYWORDS and written.name in goal:
        cost, name = chooser.best(written.name, goal[written.name])
        return [Option(cost, str(old.becoming(name)))]
    owner, image = written.rendered.owner, goal.get("background-image")
    if classes := image and gradient_classes(old, written.name, owner, image.value, chooser.theme.version):
        return [Option(costs.TOKEN, classes)]
    if image and "--tw-gradient" in written.value and any(map(owner.own, _STOP_COLORS)):
        return []  # a whole gradient in its place would leave the classes of its stops idle
    if utility is None:
        return _part_of_a_size(chooser, old, goal) if old.base.startswith("text-") else []
    if utility.scale in _SIDED and {*goal} <= {*utility.sets} and not utility.styles_children:
        return _sides(chooser, old, utility, written, goal)
    target = _new_value(utility, written, splices, goal)
    if target is None:
        return []
    choices = chooser.choices(utility, target, old.key(utility))[:_MOST_CHOICES]
    if utility.scale == "fontSize":
        return [each for choice in choices for each in _sizes(chooser, old, utility, written, target, choice, wrong)]
    return [Option(cost, str(old.becoming(name))) for cost, name in choices]


def _new_value(
    utility: Utility, written: SourceDeclaration, splices: Sequence[Splice], goal: Goal
) -> TargetValue | None:
    if direct := next((goal[name] for name in utility.sets if name in goal), None):
        return direct
    parts = [part for splice in splices for part in splice.parts if isinstance(part, TargetValue)]
    if not parts:
        return None
    if utility.scale in _WHOLE_VALUES:
        value = written.rendered.owner.resolve(spellings(written.value, splices, [])[0][1])
        return replace(parts[0], value=value, like="", part=None)
    # A ring's rule holds its default colour as well as its width.
    is_fit = len(parts) == 1 and (parts[0].family == "color") == ("Color" in utility.scale)
    if is_fit and written.name == "--tw-ring-shadow" and (spread := length(parts[0].value)):
        offset = length(written.rendered.owner.resolve("var(--tw-ring-offset-width, 0px)")) or 0.0
        return replace(parts[0], value=px(spread - offset))  # the ring begins where its offset ends
    return parts[0] if is_fit else None


def _sides(chooser: Chooser, old: ClassName, utility: Utility, written: SourceDeclaration, goal: Goal) -> list[Option]:
    """`p-3` becomes `p-4`, or `px-4 py-3` where only some of its sides are wrong."""
    rule, owner = written.rendered.rule, written.rendered.owner
    ruled = [name for name in utility.sets if (winner := owner.own(name)) and winner.rule is rule]
    values = {target.value for target in goal.values()}
    if len(values) == 1 and all(name in goal for name in ruled):
        choices = chooser.choices(utility, next(iter(goal.values())), old.key(utility))
        return [Option(cost, str(old.becoming(name))) for cost, name in choices[:_MOST_CHOICES]]
    left: dict[str, TargetValue | None] = {name: goal.get(name) for name in ruled}
    chosen = []
    for narrower in UTILITIES:
        target = [left[name] for name in narrower.sets if name in left]
        if (
            narrower.is_addable
            and len(target) == len(narrower.sets)
            and len({each and each.value for each in target}) == 1
        ):
            kept = (costs.TOKEN, f"{old.sign}{narrower.prefix}-{old.key(utility)}".rstrip("-") + old.modifier)
            chosen.append(chooser.choices(narrower, target[0], old.key(utility))[0] if target[0] else kept)
            left = {name: value for name, value in left.items() if name not in narrower.sets}
    classes = " ".join(str(old.becoming(name)) for _, name in chosen)
    return [Option(max(cost for cost, _ in chosen) + costs.NEXT_CHOICE, classes)] if chosen else []


def _sizes(
    chooser: Chooser,
    old: ClassName,
    utility: Utility,
    written: SourceDeclaration,
    target: TargetValue,
    choice: tuple[float, str],
    wrong: Collection[str],
) -> Iterator[Option]:
    """Another font size brings another line height, unless one is stated. An arbitrary size brings none."""
    cost, new, owner = choice[0], replace(old.becoming(choice[1]), modifier=old.modifier), written.rendered.owner
    step = chooser.theme.scales[utility.scale].get(new.key(utility))
    leading, size = owner.own("line-height"), amount(target.value, "font-size", target.units)
    if old.modifier or not size or (leading and leading.rule is not written.rendered.rule):
        yield Option(cost, str(new))
        return
    is_kept = leading and "line-height" not in wrong
    if step or not is_kept:
        height = step and amount(chooser.theme.fill(step.line_height), "line-height", replace(target.units, em=size))
        yield Option(cost, str(new), {"line-height": px(height)} if height else {})
    if is_kept:
        kept = owner.computed["line-height"]
        _, name = chooser.best("line-height", TargetValue("line-height", kept, replace(owner.units(), em=size)))
        stated = replace(new, modifier=name.replace("leading-", "/"))
        yield Option(cost + costs.NEXT_CHOICE * bool(step), str(stated), {"line-height": kept})


def beside_its_size(chooser: Chooser, old: ClassName, variants: str, goal: Goal) -> list[Option]:
    """`text-xl md:text-4xl` may need `md:leading-10`, while `old` stays for the smaller size."""
    utility = next(iter(old.utilities()), None)
    is_for_all_sizes = old.variants in ("", chooser.theme.prefix) and not old.important and "(" not in old.base
    if len(goal) != 1 or not utility or not is_for_all_sizes or variants in ("", old.variants):
        return []
    ((longhand, target),) = goal.items()
    is_replaced = longhand in utility.sets
    cost, name = (
        chooser.choices(utility, target, old.key(utility))[0] if is_replaced else chooser.best(longhand, target)
    )
    new = replace(old.becoming(name), variants=variants)
    return [Option(cost + _FOR_ONE_SIZE, str(old), added=str(new))]


def _part_of_a_size(chooser: Chooser, old: ClassName, goal: Goal) -> list[Option]:
    """The line height, tracking or weight that comes with `text-xl` or `text-xl/6`."""
    if len(goal) != 1:
        return []
    ((longhand, target),) = goal.items()
    cost, name = chooser.best(longhand, target)
    if longhand == "line-height" and old.modifier:
        return [Option(cost, str(replace(old, modifier=re.sub("^leading-", "/", name))))]
    return [Option(cost + _LEADING_ADDED, f"{old} {old.becoming(name)}")]
