"""What the gate says."""

import builtins
from dataclasses import dataclass, field
from typing import Literal

from fixui.tools.base.geometry import Box
from fixui.tools.browser.mount import ElementRef
from fixui.tools.gate.check_table import CHECKS, Check, Traits

Outcome = Literal["pass", "fail", "undetermined"]


@dataclass(frozen=True)
class Place:
    """One spot where a finding shows."""

    node: str | None
    element: ElementRef | None  # the element that has the value; for a gap or padding, the container
    box: Box | None  # relative to the root's top left corner
    # For spacing, the elements that the distance is measured to. For what is missing, its only neighbour.
    between: tuple[ElementRef, ...] = ()
    expected_box: Box | None = None  # of what is missing: where the design has it


@dataclass(frozen=True)
class Finding:
    check: Check
    node: str | None
    layer: str
    selector: str | None  # short and readable; `places` has the exact elements
    property: str  # the CSS longhand that names the result, where there is one; "text" for wording
    expected: str  # CSS-ready
    actual: str
    message: str = ""  # one sentence, where property and values don't say it all
    source: str | None = None  # file:line
    case: str | None = None
    places: tuple[Place, ...] = ()  # the same difference in twenty list items is one finding with twenty places
    token: str | None = None  # the Figma variable or style that the expected value is bound to
    sides: tuple[
        str, ...
    ] = ()  # the longhands, where `property` is a shorthand for the same difference in each of them
    variable: str | None = None  # the project's token that supplies the actual value, such as --brand or $gap
    variable_source: str | None = None  # file:line of its definition
    variable_is_sound: bool = False  # correcting it would be wrong: the fault is in choosing it, or elsewhere
    cause: Literal["use", "mount"] | None = None  # a prop or the page's state explains it, so no style is at fault
    baseline: Literal["new", "worse", "known"] | None = None  # where a check has one to compare with

    @builtins.property
    def traits(self) -> Traits:
        return CHECKS[self.check]


@dataclass(frozen=True)
class Note:
    kind: Literal["unchecked", "design", "accepted", "ignored", "info"]
    message: str
    node: str | None = None
    case: str | None = None


@dataclass(frozen=True)
class Pictures:
    """PNGs of the same rectangle, from which the labelled picture is drawn when someone wants it."""

    expected: bytes | None
    actual: bytes
    box: Box  # what they cover, relative to the root's top left corner
    scale: float


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    findings: tuple[Finding, ...] = ()  # the most noticeable first, but no effect before its cause
    notes: tuple[Note, ...] = ()
    reason: str | None = None  # why it is undetermined, with the cure
    scores: dict[str, float] = field(default_factory=dict)
    unpaired: int = 0  # layers with no partner, and painted things that the design lacks
    deviation: float = 0.0  # summed before findings are folded; it falls as any one value comes closer
    drift: float = 0.0  # how far the texts lie from their places. Two wrong distances can cancel out in it
    pictures: Pictures | None = None
