"""The boxes and words of pseudo-elements, which only the protocol can tell."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture.model import Word

_Key = tuple[str, str, int, int]


@dataclass
class Generated:
    box: Box
    words: list[Word] = field(default_factory=list)


class GeneratedContent:
    """The protocol's nodes can't be named from a script, so each is found again by its host's tag and place."""

    def __init__(self, snapshot: dict[str, Any], origin: tuple[float, float]) -> None:
        self._strings, self._origin = snapshot["strings"], origin
        document = snapshot["documents"][0]
        nodes, layout = document["nodes"], document["layout"]
        kinds = dict(zip(nodes["pseudoType"]["index"], nodes["pseudoType"]["value"], strict=True))
        boxes: dict[int, Box] = {}
        needed = {*kinds, *(nodes["parentIndex"][node] for node in kinds)}  # the snapshot is of the whole page
        for node, bounds in zip(layout["nodeIndex"], layout["bounds"], strict=True):
            if node in needed and node not in boxes:
                boxes[node] = self._box(bounds)
        found = {node: Generated(boxes[node]) for node in kinds if node in boxes}
        self._read_words(document, found)
        self._waiting: dict[_Key, deque[Generated]] = defaultdict(deque)
        for node, generated in found.items():
            host = nodes["parentIndex"][node]
            tag, kind = self._strings[nodes["nodeName"][host]], self._strings[kinds[node]]
            self._waiting[_key(kind, tag, boxes.get(host))].append(generated)

    def take(self, pseudo: str, tag: str, host: Box) -> Generated | None:
        waiting = self._waiting[_key(pseudo, tag, host)] or self._waiting[_key(pseudo, tag, None)]
        return waiting.popleft() if waiting else None

    def _box(self, bounds: list[float]) -> Box:
        return Box(*bounds).moved(-self._origin[0], -self._origin[1])

    def _read_words(self, document: dict[str, Any], found: dict[int, Generated]) -> None:
        layout, lines = document["layout"], document["textBoxes"]
        columns = (lines[name] for name in ("layoutIndex", "bounds", "start", "length"))
        for index, bounds, start, length in zip(*columns, strict=True):
            if generated := found.get(layout["nodeIndex"][index]):
                units = self._strings[layout["text"][index]].encode("utf-16-le", "surrogatepass")
                line = units[2 * start : 2 * (start + length)].decode("utf-16-le", "replace")
                generated.words += _words(line, self._box(bounds))


def _words(line: str, box: Box) -> list[Word]:
    """A line is shared out by characters: exact at its two ends, which is where it is measured."""
    step = box.width / max(1, len(line))
    return [
        Word(word[0], word.start() > 0, Box(box.x + word.start() * step, box.y, len(word[0]) * step, box.height))
        for word in re.finditer(r"\S+", line)
    ]


def _key(pseudo: str, tag: str, host: Box | None) -> _Key:
    # The odd offset keeps the layout's own fractions, which are 64ths, away from where rounding turns.
    x, y = (round(host.x + 0.13), round(host.y + 0.13)) if host else (-1, -1)
    return pseudo, tag.lower(), x, y
