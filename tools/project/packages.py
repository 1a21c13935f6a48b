"""Lending a checkout's installed packages to a copy of it, without installing and without writing to them."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from fixui.tools.project.layout import project_files

CACHE_PREFIXES = (".vite", ".cache", ".tmp")


def link_packages(checkout: Path, copy: Path, *, solid: bool = False) -> None:
    """Gives each package in `copy` a node_modules of its own, with a link for each package that the checkout has.

    Tools then write their caches into the copy, and workspace packages resolve to the copy's sources. `solid`
    uses hard links to every file instead, for tools that refuse a link that leaves the project.
    """
    lender = _Lender(checkout.resolve(), copy.resolve(), solid)
    packages = {Path(entry).parent for entry in project_files(copy) if entry.name == "package.json"}
    for folder in {copy, *packages}:
        relative = folder.relative_to(copy) / "node_modules"
        if (checkout / relative).is_dir() and not os.path.lexists(copy / relative):
            lender.lend_folder(lender.checkout / relative, lender.copy / relative)


@dataclass(frozen=True)
class _Lender:
    checkout: Path
    copy: Path
    solid: bool

    def lend_folder(self, source: Path, target: Path) -> None:
        target.mkdir()
        for entry in source.iterdir():
            if not entry.name.startswith(CACHE_PREFIXES):
                self._lend(entry, target / entry.name)

    def _lend(self, entry: Path, target: Path) -> None:
        real = entry.resolve()
        if real.is_relative_to(self.checkout) and "node_modules" not in real.relative_to(self.checkout).parts:
            self._link(target, self.copy / real.relative_to(self.checkout))  # a workspace package
        elif entry.is_symlink() and self.solid and real.is_relative_to(self.checkout):
            self._link(target, self.copy / real.relative_to(self.checkout))
        elif entry.is_file() and not entry.is_symlink():
            shutil.copy2(entry, target)
        elif entry.name == ".bin" or entry.name.startswith("@"):
            self.lend_folder(entry, target)
        elif self.solid and entry.is_dir():
            shutil.copytree(real, target, symlinks=True, copy_function=_link_or_copy)
        else:
            target.symlink_to(real, target_is_directory=real.is_dir())

    def _link(self, link: Path, to: Path) -> None:
        link.symlink_to(os.path.relpath(to, link.parent), target_is_directory=not to.is_file())


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)
