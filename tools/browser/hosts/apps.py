"""Whole apps: one that is running already, or the project's dev command run by fixui."""

import asyncio
import contextlib
import os
import re
from pathlib import Path
from urllib.parse import SplitResult, quote, urlsplit

from fixui.tools.base.errors import FixuiError
from fixui.tools.base.folders import path_in_url
from fixui.tools.base.processes import Command
from fixui.tools.browser.hosts.base import Address, Host, Report
from fixui.tools.browser.hosts.server import DevServer, Project
from fixui.tools.browser.hosts.traffic import Traffic
from fixui.tools.browser.mount import Mount
from fixui.tools.project.layout import workspace_root
from fixui.tools.project.stack import Package

PRINTED_PORT = re.compile(r"https?://(?:localhost|127\.0\.0\.1|\[::1\]):(\d+)")
SETTINGS = ("package.json", "[tj]sconfig*.json", "*.config.*")
IMPORTED_SHEET = re.compile(r"""@(?:import|use|forward|reference|config)\s+(?:url\()?["']([^"'\n:]{1,200})["']""")
BUNDLED_FILE = re.compile(rb'"(?:\(rsc\)/(?=\.)|(?=file:///))([^"!\\]+)"')


def parse_url(text: str) -> SplitResult:
    try:
        url = urlsplit(text if "://" in text or text.startswith("/") else f"http://{text}")
        url.port  # noqa: B018 (it raises for a port that is no number)
    except ValueError as error:
        raise FixuiError(f"{text} is not an address: {error}") from error
    if url.scheme not in ("http", "https", ""):
        raise FixuiError(f"{text} is not an http or https address. To render a file, give it as the target.")
    return url


def is_local(url: SplitResult) -> bool:
    name = url.hostname or "localhost"
    return name in ("localhost", "127.0.0.1", "::1") or name.endswith(".localhost")


async def is_answering(url: SplitResult) -> bool:
    if not url.hostname:
        return False
    name = "localhost" if url.hostname.endswith(".localhost") else url.hostname
    try:
        _, writer = await asyncio.open_connection(name, url.port or (443 if url.scheme == "https" else 80))
    except OSError:
        return False
    writer.close()
    return True


def story_path(story: str) -> str:
    return f"iframe.html?id={quote(story)}&viewMode=story"


class RunningApp(Host):
    """Someone else's server. It can be judged, but only its own files are known to be what it shows."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def address(self, mount: Mount) -> Address:
        assert mount.url
        url = parse_url(mount.url)
        if not mount.story:
            return Address(url.geturl(), "app")
        base = re.sub(r"(index|iframe)\.html$", "", url.path).rstrip("/")
        return Address(f"{url.scheme}://{url.netloc}{base}/{story_path(mount.story)}", "story")

    def file_of(self, url: str) -> Path | None:
        path = path_in_url(url)
        candidates = (self._folder / path.lstrip("/"), self._folder / "public" / path.lstrip("/"), Path(path))
        inside = (file for file in map(Path.resolve, candidates) if file.is_relative_to(self._folder))
        return next(filter(Path.is_file, inside), None)


class CommandHost(DevServer):
    solid_packages = True  # Turbopack and Vite both refuse files that a link leads to outside the project

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._maps_read: dict[Path, int] = {}  # with their times
        self._bundled: set[Path] = set()

    def copied_folders(self) -> set[Path]:
        """All that may change, since nothing tells which files an arbitrary server reads."""
        project = self.project
        if project.source != project.checkout:
            return {project.source}
        return {workspace_root(project.package.folder)}

    def command(self, mount: Mount) -> Command:
        command = mount.dev_command or self.project.package.dev_command
        if not command:
            raise FixuiError(
                f"To show its edits at {mount.url}, fixui has to start the app itself, and package.json has no "
                'dev script. Name the command in fixui.toml: dev_command = "..."'
            )
        return command

    def environment(self, mount: Mount) -> dict[str, str]:
        usual = parse_url(mount.url or "/").port
        return {**super().environment(mount), "FIXUI_USUAL_PORT": str(usual or "")}

    def choose_port(self, ports: set[int], output: str, mount: Mount) -> int | None:
        wanted = (self.port, parse_url(mount.url or "/").port, *map(int, PRINTED_PORT.findall(output)))
        return next((port for port in wanted if port in ports), None)

    async def locate(self, mount: Mount) -> Address:
        url = parse_url(mount.url or "/")
        name = url.hostname if is_local(url) and url.hostname not in (None, "::1") else "localhost"
        scheme = url.scheme if is_local(url) and url.scheme else "http"
        return Address(url._replace(scheme=scheme, netloc=f"{name}:{self.port}").geturl(), "app")

    async def report(self, address: Address, traffic: Traffic) -> Report:
        report = await super().report(address, traffic)
        settings = {self.copy.original_of(file) for pattern in SETTINGS for file in self.folder.glob(pattern)}
        files = report.files | settings | await asyncio.to_thread(self._bundled_files)
        return Report(files, report.stale, log=self.last_words() if traffic.status >= 500 else None)

    def _bundled_files(self) -> set[Path]:
        """Next.js serves bundles, and keeps server components to itself. Its output names what went in."""
        for file in (*self.folder.glob(".next/**/*.map"), *self.folder.glob(".next/**/server/app/**/page.js")):
            with contextlib.suppress(OSError):  # it is still writing
                if (stamp := file.stat().st_mtime_ns) != self._maps_read.get(file):
                    self._maps_read[file] = stamp
                    names = {name for name in BUNDLED_FILE.findall(file.read_bytes()) if b"/node_modules/" not in name}
                    self._bundled |= {found for name in names if (found := self.file_of(name.decode()))}
        self._bundled = with_imported_sheets(self._bundled)
        return self._bundled


def with_imported_sheets(files: set[Path]) -> set[Path]:
    """Tailwind and Sass read these themselves, and no bundle names them."""
    found = list(files)
    for sheet in (file for file in found if file.suffix in (".css", ".scss") and file.is_file()):
        for name in IMPORTED_SHEET.findall(sheet.read_text(encoding="utf-8", errors="replace")):
            path = Path(os.path.normpath(sheet.parent / name))
            spellings = (str(path), f"{path}{sheet.suffix}", f"{path.parent}/_{path.name}{sheet.suffix}")
            found += [each for each in map(Path, spellings) if each not in found and each.is_file()]
    return set(found)


def package_with_dev_command(mount: Mount, candidates: list[Package]) -> Package:
    """A command from fixui.toml runs in that file's folder; else it is the script of the nearest app."""
    home = Package((mount.checkout or mount.root).resolve())
    if mount.dev_command:
        return home
    apps = [package for package in candidates if package.dev_command]
    servers = [package for package in apps if package.is_app]
    return next(iter(servers or apps), home)
