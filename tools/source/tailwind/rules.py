"""What an element's classes do, going by the rules that the page has for them."""

import re

from fixui.tools.css.properties import IN_EM
from fixui.tools.source.rendered.cascade import Rule, Styled
from fixui.tools.source.tailwind.utilities import ClassName
from fixui.tools.source.values.declaration import Goal


def variants_of_size(element: Styled, goal: Goal) -> str:
    """Those of the class that sets the font size, for a goal that goes by that size."""
    size = element.own("font-size") if {*goal} <= {*IN_EM} else None
    names = classes_in(size.rule.selector) & {*element.classes} if size else set()
    return max((ClassName.read(name).variants.rstrip("!") for name in names), default="")


def rules_of(classes: set[str], element: Styled) -> list[Rule]:
    return [rule for rule in element.rules if classes & classes_in(rule.selector)]


def longhands_set_by(classes: set[str], element: Styled, *, plain: bool = False) -> set[str]:
    """With `plain`, without the line height and tracking that a font size only brings along."""
    declarations = (each for rule in rules_of(classes, element) for each in rule.declarations)
    return {name for each in declarations if not (plain and "var(--tw-" in each.value) for name in each.longhands}


def classes_in(selector: str) -> set[str]:
    return {_unescaped(name) for name in re.findall(r"\.((?:[\w-]|\\[0-9a-f]+ ?|\\.)+)", selector)}


def _unescaped(name: str) -> str:
    return re.sub(r"\\(?:([0-9a-f]{1,6}) ?|(.))", lambda found: found[2] or chr(int(found[1], 16)), name)
