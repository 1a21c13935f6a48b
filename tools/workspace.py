"""The only way for a fixer or an agent to read and write a project's files."""

import codecs
import difflib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from fixui.tools.base.errors import FixuiError
from fixui.tools.base.files import write_atomically
from fixui.tools.base.folders import is_run_record, real_path
from fixui.tools.base.links import is_link
from fixui.tools.base.protection import generator_of, is_secret, is_secret_name, kind_by_name, plain_name
from fixui.tools.base.secrets import REDACTED, Redactor

_UNLISTED = {"node_modules", "dist", "storybook-static", "__pycache__", "venv"}
_ESCAPE = re.compile(r"[\udc80-\udcff]")


class WorkspaceError(FixuiError):
    """A file can't be read or written. The message says why, in words fit for a person or a model."""


class Workspace:
    """A repository's files, less the secret ones. Paths are absolute, or relative to `repo_root`.

    `protected` adds files or folders that can't be written (examples, rules, snapshots), `ignored` those whose edits
    could never be committed, and `secret` those that can't be read either (a saved login). The folders that hold
    `target` are never taken for test or build folders.
    """

    def __init__(
        self,
        repo_root: Path,
        project_root: Path | None = None,
        protected: Iterable[Path] = (),
        *,
        ignored: Iterable[Path] = (),
        secret: Iterable[Path] = (),
        target: Path | None = None,
    ) -> None:
        self.repo_root = real_path(repo_root)
        self.project_root = real_path(self.repo_root / (project_root or ""))
        self._protected = {_plain((self.repo_root / path).resolve()) for path in protected}
        self._ignored = {_plain(self.repo_root / path) for path in ignored}
        self._secret = {_plain((self.repo_root / path).resolve()) for path in secret}
        self._home = real_path(self.repo_root / target).parent if target else self.project_root
        self._reasons: dict[Path, str] = {}
        self._originals: dict[Path, bytes | None] = {}
        self._output: set[tuple[Path, bytes]] = set()
        self._only: Collection[Path] = ()

    @cached_property
    def redact(self) -> Redactor:
        return Redactor(self.repo_root)

    @property
    def written(self) -> tuple[Path, ...]:
        """The files that differ from what they were at the last `checkpoint`, relative to the repository's root."""
        changed = (file for file, original in self._originals.items() if _content(file) != original)
        return tuple(file.relative_to(self.repo_root) for file in changed)

    def original(self, path: str | Path) -> bytes | None:
        """What a file held at the last `checkpoint`. None if it didn't exist."""
        file = self.resolve(path)
        return self._originals[file] if file in self._originals else _content(file)

    def checkpoint(self) -> None:
        """Starts `written` afresh."""
        self._originals.clear()

    def rollback(self) -> None:
        """Undoes every write since the last `checkpoint`."""
        for file, original in self._originals.items():
            if original is None:
                file.unlink(missing_ok=True)
            else:
                write_atomically(file, original)
        self.checkpoint()

    @contextmanager
    def confined_to(self, files: Collection[Path]) -> Iterator[None]:
        """For a while, only a new component's own files can be written. With none, all can as before."""
        self._only = files
        try:
            yield
        finally:
            self._only = ()

    def resolve(self, path: str | Path) -> Path:
        """The real, absolute path of something that may be read, whether or not it exists."""
        named = self.repo_root / path
        try:
            real = real_path(named.resolve())
        except (OSError, RuntimeError, ValueError) as error:
            raise WorkspaceError(f"{str(path)!r} is not a usable path: {error}") from error
        if not real.is_relative_to(self.repo_root):
            raise WorkspaceError(f"{path} is outside the project.")
        if any(map(is_secret, self._spellings(path, real))) or _within(real, self._secret):
            raise WorkspaceError(f"{path} may hold secrets, so it can't be read or written.")
        return real

    def relative(self, path: str | Path) -> Path:
        return self.resolve(path).relative_to(self.repo_root)

    def exists(self, path: str | Path) -> bool:
        """Whether there is a file that may be read."""
        try:
            return self.resolve(path).is_file()
        except (WorkspaceError, OSError):
            return False

    def protect(self, files: Iterable[Path], kind: str) -> None:
        """From now on. `kind` completes "This file is"."""
        self._reasons |= {_plain(self.repo_root / file): kind for file in files}

    def protection(self, path: str | Path) -> str | None:
        """Why the file can't be written, as a sentence that names its generator if it has one. None if it can."""
        try:
            real = self.resolve(path)
            kinds = (self._kind(self.repo_root / spelling) for spelling in self._spellings(path, real))
            kind = next(filter(None, kinds), None)
            generator = generator_of(real, self.project_root)
        except WorkspaceError as error:
            return str(error)
        except OSError as error:
            return f"{path} can't be written: {error.strerror}."
        name = real.relative_to(self.repo_root).as_posix()
        if generator:
            return f"{name} is generated by {generator}: change it there, since an edit here would be lost."
        if self._only and Path(name) not in self._only and not kind:
            return f"{name} was there before the new component, and other code may rely on it as it is."
        return f"{name} is {kind}, which fixui doesn't edit." if kind else None

    def read_bytes(self, path: str | Path) -> bytes:
        file = self.resolve(path)
        try:
            if not file.is_file():
                raise WorkspaceError(f"{path} is not a file." if file.exists() else f"{path} doesn't exist.")
            return file.read_bytes()
        except OSError as error:
            raise WorkspaceError(f"{path} can't be read: {error.strerror}.") from error

    def read(self, path: str | Path) -> str:
        """The text, with no BOM and with "\\n" for line endings. Bytes that aren't UTF-8 are surrogate escapes."""
        if (text := text_in(self.read_bytes(path))) is None:
            raise WorkspaceError(f"{path} is not a UTF-8 text file.")
        return text

    def write_bytes(self, path: str | Path, data: bytes | None) -> None:
        """None removes the file."""
        if (reason := self.protection(path)) and (self.repo_root / path, data) not in self._output:
            raise WorkspaceError(reason)
        file = self.resolve(path)
        try:
            original = _content(file)
            if data is None:
                file.unlink(missing_ok=True)
            else:
                write_atomically(file, data)
        except OSError as error:
            raise WorkspaceError(f"{path} can't be written: {error.strerror}.") from error
        self._originals.setdefault(file, original)

    def write_output(self, path: Path, data: bytes) -> None:
        """What the project's own generator made. It may be rolled back and written again, though never edited."""
        self._output.add((self.repo_root / path, data))
        self.write_bytes(path, data)

    def write(self, path: str | Path, text: str) -> None:
        """Writes text as `read` gives it. The file keeps its BOM, and each line its bytes and its ending."""
        original = self.read_bytes(path) if self.exists(path) else b""
        before = _decode(original)
        if text.count(REDACTED) > before.count(REDACTED):
            raise WorkspaceError(f"{REDACTED} stands for a secret, and can't be written: edit around that part.")
        if _ESCAPE.search(before) and not all(letter.isascii() or letter in before for letter in set(text)):
            raise WorkspaceError(f"{path} is not UTF-8, so new text in it must be ASCII: use escapes or entities.")
        mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
        text = _with_endings_of(before, text.removeprefix("\ufeff"))
        self.write_bytes(path, mark + text.encode("utf-8", "surrogateescape"))

    def files(self, folder: str | Path | None = None) -> Iterator[Path]:
        """Readable files under a folder (the project's by default), less dependencies, output and hidden ones."""
        return (Path(entry).relative_to(self.repo_root) for entry in self.entries(folder))

    def entries(
        self, folder: str | Path | None = None, suffixes: tuple[str, ...] = ("",)
    ) -> Iterator[os.DirEntry[str]]:
        """The same files, without the cost of resolving every path in a repository."""
        waiting = [self.resolve(folder or self.project_root)]
        while waiting:
            parent, entries = waiting.pop(), []
            with suppress(OSError):
                entries = sorted(os.scandir(parent), key=lambda entry: entry.name)
            folders = (Path(each) for each in reversed(entries) if each.is_dir() and not is_link(each))
            waiting += filter(self._is_listed, folders)
            is_plain = not (is_secret(parent.relative_to(self.repo_root) / "-") or self._has_secret(parent))
            for each in entries:
                if each.name.lower().endswith(suffixes) and not each.name.startswith("."):
                    if is_plain and each.is_file(follow_symlinks=False):
                        yield from () if is_secret_name(each.name) else (each,)
                    elif self.exists(each.path):
                        yield each

    def _has_secret(self, folder: Path) -> bool:
        return _within(folder, self._secret) or any(each.parent == _plain(folder) for each in self._secret)

    def _is_listed(self, folder: Path) -> bool:
        if folder.name.startswith(".") or folder.name in _UNLISTED:
            return False
        is_report = folder.name == "coverage" and folder.with_name("package.json").exists()
        return not is_report and not is_run_record(folder)

    def _spellings(self, path: str | Path, real: Path) -> set[Path]:
        """A link and what it leads to are both judged by name."""
        named = Path(os.path.normpath(self.repo_root / path))
        return {each.relative_to(self.repo_root) for each in (named, real) if each.is_relative_to(self.repo_root)}

    def _kind(self, file: Path) -> str | None:
        inside = [folder for folder in file.parents if self.repo_root in folder.parents]
        if any(plain_name(folder.name) == "node_modules" for folder in [file, *inside]):
            return "part of a dependency"
        if any((folder / ".git").exists() for folder in inside):
            return "part of another repository"
        if _within(file, self._protected):
            return "part of what the result is judged by"
        foreign = [folder for folder in inside if not self._home.is_relative_to(folder)]
        if any(map(is_run_record, foreign)):
            return "part of a run record"
        if any((folder / "node.json").exists() for folder in foreign):
            return "part of a design snapshot"
        named = kind_by_name([folder.name for folder in foreign], file.name)
        return named or ("a file that git ignores" if _within(file, self._ignored) else self._reasons.get(_plain(file)))


