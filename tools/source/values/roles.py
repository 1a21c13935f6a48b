"""What a token's name says about where it belongs."""

import re
from collections.abc import Iterable
from typing import Literal

from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import TargetValue

Role = Literal["text", "icon", "border", "surface"]

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("text", "fg", "foreground", "ink", "on"), "text"),
    "icon": "icon",
    **dict.fromkeys(("border", "line", "stroke", "outline", "divider", "ring", "hairline"), "border"),
    **dict.fromkeys(("bg", "background", "surface", "fill"), "surface"),
}
# A token with one of these words is for that state or that part, and for nothing else.
_PURPOSES = {
    *("hover", "hovered", "active", "pressed", "focus", "focused", "disabled", "selected", "visited", "placeholder"),
    *("input", "field", "button", "sidebar", "chart", "tooltip", "badge", "menu", "table", "switch", "avatar"),
    *("btn", "nav", "navbar", "header", "footer", "modal", "dialog", "chip", "tab"),
}
_FILLERS = {"color", "colors", "colour", "default", "size", "var", "palette", "theme", "vars"}
_SYNONYMS = {"bg": "background", "fg": "text", "foreground": "text", "spacing": "space", "rounded": "radius"}
_STEP = re.compile(
    r"\d+(\.\d+)?|\d?x*[sl]|sm|md|lg|m|base|default|small|medium|large|full|pill|none|tight(er)?|wide(r|st)?|snug|loose"
    r"|relaxed|normal|regular|thin|(extra|semi)?(light|bold)|black|sans|serif|mono|body|heading"
)
_PER_SHARED_WORD = 0.5
_FOR_ONE_SURFACE = 0.15
_PER_OTHER_WORD = 0.02  # only enough for the plainer of two names to win


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?(?:x+[sl])?", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def telling_words(names: Iterable[str]) -> frozenset[str]:
    """Those that set a name apart from others of its role: "muted" in `--color-text-muted`."""
    return frozenset(word for name in names for word in name_words(name)) - _FILLERS - _ROLES.keys() - {""}


def is_step(word: str) -> bool:
    return _STEP.fullmatch(word) is not None


def is_same_scale(name: str, other: str) -> bool:
    """Whether two names differ in their last word at most."""
    first, second = ([word for word in name_words(each) if word != "var"][:-1] for each in (name, other))
    return bool(first) and first == second


def is_named(name: str, binding: str | None) -> bool:
    """Whether a token is the design's variable or style under the project's spelling, which may have a prefix."""
    own, bound = (
        [_SYNONYMS.get(word, word) for word in name_words(each) if word not in _FILLERS]
        for each in (name, binding or "")
    )
    # `--primary` is not "Text/Primary".
    starts = ((0, 0), (1, 0), (2, 0), *([(0, 1)] if len(own) > 1 else []))
    return bool(binding) and any({*own[a:]} == {*bound[b:]} != set() for a, b in starts if own[a:] and bound[b:])


def role_of(name: str) -> Role | None:
    """The first word that tells: `on-surface` is for text."""
    return next((_ROLES[word] for word in name_words(name) if word in _ROLES), None)


def _roles_for(target: TargetValue) -> tuple[Role, ...]:
    """The best first."""
    if re.search("border|outline|shadow|ring", target.longhand):
        return ("border",)
    if re.search("background|gradient", target.longhand):
        return ("surface",)
    return ("icon", "text") if target.longhand in ("fill", "stroke") or "svg" in target.setting.words else ("text",)


def is_for_another_purpose(name: str, target: TargetValue, replaced: str = "") -> bool:
    around = target.setting.words | telling_words([target.binding or "", replaced])
    is_for_icons = "icon" in name_words(name) and not ({"svg", "img"} & around or "icon" in name_words(replaced))
    return bool(telling_words([name]) & _PURPOSES - around) or (is_for_icons and target.family != "color")


def color_misfit(name: str, target: TargetValue, replaced: str = "") -> float:
    """The cost of a colour token that has the expected value. `replaced` is what stands in its place now."""
    if is_named(name, target.binding):
        return costs.TOKEN_OF_THE_DESIGN
    role, roles, own = role_of(name), _roles_for(target), telling_words([name])
    around = target.setting.words | telling_words([target.binding or ""])
    if role not in (None, *roles, role_of(replaced)) or is_for_another_purpose(name, target, replaced):
        return costs.TOKEN_DROPPED
    if name_words(name)[-1].isdigit() and is_same_scale(name, replaced):
        return costs.TOKEN_OF_THE_DESIGN  # one step of a palette for another
    others = own - around - telling_words([replaced])
    cost = costs.TOKEN + costs.NEXT_CHOICE * (role != roles[0]) + _PER_OTHER_WORD * len(others)
    shared = min(len(own & around), 2)
    if "on" in name_words(name) and "on" not in name_words(
        replaced
    ):  # it is for one surface, so a plain one goes first
        return cost + _FOR_ONE_SURFACE - _PER_OTHER_WORD * shared
    return cost - _PER_SHARED_WORD * shared
