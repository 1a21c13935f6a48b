import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fixui.tools.base.errors import FixuiError
from fixui.tools.figma.index.catalog import rebuild_tree
from fixui.tools.figma.index.database import index_path, open_index
from fixui.tools.figma.index.fill import all_files, forget_file, index_saved_reply
from fixui.tools.figma.index.search import Filters, search
from fixui.tools.figma.snapshot.replies import walk
from tests.support.snapshots import file_reply, layer, text, write_json

pytestmark = pytest.mark.usefixtures("own_home")
TEXTS = [
    "Crème brûlée",
    "Größe wählen",
    "アカウントを作成する",
    "登录您的账户",
    "로그인하세요",
    "مَرْحَبًا",
    "Привет",
    "🔥 50% off",
    "Ｆｕｌｌ",
]
VARIANT = {"Size": {"type": "VARIANT", "value": "Large"}}
SHOP = file_reply(
    "Shop",
    {
        "🧩 Kit": [layer("1:1", "Button", layer("1:2", "Size=Large", type="COMPONENT"), type="COMPONENT_SET")],
        "App": [
            layer("2:1", "Frame 427", text("2:2", "Email"), text("2:3", "Password")),
            layer(
                "2:4",
                "PricingCard",
                layer("2:5", "Buy", type="INSTANCE", componentId="1:2", componentProperties=VARIANT),
            ),
            layer("2:6", "Words", *(text(f"3:{at}", words) for at, words in enumerate(TEXTS))),
        ],
    },
    components={"1:2": {"name": "Size=Large", "componentSetId": "1:1"}},
    componentSets={"1:1": {"name": "Button", "description": "Starts an action"}},
    styles={"9:1": {"name": "Heading/Display", "styleType": "TEXT"}},
)


@pytest.fixture
def shop(own_home, tmp_path):
    return index_saved_reply(write_json(tmp_path / "shop.json", SHOP))


def nodes(query, **filters):
    return [hit.node for hit in search(query, Filters(**filters)).results]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("button", ["1:1", "2:5", "1:2"]),
        ("butt lar", ["2:5", "1:2"]),
        ("action", ["1:1"]),
        ("card", ["2:4"]),
        ("pricingcard", ["2:4"]),
        ("pricing-card", ["2:4"]),
        ("PASSW", ["2:3"]),
        ("email password", ["2:1"]),
        ("heading/display", ["9:1"]),
        ("2-4", ["2:4"]),
        ("creme BRULEE", ["3:0"]),
        ("cre\u0300me", ["3:0"]),
        ("grosse", ["3:1"]),
        ("作成", ["3:2"]),
        ("ｱｶｳﾝﾄ", ["3:2"]),
        ("账户", ["3:3"]),
        ("户账", []),
        ("로그인", ["3:4"]),
        ("مرحبا", ["3:5"]),
        ("прив", ["3:6"]),
        ("🔥", ["3:7"]),
        ("%", ["3:7"]),
        ("full", ["3:8"]),
        ("email OR button", []),
        ('name:"email', []),
        ("email*)", ["2:2"]),
    ],
)
def test_queries(shop, query, found):
    assert nodes(query) == found


def test_filters(shop, tmp_path):
    other = index_saved_reply(write_json(tmp_path / "blog.json", file_reply("Blog", {"App": [layer("7:7", "Button")]})))
    assert nodes("button", type="instance") == ["2:5"]
    assert nodes("button", type="Component Set") == ["1:1"]
    assert nodes("button", page="kit") == ["1:1", "1:2"]
    assert nodes("button", page="app") == ["7:7", "2:5"]
    assert nodes("button", page="0-2", file="shop") == ["2:5"]
    assert nodes("button", file=other.id) == ["7:7"]
    assert nodes("", type="page", file="Shop") == ["0:2", "0:1"]
    assert search("button", Filters(page="Nope")).notes == ["The index has no page 'Nope'."]
    assert search("passw").results[0].path == "App / Frame 427 / Label"


def test_the_main_component_is_not_lost_among_its_instances(tmp_path):
    instances = [layer(f"2:{at}", "Button", type="INSTANCE") for at in range(2, 900)]
    pages = {"App": [layer("2:1", "Screen", *instances)], "Kit": [layer("1:1", "Button", type="COMPONENT")]}
    index_saved_reply(write_json(tmp_path / "big.json", file_reply("Big", pages)))
    assert nodes("button")[0] == nodes("but")[0] == "1:1"


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(name=st.text(min_size=1, max_size=30).filter(lambda name: name.strip() and "\0" not in name))
def test_any_name_is_found_by_itself(tmp_path, name):
    index_saved_reply(write_json(tmp_path / "one.json", file_reply("One", {"": [layer("1:1", name)]})))
    assert "1:1" in nodes(name)


