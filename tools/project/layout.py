"""Where things are in a repository."""

import os
from collections.abc import Iterator
from pathlib import Path

CACHES = {"node_modules", ".git", ".next", ".turbo", ".nx", ".cache", ".pnpm-store", ".venv", "__pycache__"}
# These names are fair ones for a folder of source code, so they count only beside a manifest.
OUTPUTS = {"runs", "coverage", "storybook-static", "test-results", "playwright-report", "venv"}
MANIFESTS = {"package.json", "fixui.toml", ".git"}


def upwards(folder: Path) -> Iterator[Path]:
    """A folder and its parents, as far as the top of its repository."""
    for parent in (folder, *folder.parents):
        yield parent
        if (parent / ".git").exists():
            return


def outermost_package(folder: Path) -> Path:
    """The root of the workspace that a folder is in, or else the folder."""
    marks = ("package.json", "pnpm-workspace.yaml")
    roots = [parent for parent in upwards(folder) if any((parent / mark).is_file() for mark in marks)]
    return roots[-1] if roots else folder


def repository_top(folder: Path) -> Path:
    *_, last = upwards(folder)
    return last if (last / ".git").exists() else outermost_package(folder)


def project_files(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Every file and link, without installed packages, caches and reports. Links are not followed."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:  # unreadable, or removed meanwhile
        return
    skipped = CACHES | OUTPUTS if any(entry.name in MANIFESTS for entry in entries) else CACHES
    for entry in entries:
        if entry.name in skipped:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from project_files(Path(entry))
        elif entry.is_symlink() or entry.is_file():
            yield entry
