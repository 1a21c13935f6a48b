"""The one object that owns Chromium and the dev servers."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Self

from playwright.async_api import Error

from fixui.tools.browser import advice, loading
from fixui.tools.browser.hosts.base import Host
from fixui.tools.browser.hosts.registry import Hosts
from fixui.tools.browser.mount import Frame, Mount, State
from fixui.tools.browser.needs import check_props, login_for
from fixui.tools.browser.states import enter_state
from fixui.tools.browser.tabs import Tab, Tabs
from fixui.tools.browser.view import View
from fixui.tools.errors import RenderError, StageLostError, UndeterminedError

MOST_LOADS = 4  # a dev server may ask for a reload or two while it bundles dependencies


class Stage:
    """Entering it starts the browser in the background. Any number of views may be open at once."""

    def __init__(self, patience: float = 30) -> None:
        self._patience = patience  # seconds that a page gets to settle, or to answer

    async def __aenter__(self) -> Self:
        self._tabs = Tabs()
        self._hosts = Hosts()
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(self._hosts.close(), self._tabs.close())

    def open(
        self, mount: Mount, frame: Frame | None = None, state: State | None = None
    ) -> AbstractAsyncContextManager[View]:
        """A fresh load of the newest source, settled and in its frame."""
        return self._visit(mount, frame or Frame(), state or State(), free=False)

    def browse(self, mount: Mount, frame: Frame | None = None) -> AbstractAsyncContextManager[View]:
        """The same for looking around, never for a verdict: the page may throw, keep moving and navigate."""
        return self._visit(mount, frame or Frame(), State(), free=True)

    async def browser_version(self) -> str:
        return (await self._tabs.chromium.running()).version

    async def release(self, root: Path) -> None:
        """Ends the servers of a folder, before it is removed."""
        await self._hosts.release(root)

    @contextlib.asynccontextmanager
    async def _visit(self, mount: Mount, frame: Frame, state: State, free: bool) -> AsyncIterator[View]:
        host = await self._hosts.serving(mount)
        check_props(mount)
        tab, view = await self._fresh_load(host, mount, frame, state, free)
        try:
            yield view
            if not free and (address := await view.call("departure")):
                raise advice.failure(view, {"leftFor": address})
        except Error as error:
            raise self._interruption(tab, view, error) from error
        finally:
            await self._tabs.give_back(tab, view.cdp, spent=free or state.interaction is not None)

    async def _fresh_load(self, host: Host, mount: Mount, frame: Frame, state: State, free: bool) -> tuple[Tab, View]:
        """Loads again where the browser or the server died, or the server can't vouch for the page."""
        trouble: Exception = UndeterminedError(f"The dev server keeps serving {advice.name_of(mount)} out of date.")
        for _ in range(MOST_LOADS):
            address = await host.address(mount)
            tab, cdp = await self._tabs.take(login_for(mount, address), self._patience)
            view = View(tab.page, cdp, mount, frame, state, host, address, self._hosts.files, free)
            shown = False
            try:
                if shown := await self._show(tab, view):
                    return tab, view
            except Error as error:
                trouble = self._interruption(tab, view, error)
                if tab.hung or tab.usable:
                    raise trouble from error
            finally:
                if not shown:
                    await tab.close()
        raise trouble

    async def _show(self, tab: Tab, view: View) -> bool:
        """False where the load was stale."""
        problem: Exception | None = None
        try:
            await self._load(tab, view)
        except (RenderError, UndeterminedError) as error:
            problem = error
        report = await view.host.report(view.address, set(view.traffic.requested), set(view.traffic.failed))
        if report.stale:
            return False
        if report.error:
            raise RenderError(f"{advice.name_of(view.mount)} doesn't compile:\n{view.in_users_words(report.error)}")
        if problem and not (view.free and isinstance(problem, UndeterminedError) and view.page.url != "about:blank"):
            raise problem
        await view.inspect()
        await view.note_files(report.files)
        return True

    async def _load(self, tab: Tab, view: View) -> None:
        stylesheets = self._hosts.stylesheet_urls(view.mount)
        await loading.prepare(view)
        tab.navigating = True
        await loading.navigate(view, self._patience)
        tab.navigating = False
        await loading.dress(view, stylesheets, self._patience / 6 if view.free else self._patience)
        if view.state.interaction:
            await enter_state(view)
            await loading.settle(view, self._patience)

    def _interruption(self, tab: Tab, view: View, error: Error) -> Exception:
        name = advice.name_of(view.mount)
        if tab.hung:
            return UndeterminedError(f"{name} never settles: a script of it loops, and it has stopped answering.")
        if not tab.usable:
            return StageLostError(f"The browser crashed while it showed {name}.")
        if view.traffic.navigations > view.navigations_when_ready > 0:
            return UndeterminedError(f"{name} reloaded or navigated away while it was being judged.")
        return UndeterminedError(f"The browser failed on {name}: {error.message.splitlines()[0]}")
