"""The one object that owns Chromium and the dev servers."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Self

from fixui.tools.browser.chromium import Chromium
from fixui.tools.browser.hosts.registry import Hosts
from fixui.tools.browser.loading import load, put_in_frame, settle
from fixui.tools.browser.mount import Frame, Mount, State
from fixui.tools.browser.tab import Tab
from fixui.tools.browser.view import View


class Stage:
    """Entering it starts the browser in the background. Any number of views may be open at once."""

    def __init__(self, patience: float = 30) -> None:
        self._patience = patience  # seconds that a page gets to settle, or to answer
        self._chromium = Chromium()
        self._spare: list[Tab] = []

    async def __aenter__(self) -> Self:
        self._hosts = Hosts()
        self._warming = asyncio.create_task(self._warm_up())
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(self._warming, return_exceptions=True)
        await asyncio.gather(self._hosts.close(), self._chromium.close())

    @contextlib.asynccontextmanager
    async def open(self, mount: Mount, frame: Frame | None = None, state: State | None = None) -> AsyncIterator[View]:
        """A fresh load of the newest source."""
        host = await self._hosts.serving(mount)
        address = await host.address(mount)
        await self._warming
        tab = self._spare.pop() if self._spare else await Tab.open(await self._chromium.running())
        try:
            cdp = await tab.page.context.new_cdp_session(tab.page)
            view = View(tab.page, cdp, mount, frame or Frame(), state or State(), host, self._hosts.files)
            view.address = address
            await load(view, self._hosts.stylesheet_urls(mount))
            await settle(view, self._patience)
            await put_in_frame(view)
            await settle(view, self._patience)
            await view.inspect()
            view.loaded_files = await host.files_behind(view.traffic.requested)
            yield view
            await cdp.detach()
        except BaseException:
            await tab.close()
            raise
        self._spare.append(tab)

    async def release(self, root: Path) -> None:
        """Ends the servers of a folder, before it is removed."""
        await self._hosts.release(root)

    async def _warm_up(self) -> None:
        self._spare.append(await Tab.open(await self._chromium.running()))
