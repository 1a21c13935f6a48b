"""How a component looks in the situations that its design doesn't show."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from typing import Any, Literal

import msgspec

from fixui.tools.browser.mount import ElementRef
from fixui.tools.browser.view.view import View

Look = dict[str, str]  # computed values by longhand
# "rest" is the lack of a state that the page is in.
Kind = Literal["theme", "width", "state", "rest", "variant"]

_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_MOST_SUBJECTS = 200  # of elements with the same tag and classes, one stands for all
_WIDTHS = (375, 900, 1440)
_FORCED = {"hover": ["hover"], "active": ["active"], "focus": ["focus", "focus-visible", "focus-within"]}


@dataclass(frozen=True)
class Subject:
    path: str
    tag: str
    classes: tuple[str, ...]
    words: str

    @property
    def name(self) -> str:
        return f'"{self.words[:30]}"' if self.words else ".".join([self.tag, *self.classes[:1]])


@dataclass(frozen=True)
class Situation:
    kind: Kind
    name: str
    holder: str = ""  # the path of the element whose marks are switched
    marks: tuple[str, ...] = ()  # classes, attributes and states, as selectors
    is_on: bool = False  # the holder has the first mark to begin with
    width: int = 0  # of the window

    @property
    def phrase(self) -> str:
        patterns = {"theme": "in the theme {}", "width": "at a width of {}", "rest": "without {}", "variant": "as {}"}
        return patterns.get(self.kind, "under {}").format(self.name)


@dataclass(frozen=True)
class Plan:
    subjects: tuple[Subject, ...]
    marked: tuple[Situation, ...]
    pointed: dict[str, list[str]]  # the elements that have a look of their own under the pointer or the focus
    among_siblings: tuple[str, ...]  # the longhands that the root gets only where it isn't alone
    follows_width: bool
    follows_scheme: bool


@dataclass
class Survey:
    plan: Plan
    looks: list[Look | None]  # of each subject as the page is; None where it is gone
    classes: list[list[str]]
    tokens: dict[str, str]
    elsewhere: dict[Situation, dict[int, Look]] = field(default_factory=dict)  # by subject, only what differs
    themes: list[dict[str, str]] = field(default_factory=list)  # the custom properties in each other theme

    @property
    def themed(self) -> dict[str, tuple[str, ...]]:
        """The custom properties that a theme changes, with their values there."""
        values = {name: tuple(theme.get(name, "") for theme in self.themes) for name in self.tokens}
        return {name: each for name, each in values.items() if {*each} - {self.tokens[name]}}

    @property
    def has_themes(self) -> bool:
        in_themes = (looks.values() for situation, looks in self.elsewhere.items() if situation.kind == "theme")
        return bool(self.themed) or any(map(any, in_themes))

    def _add(self, situation: Situation, reading: dict[str, Any]) -> None:
        self.elsewhere[situation] = {int(index): look for index, look in reading["looks"].items()}
        self.themes += [reading["tokens"]] if reading.get("tokens") else []


async def first_survey(view: View, first: Iterable[ElementRef] = ()) -> Survey:
    """`first` are elements that must be among its subjects."""
    await view.page.evaluate(_script("looks.js"))
    asked = {"first": [each.path for each in first], "most": _MOST_SUBJECTS}
    return await _take(view, msgspec.json.decode(await view.page.evaluate(_script("situations.js"), asked), type=Plan))


async def survey_again(view: View, before: Survey) -> Survey:
    """The same subjects in the same situations, after an edit."""
    await view.page.evaluate(_script("looks.js"))
    return await _take(view, before.plan)


async def _take(view: View, plan: Plan) -> Survey:
    async def ask(function: str, argument: object) -> Any:
        return json.loads(await view.call(function, argument, of="__fixui.looks"))

    survey = Survey(plan, **await ask("atRest", [asdict(each) for each in plan.subjects]))
    readings = await ask("marked", [asdict(each) for each in plan.marked]) if plan.marked else []
    for situation, reading in zip(plan.marked, readings, strict=True):
        survey._add(situation, reading)
    for state, paths in plan.pointed.items():
        async with _forced(view, paths, _FORCED[state]):
            survey._add(Situation("state", f":{state}"), await ask("now", False))

    async def after(change: Awaitable[None]) -> None:
        """A script that follows the theme or the width hears of the change a frame later."""
        await change
        await view.evaluate(_TWO_FRAMES)

    if plan.follows_scheme:
        other: Literal["light", "dark"] = "light" if view.state.color_scheme == "dark" else "dark"
        await after(view.set_color_scheme(other))
        survey._add(Situation("theme", other), await ask("now", True))
        await after(view.set_color_scheme(view.state.color_scheme))
    if plan.follows_width:
        frame = view.frame
        for width in (each for each in _WIDTHS if each != frame.viewport_width):
            await after(view.resize(width, frame.viewport_height))
            survey._add(Situation("width", f"{width}px", width=width), await ask("now", False))
        await after(view.resize(frame.viewport_width, frame.viewport_height))
    return survey


@asynccontextmanager
async def _forced(view: View, paths: Sequence[str], classes: list[str]) -> AsyncIterator[None]:
    present = await view.call("pathsNow", paths, of="__fixui.looks")
    nodes = await asyncio.gather(*(view.node_id(ElementRef(path)) for path in present))

    async def force(forced: list[str]) -> None:
        asked = ({"nodeId": node, "forcedPseudoClasses": forced} for node in nodes)
        await asyncio.gather(*(view.cdp.send("CSS.forcePseudoState", each) for each in asked))

    await force(classes)
    try:
        yield
    finally:
        await force([])


def _script(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
