"""How the project writes its components, and where a new one's files go."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from fixui.tools.base.folders import nearest_first
from fixui.tools.base.text import numbered
from fixui.tools.draft.names import string
from fixui.tools.draft.project.theme import Theme
from fixui.tools.draft.tree import File, Part
from fixui.tools.project.stack import Package, packages_around
from fixui.tools.project.targets import NOT_A_COMPONENT
from fixui.tools.source.files.source_files import PAGES, SCRIPTS, STYLESHEETS, SourceFile, SourceFiles
from fixui.tools.source.tailwind.theme import load_theme
from fixui.tools.source.values.catalog import tokens_in

_ENTRIES = ("main", "index", "app", "_app", "layout", "root", "preview")
_ASSET_FOLDERS = ("assets", "images", "img", "icons")
_PICTURE = re.compile(r"[\w.@-]+\.(svg|png|jpe?g|gif|webp)")
_HELPERS = re.compile(r"utils?|helpers?|cn|cx|class-?names", re.I)
_JOINERS = {"clsx": "clsx", "classnames": "classNames"}
_NAMED_EXPORT = r"(?s)\A(?!.*export default).*export (function|const|\{)\s+[A-Z]"
_MOST_NEIGHBOURS = 24


@dataclass
class ProjectStyle:
    """Paths are absolute."""

    files: SourceFiles
    target: Path
    home: Path  # of its package
    assets: Path
    theme: Theme = field(default_factory=Theme)
    entries: list[SourceFile] = field(default_factory=list)  # where the app starts; for a page, the pages beside it
    sheets: list[SourceFile] = field(default_factory=list)  # the global ones
    components: list[SourceFile] = field(default_factory=list)  # of the target's kind, the nearest ones
    public: Path | None = None  # the folder that is served at /, where assets go by address and not by import
    alias: tuple[str, Path] | None = None  # an import prefix, and the folder that it stands for
    typescript: bool = False
    named_export: bool = False
    imports_react: bool = False
    module_suffix: str = ".module.css"

    @cached_property
    def package(self) -> Package:
        return Package(self.home)

    @cached_property
    def react(self) -> int:
        """Its major version, or 0."""
        version = self.package.version_of("react") if self.target.suffix in SCRIPTS else None
        return int(version.partition(".")[0]) if version else 0

    @cached_property
    def class_joiner(self) -> Part | None:
        """The project's `cn`, or the package with which it joins classes."""
        helpers = (
            path for path in self.files.paths if path.is_relative_to(self.home) and _HELPERS.fullmatch(path.stem)
        )
        for file in self.files.some(helpers, SCRIPTS):
            if found := re.search(r"export (?:function|const) (cn|cx)\b", file.text):
                return Part(found[1], None, source=(file.path, found[1]))
        joiners = (Part(name, None, source=(package, "default")) for package, name in _JOINERS.items())
        return next((each for each in joiners if each.source and each.source[0] in self.package.dependencies), None)

    @property
    def is_route(self) -> bool:
        """A page of Next.js, whose props are the framework's."""
        return bool(self.public) and self.target.stem == "page"

    @property
    def sizes_boxes(self) -> bool:
        """Whether its reset gives every element `box-sizing: border-box`."""
        return any(re.search(r"(?m)^\*[^{]*\{[^}]*box-sizing:\s*border-box", each.text) for each in self.sheets)

    def own_picture(self, data: bytes) -> File | None:
        workspace = self.files.workspace
        free = (path for path in self._pictures.get(len(data), ()) if not workspace.protection(path))
        same = (path for path in free if workspace.read_bytes(path) == data)
        return next((File(Path(os.path.relpath(path, self.assets)).as_posix()) for path in same), None)

    @cached_property
    def _pictures(self) -> dict[int, list[Path]]:
        """Those that the draft can reach, by their size in bytes."""
        workspace, found = self.files.workspace, dict[int, list[Path]]()
        for path in (workspace.repo_root / each for each in workspace.files(self.assets.parent)):
            is_served = (self.home / "public") in path.parents and not self.public
            if _PICTURE.fullmatch(path.name) and not is_served:
                found.setdefault(path.stat().st_size, []).append(path)
        return found

    def asset_path(self, file: File) -> Path:
        return Path(os.path.normpath(self.assets / file.name))

    def beside(self, stem: str, suffix: str) -> Path:
        """A new file in the target's folder."""
        folder = self.target.parent
        return folder / f"{numbered(stem, lambda each: os.path.lexists(folder / f'{each}{suffix}'), '')}{suffix}"

    def url(self, path: Path) -> str:
        return quote(Path(os.path.relpath(path, self.target.parent)).as_posix())

    def asset_url(self, file: File) -> str:
        path = self.asset_path(file)
        return quote(f"/{path.relative_to(self.public).as_posix()}") if self.public else self.url(path)

    def asset_css_url(self, file: File) -> str:
        url = self.asset_url(file)
        return url if url.startswith((".", "/")) else f"./{url}"

    def specifier(self, path: Path) -> str:
        relative = Path(os.path.relpath(path, self.target.parent)).as_posix()
        if self.alias and path.is_relative_to(self.alias[1]):
            return self.alias[0] + path.relative_to(self.alias[1]).as_posix()
        return relative if relative.startswith("../") else f"./{relative}"

    def module_of(self, source: tuple[Path | str, str]) -> str:
        """Through its folder's index, where that passes it on."""
        path, export = source
        if isinstance(path, str):
            return path
        if path.suffix not in SCRIPTS:
            return self.specifier(path)
        path = path.parent if path.stem == "index" else path.with_suffix("")
        names = rf"\*|\{{[^}}]*(?<!as )\b{export}\b(?! as)[^}}]*\}}"
        passes_on = rf"""export\s+({names})\s+from\s+["']\./{re.escape(path.name)}["'.]"""
        indexes = self.files.some((path.with_name(f"index{suffix}") for suffix in SCRIPTS), SCRIPTS)
        is_outside = export != "default" and not self.target.is_relative_to(path.parent)
        return self.specifier(
            path.parent if is_outside and any(re.search(passes_on, each.text) for each in indexes) else path
        )

    def imports_of(self, parts: Iterable[Part]) -> list[str]:
        """One for each module of the project's own components: packages first, then by address."""
        modules: dict[str, dict[str, str]] = {}
        for name, source in ((part.name, part.source) for part in parts if part.source):
            modules.setdefault(self.module_of(source), {})[source[1]] = name
        found = []
        for module in sorted(modules, key=lambda each: (each.startswith((".", "@/", "~/")), each.lower())):
            names = modules[module]
            default = names.pop("default", "")
            named = ", ".join(
                name if export == name else f"{export} as {name}" for export, name in sorted(names.items())
            )
            found.append(
                f"import {', '.join(filter(None, [default, named and f'{{ {named} }}']))} from {string(module)};"
            )
        return found


