"""Finds a repository's env files and key files, and reads the values in them."""

import io
import json
import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from fixui.tools.base.copying import CACHES
from fixui.tools.base.files import settled_stamp
from fixui.tools.base.protection import is_env_file, is_secret_name

_NOT_SEARCHED = {*CACHES, "site-packages"}
_MOST_FOLDERS = 20_000  # nearest first; with no repository around it, the top may be a whole home folder
_LARGEST_FILE = 2**20
_MAY_BE_SECRET = re.compile(r"^\.|env|secret|credential|account|tfvars", re.I)  # spares most names the full test
_TEMPLATE = re.compile(r".*\.(example|sample|template|dist)", re.I)
# The value is only looked at, so that a second setting on the same line is found too.
_SETTING = re.compile(r"""\b([\w.-]+)["']?[ \t]*[=:](?!//)[ \t]*(?=(["'`])(.+?)\2|([^\s"'`{\[].{0,4000}))""")
_COMMENT = re.compile(r"\s*#.*")


def secret_files(top: Path) -> Iterator[Path]:
    waiting = deque([str(top)])
    for _ in range(_MOST_FOLDERS):
        if not waiting:
            return
        folder = waiting.popleft()
        with suppress(OSError):
            stamp = settled_stamp(os.stat(folder))  # noqa: PTH116 (this runs for every folder)
            folders, files = (_looked_into if stamp else _looked_into.__wrapped__)(folder, stamp)
            waiting.extend(folders)
            yield from files


@lru_cache(maxsize=_MOST_FOLDERS)
def _looked_into(folder: str, _stamp: object) -> tuple[list[str], list[Path]]:
    """Every picture and verdict asks, so a folder is listed again only once its entries have changed."""
    folders, files = list[str](), list[Path]()
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            folders += [] if entry.name in _NOT_SEARCHED else [entry.path]
        elif _MAY_BE_SECRET.search(entry.name) and not _TEMPLATE.fullmatch(entry.name):
            files += [Path(entry)] if is_secret_name(entry.name) else []
    return folders, files


def settings_in(file: Path) -> Iterator[tuple[str, str]]:
    """Names and values. Shells, Docker and each dotenv library read a line differently, so every reading is given."""
    try:
        data = file.read_bytes() if file.is_file() and file.stat().st_size <= _LARGEST_FILE else b""
    except OSError:
        return
    text = data.decode(json.detect_encoding(data), errors="replace")
    lines = (line for line in text.splitlines() if not line.lstrip().startswith("#"))
    for name, _, quoted, bare in (setting for line in lines for setting in _SETTING.findall(line)):
        yield from ((name, value.strip()) for value in {quoted, bare, _COMMENT.sub("", bare)} if value)
    if is_env_file(file.name):
        from dotenv.parser import parse_stream  # unlike dotenv_values, it prints no warnings about odd lines

        for entry in parse_stream(io.StringIO(text, newline=None)):
            if entry.key and entry.value:
                yield from ((entry.key, value) for value in {entry.value, *entry.value.splitlines()})
