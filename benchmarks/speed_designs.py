"""Synthetic designs of any size, each with its correct page. Their exports are Chromium's, not Figma's."""

import json
import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

WIDTH, COLUMNS, GAP, LINE, SCALE = 1440, 10, 4, 16, 2
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Grid</title>
<link rel="stylesheet" href="fonts/fonts.css">
<style>
  body {{ margin: 0; font: 12px/{line}px Inter; color: #000 }}
  #root {{ display: flex; flex-direction: column; gap: {gap}px; padding: {gap}px; background: #fff }}
  .row {{ display: flex; gap: {gap}px }}
  .cell {{ flex: 1; height: {height}px; border-radius: 4px; background: #cce6ff }}
</style>
<div id="root">{rows}</div>
"""


def write_grid(browser: Browser, folder: Path, fonts: Path, rows: int, row_height: int) -> None:
    """A page of `rows` rows, 21 layers each, and its snapshot in design/."""
    shutil.copytree(fonts, folder / "fonts", copy_function=shutil.copyfile)
    (folder / "fonts").chmod(0o755)
    cells = ("".join(f'<div class="cell">Item {row}.{at}</div>' for at in range(COLUMNS)) for row in range(rows))
    markup = "".join(f'<div class="row">{each}</div>' for each in cells)
    (folder / "index.html").write_text(PAGE.format(line=LINE, gap=GAP, height=row_height, rows=markup))

    (folder / "design").mkdir()
    (folder / "design" / "node.json").write_text(json.dumps(_grid(rows, row_height)))
    with browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=SCALE) as page:
        page.goto((folder / "index.html").as_uri())
        page.locator("#root").screenshot(path=folder / "design" / "expected.png")


def _grid(rows: int, height: int) -> dict[str, Any]:
    return _layer("1:1", "FRAME", (0, 0, WIDTH, GAP + rows * (height + GAP)), "FIXED", "HUG", (1, 1, 1)) | {
        "layoutMode": "VERTICAL",
        "itemSpacing": GAP,
        **{f"padding{side}": GAP for side in ("Top", "Right", "Bottom", "Left")},
        "children": [_row(row, height) for row in range(rows)],
    }


def _row(row: int, height: int) -> dict[str, Any]:
    top, width = GAP + row * (height + GAP), (WIDTH - GAP) / COLUMNS - GAP
    style = {"fontFamily": "Inter", "fontWeight": 400, "fontSize": 12, "lineHeightPx": LINE, "lineHeightUnit": "PIXELS"}
    cells = []
    for column in range(COLUMNS):
        left, number = GAP + column * (width + GAP), row * COLUMNS + column
        label = _layer(f"4:{number}", "TEXT", (left, top, width, LINE), "FILL", "HUG", (0, 0, 0))
        label |= {"characters": f"Item {row}.{column}", "style": style | {"textAutoResize": "HEIGHT"}}
        cell = _layer(f"3:{number}", "FRAME", (left, top, width, height), "FILL", "FIXED", (0.8, 0.9, 1))
        cells.append(cell | {"layoutMode": "VERTICAL", "cornerRadius": 4, "children": [label]})
    layer = _layer(f"2:{row}", "FRAME", (GAP, top, WIDTH - 2 * GAP, height), "FILL", "HUG", None)
    return layer | {"layoutMode": "HORIZONTAL", "itemSpacing": GAP, "children": cells}


def _layer(
    node_id: str, kind: str, box: tuple[float, ...], across: str, down: str, fill: tuple[float, ...] | None
) -> dict[str, Any]:
    return {
        "id": node_id,
        "name": kind.title(),
        "type": kind,
        "absoluteBoundingBox": dict(zip(("x", "y", "width", "height"), box, strict=True)),
        "layoutSizingHorizontal": across,
        "layoutSizingVertical": down,
        "fills": [{"type": "SOLID", "color": dict(zip("rgba", (*fill, 1), strict=True))}] if fill else [],
    }
