"""Choosing the server for a mount, and keeping it for the next load."""

from pathlib import Path

from fixui.tools.browser.hosts.base import Host
from fixui.tools.browser.hosts.files import FileServer, Site
from fixui.tools.browser.hosts.pages import PageHost
from fixui.tools.browser.mount import Mount
from fixui.tools.errors import FixuiError, RenderError


class Hosts:
    def __init__(self) -> None:
        self.files = FileServer()

    async def serving(self, mount: Mount) -> Host:
        if mount.target and not (mount.root / mount.target).is_file():
            raise RenderError(f"{mount.target} does not exist.")
        return PageHost(self.files)

    def stylesheet_urls(self, mount: Mount) -> list[str]:
        urls = []
        for name in mount.css:
            root, sheet = mount.root.resolve(), (mount.root / name).resolve()
            if not sheet.is_file():
                raise FixuiError(f"The stylesheet {name} does not exist.")
            folder = root if sheet.is_relative_to(root) else sheet.parent
            urls.append(self.files.url_of(Site(folder, sheet.parent, assets_only=True), sheet))
        return urls

    async def release(self, root: Path) -> None:
        self.files.forget(root.resolve())

    async def close(self) -> None:
        self.files.close()
