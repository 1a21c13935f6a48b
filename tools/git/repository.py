"""The user's repository, reached in ways that leave their index, files, config and current branch alone."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixui.tools.base.errors import FixuiError
from fixui.tools.base.processes import is_credential

_INHERITED_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_QUARANTINE_PATH",
    "GIT_NAMESPACE",
    "GIT_PREFIX",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_EXTERNAL_DIFF",
    "GIT_DIFF_OPTS",
)
_SETTINGS = (
    "core.fsmonitor=false",
    "core.splitIndex=false",
    "core.untrackedCache=false",
    "core.safecrlf=false",
    "core.quotePath=false",
    "core.longpaths=true",  # on Windows, a path in the worktree may pass 260 characters
    "gc.auto=0",
    "maintenance.auto=false",
    "i18n.commitEncoding=UTF-8",
    "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
)
_STAND_IN = {"NAME": "fixui", "EMAIL": "fixui@localhost"}


class GitError(FixuiError):
    """A git command failed. The message has git's own words."""

    def __init__(self, message: str, status: int = 128, output: bytes = b"") -> None:
        super().__init__(message)
        self.status = status
        self.output = output


@dataclass(frozen=True)
class Repository:
    root: Path  # the top of one working tree: the user's checkout, or one of fixui's worktrees
    settings: tuple[str, ...] = ()  # more of git's `-c` options

    @classmethod
    def find(cls, folder: Path) -> Repository:
        forget_inherited_repository()
        try:
            return cls(Path(cls(folder).git("rev-parse", "--show-toplevel")).resolve())
        except GitError as error:
            if "not a git repository" not in str(error):
                raise
            raise FixuiError(
                f"{folder} is not in a git repository, and fixui commits each attempt on a branch. "
                "Run `git init` there, or use `fixui verify`, which needs no git."
            ) from None

    def run(
        self, *arguments: str | Path, feed: bytes = b"", env: Mapping[str, str] | None = None, hooks: bool = False
    ) -> bytes:
        """Runs git here, and returns all its output. The repository's hooks run only when asked for."""
        settings = (*_SETTINGS, *self.settings, *(() if hooks else [f"core.hooksPath={os.devnull}"]))
        command = ["git", *(part for setting in settings for part in ("-c", setting)), *map(str, arguments)]
        status, output, errors = _execute(command, self.root, feed, {**_environment(hooks), **(env or {})})
        if status:
            words = (errors or output).decode(errors="replace").strip()
            raise GitError(f"git {arguments[0]} failed: {words}", status, output)
        return output

    def git(
        self, *arguments: str | Path, feed: bytes = b"", env: Mapping[str, str] | None = None, hooks: bool = False
    ) -> str:
        """Like `run`, as text without the last line break."""
        return self.run(*arguments, feed=feed, env=env, hooks=hooks).decode(errors="surrogateescape").removesuffix("\n")

    def entries(self, command: str, *arguments: str | Path, feed: bytes = b"") -> list[str]:
        """The output of a command that lists paths, which may hold any character."""
        return [os.fsdecode(entry) for entry in self.run(command, "-z", *arguments, feed=feed).split(b"\0") if entry]

    def commit_of(self, revision: str) -> str | None:
        """None where there is no such commit, as for HEAD in a new repository."""
        try:
            return self.git("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except GitError as error:
            if error.status != 1:
                raise
            return None

    def diff(self, old: str, new: str, *options: str) -> str:
        """A patch that the user's diff settings and drivers don't alter."""
        patch = self.run("diff-tree", "-r", "--no-renames", "--no-color", *(options or ["--patch"]), old, new)
        return patch.decode(errors="replace")

    def changed(self, old: str, new: str) -> list[Path]:
        return [Path(name) for name in self.entries("diff-tree", "-r", "--no-renames", "--name-only", old, new)]

    def changed_since(self, commit: str) -> list[str]:
        """The working files that differ from it, with new and deleted ones."""
        return [
            *self.entries("diff", "--name-only", "--no-renames", "--no-relative", commit, "--"),
            *self.entries("ls-files", "--others", "--exclude-standard"),
        ]

    def content(self, commit: str, path: Path) -> bytes | None:
        """As a checkout would write it, through the user's filters. None if the commit has no such file."""
        if not self.entries("ls-tree", commit, "--", path.as_posix()):
            return None
        return self.run("cat-file", "--filters", f"{commit}:{path.as_posix()}")

    def ignored(self, paths: Iterable[Path]) -> set[Path]:
        """Those that git ignores, whether or not they exist. A tracked file is never ignored."""
        try:
            feed = nul_separated(paths)
            output = self.run("check-ignore", "-z", "--stdin", feed=feed, env={"GIT_LITERAL_PATHSPECS": "0"})
        except GitError as error:
            if error.status != 1:
                raise
            return set()
        return {Path(os.fsdecode(name)) for name in output.split(b"\0") if name}

    def make_commit(self, tree: str, parent: str | None, message: str) -> str:
        """Unsigned, because a key that asks for a touch or a passphrase would stall the loop."""
        parents = ["-p", parent] if parent else []
        feed = message.encode(errors="replace")
        return self.git("commit-tree", "--no-gpg-sign", *parents, tree, feed=feed, env=self.identity)

    @cached_property
    def identity(self) -> dict[str, str]:
        """Variables that stand in for the author and the committer, where the user has set none."""
        missing: dict[str, str] = {}
        for role in ("AUTHOR", "COMMITTER"):
            try:
                self.git("var", f"GIT_{role}_IDENT")
            except GitError:
                missing |= {f"GIT_{role}_{part}": value for part, value in _STAND_IN.items()}
        return missing

    @cached_property
    def common_folder(self) -> Path:
        """The .git folder that all working trees share."""
        return (self.root / self.git("rev-parse", "--git-common-dir")).resolve()


def forget_inherited_repository() -> None:
    """Drops the variables that a hook exports, for the whole process.

    They would point git, and the project's check command, at the user's index from inside the worktree.
    """
    for name in _INHERITED_VARIABLES:
        os.environ.pop(name, None)


def nul_separated(paths: Iterable[Path]) -> bytes:
    return b"".join(os.fsencode(path.as_posix()) + b"\0" for path in paths)


def _environment(hooks: bool) -> dict[str, str]:
    # Filters and hooks are the project's programs, so they get none of fixui's credentials.
    blanked = {name: "" for name in os.environ if is_credential(name)}
    plumbing = {} if hooks else {"GIT_LITERAL_PATHSPECS": "1", "GIT_OPTIONAL_LOCKS": "0"}
    return {**blanked, **plumbing, "GIT_TERMINAL_PROMPT": "0"}


def _execute(command: list[str], folder: Path, feed: bytes, env: dict[str, str]) -> tuple[int, bytes, bytes]:
    try:
        from git import Git
    except ImportError as error:
        if shutil.which("git"):
            raise GitError(f"git could not be started: {error}") from error
        raise GitError("git is not installed, or not on PATH. `fixui verify` works without it.") from None
    if not folder.is_dir():  # GitPython would run the command in the current folder instead
        raise GitError(f"{folder} doesn't exist.")
    # In a session of its own, Ctrl-C can't stop git while it holds a lock.
    process = Git(folder).execute(command, istream=subprocess.PIPE, as_process=True, env=env, start_new_session=True)
    output, errors = process.communicate(feed)
    return process.returncode, output, errors
