"""The one object that owns Chromium and the dev servers."""

from __future__ import annotations

import asyncio
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fixui.tools.browser.chromium.tabs import Tabs
from fixui.tools.browser.mount import Frame, Mount, State

if TYPE_CHECKING:
    from fixui.tools.browser.loading.loader import Loader
    from fixui.tools.browser.view.view import View


class Renderer:
    """Entering it starts the browser in the background. Any number of views may be open at once."""

    def __init__(self, timeout: float = 30) -> None:
        self._timeout = timeout  # seconds that a page gets to settle, or to answer

    async def __aenter__(self) -> Self:
        self._tabs = Tabs()
        self._loader: Loader | None = None
        self._starting: list[asyncio.Task[object]] = []
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*self._starting, return_exceptions=True)
        await asyncio.gather(self._tabs.close(), *([self._loader.hosts.close()] if self._loader else []))

    def open(
        self, mount: Mount, frame: Frame | None = None, state: State | None = None
    ) -> AbstractAsyncContextManager[View]:
        """A fresh load of the newest source, settled and in its frame."""
        return self._ready().visit(mount, frame or Frame(), state or State(), browsing=False)

    def browse(self, mount: Mount, frame: Frame | None = None) -> AbstractAsyncContextManager[View]:
        """The same for looking around, never for a verdict: the page may throw, keep moving and navigate."""
        return self._ready().visit(mount, frame or Frame(), State(), browsing=True)

    def start_server(self, mount: Mount) -> None:
        """In the background, ahead of the first load, which meets any error again."""

        async def start() -> object:
            return await (await self._ready().hosts.serving(mount)).address(mount)

        self._starting.append(asyncio.create_task(start()))

    def forget_mounts(self) -> None:
        """The user has edited since, so whether a component gets its app's providers is found out anew."""
        if self._loader:
            self._loader.forget_ways()

    async def browser_version(self) -> str:
        return (await self._tabs.chromium.running()).version

    async def release(self, root: Path) -> None:
        """Ends the servers of a folder, before it is removed."""
        if self._loader:
            await self._loader.hosts.release(root)

    def _ready(self) -> Loader:
        from fixui.tools.browser.loading.loader import Loader  # late, so that the browser starts first

        self._loader = self._loader or Loader(self._tabs, self._timeout)
        return self._loader
