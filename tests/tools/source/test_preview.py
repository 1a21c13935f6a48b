import pytest

from fixui.tools.browser.mount import ElementRef
from fixui.tools.source.files.patches import RuleChange
from fixui.tools.source.rendered.inspector import Inspector
from fixui.tools.source.rendered.preview import previewed
from tests.support.repairs import page, wanting, write_files


@pytest.fixture(autouse=True, params=[0, 10**9], ids=["by script", "by protocol"])
def either_way(request, monkeypatch):
    monkeypatch.setattr("fixui.tools.source.rendered.preview.LARGE_SHEET", request.param)


async def test_changes_reach_their_own_rules_and_leave_the_sheet_as_it_was(renderer, tmp_path):
    rules = "i { top: 0; /* é */ inset-inline: var(--none) } p { left: 0 } @media print { p { left: 0 } }"
    write_files(tmp_path, {"index.html": page(f"<style>{rules} body {{ right: 0 }}</style><p>Words<i></i></p>")})
    write_files(tmp_path, {"styles.css": ""})
    case, holders = wanting(tmp_path, {"p": {"color": "blue"}}), {"top": "i", "left": "p", "right": "body"}
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:

        async def changes():
            found = {}
            for name, tag in holders.items():
                path = await view.evaluate(f"__fixui.pathOf(document.querySelector('{tag}'))")
                winner = (await Inspector(view).styled(ElementRef(path))).winner(name)
                found[name] = RuleChange(winner.rule.body, *winner.span, f"{name}: 1px;")
            return found

        before = await changes()
        for names in (["top", "right"], ["left", "top"], ["right"], []):
            async with previewed(view, [before[name] for name in names]):
                for name, tag in holders.items():
                    value = await view.evaluate(f"getComputedStyle(document.querySelector('{tag}')).{name}")
                    assert value == ("1px" if name in names else "0px")
            assert await changes() == before


async def test_a_change_to_an_imported_sheet_shows_right_after_one_to_its_importer(renderer, tmp_path):
    css = '@import "tokens.css"; p { color: var(--ink) } i { top: 0 }'
    files = {"index.html": page("<p>Words<i></i></p>"), "styles.css": css, "tokens.css": ":root { --ink: red }"}
    write_files(tmp_path, files)
    case = wanting(tmp_path, {"p": {"color": "blue"}})
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:
        inner = await Inspector(view).styled(
            ElementRef(await view.evaluate("__fixui.pathOf(document.querySelector('i'))"))
        )
        top, ink = inner.winner("top"), inner.winner("--ink")
        seen = set()
        for _ in range(10):
            async with previewed(view, [RuleChange(top.rule.body, *top.span, "top: 1px")]):
                pass
            async with previewed(view, [RuleChange(ink.rule.body, *ink.span, "--ink: blue")]):
                seen.add(await view.evaluate("getComputedStyle(document.querySelector('p')).color"))
    assert seen == {"rgb(0, 0, 255)"}
