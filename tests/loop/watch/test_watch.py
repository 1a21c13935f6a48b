"""`fixui watch`, on the demo's card."""

import asyncio
import json
import shutil
import signal
import urllib.error
import urllib.request

import psutil
import pytest

from fixui.loop.jobs.request import Request
from fixui.loop.session import Session
from fixui.loop.watch.display import print_update
from fixui.loop.watch.files import Tree
from fixui.loop.watch.live_report import LiveReport
from fixui.tools.base.errors import FixuiError
from fixui.tools.browser.chromium.launch import Chromium
from tests.support.card import ENTRY, MISTAKES, card_project, replace_in, verify
from tests.support.cli import finish, fixui, start
from tests.support.repos import write_files
from tests.support.watching import told, watching

CARD = Request("trip-card")


async def test_each_save_gets_the_verdict_of_verify_and_tells_what_changed(renderer, tmp_path, capsys):
    project = card_project(tmp_path / "card", "radius", "weight")
    async with watching(renderer, project, CARD) as update:
        assert len((await update()).verdict.findings) == 2
        replace_in(project / "card.css", *MISTAKES["radius"])
        replace_in(project / "card.css", *reversed(MISTAKES["padding"]))
        second = await update()
    assert (told(second.fixed), told(second.new)) == ([("border-radius", "16px")], [("padding", "12px")])
    assert second.saved == [project / "card.css"]
    assert second.verdict.findings == (await verify(renderer, project)).findings
    print_update(second, project, is_alone=True)
    lines = capsys.readouterr().out.splitlines()
    assert [line[:5] for line in lines if line[:5] in ("fixed", "still", "new  ")] == ["fixed", "still", "new  "]
    assert lines[-1] == "FAIL trip-card: 2 findings, 1 fixed, 1 new"


async def test_a_verdict_that_a_save_overtook_is_never_told(renderer, tmp_path, monkeypatch):
    project, saves = card_project(tmp_path / "card", "radius"), [("17px", "20px"), ("16px", "17px")]
    judge = Session.verify

    async def judge_then_save(session, job):
        verdict = await judge(session, job)
        if saves:
            replace_in(project / "card.css", *(f"border-radius: {size};" for size in saves.pop()))
        return verdict

    monkeypatch.setattr(Session, "verify", judge_then_save)
    async with watching(renderer, project, CARD) as update:
        assert (await update()).verdict.outcome == "pass"


async def test_it_outlasts_mistakes_and_notices_a_file_that_was_missing(renderer, tmp_path):
    project = card_project(tmp_path / "card", "radius")
    with pytest.raises(FixuiError, match="nowhere"):
        async with watching(renderer, project, Request("nowhere")) as update:
            await update()
    (project / "card.css").rename(tmp_path / "card.css")
    async with watching(renderer, project, CARD) as update:
        assert (await update()).verdict.outcome == "undetermined"
        (tmp_path / "card.css").rename(project / "card.css")
        assert (await update()).verdict.outcome == "fail"
        design = (project / "design/node.json").read_text()
        write_files(project, {"design/node.json": "{"})
        broken = await update()
        assert "node.json" in broken.error and not broken.fixed
        write_files(project, {"design/node.json": design})
        replace_in(project / "card.css", *MISTAKES["radius"])
        assert told((await update()).fixed) == [("border-radius", "16px")]


async def test_a_list_judges_only_what_loads_the_file_and_follows_its_settings(renderer, tmp_path, monkeypatch):
    project, judged, judge = card_project(tmp_path / "card"), [], Session.verify
    shutil.copy(project / "index.html", project / "other.html")
    listed = (project / "fixui.toml").read_text() + ENTRY.replace("trip-card", "other").replace("index", "other")
    write_files(project, {"fixui.toml": listed, "unused.css": ""})
    monkeypatch.setattr(Session, "verify", lambda session, job: judged.append(job.name) or judge(session, job))
    await asyncio.sleep(0.05)
    async with watching(renderer, project) as update:
        assert [(await update()).name for _ in range(2)] == ["trip-card", "other"]
        write_files(project, {"unused.css": "a {}"})
        waiting = asyncio.create_task(update())
        await asyncio.sleep(0.7)
        replace_in(project / "other.html", "New route", "Old route")
        assert told((await waiting).new) == [("text", "Old route")]
        assert judged == ["trip-card", "other", "other"]
        write_files(project, {"fixui.toml": "[[component"})
        assert (await update()).name == "fixui.toml"
        write_files(project, {"fixui.toml": ENTRY.replace("trip-card", "renamed")})
        assert (await update()).name == "renamed"


def test_hidden_settings_are_noticed_and_an_editors_own_files_are_not(tmp_path):
    tree = Tree(tmp_path)
    write_files(tmp_path, dict.fromkeys([".postcssrc.json", ".env.local", ".postcssrc.swp", ".DS_Store", "a.css~"], ""))
    assert {file.name for file in tree.changes()[1]} == {".postcssrc.json", ".env.local"}


async def test_the_live_report_follows_and_has_no_other_address(renderer, tmp_path):
    project, latest = card_project(tmp_path / "card", "radius"), []
    report, chromium = LiveReport(project, lambda: latest), Chromium()
    try:
        page = await (await chromium.running()).new_page()
        async with watching(renderer, project, CARD) as update, report.served() as address:
            latest[:] = [await update()]
            await page.goto(address)
            assert "border-radius" in await page.inner_text("main")
            replace_in(project / "card.css", *MISTAKES["radius"])
            latest[:] = [await update()]
            async with page.expect_navigation():
                report.refresh()
            assert "border-radius" not in await page.inner_text("main")
            with pytest.raises(urllib.error.HTTPError, match="404"):
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                await asyncio.to_thread(direct.open, address.rsplit("/", 2)[0])
        await page.get_by_text("fixui watch has ended").wait_for()
    finally:
        await chromium.close()


def test_the_command_prints_a_line_for_each_verdict_and_leaves_nothing_behind(tmp_path):
    project = card_project(tmp_path / "card", "radius")
    assert "go with a NODE" in fixui(project, "watch", "--story", "a--b").stderr
    process = start(project, "watch", "--json", "--open", env={"BROWSER": "true"})
    try:
        first = json.loads(process.stdout.readline())
        replace_in(project / "card.css", *MISTAKES["radius"])
        second = json.loads(process.stdout.readline())
        children = psutil.Process(process.pid).children(recursive=True)
    finally:
        process.send_signal(signal.SIGINT)
        ended = finish(process)
    assert (first["name"], first["verdict"], first["new"]) == ("trip-card", "fail", first["findings"])
    assert (second["verdict"], second["saved"], second["fixed"]) == ("pass", ["card.css"], first["findings"])
    assert ended.status == 130 and "http://127.0.0.1:" in ended.stderr
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(children, timeout=10)[1])
