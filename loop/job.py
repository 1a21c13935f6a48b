"""What the loop works on."""

from dataclasses import dataclass, field
from pathlib import Path

from fixui.tools.browser.mount import Mount, State
from fixui.tools.gate.reference import Reference


@dataclass(frozen=True)
class Case:
    """One look of a component. The one source must pass all its cases together."""

    name: str
    mount: Mount
    reference: Reference
    state: State = field(default_factory=State)


@dataclass(frozen=True)
class Guards:
    """What an attempt must not break."""

    check_command: str | None = None
    neighbours: tuple["Job", ...] = ()  # other components with a design, which may share code with this one


@dataclass(frozen=True)
class Job:
    name: str
    target: Path | None  # relative to the project's folder; it may not exist yet
    cases: tuple[Case, ...]
    guards: Guards = field(default_factory=Guards)
    guidance: str | None = None  # the user's own words, for Claude
