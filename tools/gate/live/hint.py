"""Naming the setting for live content, where nothing but content seems to differ."""

from dataclasses import replace
from difflib import SequenceMatcher

from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.live.content import all_lists
from fixui.tools.gate.live.looks import is_picture
from fixui.tools.gate.tolerances import TWO_HAIRLINES
from fixui.tools.gate.verdict import Finding, Verdict

_HINT = 'Only content seems to differ. If it is live, set content = "live" in fixui.toml, or pass --content live.'
_TYPO = 0.8  # with this share of its letters right, a text is more likely mistyped


def with_hint(verdict: Verdict, design: Design, live: frozenset[Layer]) -> Verdict:
    """Other words and items move and resize what is around them, so distances say nothing against it."""
    findings = [each for each in verdict.findings if each.check != Check.GEOMETRY and each.property != "component"]
    if not findings or any(each.check not in (Check.TEXT, Check.STRUCTURE, Check.PIXELS) for each in findings):
        return verdict
    found = list(all_lists(design.root, frozenset(design.layers.values())))
    listed = {layer for each in found for item in each.items for layer in item.walk()} | {each.holder for each in found}
    pairs = ((each, design.layers.get(each.node or "")) for each in findings)
    if not all(layer and layer not in live and _is_content(each, layer, listed) for each, layer in pairs):
        return verdict
    first = findings[0]
    hinted = replace(first, message=f"{first.message}\n{_HINT}".strip())
    return replace(verdict, findings=tuple(hinted if each is first else each for each in verdict.findings))


def _is_content(finding: Finding, layer: Layer, listed: set[Layer]) -> bool:
    if finding.check == Check.TEXT:
        return layer in listed or SequenceMatcher(None, finding.expected, finding.actual).ratio() < _TYPO
    if finding.check == Check.PIXELS:
        return is_picture(layer)
    is_rule = min(layer.box.width, layer.box.height) <= TWO_HAIRLINES
    return finding.property in ("missing", "extra") and layer in listed and not is_rule