async def survey(files: SourceFiles, target: Path, extra_sheets: list[Path]) -> ProjectStyle:
    """`extra_sheets` are those that the user asked to have on the page."""
    if target.suffix in PAGES:
        return _around_page(files, target, extra_sheets)
    package = next(packages_around(target.parent), None)
    home = package.folder if package else files.workspace.project_root
    own = [path for path in files.paths if path.is_relative_to(home)]
    near_top = (path for path in own if len(path.relative_to(home).parts) <= 3)
    entries = files.some((path for path in near_top if path.stem.lower() in _ENTRIES), (*SCRIPTS, *PAGES, ".vue"))
    reached = files.closure([*entries, *files.some(extra_sheets, STYLESHEETS)], STYLESHEETS)
    sheets = [each for each in reached if each.path.suffix in STYLESHEETS and ".module." not in each.path.name]
    nearest = nearest_first(own, target)
    kin = (path for path in nearest if path.suffix == target.suffix and not NOT_A_COMPONENT.fullmatch(path.name))
    neighbours = files.some([path for path in kin if path.stem not in _ENTRIES][:_MOST_NEIGHBOURS], (target.suffix,))
    modules = [path for path in own if ".module." in path.name and path.parent == target.parent]
    tailwind = None
    if not modules and any("tailwind" in sheet.text for sheet in sheets):
        tailwind = await load_theme(files, target.parent, sheets)
    source = home / "src" if target.is_relative_to(home / "src") else home
    public = home / "public" if package and "next" in package.dependencies else None
    texts = [each.text for each in neighbours]
    alias = next((found[1] for text in texts if (found := re.search(r"""from ["']([@~]/)""", text))), None)
    texts = [each.text for each in neighbours if each.path.parent == target.parent] or texts
    return ProjectStyle(
        files,
        target,
        home,
        _asset_folder(public or source),
        Theme(tokens_in(sheets), tailwind),
        entries,
        sheets,
        neighbours,
        public,
        alias=(alias, source) if alias else None,
        typescript=target.suffix == ".tsx" or (target.suffix == ".vue" and (home / "tsconfig.json").is_file()),
        named_export=_is_imported_by_name(target, files.some(own, SCRIPTS), otherwise=_mostly(texts, _NAMED_EXPORT)),
        imports_react=_mostly(texts, r"(?m)^import React\b"),
        module_suffix=".module.scss" if modules and all(path.suffix == ".scss" for path in modules) else ".module.css",
    )


def _around_page(files: SourceFiles, target: Path, extra_sheets: list[Path]) -> ProjectStyle:
    """A new page shares the stylesheets of its neighbours that hold tokens."""
    pages = files.some((path for path in files.paths if path.parent == target.parent), PAGES)
    linked = [each for page in pages for each in files.imports(page) if each.path.suffix == ".css"]
    candidates = dict.fromkeys([*linked, *files.some(extra_sheets, (".css",))])
    sheets = [each for each in candidates if tokens_in(files.closure([each], STYLESHEETS))]
    theme = Theme(tokens_in(files.closure(sheets, STYLESHEETS)))
    return ProjectStyle(files, target, target.parent, _asset_folder(target.parent), theme, pages, sheets)


def _is_imported_by_name(target: Path, scripts: list[SourceFile], otherwise: bool) -> bool:
    """Some code may be waiting for the file already. A route's page is always a default export."""
    module = re.escape(target.parent.name if target.stem == "index" else target.stem)
    waiting = re.compile(rf"""import\s+(?!type\b)(\{{?)[^;"']*?from\s+["'][.@~][^"']*/{module}(\.[jt]sx?)?["']""")
    found = next((each for script in scripts if (each := waiting.search(script.text))), None)
    return target.stem != "page" and (bool(found[1]) if found else otherwise)


def _asset_folder(parent: Path) -> Path:
    return next((parent / name for name in _ASSET_FOLDERS if (parent / name).is_dir()), parent / _ASSET_FOLDERS[0])


def _mostly(texts: list[str], pattern: str) -> bool:
    return 2 * sum(bool(re.search(pattern, text)) for text in texts) > len(texts)
