"""A browser tab with its own profile, used for one load after another."""

import contextlib
import functools
from pathlib import Path
from typing import Self

from playwright.async_api import Browser, Dialog, Error, Page

PAGE_SCRIPTS = ("elements.js", "settle.js", "cell.js", "frameworks.js")


@functools.cache
def page_script() -> str:
    """The code behind `__fixui`, which every page gets before its own scripts run."""
    parts = "\n".join((Path(__file__).with_name("page") / name).read_text(encoding="utf-8") for name in PAGE_SCRIPTS)
    return f"if (window === top) {{ const fixui = (window.__fixui = {{}}); (() => {{\n{parts}\n}})() }}"


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.crashed = False
        self.uses = 0
        page.on("dialog", _dismiss)
        page.on("popup", _close)
        page.on("crash", self._on_crash)

    @classmethod
    async def open(cls, browser: Browser, login_state: Path | None = None) -> Self:
        context = await browser.new_context(
            no_viewport=True,  # each view sets its own size and scale
            storage_state=login_state,
            service_workers="block",  # they would serve stale files
            accept_downloads=False,
            bypass_csp=True,
            locale="en-US",
        )
        await context.add_init_script(page_script())
        return cls(await context.new_page())

    @property
    def usable(self) -> bool:
        return not self.crashed and not self.page.is_closed()

    async def close(self) -> None:
        with contextlib.suppress(Error):
            await self.page.context.close()

    async def _on_crash(self, _: Page) -> None:
        self.crashed = True
        await self.close()  # calls to a crashed page would otherwise wait for ever


async def _dismiss(dialog: Dialog) -> None:
    with contextlib.suppress(Error):
        await (dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())


async def _close(popup: Page) -> None:
    with contextlib.suppress(Error):
        await popup.close()
