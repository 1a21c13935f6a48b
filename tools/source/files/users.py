"""Who else uses a token, a rule or a part of a script."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from fixui.tools.base.text import some_of
from fixui.tools.source.files.source_files import (
    COMPONENTS,
    PAGES,
    SCRIPTS,
    STYLESHEETS,
    TEMPLATES,
    SourceFile,
    SourceFiles,
)

_MOST_NAMED = 8
_THEME_NAMESPACE = re.compile(r"--(color|spacing|radius|text|font-weight|font|leading|tracking|shadow|inset-shadow)-")
_TOP_LEVEL = re.compile(
    r"^(?P<export>export\s+)?(?P<default>default\s+)?(?:async\s+)?(?:function\*?|const|let|var|class)\s+(?P<name>[\w$]+)"
    r"|^export\s+default\b|^(?:export\s+)?(?:type|interface)\b|^export\s*\{",
    re.M,
)
_BEFORE_NO_CLASS = re.compile(r"""(/|(\b(id|key|name): *|\s(?![\w-]*[cC]lass)[\w-]+=\{?)["'`]#?)$""")
_SHOWS_IT = re.compile(r"\.(stories|story|figma)\.")
_NOT_THE_PRODUCT = re.compile(r"\.(stories|story|example|figma|test|spec)\.")


@dataclass(frozen=True)
class Served:
    """What a stretch of source serves."""

    name: str  # `.button-size-small`, `Button` or `--brand`
    homes: frozenset[Path] = frozenset()  # the components and pages whose own code it is
    users: frozenset[Path] = frozenset()  # the files that use those
    names: frozenset[str] = frozenset()  # all that it goes by: classes, components, keys and files
    is_published: bool = False  # a story or Code Connect shows it, so that it may have users anywhere
    wrappers: frozenset[Path] = frozenset()  # users that hand their props on to it, and have a design of their own

    def others(self, target: Path | None) -> frozenset[Path]:
        return (self.users | (self.homes if len(self.homes) > 1 else frozenset())) - {target}


def reach_of(files: SourceFiles, served: Served, target: Path | None) -> str:
    """A phrase for its other users, or none."""
    named = sorted(map(files.name, served.others(target)))
    return f"`{served.name}` in {some_of(named, _MOST_NAMED)}" if named else ""


def served_by_token(files: SourceFiles, name: str, defined_in: Path) -> Served:
    return Served(name, users=_in_product(users_of_token(files, name)) - {defined_in})


def served_at(files: SourceFiles, file: SourceFile, offset: int) -> Served:
    if file.path.suffix not in STYLESHEETS:
        inner = _served_by_code(files, file, [offset])
        keys = [key for entry in file.outline.entries if entry.span.holds(offset) for key in entry.path]
        return replace(inner, names=inner.names | {*keys})
    selector = file.selector_at(offset)
    classes = re.findall(r"[.#]([a-zA-Z_][\w-]*)", selector)
    loaders = _importers(files, file)
    if not classes:
        return Served(
            selector or file.path.name, frozenset(each.path for each in loaders), names=frozenset([file.path.stem])
        )
    scope = loaders if ".module." in file.path.name else files.every(TEMPLATES)
    # A component gets whatever sheets its app loads, but a page only its own.
    strangers = {each for each in files.every(PAGES) if file not in files.closure([each], STYLESHEETS + SCRIPTS)}
    scope = [each for each in scope if each not in strangers]
    # The rarest class says best whose rule it is.
    mentions: dict[SourceFile, list[int]] = min(
        filter(None, (_mentions(scope, name) for name in classes)), key=len, default={each: [] for each in loaders}
    )
    parts = [
        _served_by_code(files, each, offsets)
        for each, offsets in mentions.items()
        if each.path in _in_product([each.path])
    ]
    homes, users, wrappers = (
        frozenset(path for part in parts for path in getattr(part, field)) for field in ("homes", "users", "wrappers")
    )
    is_published = any(each.is_published for each in parts)
    return Served(selector, homes, users, frozenset([*classes, file.path.stem]), is_published, wrappers)


def _mentions(scope: Iterable[SourceFile], name: str) -> dict[SourceFile, list[int]]:
    """Where a class is written out, or put together as `button-size-${size}` is."""
    stems = [name[: dash.end()] for dash in re.finditer(r"[-_]+", name)]
    built = "".join(rf"|{re.escape(stem)}(\$?\{{|['\"]\s*\+)" for stem in stems)
    camel = re.sub(r"-(\w)", lambda dash: dash[1].upper(), name)
    written = re.compile(rf"(?<![\w-])({re.escape(name)}(?![\w-]){built})|(?<=\w\.){re.escape(camel)}\b")
    found: dict[SourceFile, list[int]] = {}
    for file in (each for each in scope if (stems[0][:-1] if stems else name) in each.text):
        offsets = [at.start() for at in written.finditer(file.text) if _is_class_at(file, at.start(), name)]
        found |= {file: offsets} if offsets else {}
    return found


def _is_class_at(file: SourceFile, offset: int, name: str) -> bool:
    """A plain word such as `button` is also a tag and a prop's value. Any name may be an id, or part of a path."""
    before = file.text[max(offset - 200, 0) : offset]
    if "-" in name or "_" in name:
        return not _BEFORE_NO_CLASS.search(before)
    return (
        re.search(
            r"""(class(Name|es|List)?\b|\b(clsx|cn|cx|cva)\()[^<>;]*["'`\s]$|\b(styles?|classes|css|s)\.$""", before
        )
        is not None
    )


def _served_by_code(files: SourceFiles, file: SourceFile, offsets: list[int]) -> Served:
    home, stem = frozenset([file.path]), file.path.name.partition(".")[0]
    if file.path.suffix in PAGES:
        return Served(file.path.name, home)
    names = _dependents(file, offsets) if file.path.suffix in SCRIPTS else []
    is_whole = not names or any(
        re.search(rf"export\s+default\b[^\n]*\b{re.escape(name)}\b", file.text) for name in names
    )
    named = re.compile("|".join(rf"(?<![\w$/]){re.escape(name)}(?![\w$])" for name in names or [stem]))
    users = [each.path for each in _importers(files, file, named, is_whole)]
    if file.path.suffix in COMPONENTS:  # some frameworks import components by themselves
        users += [each.path for each in files.every(COMPONENTS) if f"<{stem}" in each.text]
    components = [name for name in names if name[0].isupper()]
    is_published = any(_SHOWS_IT.search(path.name) for path in users)
    name = (components or names or [stem])[0]
    others = _in_product(users) - home
    wrappers = frozenset(each.path for each in files.some(others, SCRIPTS) if _wraps(files, each, components))
    return Served(name, home, others, frozenset([*names[:2], stem]), is_published, wrappers)


def _wraps(files: SourceFiles, file: SourceFile, components: list[str]) -> bool:
    """As an IconButton that is a Button with one more class. In Figma the two share nothing."""
    hands_on = any(re.search(rf"(return|=>)\s*\(?\s*<{name}\s[^<>]*\{{\.\.\.", file.text) for name in components)
    connected = f"{file.path.name.partition('.')[0]}.figma."
    return hands_on and any(path.name.startswith(connected) for path in files.paths)


def _dependents(file: SourceFile, offsets: list[int]) -> list[str]:
    """The top-level definitions that hold the offsets, then those of the file that use them."""
    starts = list(_TOP_LEVEL.finditer(file.text))
    ends = [each.start() for each in starts[1:]] + [len(file.text)]
    bodies = {each["name"]: (each.start(), end) for each, end in zip(starts, ends, strict=False) if each["name"]}
    found = [name for name, (start, end) in bodies.items() if any(start <= offset < end for offset in offsets)]
    for used in found:
        pattern = re.compile(rf"(?<![\w$.]){re.escape(used)}(?![\w$])")
        found += [name for name, span in bodies.items() if name not in found and pattern.search(file.text, *span)]
    return found


def _importers(
    files: SourceFiles, file: SourceFile, named: re.Pattern[str] | None = None, is_whole: bool = True
) -> list[SourceFile]:
    """Those that import or link the file, or, through an index, something of it that is `named`."""
    modules = {file.path.name.partition(".")[0].lstrip("_"), *([file.path.parent.name] if _is_index(file) else [])}
    found = []
    for other in files.every(STYLESHEETS + TEMPLATES):
        has_name = named is not None and named.search(other.text) is not None
        may_import = has_name or (is_whole and any(map(other.text.__contains__, modules)))
        if may_import and other is not file and not _is_index(other):
            imported = list(files.imports(other))
            for index in imported if has_name else []:
                imported += [each for each in files.imports(index) if each not in imported] if _is_index(index) else []
            found += [other] if file in imported else []
    return found


def _is_index(file: SourceFile) -> bool:
    """It only exports what other files define."""
    return (
        file.path.stem == "index"
        and file.path.suffix in SCRIPTS
        and "export" in file.text
        and not re.search(r"=>|function\b", file.text)
    )


def _in_product(paths: Iterable[Path]) -> frozenset[Path]:
    return frozenset(path for path in paths if not _NOT_THE_PRODUCT.search(path.name))


def users_of_token(files: SourceFiles, name: str) -> set[Path]:
    """The files that refer to a custom property, a Sass variable, a constant, a theme's step or an alias of it."""
    sources, names, found = files.every(STYLESHEETS + TEMPLATES), [name], set[Path]()
    for each in names:
        reference = rf"(?<![\w-]){re.escape(each)}(?![\w-]|\s*:)"
        step = _THEME_NAMESPACE.sub("", each).lstrip("-").partition("--")[0]
        as_class = rf"|(?<![\w-])[a-z]+(?:-[a-z]+)?-{re.escape(step)}(?![\w-])" if step and step[0] != "$" else ""
        used, alias = re.compile(reference + as_class), re.compile(rf"((?:--|\$)[\w-]+) *: *(?:var\()?{reference}")
        users = [file for file in sources if step in file.text and used.search(file.text)]
        found.update(file.path for file in users)
        sheets = (file.text for file in users if file.path.suffix in STYLESHEETS)
        names += sorted({other for text in sheets for other in alias.findall(text)} - {*names})
    return found
