import http.client
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from fixui.tools.base.errors import FixuiError
from fixui.tools.browser.hosts.apps import with_imported_sheets
from fixui.tools.browser.hosts.files import FileServer, Site
from fixui.tools.browser.mount import Mount
from tests.support.pages import page, style
from tests.support.repos import make_repo, write_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    outside = tmp_path_factory.mktemp("served")
    names = ["index.html", "a.css", "data.json", ".env", ".git/x.json", ".vscode/settings.json", "server.pem"]
    names += ["service-account.json", "login.json", "settings.py", "../outside.css"]
    root = outside / "project"
    write_files(root, dict.fromkeys(names, "text"))
    (root / "out.css").symlink_to(outside / "outside.css")
    (root / "env.css").symlink_to(root / ".env")
    server = FileServer()
    yield urlsplit(server.url_of(Site(root, root, root, root / "login.json"), root / "index.html"))
    server.close()


def status(site, path, host=None):
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    connection.request("GET", path, headers={"Host": host or site.netloc})
    with connection.getresponse() as response:
        connection.close()
        return response.status


@pytest.mark.parametrize("path", ["/", "/a.css?v=2", "/data.json"])
def test_pages_and_assets_are_served(site, path):
    assert status(site, path) == 200


@pytest.mark.parametrize(
    "path",
    [
        *("/.env", "/.git/x.json", "/.vscode/settings.json", "/server.pem", "/service-account.json", "/login.json"),
        *("/settings.py", "/../outside.css", "/%2e%2e/outside.css", "/out.css", "/env.css", "/a.css%00"),
    ],
)
def test_secrets_and_the_outside_are_not(site, path):
    assert status(site, path) == status(site, f"/~{path}") == 404


def test_nothing_is_served_without_the_sites_own_host_name(site):
    assert status(site, "/a.css", host=f"localhost:{site.port}") == 404


async def test_a_page_in_an_awkward_folder_with_absolute_links_and_no_charset(renderer, tmp_path):
    html = "<link rel='stylesheet' href='/css/стиль 1.css'><p>Größe</p>"
    write_files(tmp_path, {"my site #1/页面.html": html, "my site #1/css/стиль 1.css": "\ufeffp { order: 1 }\r\n"})
    async with renderer.open(Mount(tmp_path, Path("my site #1/页面.html"))) as view:
        assert (await style(view, "order"), await view.page.inner_text("p")) == ("1", "Größe")


async def test_a_page_may_link_above_the_project_within_its_repository(renderer, tmp_path):
    html = "<link rel='stylesheet' href='../a.css'><link rel='stylesheet' href='/a.css'><p>a</p>"
    write_files(tmp_path, {"pages/index.html": html, "pages/a.css": "p { z-index: 2 }", "a.css": "p { order: 1 }"})
    mount = Mount(tmp_path / "pages", Path("index.html"))
    with pytest.raises(FixuiError, match="Run fixui from a folder that holds both"):
        async with renderer.open(mount):
            pass
    make_repo(tmp_path)
    async with renderer.open(mount) as view:
        assert (await style(view, "order"), await style(view, "z-index")) == ("1", "2")


async def test_one_more_stylesheet_may_come_from_outside_the_project(renderer, tmp_path):
    write_files(tmp_path, {"lent/a.css": "@import 'b.css';", "lent/b.css": "p { order: 2 }", "project/x": ""})
    async with renderer.open(page(tmp_path / "project", "<p>a</p>", css="")) as view:
        assert await style(view, "order") == "0"
    async with renderer.open(Mount(tmp_path / "project", Path("index.html"), css=(Path("../lent/a.css"),))) as view:
        assert await style(view, "order") == "2"
    with pytest.raises(FixuiError, match=r"absent\.css does not exist"):
        async with renderer.open(Mount(tmp_path / "project", Path("index.html"), css=(Path("absent.css"),))):
            pass


def test_the_sheets_that_a_bundler_is_silent_about_count_as_loaded(tmp_path):
    sheets = {
        "app/main.css": '@import "tailwindcss"; @import url("../tokens.css") layer(theme);',
        "tokens.css": '@import "./app/main.css"; @import "steps";',
        "steps.css": "",
        "app/card.scss": "@use 'sizes' as *;",
        "app/_sizes.scss": "",
    }
    write_files(tmp_path, {**sheets, "app/unused.css": ""})
    found = with_imported_sheets({tmp_path / "app/main.css", tmp_path / "app/card.scss"})
    assert found == {tmp_path / name for name in sheets}
