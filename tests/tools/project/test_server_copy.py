import pytest

from fixui.tools.base.errors import FixuiError
from fixui.tools.git.repository import Repository
from fixui.tools.git.spare import Copies
from fixui.tools.git.worktree_copy import copy_checkout
from fixui.tools.project.layout import project_files, workspace_root
from fixui.tools.project.packages import link_packages
from fixui.tools.project.server_copy import ServerCopy
from fixui.tools.project.stack import Package, packages_around
from tests.support.apps import tree_state
from tests.support.repos import make_repo, write_files

SOURCES = {
    "package.json": '{"workspaces": ["*/*"]}',
    "apps/web/package.json": '\ufeff{"dependencies": {"@acme/ui": "*", "vite": "*"}}',
    "apps/web/src/runs/page.js": "one",
    "apps/web/.env.local": "KEY=1",
    "packages/ui/package.json": '{"name": "@acme/ui"}',
    "docs/guide.md": "words",
}


@pytest.fixture
def checkout(tmp_path):
    top = tmp_path / "checkout"
    packages = {"node_modules/vite/package.json": "{}", "node_modules/vite/bin.js": "", "node_modules/.vite/x": ""}
    write_files(top, {**SOURCES, **packages, ".git/HEAD": "", "apps/web/.next/cache": ""})
    for link, to in {".bin/vite": "../vite/bin.js", "@acme/ui": "../../packages/ui"}.items():
        (top / "node_modules" / link).parent.mkdir()
        (top / "node_modules" / link).symlink_to(to)
    return top


@pytest.mark.parametrize("solid", [False, True])
def test_workspace_packages_resolve_to_the_copy_and_caches_stay_in_it(checkout, tmp_path, solid):
    copy = tmp_path / "copy"
    write_files(copy, SOURCES)
    before = tree_state(checkout)
    link_packages(checkout, copy, solid=solid)
    write_files(copy, {"node_modules/.vite/x": "cache"})
    assert (copy / "node_modules/@acme/ui").resolve() == copy / "packages/ui"
    assert (copy / "node_modules/.bin/vite").resolve() == (copy if solid else checkout) / "node_modules/vite/bin.js"
    assert tree_state(checkout) == before


def test_a_copy_follows_its_source_and_keeps_writes_to_itself(checkout):
    web = Package(checkout / "apps/web")
    served = ServerCopy(checkout, {package.folder for package in web.with_workspace_dependencies()})
    served.sync()
    page, copy = checkout / "apps/web/src/runs/page.js", served.top / "apps/web/src/runs/page.js"
    assert (served.top / "apps/web/.env.local").is_file() and (served.top / "docs/guide.md").is_file()
    assert not (served.top / "apps/web/.next").exists() and not (served.top / "packages/ui").is_symlink()

    page.write_text("one")
    assert not served.sync().files
    page.write_text("three")
    assert (served.sync().edited, copy.read_text()) == ({copy}, "three")
    copy.write_text("by the server")
    assert page.read_text() == "three"
    page.unlink()
    assert (served.sync().added_or_removed, copy.exists()) == ({copy}, False)

    with pytest.raises(FixuiError, match="leads out of the project"):
        served.own(served.top / "docs")

    other = ServerCopy(checkout, [checkout])
    assert served.top.exists()
    for each in (served, other):
        each.remove()
    assert not served.scratch.exists() and (checkout / "docs/guide.md").exists()


def test_a_server_and_a_worktree_leave_the_same_ignored_folders_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("fixui.tools.base.copying.MOST_FILES", 3)
    sizes = {"data": 4, "tokens": 3, "target": 1}
    files = {f"{folder}/{number}": "" for folder, size in sizes.items() for number in range(size)}
    repo = make_repo(tmp_path / "repo", {".gitignore": "\n".join(sizes), **files})
    served, worktree = ServerCopy(repo, [repo]), tmp_path / "home/run/tree"
    served.sync()
    worktree.mkdir(parents=True)
    copy_checkout(Repository(repo), "HEAD", worktree, tmp_path / "originals", Copies())
    for copy in (served.top, worktree):
        assert [folder for folder in sizes if (copy / folder).exists()] == ["tokens"]
    served.remove()


def test_a_stray_manifest_above_a_project_is_not_its_workspace(tmp_path):
    write_files(tmp_path, {"package.json": "{}", "app/package.json": "{}"})
    assert workspace_root(tmp_path / "app/src") == tmp_path / "app"


def test_a_library_is_shown_by_the_app_that_uses_it(checkout):
    folders = [package.folder for package in packages_around(checkout / "packages/ui")]
    assert folders == [checkout / "packages/ui", checkout, checkout / "apps/web"]


def test_packages_that_are_not_installed(checkout):
    write_files(checkout, {"yarn.lock": ""})
    with pytest.raises(FixuiError, match="Run `yarn install`"):
        Package(checkout / "apps/web").require("storybook")
    write_files(checkout, {".pnp.cjs": ""})
    with pytest.raises(FixuiError, match="nodeLinker"):
        Package(checkout / "apps/web").require("storybook")


def test_a_folder_named_runs_is_the_projects_own_but_for_its_run_records(tmp_path):
    write_files(tmp_path, {"package.json": "{}", "runs/labels.json": "{}", "runs/20260101-ab12/run.json": "{}"})
    assert [entry.name for entry in project_files(tmp_path)] == ["package.json", "labels.json"]
