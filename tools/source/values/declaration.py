"""The interface of a style language: it finds a rendered declaration as its author wrote it, and edits that."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from fixui.tools.css.pieces import Piece
from fixui.tools.css.properties import Family, family
from fixui.tools.css.values import Units, same, spell
from fixui.tools.source.files.patches import Patch, Restyle
from fixui.tools.source.rendered.cascade import Declaration, Styled
from fixui.tools.source.values import costs


@dataclass(frozen=True)
class Setting:
    """What is known of the place where a value goes."""

    words: frozenset[str] = frozenset()  # of the element's classes, attributes, rules and other tokens
    themed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # custom properties' values in other themes
    actual: str = ""  # the computed value
    viewport_width: int = 0
    border: float = 0.0  # around a padding. Figma counts it as part of that
    border_as_written: str = ""

    def elsewhere(self, value: str) -> tuple[tuple[str, ...], ...]:
        """What a value's custom properties come to in other themes. Empty if it is the same in all."""
        return tuple(self.themed[name] for name in re.findall(r"--[\w-]+", value) if name in self.themed)


@dataclass(frozen=True)
class TargetValue:
    """A value that a longhand, or a part of one, should have. How it is spelled is left to the language."""

    longhand: str
    value: str
    units: Units = field(default_factory=Units)
    binding: str | None = None  # the name of the design's variable or style
    like: str = ""  # the value that it replaces
    part: Family | None = None  # for a part of a value, such as a shadow's colour
    is_typed_in: bool = False  # the designer gave it to this layer alone, by no variable or style
    setting: Setting = field(default_factory=Setting, compare=False)

    @property
    def family(self) -> Family:
        return self.part or family(self.longhand)

    @property
    def literal(self) -> str:
        return spell(self.value, self.like, self.family, self.units)

    def equals(self, value: str) -> bool:
        return same(value, self.value, self.family, self.units)


Goal = Mapping[str, TargetValue]  # by longhand


@dataclass(frozen=True)
class Splice:
    """New content for a stretch of a written value: text that stays as it is, and values still to be spelled."""

    start: int
    end: int
    parts: tuple[str | TargetValue, ...]


@dataclass(frozen=True)
class Token:
    name: str  # `--space-4`, `$space-md`
    reference: str  # as a value refers to it
    value: str


@dataclass(eq=False)
class SourceDeclaration(ABC):
    """A declaration, or a variable's definition, in the source."""

    name: str
    value: str  # in CSS's syntax, with the language's own variables in it
    rendered: Declaration  # the declaration that it ends up in
    file: Path | None  # None where the source is not the project's
    offset: int
    is_token: bool = False  # a variable that is not private to one component

    # Where it only repeats what would be inherited. In a stylesheet, its author more likely meant to say so.
    removal_cost = costs.REMOVED

    @property
    def as_class(self) -> str:
        """Where it is written as a utility class."""
        return ""

    async def definition(self, piece: Piece) -> SourceDeclaration | None:
        """What a reference to one of the language's own variables stands for. `var()` is not asked about."""
        return None

    def tokens(self) -> list[Token]:
        """Those that are in scope."""
        return []

    def usable_tokens(self) -> list[Token]:
        """A token that holds a literal is corrected to a literal, not made an alias."""
        if self.is_token and "var(" not in self.value and "$" not in self.value:
            return []
        return [token for token in self.tokens() if token.name != self.name]

    @abstractmethod
    async def rewrite(self, splices: Sequence[Splice], goal: Goal) -> list[Patch]:
        """The ways to make the splices, whose purpose is the goal. A patch may leave its effects to the caller."""

    async def remove(self) -> list[Patch]:
        return []

    async def rename(self, name: str) -> list[Patch]:
        """The same value for another property."""
        return []


def cleared(inline: Declaration) -> Restyle:
    return Restyle(inline.owner.ref, ((inline.name, ""),))


class Foreign(SourceDeclaration):
    """A declaration that the project didn't write, or whose source can't be told. Its variables can still be read."""

    async def rewrite(self, splices: Sequence[Splice], goal: Goal) -> list[Patch]:
        return []


class Language(Protocol):
    async def trace(self, declaration: Declaration, longhand: str) -> list[SourceDeclaration]:
        """Where this language may have written the declaration's value for the longhand, the likeliest first."""

    async def add(self, element: Styled, goal: Goal) -> list[Patch]:
        """The ways to give the element declarations that it doesn't have yet."""
