"""Families of classes in the loaded CSS, such as `button-size-*`."""

import json
import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from fixui.tools.browser.view.view import View
from fixui.tools.css.syntax import parse

_STEP = re.compile(r"\d+|\d*x+[sl]|[sml]|sm|md|lg|(x+-?)?(small|large)|medium|big|tiny|mini|huge")


@dataclass(frozen=True)
class StyledMarks:
    """What the page's selectors ask for."""

    classes: dict[str, list[str]]  # with the properties that their rules set
    attributes: dict[str, list[str]]  # with their values
    companions: dict[str, list[str]]  # the classes and attributes that follow a class, as in `.btn.primary`
    alone: list[str]  # the classes that some selector asks for with no other
    states: list[dict[str, Any]]  # the name, the value and the state of each mark of one

    @classmethod
    async def of(cls, view: View) -> Self:
        found = json.loads(await view.call("styledMarks"))
        lists, listed = found.pop("lists"), found.pop("listed")
        joined = {key: " ".join(lists[int(at)] for at in key.split(",")) for key in set(listed)}
        properties = {key: list(dict.fromkeys(names.split())) for key, names in joined.items()}
        return cls(dict(zip(found.pop("classes"), map(properties.__getitem__, listed), strict=True)), **found)

    @classmethod
    def of_module(cls, css: str) -> Self:
        """The page knows a CSS Module's classes only by other names."""
        classes: dict[str, list[str]] = {}
        for block in parse(css, scss=True).walk():
            for name in re.findall(r"\.([a-zA-Z_][\w-]*)", block.selector):
                classes.setdefault(name, []).extend(each.name for each in block.statements)
        return cls(classes, {}, {}, [], [])

    def endings(self, stem: str) -> list[str]:
        names = self._names
        return [name.removeprefix(stem) for name in names[bisect(names, stem) : bisect(names, f"{stem}\U0010ffff")]]

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self.classes)

    def rivals(self, stem: str, present: str) -> list[str]:
        """The endings that could stand in for one. `btn-ghost` can for `btn-primary`, and `btn-lg` can't."""
        own = set(self.classes.get(stem + present, ()))
        return [
            ending
            for ending in self.endings(stem)
            if ending != present
            and is_step(ending) == is_step(present)
            and (not own or own & {*self.classes[stem + ending]})
        ]


def is_step(word: str) -> bool:
    """Whether it is a size, or a number of a scale."""
    return bool(_STEP.fullmatch(word))
