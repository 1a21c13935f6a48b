"""One component alone in a Next.js project, on a route that exists only in the copy."""

import asyncio
import contextlib
import hashlib
import json
import os
import re
import time
from pathlib import Path

from fixui.tools.base.errors import FixuiError
from fixui.tools.base.processes import Command
from fixui.tools.browser.hosts.apps import CommandHost
from fixui.tools.browser.hosts.base import Address
from fixui.tools.browser.hosts.server import ERROR_LINE, NODE_SCRIPTS, Project
from fixui.tools.browser.mount import Mount
from fixui.tools.project.scripts import Script
from fixui.tools.project.server_copy import Changes

NOTICE_SECONDS = 15
MOST_ABSORBED = 50  # saves; its memory grows with each
MARK = "fixui-edition-"
READ_AT_START = re.compile(r"config\.|^(package|middleware|proxy|instrumentation)\.")
BASE_PATH = re.compile(r"""\bbasePath:\s*["']/([^"']+)""")
SERVER_ONLY = re.compile(r"""["'](server-only|next/headers)["']|export (default )?async function""")


class NextHost(CommandHost):
    name = "Next.js"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._last: Mount | None = None
        self._absorbed = 0  # since the server started
        self._shows_edition = True  # a layout may render its page only in the browser

    def command(self, mount: Mount) -> Command:
        self._absorbed = 0
        self.project.package.require("next")
        # They send visitors to a login or a locale, and the component has no need of them.
        for name in ("middleware", "proxy"):
            for file in self.copy.own(self._router()[0].parent).glob(f"{name}.[jt]s"):
                file.unlink()
        self._write_route(mount)
        flags = re.findall(r" --(?:webpack|turbopack|turbo)\b", self.project.package.dev_command or "")
        return "next dev" + "".join(flags)

    async def absorb(self, changes: Changes) -> bool:
        """The route is written after the edits, with a new edition. Once that shows, Turbopack has heard of them all.

        Webpack compiles for the server and the browser apart, so that one proves nothing of the other.
        """
        if not changes.files:
            return True
        output = self._child.output if self._child else ""
        is_fit = "Turbopack" in output and not ERROR_LINE.search(output) and self._absorbed < MOST_ABSORBED
        is_bundled = all(self.copy.original_of(file) in self._bundled for file in changes.edited)
        if changes.added_or_removed or any(READ_AT_START.search(file.name) for file in changes.edited):
            return False
        if not (self._last and self._shows_edition and is_fit and is_bundled):
            return False
        self._absorbed += 1
        self._edition += 1
        try:
            return await asyncio.to_thread(self._wait_for_route, self._write_route(self._last)[0])
        except FixuiError:  # it has lost its export, and may not be what is asked for now
            return False

    async def locate(self, mount: Mount) -> Address:
        path, is_new = self._write_route(mount)
        if is_new:
            await asyncio.to_thread(self._wait_for_route, path)
        self._last = mount
        return Address(f"http://localhost:{self.port}/{path}", "route")

    def _wait_for_route(self, path: str) -> bool:
        """Its watcher takes a moment to notice a new or changed one. False where the route is not seen to be new."""
        deadline = time.monotonic() + NOTICE_SECONDS
        with contextlib.suppress(OSError):  # a server that has died is noticed after the load
            while True:
                status, page = self.request("GET", f"/{path}")
                if status == 200 and self._mark.encode() in page:
                    return True
                if status == 200 and MARK.encode() not in page:
                    self._shows_edition = False
                if (status != 404 and not (status == 200 and self._shows_edition)) or time.monotonic() > deadline:
                    break
                time.sleep(0.03)
        return False

    @property
    def _mark(self) -> str:
        return f"{MARK}{self._edition}-"

    def _write_route(self, mount: Mount) -> tuple[str, bool]:
        """Its path, and whether it is new."""
        shown = mount.example or mount.target
        assert shown
        script = Script.read(self.copy.place_of((mount.root / shown).resolve()))
        export = script.choose_export(None if mount.example else mount.export)
        name = "fixui-" + hashlib.sha256(repr((shown, export, mount.props)).encode()).hexdigest()[:12]
        routes, parent = self._router()
        page = self.copy.own(parent) / name / ("page.jsx" if routes.name == "app" else "index.jsx")
        source = Path(os.path.relpath(script.file.with_suffix(""), page.parent)).as_posix()
        template = (NODE_SCRIPTS / "client" / "route.jsx").read_text(encoding="utf-8")
        values = {"EXPORT": export, "SOURCE": json.dumps(source), "PROPS": json.dumps(mount.props, default=str)}
        values["EDITION"] = json.dumps(self._mark)
        code = re.sub(r"\$(\w+)", lambda match: values[match[1]], template)
        code = code.removeprefix('"use client";') if SERVER_ONLY.search(script.text) else code
        is_new = not page.is_file() or page.read_text(encoding="utf-8") != code
        if is_new:
            page.parent.mkdir(exist_ok=True)
            page.write_text(code, encoding="utf-8")
        steps = [step for step in page.parent.relative_to(routes).parts if not step.startswith("(")]
        config = self.project.package.config("next.config")
        base = BASE_PATH.findall(Script.read(config).text)[:1] if config else []
        return "/".join([*base, *("en" if step.startswith("[") else step for step in steps)]), is_new

    def _router(self) -> tuple[Path, Path]:
        """The folder of routes, and the one in it whose layout brings the global styles."""
        for routes in (self.folder / "app", self.folder / "src" / "app"):
            if layouts := sorted(routes.rglob("layout.[jt]s*"), key=lambda file: (len(file.parts), file)):
                return routes, layouts[0].parent
        for routes in (self.folder / "pages", self.folder / "src" / "pages"):
            if routes.is_dir():
                return routes, routes
        raise FixuiError(f"{self.project.package.folder} has neither an app nor a pages folder. Use --url.")
