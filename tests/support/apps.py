"""Real projects for tests. Each one's packages are installed once, and every copy gets hard links to them."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import platformdirs
from filelock import FileLock

APPS = Path(__file__).resolve().parents[1] / "stacks" / "apps"
CACHE = Path(platformdirs.user_cache_dir("fixui-tests"))


def manifests(name):
    return sorted([*(APPS / name).rglob("package.json"), *(APPS / name).glob("pnpm-workspace.yaml")])


def installed(name):
    """A folder with the project's manifests, and the packages that its own package manager installs for them."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in manifests(name))).hexdigest()[:12]
    folder = CACHE / f"{Path(name).name}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "install.lock"):
        if not (folder / "complete").exists():
            for path in manifests(name):
                copy = folder / path.relative_to(APPS / name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            subprocess.run(install_command(folder), cwd=folder, check=True)
            (folder / "complete").touch()
    return folder


def install_command(folder):
    manager = json.loads((folder / "package.json").read_text()).get("packageManager")
    if manager is None:
        return ["npm", "install", "--silent", "--no-audit", "--no-fund"]
    registry = subprocess.check_output(["npm", "config", "get", "registry"], text=True).strip()
    return ["npx", "--yes", manager, "install", "--silent", "--registry", registry]


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)


def copy_app(name, folder, avatar=None):
    """A project from tests/stacks/apps, or at a path, ready to run. `avatar` is its testimonial's picture."""
    for file in filter(Path.is_file, (APPS / name).rglob("*")):  # one by one, as the source may be read-only
        copy = folder / file.relative_to(APPS / name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    cache = installed(name)
    for manifest in (APPS / name).rglob("package.json"):
        packages = manifest.parent.relative_to(APPS / name) / "node_modules"
        if (cache / packages).is_dir():
            shutil.copytree(cache / packages, folder / packages, symlinks=True, copy_function=link_or_copy)
    for placeholder in (APPS / name).rglob("avatar.png") if avatar else ():
        shutil.copyfile(avatar, folder / placeholder.relative_to(APPS / name))
    return folder


def replace_once(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{old!r} must occur once in {file}"
    file.write_text(text.replace(old, new), encoding="utf-8")


def tree_state(folder):
    """Every file and link under a folder, with its size and time: any write shows as a difference."""
    state = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if Path(parent, name) not in (folder / ".git", folder / "runs")]
        state.update(dict.fromkeys(Path(parent, name) for name in folders))
        for name in files:
            status = Path(parent, name).lstat()
            state[Path(parent, name)] = (status.st_size, status.st_mtime_ns)
    return state
