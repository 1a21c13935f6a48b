"""Where an element takes a class that it lacks, and behind which variant."""

import re

from fixui.tools.css.values import length
from fixui.tools.source.files.patches import Patch, TextEdit, dearer
from fixui.tools.source.files.source_files import SCRIPTS
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.rendered.context import Context, Use
from fixui.tools.source.tailwind.choosing import Chooser
from fixui.tools.source.tailwind.lists import MOST_LISTS, ClassList, class_lists
from fixui.tools.source.tailwind.rules import longhands_set_by, rules_of, variants_of_size
from fixui.tools.source.tailwind.theme import Theme
from fixui.tools.source.tailwind.utilities import ClassName
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal
from fixui.tools.source.values.kin import kin_in, kin_of

_PLACING = re.compile(r"flex(-grow|-shrink)?|margin-.*|.*-self|width|grid-(row|column)")
_STATE_VARIANTS = {"hover": "hover:", "active": "active:", "focus": "focus-visible:"}
_USUAL_BREAKPOINT = 768
_NEXT_VARIANT = 0.1


async def additions(context: Context, chooser: Chooser, element: Styled, goal: Goal) -> list[Patch]:
    theme, choices = chooser.theme, chooser.classes(goal, element.computed["box-shadow"])
    if not choices:
        return []
    pseudo = f"{element.ref.pseudo}:" if element.ref.pseudo else ""
    cost = costs.ADDED + max(cost for cost, _ in choices)
    cost += costs.INDIRECT * await _is_styled_otherwise(context, element)
    found = []
    of_size = variants_of_size(element, goal).removeprefix(theme.prefix).replace(pseudo, "")
    for rank, variant in enumerate(dict.fromkeys([*_variants(context, theme), of_size])):
        is_namespaced = theme.version < 4
        blank = ClassName(theme.prefix * (not is_namespaced) + variant + pseudo, "", theme.prefix * is_namespaced)
        classes = " ".join(str(blank.becoming(name)) for _, name in choices)
        found += dearer(await _places(context, element, classes, goal), cost + rank * _NEXT_VARIANT)
    return found


def _variants(context: Context, theme: Theme) -> list[str]:
    """Those that hold in this view, for a value that other cases must not get. None at all is one of them."""
    view = context.view
    state = [_STATE_VARIANTS[view.state.interaction]] if view.state.interaction else []
    scheme = ["dark:"] if view.state.color_scheme == "dark" else []
    widths = {name: length(step.value) or 0 for name, step in theme.scales.get("screens", {}).items()}
    # The middle breakpoint is the one that most people mean by "desktop".
    names = sorted(widths, key=lambda name: abs(widths[name] - _USUAL_BREAKPOINT))[:3]
    screens = [f"{name}:" if widths[name] <= view.frame.viewport_width else f"max-{name}:" for name in names]
    return [*state, *scheme, "", *(screens if context.has_other_widths else [])]


async def _is_styled_otherwise(context: Context, element: Styled) -> bool:
    """Whether it has a style or classes, but no utility among them. One with neither goes by its parent."""
    own = [rule for rule in element.rules if rule.origin == "inline" or "." in rule.selector]
    if not own and element.parent and element.place == "inside":
        return await _is_styled_otherwise(context, element.parent)
    sheets = [await context.sheet_of(rule) for rule in own]
    return bool(own) and not any(sheet and sheet.is_tailwind for sheet in sheets)


async def _places(context: Context, element: Styled, classes: str, goal: Goal) -> list[Patch]:
    """Where a component stands, and how much room it takes, is for its caller to say."""
    uses = await context.uses(element)
    places = all(map(_PLACING.fullmatch, goal))
    at_call_site = -costs.NEXT_CHOICE if places else costs.AT_CALL_SITE - costs.ADDED
    lists = await class_lists(context, element)
    near = [each for each in lists if not uses or each.file is uses[0].file]
    near.sort(key=lambda each: _unfitness(each, element, goal, classes))
    if ":" not in classes:  # in one list, neither of two classes is sure to win
        near = [each for each in near if not goal.keys() & longhands_set_by({*each.names}, element, plain=True)]
    found = [Patch((each.extended(classes),), (), at * costs.NEXT_CHOICE) for at, each in enumerate(near[:MOST_LISTS])]
    parent = await context.uses(element.parent) if element.parent else []
    # Only a component's outermost element can get classes from its caller.
    is_outermost = len(uses) > 1 and uses[1] not in parent[1:2]
    for use in uses[: 1 + is_outermost]:
        if edit := _in_tag(use, classes):
            # A caller that sets nothing of the kind yet would set this one apart from the component's other uses.
            given = (each for each in lists if each.file is use.file and use.tag.opening.holds(each.span.start))
            overrides = not (use.is_own or places or any(_has_kin(each, element, goal) for each in given))
            found.append(Patch((edit,), (), costs.NEXT_CHOICE if use.is_own else at_call_site, overrides=overrides))
    return found


def _unfitness(place: ClassList, element: Styled, goal: Goal, classes: str) -> tuple[bool, bool]:
    """A class belongs beside its kin, and in a variant's list where the other variants have one like it."""
    stem = classes.partition("-")[0] + "-"
    by_variant = any(name.startswith(stem) for other in place.alternatives() for name in other)
    return not _has_kin(place, element, goal), not by_variant


def _has_kin(place: ClassList, element: Styled, goal: Goal) -> bool:
    return bool({*map(kin_of, goal)} & kin_in(rules_of({*place.names}, element)))


def _in_tag(use: Use, classes: str) -> TextEdit | None:
    attribute = use.tag.attribute("className", "class")
    if attribute:
        is_plain = attribute.value and not attribute.is_code
        return ClassList(use.file, attribute.value).extended(classes) if is_plain and attribute.value else None
    name = "className" if use.file.path.suffix in SCRIPTS else "class"
    return use.file.with_attribute(use.tag, f'{name}="{classes}"')