def _plain(path: Path) -> Path:
    return Path(path.anchor, *map(plain_name, path.parts[1:]))


def _within(path: Path, plain_paths: set[Path]) -> bool:
    if not plain_paths:
        return False
    plain = _plain(path)
    return not plain_paths.isdisjoint([plain, *plain.parents])


def _content(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def text_in(data: bytes) -> str | None:
    """As `Workspace.read` gives it. None for what is no text."""
    return None if b"\0" in data else _decode(data).replace("\r\n", "\n")


def _decode(data: bytes) -> str:
    return data.removeprefix(codecs.BOM_UTF8).decode("utf-8", "surrogateescape")


def _with_endings_of(before: str, text: str) -> str:
    """Unchanged lines keep their own endings, and new ones get those of most lines."""
    text = text.replace("\r\n", "\n")
    windows, endings = before.count("\r\n"), before.count("\n")
    if windows in (0, endings):
        return text.replace("\n", "\r\n") if windows else text
    old, new = before.split("\n"), text.split("\n")
    lines = [line + ("\r" if windows * 2 > endings else "") for line in new]
    matcher = difflib.SequenceMatcher(None, [line.removesuffix("\r") for line in old[:-1]], new, autojunk=False)
    for old_start, new_start, size in matcher.get_matching_blocks():
        lines[new_start : new_start + size] = old[old_start : old_start + size]
    return "\n".join([*lines[:-1], new[-1]])
