"""A candidate repair: the edits to write, and the changes that show their result in a live page beforehand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from pathlib import Path

from fixui.tools.browser.mount import ElementRef

# Of each part of a repair in several parts, the cheapest options that are combined.
_OPTIONS_PER_PART = 4


@dataclass(frozen=True, order=True)
class TextEdit:
    file: Path  # absolute
    start: int
    end: int
    text: str

    def clashes(self, other: "TextEdit") -> bool:
        return self != other and self.file == other.file and self.start < other.end and other.start < self.end


@dataclass(frozen=True, order=True)
class RuleBody:
    """The declarations of one rule in a rendered stylesheet. Lines and columns are the browser's."""

    sheet: str  # `Sheet.key`, which is the same in every view of the same source
    line: int
    column: int
    text: str
    selector: str = field(default="", compare=False)


@dataclass(frozen=True)
class RuleChange:
    body: RuleBody
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Restyle:
    """A change to an element, and to its twins: those with the same tag, classes and present values."""

    element: ElementRef
    styles: tuple[tuple[str, str], ...] = ()  # an empty value removes an inline declaration
    without_class: str | None = None
    twins_have: tuple[str, ...] = ()  # where given, these classes make a twin, whatever others it has


@dataclass(frozen=True)
class Retext:
    element: ElementRef
    old: str
    new: str


@dataclass(frozen=True)
class Retag:
    element: ElementRef
    attribute: str
    value: str


Effect = RuleChange | Restyle | Retext | Retag


@dataclass(frozen=True)
class Patch:
    edits: tuple[TextEdit, ...]
    effects: tuple[Effect, ...]
    cost: float = 0.0  # how unlikely it is that the author would have typed this; see `costs`
    exact: bool = False  # the effects are just what the edits do; otherwise a fresh load has to confirm them
    tokens: tuple[str, ...] = ()  # the shared tokens whose definitions it changes
    risk: str = ""  # why it may be suggested, but not made
    overrides: bool = False  # it leaves the project's own declaration as it is, and wins over it
    on_ancestor: bool = False  # it adds to an ancestor's style, and so reaches all that is like it in there

    def dearer(self, cost: float) -> "Patch":
        return replace(self, cost=self.cost + cost)

    def at_risk(self, risk: str) -> "Patch":
        return replace(self, risk=self.risk or risk)

    def clashes(self, other: "Patch") -> bool:
        return any(ours.clashes(theirs) for ours in self.edits for theirs in other.edits)


def merge(patches: Sequence[Patch]) -> Patch:
    return Patch(
        edits=tuple(dict.fromkeys(edit for patch in patches for edit in patch.edits)),
        effects=tuple(dict.fromkeys(effect for patch in patches for effect in patch.effects)),
        cost=sum(patch.cost for patch in patches) / max(len(patches), 1),
        exact=all(patch.exact for patch in patches),
        tokens=tuple(dict.fromkeys(token for patch in patches for token in patch.tokens)),
        risk=next((patch.risk for patch in patches if patch.risk), ""),
        overrides=any(patch.overrides for patch in patches),
        on_ancestor=any(patch.on_ancestor for patch in patches),
    )


def ranked(patches: Iterable[Patch]) -> list[Patch]:
    """Cheapest first, and each set of edits once."""
    unique: dict[frozenset[TextEdit], Patch] = {}
    for patch in sorted(patches, key=lambda patch: patch.cost):
        unique.setdefault(frozenset(patch.edits), patch)
    return [patch for patch in unique.values() if patch.edits]


def dearer(patches: Iterable[Patch], cost: float) -> list[Patch]:
    return [patch.dearer(cost) for patch in patches]


def together(parts: Sequence[Sequence[Patch]]) -> list[Patch]:
    """The ways to make one choice from each part."""
    if len(parts) == 1:
        return ranked(parts[0])
    options = [sorted(ranked(part), key=_is_doubtful)[: _OPTIONS_PER_PART if len(parts) < 4 else 2] for part in parts]
    choices = (choice for choice in product(*options) if not any(a.clashes(b) for a, b in combinations(choice, 2)))
    return ranked(map(merge, choices))


def _is_doubtful(patch: Patch) -> bool:
    return bool(patch.risk) or patch.overrides


def splices_in(file: Path, edits: Iterable[TextEdit]) -> list[tuple[int, int, str]]:
    return [(edit.start, edit.end, edit.text) for edit in edits if edit.file == file]


def spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Insertions at one place keep their order."""
    for start, end, new in sorted(changes, key=lambda change: change[:2])[::-1]:
        text = text[:start] + new + text[end:]
    return text
