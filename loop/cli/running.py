"""What `fix`, `verify` and their kin share: signals, the browser's early start, progress and JSON."""

import asyncio
import json
import signal
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from fixui.loop.progress import Event, Progress, progress_line
from fixui.loop.request import Request

if TYPE_CHECKING:
    from fixui.loop.workshop import Workshop

Result = TypeVar("Result")


def run_until_signal(main: Coroutine[Any, Any, Result]) -> Result:
    """Like asyncio.run, but `kill` and a closed terminal end it as tidily as Ctrl-C: with KeyboardInterrupt."""

    async def cancellable() -> Result:
        task = asyncio.current_task()
        assert task
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # Windows, or not the main thread
                if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
                    asyncio.get_running_loop().add_signal_handler(getattr(signal, name), task.cancel)
        return await main

    try:
        return asyncio.run(cancellable())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


@asynccontextmanager
async def open_workshop(request: Request, **overrides: object) -> AsyncIterator["Workshop"]:
    from fixui.tools.browser.stage import Stage

    with shown_progress() as progress:
        async with Stage() as stage:
            # In a thread, so that the browser starts while Python imports.
            yield await asyncio.to_thread(_workshop, request, progress, stage=stage, **overrides)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    if sys.stderr.isatty():
        from fixui.loop.terminal import Terminal

        with Terminal().live() as progress:
            yield progress
    else:
        yield _log


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def _log(event: Event) -> None:
    if event.kind == "result":
        print(progress_line(event), file=sys.stderr, flush=True)


def _workshop(request: Request, progress: Progress, **settings: Any) -> "Workshop":
    from fixui.loop.planning.targets import project_around
    from fixui.loop.workshop import Workshop

    import fixui.loop.planning.planner  # noqa: F401  # isort: skip

    target = request.target or (request.node if request.rules or request.ask else None)
    return Workshop(Path.cwd(), progress=progress, project=project_around(Path.cwd(), target), **settings)
