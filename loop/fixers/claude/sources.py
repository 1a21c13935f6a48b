"""Choosing and listing the source files that Claude sees without asking."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fixui.loop.fixers.claude.editor import listing
from fixui.tools.workspace import Workspace, WorkspaceError

STYLE_SUFFIXES = (".css", ".scss", ".sass", ".less")
CODE_SUFFIXES = (".tsx", ".jsx", ".vue", ".svelte", ".astro", ".html", ".htm")

# A guess is enough here: a file that it misses, Claude opens for itself.
_MENTIONED = re.compile(r"""\b(?:from|import|use|href|src)\s*=?\s*["']([^"'?#\n]+)""")
_AROUND_A_FINDING = 25
_LEAST_WORTH_SHOWING = 1_000


@dataclass(frozen=True)
class ShownFile:
    path: str
    listing: str
    protection: str | None


def with_imports(workspace: Workspace, file: Path) -> list[Path]:
    """The file if it can be read, then the project's stylesheets and components that it names."""
    try:
        names = _MENTIONED.findall(workspace.read(file))
    except WorkspaceError:
        return []
    found = [path for name in names if (path := _imported(workspace, file, name))]
    return [workspace.relative(file), *sorted(found, key=lambda path: path.suffix not in STYLE_SUFFIXES)]


def show_files(
    workspace: Workspace, files: Iterable[Path], characters: int, lines: Mapping[Path, Sequence[int]]
) -> list[ShownFile]:
    """As many of the files as fit. Of a long one, only the parts around its `lines` are shown."""
    shown, share = [], characters // 2
    for file in dict.fromkeys(files):
        if characters < _LEAST_WORTH_SHOWING:
            break
        try:
            text = _excerpt(workspace, file.as_posix(), lines.get(file, ()), min(share, characters))
        except WorkspaceError:
            continue
        shown.append(ShownFile(file.as_posix(), text, workspace.protection(file)))
        characters -= len(text)
    return shown


def _imported(workspace: Workspace, importer: Path, name: str) -> Path | None:
    if name.startswith(("@/", "~/")):
        stem = workspace.project_root / "src" / name[2:]
    else:
        stem = workspace.project_root / name[1:] if name.startswith("/") else importer.parent / name
    candidates = (Path(f"{stem}{suffix}") for suffix in ("", *CODE_SUFFIXES))
    known = (each for each in candidates if each.suffix in STYLE_SUFFIXES + CODE_SUFFIXES and workspace.exists(each))
    return next(map(workspace.relative, known), None)


def _excerpt(workspace: Workspace, path: str, lines: Sequence[int], limit: int) -> str:
    if not lines or len(workspace.read(path)) <= limit:
        return listing(workspace, path, limit=limit)
    spans: list[list[int]] = []
    for line in sorted(lines):
        if spans and line - _AROUND_A_FINDING <= spans[-1][1] + 1:
            spans[-1][1] = line + _AROUND_A_FINDING
        else:
            spans.append([line - _AROUND_A_FINDING, line + _AROUND_A_FINDING])
    return "\n…\n".join(listing(workspace, path, first, last, limit // len(spans)) for first, last in spans)
