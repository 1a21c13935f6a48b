"""A project's source files, read once and parsed on demand."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from fixui.tools.base.folders import path_from
from fixui.tools.css.syntax import Block, parse
from fixui.tools.project.scripts import Script
from fixui.tools.project.stack import Package
from fixui.tools.source.files.patches import TextEdit
from fixui.tools.source.files.templates.outline import Outline, Span, Tag
from fixui.tools.workspace import Workspace, WorkspaceError, text_in

STYLESHEETS = (".css", ".scss", ".less", ".pcss", ".postcss")
SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
PAGES = (".html", ".htm")
COMPONENTS = (".vue", ".svelte")
TEMPLATES = SCRIPTS + PAGES + COMPONENTS

# In stylesheets, pages and single-file components. A leading \b would make it twenty times as slow.
_IMPORT = re.compile(
    r"(?:f(?<!\w.)rom|i(?<!\w.)mport|r(?<!\w.)equire|@use|@forward|h(?<!\w.)ref=|s(?<!\w.)rc=)"
    r"""\s*(?:url)?\(?\s*["']([^"'\n?#]+)[^"'\n]*["']"""
)
_ALIAS = re.compile(r"(@|~|#|\$lib)/?")
_FIRST_NAME = re.compile(r"[.#&]?([\w-]+)")
_REUSABLE = re.compile(r"@mixin|%|#\{")  # Sass puts these into rules of any name


class SourceFile:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def outline(self) -> Outline:
        from fixui.tools.source.files.templates.markup import read_markup
        from fixui.tools.source.files.templates.scripts import read_script

        suffix = self.path.suffix.lower()
        if suffix in PAGES + COMPONENTS:
            return read_markup(self.text, "vue" if suffix == ".vue" else "svelte" if suffix == ".svelte" else "html")
        outline = Outline()
        if suffix in SCRIPTS:
            read_script(outline, self.text, Span(0, len(self.text)), jsx=not suffix.endswith("ts"))
        return outline

    @cached_property
    def sheets(self) -> list[Block]:
        """The file as a stylesheet, or each of its `<style>` elements."""
        if self.path.suffix.lower() in STYLESHEETS:
            return [parse(self.text, scss=self.path.suffix.lower() in (".scss", ".less"))]
        styles = self.outline.styles if "<style" in self.text else []
        return [parse(style.span.of(self.text), style.span.start, scss=style.is_scss) for style in styles]

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for sheet in self.sheets for block in sheet.walk()]

    def blocks_like(self, selector: str) -> list[Block]:
        """In the file's order, all but those that start with a name which a compiled selector doesn't hold."""
        found = (block for name, blocks in self._blocks_by_name.items() if name in selector for block in blocks)
        return sorted(found, key=lambda block: block.start)

    @cached_property
    def _blocks_by_name(self) -> dict[str, list[Block]]:
        found: dict[str, list[Block]] = {}
        for block in self.blocks:
            is_reusable = any(_REUSABLE.search(each.prelude) for each in block.outward())
            name = None if is_reusable else _FIRST_NAME.match(block.prelude)
            found.setdefault(name[1] if name else "", []).append(block)
        return found

    @property
    def named_files(self) -> list[str]:
        """What it imports or links, as written."""
        if self.path.suffix not in SCRIPTS:
            return _IMPORT.findall(self.text)
        return [re.sub(r"(?<=.)[?#].*", "", name) for name in Script(self.path, self.text).named_files if name]

    def block_at(self, offset: int) -> Block | None:
        """The innermost."""
        return next((each for each in reversed(self.blocks) if each.start <= offset <= each.body_end), None)

    def selector_at(self, offset: int) -> str:
        return " ".join(block.selector.split()) if (block := self.block_at(offset)) else ""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def offset(self, line: int, column: int) -> int:
        """Of a position as browsers and source maps give it: from 0, with the column in UTF-16 units."""
        start = self._line_starts[min(line, len(self._line_starts) - 1)]
        units = self.text[start : start + column].encode("utf-16-le", "surrogatepass")[: 2 * column]
        return start + len(units.decode("utf-16-le", "surrogatepass"))

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def indent_at(self, offset: int) -> str | None:
        """The white space before an offset. None where something else is before it on its line."""
        before = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return None if before.strip() else before

    def with_attribute(self, tag: Tag, attribute: str) -> TextEdit:
        """It takes in the character before it, so that two of these on one tag clash."""
        end = tag.attributes_end
        return TextEdit(self.path, end - 1, end, f"{self.text[end - 1]} {attribute}")

    def with_space(self, span: Span) -> Span:
        """What to delete so that no gap is left: the span's lines if it has them to itself, else a space beside it."""
        indent = self.indent_at(span.start)
        after = re.compile(r"[ \t]*(\n?)").match(self.text, span.end)
        assert after
        if indent is not None:
            return (
                Span(max(span.start - len(indent) - 1, 0), after.start(1))
                if after[1]
                else Span(span.start, after.end())
            )
        start = len(self.text[: span.start].rstrip(" \t"))
        return Span(start, span.end) if start < span.start else Span(start, after.start(1))


