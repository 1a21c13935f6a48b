"""A complaint, and the steps of a remedy for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from fixui.tools.figma.model.layers import Layer
from fixui.tools.gate.verdict import Finding
from fixui.tools.source.cascade import Declaration, Styled
from fixui.tools.source.css.values import length


@dataclass(frozen=True)
class Complaint:
    """Findings that one edit may well cure together, such as a box's four paddings, with their elements."""

    findings: tuple[Finding, ...]
    element: Styled
    between: tuple[Styled, ...] = ()
    children: tuple[Styled, ...] = ()
    layer: Layer | None = None  # None under rules

    @property
    def first(self) -> Finding:
        return self.findings[0]


@dataclass(frozen=True)
class Assign:
    element: Styled
    values: Mapping[str, str]
    may_add: bool = True


@dataclass(frozen=True)
class Remove:
    declaration: Declaration


@dataclass(frozen=True)
class Rename:
    declaration: Declaration
    name: str


Step = Assign | Remove | Rename


@dataclass(frozen=True)
class Remedy:
    cost: float
    steps: tuple[Step, ...]


def assigning(cost: float, element: Styled, values: Mapping[str, str], *, may_add: bool = True) -> Remedy:
    return Remedy(cost, (Assign(element, values, may_add),))


def removing(cost: float, *declarations: Declaration) -> Remedy:
    return Remedy(cost, tuple(map(Remove, dict.fromkeys(declarations))))


def shortfall(finding: Finding) -> float | None:
    """By how many pixels the value has to grow. None where either value is no length."""
    wanted, actual = length(finding.expected), length(finding.actual)
    return None if wanted is None or actual is None else wanted - actual


def ancestors(element: Styled, below: Styled | None = None) -> list[Styled]:
    """The element and those around it, up to the root, or up to just below another."""
    found = []
    for each in element.lineage():
        if each is below or each.place == "outside":
            break
        found.append(each)
    return found
