"""HTML pages, served as they are."""

from pathlib import Path

from fixui.tools.browser.hosts.base import Address, Host
from fixui.tools.browser.hosts.files import FileServer, Site
from fixui.tools.browser.mount import Mount
from fixui.tools.errors import FixuiError


class PageHost(Host):
    def __init__(self, files: FileServer) -> None:
        self._files = files

    async def address(self, mount: Mount) -> Address:
        assert mount.target
        root, page = mount.root.resolve(), (mount.root / mount.target).resolve()
        if not page.is_relative_to(root):
            raise FixuiError(f"{mount.target} is outside the project's folder, {mount.root}.")
        login = (root / mount.login_state).resolve() if mount.login_state else None
        return Address(self._files.url_of(Site(root, page.parent, login), page), "page")

    def file_of(self, url: str) -> Path | None:
        return self._files.file_of(url)
