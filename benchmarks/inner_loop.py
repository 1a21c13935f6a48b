"""From a save to a verdict, and `verify` under dev servers, beside their floors. Needs ../shared and an idle machine.

python benchmarks/inner_loop.py [--rounds N] [watch] [vite] [story] [projects]
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import anyio.from_thread
from mcp import Client, StdioServerParameters
from speed import FIXUI, SHARED, commit, main, medians, run, show

from fixui.tools.browser.chromium.launch import installed_browser

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.support.apps import copy_app, replace_once
from tests.support.repos import make_repo

DESIGN = SHARED / "designs" / "sds-testimonial-card"
COMPONENT = "src/components/Cards.jsx#Testimonial"
STYLES = "src/components/Cards.module.css"
STORY = "compositions-cards--customer-voice"
VITE = ("/", "figure", "node", "node_modules/vite/bin/vite.js")
STORYBOOK = (
    *(f"/iframe.html?id={STORY}&viewMode=story", "#storybook-root .card-positive"),
    *("node", "node_modules/.bin/storybook", "dev", "--ci", "--quiet", "--no-version-updates", "--disable-telemetry"),
)
# In each of the exam's projects, a wrong prop and a wrong token of one component.
FAULTS = {
    "design-system": ("pricing-button-variant", "secondary-light-value"),
    "mui": ("title-variant-prop", "secondary-text-light-value"),
    "shadcn": ("card-size", "border-light-value"),
}
SAVES = 4  # for each round
PAUSE = 0.5  # seconds between a save and the floor's reload, in which its Vite hears of the save


def project(name: str, folder: Path) -> Path:
    """The floor has a project of its own, so that neither sees the other's saves or caches."""
    return make_repo(copy_app(name, folder, avatar=next((DESIGN / "assets").glob("*.png"))))


def floor_command(*page: str) -> list[object]:
    scale = json.loads((DESIGN / "snapshot.json").read_bytes())["scale"]
    script = Path(__file__).resolve().with_name("inner_loop_floor.py")
    return [sys.executable, script, installed_browser(), scale, *page]


def whole(folder: Path, *command: object) -> Callable[[], object]:
    words = list(map(str, command))
    return lambda: subprocess.run(words, cwd=folder, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


@contextmanager
def started(folder: Path, *command: object) -> Iterator[subprocess.Popen[str]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(list(map(str, command)), cwd=folder, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            process.stdout.readline()
            yield process
        finally:
            if command[0] == FIXUI:
                process.terminate()


def measure_watch(scratch: Path, rounds: int) -> None:
    watched, asked, bare = (project("react", scratch / name) for name in ("watched", "asked", "bare"))
    right = (bare / STYLES).read_text()
    wrong = right.replace("padding: var(--space-6)", "padding: var(--space-5)")
    server = StdioServerParameters(command=str(FIXUI), args=["mcp", "--project", str(asked)], env=dict(os.environ))
    with (
        started(watched, FIXUI, "watch", DESIGN, COMPONENT, "--json") as watch,
        started(bare, *floor_command(*VITE)) as floor,
        anyio.from_thread.start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):

        def save(text: str, verdict: str) -> float:
            begun = time.perf_counter()
            (watched / STYLES).write_text(text)
            assert json.loads(watch.stdout.readline())["verdict"] == verdict
            return time.perf_counter() - begun

        def call(text: str, verdict: str) -> float:
            (asked / STYLES).write_text(text)
            begun = time.perf_counter()
            result = portal.call(client.call_tool, "verify_node", {"node": str(DESIGN), "target": COMPONENT})
            assert result.structured_content["verdict"] == verdict
            return time.perf_counter() - begun

        def reload(text: str, _: str) -> float:
            (bare / STYLES).write_text(text)
            time.sleep(PAUSE)
            begun = time.perf_counter()
            print(file=floor.stdin, flush=True)
            floor.stdout.readline()
            return time.perf_counter() - begun

        seconds: dict[tuple[object, str], list[float]] = {}
        for _ in range(1 + rounds * SAVES):
            for text, verdict in ((wrong, "fail"), (right, "pass")):
                for work in (save, call, reload):
                    time.sleep(PAUSE)
                    seconds.setdefault((work, verdict), []).append(work(text, verdict))
    for name, work in (("watch, from a save", save), ("MCP verify_node", call)):
        for verdict in ("pass", "fail"):
            ours, base = (median(seconds[each, verdict][1:]) for each in (work, reload))
            show(f"{name}, {verdict} / warm reload", ours, base, 1.5)


def measure_vite(scratch: Path, rounds: int) -> None:
    ours, bare = project("react", scratch / "ours"), project("react", scratch / "bare")
    works = whole(ours, FIXUI, "verify", DESIGN, COMPONENT, "--json"), whole(bare, *floor_command(*VITE))
    show("verify / starting Vite for a screenshot", *medians(rounds, *works), 1)


def measure_story(scratch: Path, rounds: int) -> None:
    ours, bare = project("storybook", scratch / "ours"), project("storybook", scratch / "bare")
    works = whole(ours, FIXUI, "verify", DESIGN, "--story", STORY, "--json"), whole(bare, *floor_command(*STORYBOOK))
    show("verify / starting Storybook for a screenshot", *medians(rounds, *works), 1.1)


def measure_projects(scratch: Path, rounds: int) -> None:
    for name, faults in FAULTS.items():
        verify, *fixes = medians(rounds, *exam_works(SHARED / "exam" / "projects" / name, scratch / name, faults))
        for kind, seconds in zip(("prop", "token"), fixes, strict=True):
            show(f"fix of a {kind} / passing verify, {name}", seconds, verify, 3)


def exam_works(source: Path, folder: Path, faults: tuple[str, ...]) -> list[Callable[[], object]]:
    """A `verify` of the right code, and a `fix` of each fault, which has a branch of its own."""
    cases = json.loads((copy_app(source, folder) / "cases.json").read_bytes())
    shutil.rmtree(folder / "gallery")
    for path, (design, asset) in cases["borrowed"].items():
        (folder / path).parent.mkdir(exist_ok=True)
        shutil.copyfile(SHARED / "designs" / design / asset, folder / path)
    run(commit(folder), "git", "branch", "right")
    [component] = (each for each in cases["components"] if {*faults} <= {fault["id"] for fault in each["faults"]})
    for fault in (each for each in component["faults"] if each["id"] in faults):
        run(folder, "git", "checkout", "-b", fault["id"], "right")
        for edit in fault["edits"]:
            replace_once(folder / edit["file"], edit["find"], edit["replace"])
        commit(folder)

    def on(branch: str, *command: str) -> Callable[[], object]:
        words = FIXUI, *command, SHARED / "designs" / component["design"], component["target"], "--json"
        return lambda: (run(folder, "git", "checkout", branch), run(folder, *words))

    return [on("right", "verify"), *(on(fault, "fix", "--fixer", "measured") for fault in faults)]


if __name__ == "__main__":
    main(__doc__, {"watch": measure_watch, "vite": measure_vite, "story": measure_story, "projects": measure_projects})
