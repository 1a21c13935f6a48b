"""Taking a view from a blank tab to a page that is ready to be judged."""

import asyncio
import time
from typing import Any

from playwright.async_api import Error

from fixui.tools.browser.view import PageScriptError, View
from fixui.tools.errors import FixuiError, RenderError, UndeterminedError

MOUNT_POINTS = {"component": "[data-fixui-mount]", "story": "#storybook-root"}
LOAD_SECONDS = 120  # a dev server compiles on the first request
ABSENT_SECONDS = 5  # how long an idle app gets to show the root


async def load(view: View, stylesheets: list[str]) -> None:
    await _prepare(view)
    url = view.address.url
    try:
        response = await view.page.goto(url, wait_until="domcontentloaded", timeout=LOAD_SECONDS * 1000)
    except Error as error:
        if view.page.is_closed():
            raise
        raise FixuiError(f"{url} could not be loaded: {error.message.splitlines()[0]}") from error
    if response and not response.ok:
        raise RenderError(f"{view.mount.url or view.mount.target} answers with HTTP {response.status}.")
    if stylesheets:
        await view.call("addStylesheets", stylesheets)


async def _prepare(view: View) -> None:
    cdp, frame = view.cdp, view.frame
    clear = {"color": {"r": 0, "g": 0, "b": 0, "a": 0}}
    scheme = {"features": [{"name": "prefers-color-scheme", "value": view.state.color_scheme}]}
    await asyncio.gather(
        view.resize(frame.viewport_width, frame.viewport_height),
        cdp.send("Emulation.setDefaultBackgroundColorOverride", clear if _is_transparent(view) else {}),
        cdp.send("Emulation.setEmulatedMedia", scheme),
        cdp.send("Network.enable", {"maxTotalBufferSize": 0}),
        cdp.send("Page.enable"),
    )


def _is_transparent(view: View) -> bool:
    return view.frame.cell_width is not None and not view.frame.keep_page_background


async def settle(view: View, seconds: float) -> None:
    """Waits for the root, fonts, images and a quiet DOM; never for an idle network."""
    started = time.monotonic()
    while True:
        activity = view.traffic.activity
        status = await _check(view)
        if not status and not view.traffic.loading and activity == view.traffic.activity:
            return
        waited = time.monotonic() - started
        idle = not status.get("busy") and not view.traffic.loading
        if status.get("waiting") == "root" and idle and (view.address.kind != "app" or waited > ABSENT_SECONDS):
            raise RenderError(_absent(view))
        if waited > seconds:
            raise UndeterminedError(f"The page never settles: {status or view.traffic.loading}")


async def _check(view: View) -> dict[str, Any]:
    mount, kind = view.mount, view.address.kind
    wanted = {
        "kind": kind,
        "selector": mount.selector,
        "mountPoint": MOUNT_POINTS.get(kind),
        "waitFor": mount.wait_for,
        "fetching": view.traffic.fetching,
    }
    try:
        status: dict[str, Any] = await view.call("check", wanted)
    except PageScriptError as error:
        raise FixuiError(str(error).splitlines()[0]) from error
    return status


def _absent(view: View) -> str:
    if view.mount.selector:
        return f"Nothing on the page matches the selector {view.mount.selector}."
    return f"{view.mount.target or view.mount.url} renders nothing."


async def put_in_frame(view: View) -> None:
    frame = view.frame
    await view.call(
        "frame",
        {
            "cellWidth": frame.cell_width,
            "cellHeight": frame.cell_height,
            "backdrop": frame.backdrop,
            "bleed": frame.bleed,
            "keepPageBackground": frame.keep_page_background,
            "hideOthers": bool(view.mount.selector),
        },
    )
