"""Whether a token itself is what is wrong, rather than the choice of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from colorsys import rgb_to_hsv
from typing import Literal, NamedTuple

from fixui.tools.base.color import Color
from fixui.tools.css.values import amount, color
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import TargetValue, Token
from fixui.tools.source.values.roles import color_misfit, is_named, is_same_scale, is_step, name_words, role_of
from fixui.tools.source.values.tokens import has_value

# Who else wants a token changed in the same way.
Blame = Literal["declarations", "components"]

# A mistyped value is near the right one. Further off, the wrong token was more likely picked.
_NEAR_COLOR = 20.0
_NEAR_HUE = 30 / 360
_NEAR_SHARE = 0.5


class Correction(NamedTuple):
    cost: float
    risk: str = ""


def correction(
    token: Token,
    others: Sequence[Token],
    target: TargetValue,
    *,
    is_solved: bool,
    is_shared: Callable[[], bool],
    blame: Blame | None,
) -> Correction:
    """Of giving a token the target's value. `is_solved`: one round number inside its formula does that."""
    name, others = token.name, [each for each in others if each.name != token.name]
    old, new = (amount(value, target.family, target.units) for value in (token.value, target.value))
    if old and new and old == new + target.setting.border:
        return _doubted(f"{name} has the design's value, of which the border takes up a part.")
    if is_named(name, target.binding) or blame == "components":
        return Correction(costs.TOKEN_AT_FAULT)
    if rival := _rival(token, others, target, blame):
        return _doubted(f"{rival.name} has that value already, and {name} would no longer differ from it.")
    by_scale = _by_scale(token, others, target) if old is not None else []
    if old in by_scale:
        return _doubted(f"{name} fits its scale as it is.")
    if is_solved or new in by_scale:
        return Correction(costs.TOKEN_AT_FAULT)
    last = name_words(name)[-1]
    is_of_a_scale = last.isdigit() if target.family == "color" else is_step(last)
    if is_of_a_scale and is_shared() and not (blame and old is not None):
        return _doubted(f"{name} is one step of a scale, and nothing shows that its other users are wrong too.")
    if target.is_typed_in and not blame and is_shared():
        return _doubted(f"{name} has other users, and the design has this value from no variable or style.")
    if _is_of_another_variable(token, others, target) and is_shared():
        return _doubted(f'{name} has other users, and is not the design\'s "{target.binding}".')
    if _is_near(token.value, target):
        return Correction(costs.TOKEN_AT_FAULT if blame else costs.TOKEN_NEARLY_RIGHT)
    # A colour's name says what it looks like, so that not even its only user makes it another colour.
    if target.family == "color" or is_shared():
        return _doubted(
            f"The expected value is far from that of {name}, so the design more likely means another token."
        )
    return Correction(costs.TOKEN_NEARLY_RIGHT)


def _doubted(risk: str) -> Correction:
    return Correction(costs.TOKEN_DROPPED, risk)


def _rival(token: Token, others: Sequence[Token], target: TargetValue, blame: Blame | None) -> Token | None:
    """A token with the expected value that would serve here at least as well."""
    is_sass = token.name.startswith("$")
    for other in (each for each in others if each.name.startswith("$") == is_sass and has_value(each, target)):
        if is_named(other.name, target.binding) or (target.family == "font-family" and not blame):
            return other
        if is_same_scale(other.name, token.name) and is_step(name_words(other.name)[-1]):
            return other
        if target.family == "color" and not name_words(other.name)[-1].isdigit() and (role_of(other.name) or not blame):
            theirs, own = (color_misfit(each.name, target) for each in (other, token))
            if theirs < min(own + 1.5 * costs.NEXT_CHOICE, costs.TOKEN_DROPPED):
                return other
    return None


def _is_of_another_variable(token: Token, others: Sequence[Token], target: TargetValue) -> bool:
    """The design's is for another role, or is what the project has as a sibling of this token."""
    roles = {role_of(token.name), role_of(target.binding or "")} - {None}
    siblings = (each for each in others if is_same_scale(each.name, token.name))
    is_other_role = target.family == "color" and len(roles) > 1 and roles != {"text", "icon"}
    return is_other_role or any(is_named(each.name, target.binding) for each in siblings)


def _is_near(value: str, target: TargetValue) -> bool:
    old, new = (amount(each, target.family, target.units) for each in (value, target.value))
    if old is None or new is None:
        return _is_near_color(color(value) or color(target.setting.actual), color(target.value))
    return abs(new - old) <= _NEAR_SHARE * max(abs(old), abs(new))


def _is_near_color(one: Color | None, other: Color | None) -> bool:
    """Between strong colours, distances are large even for two shades that go by one name."""
    if not one or not other:
        return True
    (hue, strength, _), (other_hue, other_strength, _) = (rgb_to_hsv(c.red, c.green, c.blue) for c in (one, other))
    turn = abs(hue - other_hue)
    is_one_hue = min(strength, other_strength) > 0.3 and min(turn, 1 - turn) < _NEAR_HUE
    return one.distance(other) < _NEAR_COLOR * (2 if is_one_hue else 1)


def _by_scale(token: Token, others: Sequence[Token], target: TargetValue) -> list[float]:
    """What a numbered token should be, going by its siblings: `--space-3` is 12px where `--space-1` is 4px."""
    step = name_words(token.name)[-1]
    if not step.isdigit():
        return []
    ratios = Counter(
        round(value / int(last), 4)
        for other in others
        if is_same_scale(other.name, token.name)
        if (last := name_words(other.name)[-1]).isdigit() and int(last)
        if (value := amount(other.value, target.family, target.units))
    )
    usual = [ratio for ratio, count in ratios.items() if 2 * count >= ratios.total()] if ratios else [1.0, 4.0]
    return [round(ratio * int(step), 2) for ratio in usual]
