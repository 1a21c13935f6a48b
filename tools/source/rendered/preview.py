"""Showing the effects of patches in a live page, and taking them back."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from importlib.resources import files

from fixui.tools.browser.view.view import View
from fixui.tools.source.files.patches import Effect, Restyle, Retag, Retext, RuleBody, RuleChange, spliced
from fixui.tools.source.rendered.sheets import sheet_key

# Beside nested rules, the browser takes a body to reach from its first declaration to its last.
_BOOKEND = "--fixui-trial:0;"
LARGE_SHEET = 100_000  # characters


@asynccontextmanager
async def previewed(view: View, effects: Iterable[Effect]) -> AsyncIterator[None]:
    unique = list(dict.fromkeys(effects))
    script = files(__package__).joinpath("preview.js").read_text(encoding="utf-8")
    restyles = [
        {
            "path": each.element.path,
            "pseudo": each.element.pseudo,
            "styles": each.styles,
            "withoutClass": each.without_class,
            "twinsHave": each.twins_have,
        }
        for each in unique
        if isinstance(each, Restyle)
    ]
    retexts = [
        {"path": each.element.path, "pseudo": each.element.pseudo, "old": each.old, "expected": each.new}
        for each in unique
        if isinstance(each, Retext)
    ]
    retags = [(each.element.path, each.attribute, each.value) for each in unique if isinstance(each, Retag)]
    bodies = await _new_bodies(view, [each for each in unique if isinstance(each, RuleChange)])
    async with _with_bodies(view, bodies):
        try:
            await view.page.evaluate(script, {"restyles": restyles, "retexts": retexts, "retags": retags})
            yield
        finally:
            if restyles or retexts or retags:
                await view.page.evaluate(script, {})


@asynccontextmanager
async def _with_bodies(view: View, bodies: list[tuple[str, RuleBody, str]]) -> AsyncIterator[None]:
    """The protocol reaches any rule, but parses the whole sheet again for each. A script is quicker where it can."""
    script = files(__package__).joinpath("rules.js").read_text(encoding="utf-8")
    is_large = any(view.stylesheets[sheet]["length"] > LARGE_SHEET for sheet, _, _ in bodies)
    by_script = is_large and await view.page.evaluate(script, [(b.selector, b.text, text) for _, b, text in bodies])
    rest = [] if by_script else [(sheet, body, f"{_BOOKEND}{text};{_BOOKEND}") for sheet, body, text in bodies]
    # From the last rule to the first, so that no change moves a rule that is still to come.
    for sheet, body, text in reversed(rest):
        await _set_text(view, sheet, body, body.text, text)
    try:
        yield
    finally:
        for sheet, body, text in rest:
            await _set_text(view, sheet, body, text, body.text)
        if by_script:
            await view.page.evaluate(script, [])


async def _new_bodies(view: View, changes: list[RuleChange]) -> list[tuple[str, RuleBody, str]]:
    found = []
    for body in sorted({change.body for change in changes}):
        text = spliced(body.text, [(each.start, each.end, each.text) for each in changes if each.body == body])
        sheets = [sheet for sheet, header in view.stylesheets.items() if sheet_key(header) == body.sheet]
        if len(sheets) > 1:
            replies = [await view.cdp.send("CSS.getStyleSheetText", {"styleSheetId": sheet}) for sheet in sheets]
            sheets = [sheet for sheet, reply in zip(sheets, replies, strict=True) if body.text in reply["text"]]
        found += [(sheet, body, text) for sheet in sheets]
    return found


async def _set_text(view: View, sheet: str, body: RuleBody, present: str, text: str) -> None:
    *above, last = present.split("\n")
    width = len(last.encode("utf-16-le", "surrogatepass")) // 2
    start = {"startLine": body.line, "startColumn": body.column}
    end = {"endLine": body.line + len(above), "endColumn": width + (0 if above else body.column)}
    await view.cdp.send("CSS.setStyleTexts", {"edits": [{"styleSheetId": sheet, "range": start | end, "text": text}]})
    # Chromium overlooks a change to an imported sheet while one to the importing sheet is still to be applied.
    await view.cdp.send("Runtime.evaluate", {"expression": "getComputedStyle(document.documentElement).color"})
