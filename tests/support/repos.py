"""Scratch git repositories, and proof that one was left alone."""

import hashlib
import os
import subprocess
from pathlib import Path


def git(repo, *arguments, check=True):
    """Git as a user with no settings of their own would run it."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_OPTIONAL_LOCKS": "0"}
    command = ["git", "-c", "core.quotePath=false", "-C", str(repo), *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True)
    assert not (check and done.returncode), done.stderr.decode()
    return done.stdout.decode().removesuffix("\n")


def write_files(folder, files):
    """`files` maps relative paths to text or bytes."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def commit_all(repo, message="Change"):
    git(repo, "add", "-A")
    git(repo, "commit", "-q", "--allow-empty", "-m", message)
    return git(repo, "rev-parse", "HEAD")


def make_repo(folder, files=None, commit=True):
    """A repository on `main` that holds `files` and whatever is in the folder already."""
    folder.mkdir(parents=True, exist_ok=True)
    write_files(folder, files or {})
    git(folder, "init", "-q", "-b", "main")
    git(folder, "config", "user.name", "Test")
    git(folder, "config", "user.email", "test@example.invalid")
    if commit:
        commit_all(folder, "Start")
    return folder.resolve()


def subjects(repo, revisions):
    """Oldest first."""
    return git(repo, "log", "--reverse", "--format=%s", revisions).splitlines()


def checkout_state(repo):
    """All that fixui must never change: files (run records aside), index, HEAD, config, stash, other branches."""
    files = {}
    for parent, folders, names in os.walk(repo):
        folders[:] = [name for name in folders if name not in (".git", "runs")]
        for path in (Path(parent, name) for name in names + folders):
            if path.is_symlink():
                files[path] = path.readlink()
            elif path.is_file():
                files[path] = _digest(path)
    inner = {name: repo / git(repo, "rev-parse", "--git-path", name) for name in ("index", "HEAD", "config")}
    refs = git(repo, "for-each-ref", "--format=%(refname) %(objectname)").splitlines()
    return {
        "files": files,
        "git": {name: _digest(path) if path.exists() else None for name, path in inner.items()},
        "refs": [ref for ref in refs if not ref.startswith("refs/heads/fixui")],
        "stash": git(repo, "stash", "list"),
        "status": git(repo, "status", "--porcelain=v2", "--branch"),
    }


def worktrees(repo):
    return [line for line in git(repo, "worktree", "list", "--porcelain").splitlines() if line.startswith("worktree ")]


def _digest(path):
    return hashlib.sha1(path.read_bytes()).hexdigest(), path.stat().st_mtime_ns
