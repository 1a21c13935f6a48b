"""Formats edited files with the project's own Prettier or Biome."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from fixui.tools.base import processes
from fixui.tools.project.stack import Package
from fixui.tools.workspace import Workspace, WorkspaceError

_SOURCE_SUFFIXES = {
    *(".html", ".htm", ".css", ".scss", ".less", ".vue", ".svelte", ".json"),
    *(".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts"),
}
_TIMEOUT = 120  # seconds


@dataclass(frozen=True)
class _Tool:
    program: str
    package: str
    configs: tuple[str, ...]
    arguments: tuple[str, ...]  # the file's path follows


_TOOLS = (
    _Tool("prettier", "prettier", (".prettierrc*", "prettier.config.*"), ("--stdin-filepath",)),
    _Tool("biome", "@biomejs/biome", ("biome.json", "biome.jsonc"), ("format", "--stdin-file-path")),
)


@dataclass(frozen=True)
class _Formatter:
    command: tuple[str, ...]
    folder: Path  # where its ignore file is

    async def format(self, file: Path, text: str) -> str | None:
        """None where it can't, as for code that doesn't parse, which the gate will report."""
        command = [*self.command, f"./{file.relative_to(self.folder).as_posix()}"]
        done = await processes.run(command, self.folder, _TIMEOUT, stdin=text.encode(errors="surrogateescape"))
        formatted = done.stdout.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
        garbled = formatted.count("\ufffd") > text.count("\ufffd")
        return formatted if done.status == 0 and formatted.strip() and not garbled else None


async def format_edits(workspace: Workspace) -> list[str]:
    """Returns a note for each file that was left alone on purpose."""
    notes = []
    for path in workspace.written:
        file = workspace.repo_root / path
        is_source = path.suffix.lower() in _SOURCE_SUFFIXES and not workspace.protection(path)
        if not (is_source and (formatter := _find(file, workspace.repo_root))):
            continue
        try:
            text = workspace.read(path)
        except WorkspaceError:
            continue
        if not (formatted := await formatter.format(file, text)) or formatted == text:
            continue
        if await _was_unformatted(formatter, file, workspace):
            notes.append(f"{path.as_posix()} was not formatted before, and is left so to keep the diff small.")
        else:
            workspace.write(path, formatted)
    return notes


async def _was_unformatted(formatter: _Formatter, file: Path, workspace: Workspace) -> bool:
    original = (workspace.original(file) or b"").decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    formatted = await formatter.format(file, original) if original else None
    return formatted is not None and formatted.strip() != original.strip()


def _find(file: Path, repository: Path) -> _Formatter | None:
    """The nearest config decides. Without one, a formatter counts only if the project asked for it by name."""
    folders = [folder for folder in file.parents if folder.is_relative_to(repository)]
    programs = [str(folder / "node_modules" / ".bin") for folder in folders]
    for is_chosen in (_is_configured, _is_dependency):
        for folder, tool in ((folder, tool) for folder in folders for tool in _TOOLS):
            if is_chosen(tool, folder) and (program := _installed(tool, programs)):
                ignoring = next((each for each in folders if (each / ".prettierignore").is_file()), folder)
                return _Formatter((program, *tool.arguments), ignoring if tool.program == "prettier" else folder)
    return None


def _installed(tool: _Tool, folders: list[str]) -> str | None:
    return next(filter(None, (shutil.which(tool.program, path=folder) for folder in folders)), None)


def _is_configured(tool: _Tool, folder: Path) -> bool:
    package = Package.if_valid(folder)
    has_file = any(any(folder.glob(pattern)) for pattern in tool.configs)
    return has_file or bool(package and tool.program in package.manifest)


def _is_dependency(tool: _Tool, folder: Path) -> bool:
    package = Package.if_valid(folder)
    return bool(package and tool.package in package.dependencies)
