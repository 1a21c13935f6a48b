"""Which of a project's tokens an author would use for a value."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fixui.tools.base.color import TRANSPARENT
from fixui.tools.css.properties import Family
from fixui.tools.css.shadows import read_shadows, write_shadows
from fixui.tools.css.values import amount, color, is_color, same
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import TargetValue, Token
from fixui.tools.source.values.roles import (
    color_misfit,
    is_for_another_purpose,
    is_named,
    is_same_scale,
    is_step,
    name_words,
)

# In this order: `--font-size-sm` is no size, and `--border-radius` no stroke.
_FAMILY_WORDS: dict[Family, str] = {
    "line-height": r"line height|leading|lh",
    "letter-spacing": r"letter spacing|tracking|ls",
    "font-weight": r"weights?|fw",
    "shadow": r"shadows?|elevation",
    "gradient": r"gradients?",
    "font-size": r"font sizes?|fs|(text|type|typography|heading|body)( \w+)*",
    "font-family": r"font family|fonts?|family|ff|typeface",
    "radius": r"radius|radii|rounded|corner|round",
    "space": r"spaces?|spacing|spacer|gap|gutter|padding|pad|margin|inset|sp",
    "stroke": r"border width|stroke|border|outline|hairline",
    "opacity": r"opacity|alpha",
    "size": r"sizes?|sizing|width|height",
}
_RELATIVE = re.compile(r"-?[\d.]+(em|%)")  # it follows a size that other variants may change


def custom_properties(element: Styled, source: str) -> list[Token]:
    """The `var()` tokens that a source may use for an element: the whole page's, and those of the component's root."""
    shared = [each for each in element.variables if each.is_global or each.owner.place == "root"]
    # Tailwind sends out a theme variable only while something that it reads uses it.
    theme = [each for each in shared if "theme" in each.rule.layers]
    unsafe = [] if any(f"var({each.name})" in source for each in theme) else theme
    return [
        Token(each.name, f"var({each.name})", each.resolved)
        for each in shared
        if each not in unsafe and not each.name.startswith("--tw-")
    ]


@lru_cache(maxsize=4096)
def family_of(token: Token) -> Family:
    if is_color(token.value):
        return "color"
    spaced = " ".join(name_words(token.name))
    return next((found for found, pattern in _FAMILY_WORDS.items() if re.search(rf"\b({pattern})\b", spaced)), "other")


def has_value(token: Token, target: TargetValue) -> bool:
    if target.family == "shadow":
        spelled = write_shadows(read_shadows(token.value, target.units)), write_shadows(read_shadows(target.value))
        return spelled[0] != "none" and same(*spelled, "other", target.units)
    return target.equals(token.value)


def matching(tokens: Iterable[Token], target: TargetValue, replaced: str = "") -> list[tuple[float, Token]]:
    """The tokens that have the value and may stand for it, with their costs. `replaced` is the present spelling."""
    is_nothing = amount(target.value, target.family, target.units) == 0 or color(target.value) == TRANSPARENT
    if target.family == "other" or is_nothing:
        return []
    found = []
    for token in tokens:
        if has_value(token, target) and (
            family_of(token) == target.family
            or is_same_scale(token.name, replaced)
            or is_named(token.name, target.binding)
        ):
            is_other_kind = "var(" not in replaced and "$" in replaced and "$" not in token.reference
            found.append((costs.TOKEN_DROPPED if is_other_kind else misfit(token, target, replaced), token))
    return without_twins(found, target)


def without_twins(found: Iterable[tuple[float, Token]], target: TargetValue) -> list[tuple[float, Token]]:
    """The best first. Of those that fit equally and are alike in every theme, one will do."""
    unique: dict[object, tuple[float, Token]] = {}
    for cost, token in sorted(found, key=lambda match: match[0]):
        unique.setdefault((cost, target.setting.elsewhere(token.reference)), (cost, token))
    return list(unique.values())


def misfit(token: Token, target: TargetValue, replaced: str = "") -> float:
    """The cost of a token that has the expected value and family."""
    if is_named(token.name, target.binding):
        return costs.TOKEN_OF_THE_DESIGN
    if target.setting.elsewhere(replaced) and not target.setting.elsewhere(token.reference):
        return costs.TOKEN_DROPPED
    if target.family == "color":
        return color_misfit(token.name, target, replaced)
    if _RELATIVE.fullmatch(replaced) and not _RELATIVE.fullmatch(token.value):
        return costs.TOKEN_DROPPED
    own, old = name_words(token.name), name_words(replaced)
    is_general = is_step(own[-1]) or re.fullmatch(_FAMILY_WORDS.get(target.family, ""), " ".join(own))
    is_related = is_general or target.family in ("shadow", "line-height") or own[0] in old
    if not is_related or is_for_another_purpose(token.name, target, replaced):
        return costs.TOKEN_DROPPED
    return costs.TOKEN + costs.NEXT_CHOICE / (1 + len({*own} & {*old, *name_words(target.binding or "")}))