class SourceFiles:
    """Paths are absolute. It goes stale with the first write."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._read: dict[str, SourceFile | None] = {}
        self._imports: dict[Path, list[SourceFile]] = {}
        self._of_kind: dict[tuple[str, ...], list[SourceFile]] = {}
        self._listed: set[str] = set()  # no links: the workspace has vouched for them, and they need no resolving

    def get(self, path: Path | None) -> SourceFile | None:
        """None for what is not one of the project's own readable files."""
        if path is None:
            return None
        if (name := str(path)) not in self._read:
            self._read[name] = self._open(path)
        return self._read[name]

    def _open(self, path: Path) -> SourceFile | None:
        try:
            if (name := str(path)) in self._listed:
                with io.FileIO(name) as file:
                    return None if (text := text_in(file.read())) is None else SourceFile(path, text)
            real = self.workspace.resolve(path)
            if real != path:
                return self.get(real)
            installed = "node_modules" in real.relative_to(self.workspace.repo_root).parts
            return None if installed else SourceFile(real, self.workspace.read(real))
        except (WorkspaceError, OSError):
            return None

    def name(self, path: Path) -> str:
        """Relative to the project's folder."""
        return path_from(self.workspace.project_root, path)

    def some(self, paths: Iterable[Path | None], suffixes: tuple[str, ...]) -> list[SourceFile]:
        files = (self.get(path) for path in paths if path and str(path).lower().endswith(suffixes))
        return list(dict.fromkeys(file for file in files if file))

    def every(self, suffixes: tuple[str, ...]) -> list[SourceFile]:
        """In the repository."""
        if suffixes not in self._of_kind:
            self._of_kind[suffixes] = self.some(self.paths, suffixes)
        return self._of_kind[suffixes]

    @cached_property
    def paths(self) -> list[Path]:
        """Of every stylesheet, script and template in the repository."""
        entries = list(self.workspace.entries(self.workspace.repo_root, STYLESHEETS + TEMPLATES))
        self._listed = {each.path for each in entries if not each.is_symlink()}
        return [Path(each.path) for each in entries]

    @cached_property
    def _packages(self) -> dict[str, Path]:
        """The folders of the repository's own packages, by name."""
        folders = {path.parent for path in self.paths}
        folders |= {above for folder in folders for above in folder.parents}
        inside = sorted((each for each in folders if each.is_relative_to(self.workspace.repo_root)), reverse=True)
        packages = map(Package.if_valid, inside)
        return {str(each.manifest.get("name")): each.folder for each in packages if each}

    @cached_property
    def _by_module(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for path in self.paths:
            for name in _module_names(path):
                found.setdefault(name.name, []).append(path)
        return found

    def imports(self, file: SourceFile) -> list[SourceFile]:
        """The project's files that a file names. An alias is taken to stand for any folder above them."""
        if file.path not in self._imports:
            found = [self._resolve(specifier, file.path) for specifier in file.named_files]
            self._imports[file.path] = self.some(found, STYLESHEETS + TEMPLATES)
        return self._imports[file.path]

    def imported(self, specifier: str, file: SourceFile) -> SourceFile | None:
        """The project's script that one import of a file names."""
        return next(iter(self.some([self._resolve(specifier, file.path)], SCRIPTS)), None)

    def closure(self, files: Iterable[SourceFile], suffixes: tuple[str, ...]) -> list[SourceFile]:
        """The files, then all that they import through files of the given kinds, the nearest first."""
        found = list(dict.fromkeys(files))
        for file in found:
            found += [
                other for other in self.imports(file) if other not in found and other.path.suffix.lower() in suffixes
            ]
        return found

    def _resolve(self, specifier: str, importer: Path) -> Path | None:
        beside = Path(os.path.normpath(importer.parent / specifier))
        if beside.suffix.lower() in STYLESHEETS + TEMPLATES and beside.is_file():
            return beside
        candidates = self._by_module.get(beside.name, [])
        if near := [path for path in candidates if beside in _module_names(path)]:
            return min(
                near, key=lambda path: (path.suffix.lower() in STYLESHEETS) != (importer.suffix.lower() in STYLESHEETS)
            )
        parts, length = specifier.split("/"), 1 + specifier.startswith("@")
        if folder := self._packages.get("/".join(parts[:length])):
            # Its entry points may name built files, so the source of that name is taken.
            sources = self._by_module.get(parts[-1] if parts[length:] else "index", [])
            if own := [path for path in sources if path.is_relative_to(folder)]:
                return min(own, key=lambda path: (len(path.parts), path.suffix not in SCRIPTS))
        if specifier.startswith(".") or any((at / "node_modules" / specifier).is_dir() for at in importer.parents):
            return None
        tail = "/" + _ALIAS.sub("", specifier, count=1).lstrip("/")
        far = [path for path in candidates if any(name.as_posix().endswith(tail) for name in _module_names(path))]
        return max(far, key=lambda path: len(os.path.commonpath([path, importer])), default=None)


def _module_names(path: Path) -> set[Path]:
    """The ways in which an import may name the file."""
    bare = path.with_name(path.stem.removeprefix("_") or path.stem)
    names = {path, path.with_suffix(""), bare, path.with_suffix(".js" if path.suffix in SCRIPTS else path.suffix)}
    return names | {path.parent} if bare.name == "index" else names
