"""axe-core's rules for WCAG A and AA, and contrast that the design itself lacks."""

import functools
import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from fixui.tools.browser.view.view import View
from fixui.tools.figma.model import Layer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.framing import MATTE
from fixui.tools.gate.verdict import Note

# The design decides these, and the page is held to the design; or they are about the page round the component.
_SKIPPED = (
    *("color-contrast", "link-in-text-block", "target-size", "bypass", "document-title", "html-has-lang"),
    *("html-lang-valid", "html-xml-lang-mismatch", "meta-viewport", "meta-refresh", "aria-hidden-body"),
)
Violation = tuple[str, str, str]  # the rule, what it asks, and the element's path
# WCAG's ratios, and the sizes from which it calls regular and bold text large.
_CONTRAST, _LARGE_CONTRAST = 4.5, 3
_LARGE, _LARGE_BOLD, _BOLD = 24, 18.66, 700
_UNSEEN = 1.05  # text in the colour of its ground has a note of its own


@functools.cache
def _axe() -> str:
    # Importing the package would load Playwright's other API as well.
    spec = find_spec("axe_playwright_python")
    assert spec and spec.origin, "axe-playwright-python is a dependency"
    source = Path(spec.origin).with_name("axe.min.js").read_text(encoding="utf-8")
    return f"(function (define, module) {{ {source}\n }})()"  # the page's own module loader must not catch it


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


async def violations(view: View) -> list[Violation]:
    return [] if await view.evaluate(f"({_script('plain.js')})()") else await run_axe(view)


async def run_axe(view: View) -> list[Violation]:
    expression = f"{_axe()}; ({_script('accessibility.js')})({json.dumps(_SKIPPED)})"
    return [tuple(found) for found in await view.evaluate(expression)]


def check(paired: PairedPage, found: list[Violation]) -> Iterator[Mismatch]:
    pairing = paired.pairing
    elements = {each.ref.path: each for each in pairing.actual.capture.elements if not each.ref.pseudo} if found else {}
    for rule, demand, path in found:
        while path not in elements and " > " in path:
            path = path.rpartition(" > ")[0]
        element = elements.get(path, pairing.actual.capture.root)
        inside = [layer for layer, each, _ in pairing.things() if element in each.lineage()]
        layer = inside[0] if len(inside) == 1 else pairing.container_of(element)
        yield Mismatch(
            Check.ACCESSIBILITY,
            layer,
            element,
            property=rule,
            expected="no violation",
            actual="violated",
            size=5,
            message=f"{demand}.",
        )


def _has_ground(paired: PairedPage, text: Layer) -> bool:
    """Where the export is transparent, the design doesn't say what is behind a text."""
    export, surfaces = paired.export.raster, paired.pairing.expected.surfaces.values()
    if not export or export.opaque or export.matte != MATTE:
        return True
    opaque = (each for each in surfaces if each.color.alpha * each.opacity >= 1 or each.pictured or each.gradients)
    return any(contains(each.box, text.painted or text.box) for each in opaque)


def contrast_notes(paired: PairedPage) -> Iterator[Note]:
    """Colours are held to the design, so low contrast is the design's own. One note for each pair of colours."""
    seen = set()
    for layer, text in paired.texts.items():
        style, behind = text.style, paired.export.behind(layer.box)
        if style.color and behind and (style.color, behind.hex, style.size) not in seen and _has_ground(paired, layer):
            ratio = style.color.faded(paired.pairing.expected.surfaces[layer].opacity).over(behind).contrast(behind)
            is_large = style.size >= (_LARGE_BOLD if style.weight >= _BOLD else _LARGE)
            needed = _LARGE_CONTRAST if is_large else _CONTRAST
            if _UNSEEN < ratio < needed:
                seen.add((style.color, behind.hex, style.size))
                pair = f"{layer.name}: {style.color.css} on {behind.hex}"
                yield Note("design", f"{pair} has a contrast of {ratio:.1f}, where WCAG asks for {needed}.", layer.id)
