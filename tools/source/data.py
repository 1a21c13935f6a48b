"""Words that a component gets as data: from a JSON file or a constant that its markup doesn't hold."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from fixui.tools.source.files.source_files import SCRIPTS, SourceFile
from fixui.tools.source.tracer import Tracer

_SUFFIXES = (".json", *SCRIPTS)
_NO_CONTENT = re.compile(r"\.(stories|story|figma|test|spec)\.|^package(-lock)?\.json$|^[jt]sconfig")
_LARGEST = 1_000_000  # bytes; a larger file is generated


def line_with(tracer: Tracer, texts: list[str]) -> str | None:
    """Where the first text is a whole string, in the only file that has them all. Of several, none is known."""
    found = []
    for file in _files(tracer):
        places = [_place(file, text) for text in texts]
        found += [(file, places[0])] if None not in places else []
    return tracer.name(found[0][0].path, found[0][1]) if len(found) == 1 else None


def _files(tracer: Tracer) -> Iterator[SourceFile]:
    workspace = tracer.files.workspace
    for entry in workspace.entries(workspace.repo_root, _SUFFIXES):
        path = Path(entry.path)
        if _NO_CONTENT.search(entry.name) or entry.stat().st_size > _LARGEST:
            continue
        is_design = path.suffix == ".json" and path.with_name("node.json").exists()
        if not is_design and (file := tracer.files.get(path)):
            yield file


def _place(file: SourceFile, text: str) -> int | None:
    """Of a value, and not of a key."""
    spellings = {text, json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1]}
    written = "|".join(re.escape(each) for each in spellings if each in file.text)
    found = re.search(rf"""(["'`])(?:{written})\1(?!\s*:)""", file.text) if written else None
    return found.start() if found else None
