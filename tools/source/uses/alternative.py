"""Another way to use a component or an element, which can be tried in the live page."""

from dataclasses import dataclass
from typing import Any, Literal

from fixui.tools.browser.mount import ElementRef
from fixui.tools.source.files.patches import TextEdit
from fixui.tools.source.rendered.context import Use

Value = str | float | bool
Step = dict[str, Any]  # see trials.js


@dataclass(frozen=True, eq=False)
class Alternative:
    kind: Literal["prop", "class", "state"]
    subject: str  # the component's name, or the element's tag
    name: str  # of the prop, the attribute or the state
    old: Value | None  # None where it isn't given
    new: Value | None  # None to take it away
    steps: tuple[Step, ...]
    scope: tuple[str, ...]  # the paths of the outermost elements that it may cure
    slot: str  # of the alternatives that share a slot, only one can be taken
    use: Use | None = None  # None for the component that is mounted
    edit: TextEdit | None = None  # None where it isn't the code's to decide, or the value is computed
    is_mount: bool = False
    size: tuple[float, float] = (0, 0)  # of its first element
    label: str = ""  # its text, where that tells it from others
    count: int = 1  # how many instances or elements its tag makes
    depth: int = 0  # how many components it is written inside
    written: str = ""  # what brings the state about: `isDisabled`, `aria-current`
    doubt: str = ""  # why its edit is only suggested
    parts: "tuple[Alternative, ...]" = ()  # where it is two props of one tag

    def holds(self, element: ElementRef | None) -> bool:
        return element is not None and any(is_within(element.path, outer) for outer in self.scope)


def is_within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(f"{outer} >")
