"""Where things are in a repository."""

import os
from collections.abc import Container, Iterator
from pathlib import Path

from fixui.tools.base.copying import CACHES, REPORTS
from fixui.tools.base.folders import is_run_record, repository_root, upwards
from fixui.tools.base.links import is_link

# These names are fair ones for a folder of source code, so they count only beside a manifest.
OUTPUTS = {*REPORTS, "venv"}
MANIFESTS = {"package.json", "fixui.toml", ".git"}
DOTTED_SETTINGS = r"\.env.*|\.\w+rc(\.([cm]?[jt]s|json|ya?ml))?"  # the hidden files that a build reads


def workspace_root(folder: Path) -> Path:
    """The root of the workspace that a folder is in, or else its package, or else the folder."""
    packages = _packages_above(folder)
    return next(filter(_has_members, reversed(packages)), packages[0] if packages else folder)


def repository_top(folder: Path) -> Path:
    """Without git, the outermost package stands in."""
    return repository_root(folder) or [folder, *_packages_above(folder)][-1]


def _packages_above(folder: Path) -> list[Path]:
    marks = ("package.json", "pnpm-workspace.yaml")
    return [parent for parent in upwards(folder) if any((parent / mark).is_file() for mark in marks)]


def _has_members(package: Path) -> bool:
    return (package / "pnpm-workspace.yaml").is_file() or b'"workspaces"' in (package / "package.json").read_bytes()


def project_files(folder: Path, without: Container[str] = ()) -> Iterator[os.DirEntry[str]]:
    """Every file and link, without installed packages, caches and reports. Links are not followed."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:  # unreadable, or removed meanwhile
        return
    skipped = CACHES | OUTPUTS if any(entry.name in MANIFESTS for entry in entries) else CACHES
    for entry in entries:
        if entry.name in skipped or entry.path in without:
            continue
        if entry.is_dir(follow_symlinks=False) and not is_link(entry):
            yield from () if is_run_record(Path(entry)) else project_files(Path(entry), without)
        elif is_link(entry) or entry.is_file():
            yield entry
