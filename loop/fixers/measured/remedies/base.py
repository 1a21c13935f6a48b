"""A group of findings, and the steps of a remedy for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from fixui.tools.css.values import length, px
from fixui.tools.figma.model.layers import Design, Layer
from fixui.tools.gate.verdict import Finding
from fixui.tools.source.rendered.cascade import Declaration, Styled
from fixui.tools.source.values import costs

CLOSE = 0.51  # a measured length is rounded to a whole pixel
_MEASURING_ERROR = 0.3


@dataclass(frozen=True)
class FindingGroup:
    """Findings that one edit may well cure together, such as a box's four paddings, with their elements."""

    findings: tuple[Finding, ...]
    element: Styled
    between: tuple[Styled, ...] = ()
    children: tuple[Styled, ...] = ()
    siblings: tuple[Styled, ...] = ()  # its neighbours, and what follows each of its ancestors
    layer: Layer | None = None  # None under rules
    design: Design | None = None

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
    risk: str = ""

    @property
    def is_direct(self) -> bool:
        """Whether it sets what the finding names. Any other way costs at least `RELATED`."""
        return abs(self.cost) < costs.RELATED


def assigning(cost: float, element: Styled, values: Mapping[str, str], *, may_add: bool = True) -> Remedy:
    return Remedy(cost, (Assign(element, values, may_add),))


def removing(cost: float, *declarations: Declaration) -> Remedy:
    return Remedy(cost, tuple(map(Remove, dict.fromkeys(declarations))))


def shortfall(finding: Finding) -> float | None:
    """By how many pixels the value has to grow. None where either value is no length."""
    expected, actual = length(finding.expected), length(finding.actual)
    return None if expected is None or actual is None else expected - actual


def settled(pixels: float) -> str:
    """A length reached by adding a measured distance. Near a whole pixel, the rest is the measuring's."""
    return px(round(pixels) if abs(pixels - round(pixels)) <= _MEASURING_ERROR else pixels)


def ancestors(element: Styled, below: Styled | None = None) -> list[Styled]:
    """The element and those around it, up to the root, or up to just below another."""
    found = []
    for each in element.lineage():
        if each is below or each.place == "outside":
            break
        found.append(each)
    return found
