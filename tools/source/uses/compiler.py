"""The values of props, from the project's own TypeScript: only it knows a library's types and what extends them."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fixui.tools.base.processes import run
from fixui.tools.browser.mount import Mount
from fixui.tools.project.scripts import descendants, parse_script
from fixui.tools.source.files.source_files import COMPONENTS, SourceFile
from fixui.tools.source.uses.alternative import Value

_DEADLINE = 60
_SCRIPT = re.compile(r"<script\b(?:\"[^\"]*\"|[^>\"])*>(.*?)</script", re.S)
_NAME = re.compile(r"[A-Z][\w$]*(\.[\w$]+)*|[\w$]+(\.[\w$]+)+")


@dataclass(frozen=True)
class PropType:
    values: tuple[Value, ...] = ()
    is_number: bool = False
    is_open: bool = True  # other strings than its values will do
    is_required: bool = False


Props = dict[str, PropType]


@dataclass(frozen=True)
class _Answer:
    props: Props
    names: frozenset[str]  # with the attributes of HTML that it takes
    read: dict[Path, int]  # the hash of each file that it came from


# The compiler takes seconds, and a repair asks again after every edit.
_answers: dict[tuple[Path, str], _Answer] = {}


async def typed_props(mount: Mount, asked: Mapping[SourceFile, set[str]]) -> dict[tuple[SourceFile, str], Props]:
    """For components, by the names that they have in some files. Empty where TypeScript can't tell."""
    keys = {(file, name): (in_checkout(mount, file), name) for file, names in asked.items() for name in sorted(names)}
    unknown: dict[Path, tuple[SourceFile, list[str]]] = {}
    for (file, name), key in keys.items():
        known = _answers.get(key)
        if _NAME.fullmatch(name) and not (known and all(_stamp(path) == was for path, was in known.read.items())):
            unknown.setdefault(key[0], (file, []))[1].append(name)
    if unknown and _has_typescript(next(iter(unknown))):
        await _ask(unknown)
    return {pair: _answers[key].props for pair, key in keys.items() if key in _answers}


def prop_names(mount: Mount, file: SourceFile, name: str) -> frozenset[str]:
    """All that a component takes, once `typed_props` has been asked about it."""
    answer = _answers.get((in_checkout(mount, file), name))
    return answer.names if answer else frozenset()


def in_checkout(mount: Mount, file: SourceFile) -> Path:
    """Packages are installed there, and not in a worktree."""
    return ((mount.checkout or mount.root) / os.path.relpath(file.path, mount.root.resolve())).resolve()


def script_of(file: SourceFile) -> str:
    return "\n".join(_SCRIPT.findall(file.text)) if file.path.suffix in COMPONENTS else file.text


async def _ask(files: dict[Path, tuple[SourceFile, list[str]]]) -> None:
    questions = [
        {"path": path.as_posix() + ".ts" * (path.suffix in COMPONENTS), "text": script_of(file), "names": names}
        for path, (file, names) in files.items()
    ]
    script = Path(__file__).with_name("compiler.mjs")
    finished = await run(["node", str(script)], script.parent, _DEADLINE, stdin=json.dumps(questions).encode())
    # Without an answer the sources are read instead, and the compiler is not asked again.
    answer = json.loads(finished.stdout) if finished.status == 0 else {"read": [], "props": [{}] * len(files)}
    read = {path: _stamp(path) for path in {*map(Path, answer["read"]), *files}}
    for (path, (_, names)), components in zip(files.items(), answer["props"], strict=True):
        for name in names:
            props = {
                prop: PropType(tuple(each["values"]), each["isNumber"], each["isOpen"], each["isRequired"])
                for prop, each in components.get(name, {}).items()
                if each
            }
            _answers[path, name] = _Answer(props, frozenset(components.get(name, ())), read)


def _has_typescript(file: Path) -> bool:
    return any((folder / "node_modules" / "typescript").is_dir() for folder in file.parents)


def _stamp(path: Path) -> int:
    return _stamp_of_types(path, path.read_text(encoding="utf-8", errors="replace")) if path.is_file() else 0


@lru_cache(maxsize=2000)
def _stamp_of_types(path: Path, text: str) -> int:
    """Most saves change only markup or styles, on which no component's props depend."""
    if path.suffix not in (".tsx", ".jsx"):
        return hash(script_of(SourceFile(path, text)))
    source, kept, end = text.encode(), [], 0
    for node in descendants(tree := parse_script(source, jsx=True)):
        if node.start_byte >= end and node.type in ("jsx_element", "jsx_self_closing_element"):
            kept.append(source[end : node.start_byte])
            end = node.end_byte
    return hash(text if tree.has_error else (*kept, source[end:]))