def test_a_newer_reply_replaces_the_older(shop, tmp_path):
    newer = file_reply("Shop", {"Kit": [], "App": [layer("2:1", "Sign in", text("2:3", "Passphrase"))]})
    index_saved_reply(write_json(tmp_path / "newer.json", newer))
    assert (nodes("pass"), nodes("email"), nodes("heading"), [one.layers for one in all_files()]) == (
        ["2:3"],
        [],
        [],
        [5],
    )

    part = {"name": "Shop", "nodes": {"2:1": {"document": layer("2:1", "Log in")}, "9:9": None}}
    index_saved_reply(write_json(tmp_path / "part.json", part))
    assert ([hit.path for hit in search("log").results], nodes("pass")) == (["App / Log in"], [])
    forget_file("Shop")
    assert (all_files(), nodes("log")) == ([], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reply_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "a.json").write_bytes(
        json.dumps(SHOP, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    )
    index_saved_reply(tmp_path / "a.json")
    assert nodes("作成") == ["3:2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(SHOP)[:-200], "truncated"),
        (json.dumps(SHOP).replace('"id": "3:8"', '"id": 3'), "not in the shape"),
        ('{"status": 404, "err": "Not found"}', "an error from Figma"),
        ("[" * 100_000, "not in the shape"),
        ('{"document":' + '{"id":"1:1","type":"FRAME","children":[' * 200 + "]}" * 200 + "}", "nested too deeply"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_reply_leaves_the_index_as_it_was(shop, tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content.replace("Email", "Phone"))
    with pytest.raises(FixuiError, match=cause):
        index_saved_reply(tmp_path / "bad.json")
    assert (all_files(), nodes("email")) == ([shop], ["2:2"])


def test_a_writer_that_is_killed_leaves_the_index_whole(shop):
    script = "import os, sys; from fixui.tools.figma.index.writer import writing; "
    script += "transaction = writing(sys.argv[1]); transaction.__enter__().remove_file(); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", script, shop.id], check=False).returncode == 9
    assert (all_files(), nodes("email")) == ([shop], ["2:2"])


def test_a_newer_or_damaged_index_is_refused(shop):
    with closing(sqlite3.connect(index_path())) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(FixuiError, match="from a newer fixui"):
        search("email")
    index_path().write_bytes(b"not a database" * 100)
    with pytest.raises(FixuiError, match="The index is damaged"):
        search("email")


def test_every_real_reply(shared):
    refused = []
    for path in sorted((shared / "figma-replies").glob("*.json")):
        try:
            file = index_saved_reply(path)
        except FixuiError as error:
            refused.append((path.stem, "nothing to index" in str(error)))
            continue
        if document := json.loads(path.read_bytes()).get("document"):
            with open_index() as database:
                rebuilt = rebuild_tree(database, file.id, "0:0")
            assert [one | {"children": 0} for one in walk(rebuilt)] == [one | {"children": 0} for one in walk(document)]
    assert refused == [("images-render-urls", True), ("tokens-sds-dtcg", True)]
    assert search("arrow le").results[0].name == "Arrow Left"
    assert search("gray 7", Filters(type="variable")).results[0].name == "base/color/gray/7"
    assert search("elevation", Filters(file="styles")).results[0].type == "STYLE"


@pytest.mark.slow
def test_meaning_finds_a_frame_by_what_it_holds(shop, tmp_path):
    pytest.importorskip("onnxruntime")
    assert nodes("sign-in form") == []
    assert search("sign-in form", method="both").results[0].name == "Frame 427"
    assert nodes("sign-in form")[0] == "2:1", "once asked for, it stays on"
    assert nodes("pricingcard")[0] == "2:4"
    assert nodes("sign-in form", page="Kit") == nodes("volcanic geology") == []

    cart = layer("5:1", "Frame 9", text("5:2", "Subtotal"), text("5:3", "Shipping"), text("5:4", "Place order"))
    index_saved_reply(write_json(tmp_path / "more.json", file_reply("More", {"App": [cart]})))
    assert nodes("checkout")[0] == "5:1"


def test_the_node_of_a_snapshot_goes_by_its_folder(own_home, tmp_path):
    (tmp_path / "badge").mkdir()
    assert index_saved_reply(write_json(tmp_path / "badge" / "node.json", layer("1:1", "Sale"))).name == "badge"
