"""`fixui index` and `fixui search`."""

import json
import subprocess
import sys

import pytest

from fixui.loop.cli.main import run
from tests.support.figma_server import FigmaServer
from tests.support.snapshots import file_reply, layer, snapshot_of, text, write_json

CARD = layer("1:2", "Card\x1b[2J", text("1:3", "--primary -12%"))


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FIXUI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write_json(tmp_path / "shop.json", file_reply("Shop", {"Home": [CARD]}))

    def called(*arguments):
        status = run(arguments)
        return status, "".join(capsys.readouterr())

    return called


def test_a_saved_reply_is_kept_and_searched(cli):
    assert "The index is empty" in cli("search", "card")[1]
    assert cli("index", "shop.json")[1].startswith("Indexed Shop: 4 layers")
    assert cli("search", "card") == (0, "1:2  frame  Home / Card\\x1b[2J\n")
    for query in ("--primary", "-12%"):
        [hit] = json.loads(cli("search", query, "--type", "text", "--json")[1])["results"]
        assert (
            hit.items()
            >= {"node": "1:3", "name": "Label", "type": "TEXT", "path": "Home / Card\x1b[2J / Label"}.items()
        )
    assert cli("index", "--forget", "Shop")[0] == 0
    assert cli("index", "--list") == (0, "The index is empty.\n")
    assert cli("index", "absent.json") == (2, "fixui: Can't read absent.json: No such file or directory.\n")


def test_a_file_is_indexed_over_rest_in_one_read(cli, monkeypatch, tmp_path):
    (tmp_path / "fixui.toml").write_text('file = "https://www.figma.com/design/KEY/x"')
    with FigmaServer({"KEY": [snapshot_of(CARD)]}) as figma:
        for name, value in figma.env.items():
            monkeypatch.setenv(name, value)
        assert cli("index")[1].startswith("Indexed File KEY: 4 layers  (--file KEY; rest")
        assert figma.endpoints() == ["file", "variables"]
    assert cli("search", "primary", "--file", "KEY")[1].startswith("1:3")


def test_search_imports_nothing_heavy(cli):
    cli("index", "shop.json")
    script = "import sys; from fixui.loop.cli.main import run; run(['search', 'card']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert loaded[0] == "1:2"
    assert {"anthropic", "mcp", "playwright", "skimage", "numpy", "httpx2", "aiohttp", "onnxruntime"}.isdisjoint(loaded)
