"""All that is done only to start quickly.

A browser takes as long to start as Python takes to import the rest of fixui, so the two happen side by side. For the
same reason, and for `--help`, the commands import what is heavy only where they use it.
"""

import gc
import importlib
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fixui.tools.base import late_imports

if TYPE_CHECKING:
    from fixui.loop.jobs.job import Job
    from fixui.loop.jobs.progress import Progress
    from fixui.loop.jobs.request import Request
    from fixui.loop.session import Session
    from fixui.tools.browser.renderer import Renderer

# Their `command` is a coroutine function. It finds the renderer in `context.obj`, and returns its exit status.
COMMANDS_WITH_BROWSER = {"fix", "verify", "watch"}


@contextmanager
def tuned_interpreter() -> Iterator[None]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads would take time from the browser
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    yield
    gc.freeze()  # nor need they be searched once more on the way out


async def with_early_browser(parse: Callable[["Renderer"], int | Callable[[], Awaitable[int]]]) -> int:
    """The browser goes first. Meanwhile, `parse` gives the command with its arguments, or a status for wrong usage."""
    import asyncio

    from fixui.tools.browser.renderer import Renderer

    async with Renderer() as renderer:
        command = await asyncio.to_thread(parse, renderer)
        return command if isinstance(command, int) else await command()


async def open_session(request: "Request", renderer: "Renderer", progress: "Progress", **overrides: Any) -> "Session":
    """For the project that the request is about. Its imports run in a thread, so that the browser isn't held up."""
    import asyncio

    def opened() -> "Session":
        from fixui.loop.planning.targets import project_around
        from fixui.loop.session import Session

        target = request.target or (request.node if request.rules or request.ask else None)
        project = project_around(Path.cwd(), target)
        return Session(Path.cwd(), progress=progress, renderer=renderer, project=project, **overrides)

    return await asyncio.to_thread(opened)


def preload_for(job: "Job", *, fixing: bool = False) -> None:
    """Imports what the job will need, while its first verdict waits for the browser."""
    import asyncio

    def load() -> None:
        if any(case.reference.design and case.reference.design.snapshot.images for case in job.cases):
            with late_imports.one_at_a_time:
                from skimage.metrics import structural_similarity  # noqa: F401 (it brings SciPy along)
        for name in ("fixui.tools.source.locate", "fixui.loop.fixers.measured") if fixing else ():
            importlib.import_module(name)

    asyncio.get_running_loop().run_in_executor(None, load)
