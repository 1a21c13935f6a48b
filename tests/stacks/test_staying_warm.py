"""What is kept from one verdict to the next, or from one run to the next, never shows in a page."""

from pathlib import Path

import psutil
import pytest

from fixui.loop.jobs.request import Request
from fixui.tools.base.errors import RenderError
from fixui.tools.base.home import home_folder
from fixui.tools.browser.mount import Mount
from fixui.tools.browser.renderer import Renderer
from tests.support.apps import copy_app, replace_once
from tests.support.card import verify
from tests.support.repos import make_repo, write_files
from tests.support.watching import told, watching

STYLES = "src/components/Cards.module.css"


def package(name, word):
    manifest = f'{{"name": "{name}", "version": "1.0.0", "type": "module", "main": "index.js"}}'
    files = {
        "package.json": manifest,
        "index.js": "export * from './word.js'",
        "word.js": f"export let word = '{word}'",
    }
    return {f"node_modules/{name}/{file}": text for file, text in files.items()}


def showing(name):
    return {"src/Word.jsx": f"import {{ word }} from '{name}'; export default () => <p>{{word}}</p>"}


@pytest.fixture
def watched(shared, tmp_path):
    design = shared / "designs" / "sds-testimonial-card"
    app = copy_app("react", tmp_path / "app", avatar=next((design / "assets").glob("*.png")))
    return app, Request(str(design), "src/components/Cards.jsx#Testimonial")


async def test_bundles_are_kept_between_runs_until_a_package_changes(renderer, tmp_path, monkeypatch):
    monkeypatch.setenv("FIXUI_HOME", str(tmp_path / "home"))
    app = copy_app("react", tmp_path / "app")
    write_files(app, package("first", "one") | showing("first"))

    async def shown():
        async with renderer.open(Mount(app, Path("src/Word.jsx"))) as view:
            return await view.page.inner_text("p")

    async def bundled_at():
        await renderer.release(app)
        [metadata] = home_folder("bundles").glob("*/deps/_metadata.json")
        return metadata.stat().st_mtime_ns

    word, first = await shown(), await bundled_at()
    assert (word, await shown(), await bundled_at()) == ("one", "one", first)
    replace_once(app / "node_modules/first/word.js", "one", "two")
    assert await shown() == "two"
    write_files(app, package("second", "three") | showing("second"))  # installed while the server runs
    assert await shown() == "three"
    await renderer.release(app)


async def test_a_running_vite_follows_what_it_reads_only_as_it_starts(renderer, tmp_path):
    top = make_repo(tmp_path / "top", {"settings/word.js": "export default 'one'"})
    app = copy_app("react", top / "app")
    replace_once(app / "vite.config.js", "plugins:", "define: { WORD: JSON.stringify(word) }, plugins:")
    config = f"import word from '../settings/word.js';{(app / 'vite.config.js').read_text()}"
    write_files(app, {"vite.config.js": config, "src/Word.jsx": "export default () => <p>{WORD}</p>", "public/a": ""})

    async def shown():
        async with renderer.open(Mount(app, Path("src/Word.jsx"))) as view:
            served = await view.evaluate("fetch('/new.txt').then((reply) => reply.text())")
            return await view.page.inner_text("p"), served == "new"

    assert await shown() == ("one", False)
    write_files(app, {"public/new.txt": "new"})
    assert await shown() == ("one", True)
    write_files(top, {"settings/word.js": "export default 'three'"})
    assert await shown() == ("three", True)
    await renderer.release(app)


@pytest.mark.slow
async def test_a_watch_outlasts_a_compile_error_and_a_burst_of_saves(renderer, watched):
    app, request = watched
    right = (app / STYLES).read_text()
    write_files(app, {STYLES: right + "}{ @import"})
    async with watching(renderer, app, request) as update:
        assert "doesn't compile" in (await update()).error
        write_files(app, {STYLES: right})
        assert (await update()).verdict.outcome == "pass"
        for size in range(1, 20):
            write_files(app, {STYLES: right.replace("padding: var(--space-6)", f"padding: {size}px")})
        last = await update()
        assert {each.actual for each in last.new} == {"19px"}
    await renderer.release(app)
    async with Renderer() as cold:
        assert (await verify(cold, app, request)).findings == last.verdict.findings


@pytest.mark.slow
async def test_memory_stays_level_over_many_saves(watched):
    app, request = watched
    right, sizes = (app / STYLES).read_text(), []
    async with Renderer() as renderer, watching(renderer, app, request) as update:
        await update()
        for number in range(1, 121):
            radius = f"{10 + number % 30}px"
            write_files(app, {STYLES: right.replace("border-radius: 8px", f"border-radius: {radius}")})
            assert told((await update()).new) == [("border-radius", radius)]
            if number % 100 == 20:  # at the same age of a tab
                processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
                sizes.append((sum(each.memory_info().rss for each in processes), len(processes)))
    assert sizes[1][0] < 1.2 * sizes[0][0] and sizes[1][1] <= sizes[0][1] + 1, sizes


@pytest.mark.slow
async def test_next_shows_each_save_without_a_restart_and_outlasts_a_broken_one(renderer, tmp_path):
    app = copy_app("next", tmp_path / "app")
    mount, servers = Mount(app, Path("components/Testimonial.jsx")), set()
    files = ("components/Testimonial.jsx", "components/Testimonial.module.css", "app/globals.css", "app/layout.jsx")
    markup, styles, base, layout = ((app / name).read_text() for name in files)

    async def shows(number):
        texts = (
            markup.replace("Title", f"{number}px"),
            styles.replace("padding: 24px", f"padding: {number}px"),
            f"{base} strong {{ top: {number}px }}",
            layout.replace("<body>", f'<body title="{number}px">'),
        )
        write_files(app, dict(zip(files, texts, strict=True)))
        async with renderer.open(mount) as view:
            servers.add(view.address.url)
            read = "(e, of = getComputedStyle) => [e.textContent, of(__fixui.root).paddingTop, of(e).top]"
            shown = await view.page.eval_on_selector("strong", f"e => ({read})(e)")
            assert {*shown, await view.page.get_attribute("body", "title")} == {f"{number}px"}

    for number in range(10, 20):
        await shows(number)
    assert len(servers) == 1
    write_files(app, {files[1]: styles + "}{ @import"})
    with pytest.raises(RenderError):
        async with renderer.open(mount):
            pass
    await shows(30)
    await renderer.release(app)
