"""Which findings can be taken at their word. Where structure or content differs, a value may only seem wrong."""

import re
from difflib import SequenceMatcher
from functools import cached_property
from typing import Literal

from fixui.loop.fixers.measured.finding_groups import is_layout
from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding, Verdict

# "direct": only by an edit to the very property that the finding names. "stated": see also `is_as_stated`.
Leave = Literal["none", "stated", "direct", "any"]

_ALIKE = 0.5  # the share of letters that a mistyped string still has right
_MOST_PER_LAYER = 3  # findings; with more, and other words too, the page shows something else


class Trust:
    def __init__(self, verdict: Verdict, design: Design | None, *, was_near: bool = False) -> None:
        """`was_near`: before some repairs it wasn't far off. They may pair layers anew, but it is the same page."""
        self._verdict = verdict
        self._design = design
        self._was_near = was_near

    def leave_for(self, finding: Finding) -> Leave:
        layer = self._design.layers.get(finding.node or "") if self._design else None
        sizes = (each for each in self._verdict.findings if each.property in ("width", "height"))
        if layer and finding.property == "background-image" and any(each.node == finding.node for each in sizes):
            return "none"  # a gradient's angle and stops go by the size of its box
        if not layer or not self._unsettled or finding.traits.remedy == "rearrange":
            return "any"
        if self.is_far_off:
            return "none"
        if is_layout(finding):
            if finding.check != Check.SPACING:
                return "none"
            return "direct" if layer not in self._unsettled else "stated" if self._is_surely_paired(layer) else "none"
        if not self._verdict.unpaired:
            return "any"
        return "any" if finding.check != Check.TEXT and self._is_surely_paired(layer) else "none"

    def risk_of_rewording(self, finding: Finding) -> str:
        has_other_numbers = re.findall(r"\d+", finding.expected) != re.findall(r"\d+", finding.actual)
        is_content = self._design and (self._reworded or has_other_numbers)
        return "The page's words may be the real ones, and the design's only a sample." if is_content else ""

    @cached_property
    def is_far_off(self) -> bool:
        if self._was_near:
            return False
        layers = [each for each in self._design.root.walk() if each.paints] if self._design else []
        texts, verdict = [each for each in layers if each.text], self._verdict
        if not texts:
            return verdict.unpaired > len(layers) / 2
        has_other_words = sum(map(self._reads_right, texts)) < len(texts) / 2
        if has_other_words:
            return verdict.unpaired > 0 or len(verdict.findings) > _MOST_PER_LAYER * len(layers)
        return verdict.unpaired > len(layers)

    def _is_surely_paired(self, layer: Layer) -> bool:
        """Words pair surely, and so do the boxes around them."""
        assert self._design
        parent = self._design.parents.get(layer.id)
        has_words = any(each.text for each in layer.walk())
        return not parent or (any(map(self._reads_right, layer.walk())) if has_words else parent not in self._unsettled)

    def _reads_right(self, layer: Layer) -> bool:
        return layer.text is not None and layer not in self._reworded and layer not in self._missing

    @cached_property
    def _reworded(self) -> set[Layer]:
        def is_other(finding: Finding) -> bool:
            return SequenceMatcher(None, finding.expected.casefold(), finding.actual.casefold()).ratio() < _ALIKE

        return self._layers_of([each for each in self._verdict.findings if each.check == Check.TEXT and is_other(each)])

    @cached_property
    def _missing(self) -> set[Layer]:
        layers = self._layers_of([each for each in self._verdict.findings if each.property == "missing"])
        return {inner for layer in layers for inner in layer.walk()}

    @cached_property
    def _unsettled(self) -> set[Layer]:
        """The layers that hold something missing, extra or reworded."""
        found = list(self._reworded | self._layers_of([each for each in self._verdict.findings if each.traits.unpairs]))
        for layer in found:
            found += filter(None, [self._design.parents.get(layer.id) if self._design else None])
        return set(found)

    def _layers_of(self, findings: list[Finding]) -> set[Layer]:
        nodes = {node for each in findings for node in (each.node, *(place.node for place in each.places))}
        return {layer for node in nodes if self._design and (layer := self._design.layers.get(node or ""))}
