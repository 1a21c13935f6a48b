"""What every kind of server has in common."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fixui.tools.browser.mount import Mount

Kind = Literal["page", "component", "story", "app"]


@dataclass(frozen=True)
class Address:
    url: str
    kind: Kind


class Host:
    """Serves mounts. The defaults suit a server that fixui neither owns nor can look into."""

    @property
    def alive(self) -> bool:
        return True

    async def address(self, mount: Mount) -> Address:
        """Where the newest source of the mount is to be loaded from."""
        raise NotImplementedError

    def file_of(self, url: str) -> Path | None:
        return None

    async def files_behind(self, urls: set[str]) -> set[Path]:
        """The files that a page was made from, given what it requested."""
        return {file for url in urls if (file := self.file_of(url))}

    async def close(self) -> None:
        pass
