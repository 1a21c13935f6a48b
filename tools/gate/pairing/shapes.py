"""Pairing plates, lines and drawings: by tag, by what they hold, by size and paint, and by place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate.pairing.assignment import assign
from fixui.tools.gate.pairing.landmarks import Landmarks, Shift
from fixui.tools.gate.scene.axes import X, Y, distance
from fixui.tools.gate.scene.shapes import Shape
from fixui.tools.gate.tolerances import FRINGE, MOSTLY, SAME_SIZE, TWO_HAIRLINES, same_color

ShapePairs = dict[Shape[Layer], Shape[Element]]
Contents = dict[Any, tuple[int, int]]  # for a layer or an element: the first and last of the paired texts in it

_MOST_UNLIKE = 2.0  # a costlier pair is one shape that is missing, and another that is extra
_FEW = 40  # among more shapes than this, none stands out
_UNKNOWN_COLOR = 0.125  # the cost where either has no one colour
_THIN = 4.0  # a plate or drawing up to this thick may as well be a line
_KINDS = {"plate": 0, "drawing": 1, "line": 2}
_KIND_COSTS = np.array([[0, 0.5, 1.5], [0.5, 0, 1.5], [1.5, 1.5, 0]])
_SLENDER = 4  # and if it is this many times as long as it is thick
_RESIZED = 0.15  # the share by which a drawing that has moved may differ in size too
_MOST_SCALED = 3  # times, for a picture that is in its place
_CELL = 2  # pixels: a shape in its place has its centre in the same cell, or in the next
# Costs. A distance of _STEP, with _STEP_SHARE of the shapes' size, costs 1: large things may move further.
_STEP, _STEP_SHARE = 24, 0.1
_OTHER_SIZE = 3  # for the share by which sizes differ, so that a third of the size alone rules a pair out
_OTHER_COLOR = 0.4  # at most, since a wrong colour is a common fault of the right element
_AS_ONE_PICTURE = 0.05  # so that a group's only part is preferred to the group
_SAME_TEXTS, _OTHER_TEXTS = -1.0, 0.5  # what a plate holds says more than where it lies


@dataclass
class ShapeMatcher:
    expected: list[Shape[Layer]]
    actual: list[Shape[Element]]
    landmarks: Landmarks
    contents: Contents

    def pair(self) -> ShapePairs:
        self.pairs: ShapePairs = {}
        self._settle(self._tagged())
        self._settle(self._singular())
        self._settle(self._in_place())
        expected, actual = self._unpaired()
        if expected and actual:
            self._settle(
                [(expected[row], actual[at]) for row, at in assign(self._costs(expected, actual), _MOST_UNLIKE)]
            )
        self._settle(self._same_paint())
        self._settle(self._same_look())
        self._settle(self._scaled())
        # What a picture of a whole group shows is not looked for a second time.
        drawn = {below for shape in self.pairs if shape.group for below in shape.owner.walk()}
        kept = [each for each in self.expected if each in self.pairs and (each.group or each.owner not in drawn)]
        return {shape: self.pairs[shape] for shape in kept}

    def _settle(self, actual: list[tuple[Shape[Layer], Shape[Element]]]) -> None:
        for expected, partner in actual:
            self.pairs[expected] = partner
            self.landmarks.add(expected.owner, centre_shift(expected.box, partner.box))

    def _unpaired(self) -> tuple[list[Shape[Layer]], list[Shape[Element]]]:
        taken = set(self.pairs.values())
        return [each for each in self.expected if each not in self.pairs], [e for e in self.actual if e not in taken]

    def _tagged(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        tags = {(each.node, shape.kind, shape.side): shape for shape in self.actual for each in shape.surface.members}
        keys = (
            (shape, (layer.id, shape.kind, shape.side)) for shape in self.expected for layer in shape.surface.members
        )
        actual = {tags[key]: shape for shape, key in keys if key in tags}
        return [(expected, partner) for partner, expected in actual.items()]

    def _singular(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        """Empty plates whose size and colour occur once on each side are landmarks, as unique words are."""
        groups: dict[tuple[float, float], tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
        sides: tuple[list[Any], ...] = self._unpaired()
        for side, shapes in enumerate(sides):
            for shape in shapes:
                if shape.kind == "plate" and shape.owner not in self.contents:
                    groups[round(shape.box.width, 1), round(shape.box.height, 1)][side].append(shape)
        few = (group for group in groups.values() if len(group[0]) <= _FEW)
        return [pair for expected, actual in few for pair in _only_matches(expected, actual, _same_color)]

    def _same_paint(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        """A leftover of the same colour is the same plate at another size, if it holds the same or lies there."""

        def fits(expected: Shape[Layer], actual: Shape[Element]) -> bool:
            box = expected.box.moved(*self.landmarks.shift_near(expected.owner))
            holds = self.contents.get(expected.owner)
            there = box.intersection(actual.box).area >= MOSTLY * min(box.area, actual.box.area) and not distance(
                box, actual.box
            )
            one_side = any(abs(axis.size(box) - axis.size(actual.box)) <= TWO_HAIRLINES for axis in (X, Y))
            return (
                _same_color(expected, actual)
                and holds == self.contents.get(actual.owner)
                and bool(holds or (there and one_side))
            )

        expected, actual = ([each for each in side if each.kind == "plate"] for side in self._unpaired())
        return _only_matches(expected, actual, fits) if len(expected) <= _FEW else []

    def _leftovers(self) -> tuple[list[Shape[Layer]], list[Shape[Element]]]:
        drawn = {below for shape in self.pairs if shape.group for below in shape.owner.walk()}
        unpaired, actual = self._unpaired()
        paired = {shape.owner for shape in self.pairs}
        free = (each for each in unpaired if not each.group or paired.isdisjoint(each.owner.walk()))
        return [each for each in free if each.owner not in drawn and each.kind != "line"], actual

    def _scaled(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        """A leftover picture with the same proportions, in the same place, is that picture at another size."""

        def fits(expected: Shape[Layer], actual: Shape[Element]) -> bool:
            box = expected.box.moved(*self.landmarks.shift_near(expected.owner))
            frames = (actual.box, *(art.box for art in actual.owner.art if expected.surface.pictured))
            is_there = any(each.intersection(actual.owner.box).area for each in (box, expected.box))
            return is_there and any(_is_scaled(box, each) for each in frames)

        expected, actual = self._leftovers()
        expected = [each for each in expected if each.surface.pictured or (each.kind == "drawing" and not each.group)]
        actual = [each for each in actual if each.surface.pictured or each.art]
        return _only_matches(expected, actual, fits) if len(expected) <= _FEW else []

    def _same_look(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        """A leftover of the same kind, size and colour has only moved, however far."""
        expected, actual = self._leftovers()
        if not (expected and actual):
            return []
        expected_boxes = _table([each.box.moved(*self.landmarks.shift_near(each.owner)) for each in expected])[:, None]
        apart = np.abs(expected_boxes - _table([each.box for each in actual]))
        kinds = np.array([_kind(each) for each in expected])[:, None] == [_kind(each) for each in actual]
        shares = np.array([_RESIZED if each.kind == "drawing" else 0 for each in expected])[:, None, None]
        as_large = (apart[..., 2:] <= np.maximum(FRINGE, shares * expected_boxes[..., 2:])).all(axis=2)
        alike = kinds & as_large & (_color_costs(expected, actual) <= _UNKNOWN_COLOR)
        costs = (apart[..., :2].astype(float) ** 2).sum(axis=2)
        return [
            (expected[row], actual[at]) for row, at in assign(np.where(alike, costs, np.inf), float(costs.max()) + 1)
        ]

    def _in_place(self) -> list[tuple[Shape[Layer], Shape[Element]]]:
        """Nearly all of a correct page is just where it is looked for, which keeps the assignment small."""
        expected, actual = self._unpaired()
        cells: dict[tuple[int, int], list[Shape[Element]]] = defaultdict(list)
        for shape in actual:
            cells[_cell(shape.box)].append(shape)
        claims: dict[Shape[Element], list[Shape[Layer]]] = defaultdict(list)
        for each in (each for each in expected if not each.group):
            box = each.box.moved(*self.landmarks.shift_near(each.owner))
            column, row = _cell(box)
            near = [shape for x in (-1, 0, 1) for y in (-1, 0, 1) for shape in cells.get((column + x, row + y), ())]
            if len(near) > 1 and each.kind == "plate":  # a border may be a plate that another all but covers
                near = [shape for shape in near if _same_size(box, shape.box, SAME_SIZE)]
            if len(near) == 1 and near[0].kind == each.kind and _same_size(box, near[0].box):
                claims[near[0]].append(each)
        # Of several that lie on one another, the topmost shows, unless the page has the colour of another.
        return [
            (max(reversed(shapes), key=lambda shape: _same_color(shape, partner)), partner)
            for partner, shapes in claims.items()
        ]

    def _costs(self, expected: list[Shape[Layer]], actual: list[Shape[Element]]) -> NDArray[np.float64]:
        expected_boxes = _table([each.seen.moved(*self.landmarks.shift_near(each.owner)) for each in expected])[:, None]
        actual_boxes = _table([each.seen for each in actual])[None]
        apart = np.linalg.norm(expected_boxes[..., :2] - actual_boxes[..., :2], axis=2)
        sizes = np.maximum(expected_boxes[..., 2:], actual_boxes[..., 2:]).sum(axis=2) + 1
        place = apart / (_STEP + _STEP_SHARE * sizes)
        size = _OTHER_SIZE * np.abs(expected_boxes[..., 2:] - actual_boxes[..., 2:]).sum(axis=2) / sizes
        kind = _KIND_COSTS[np.ix_([_kind(each) for each in expected], [_kind(each) for each in actual])]
        groups = np.array([each.group for each in expected])[:, None]
        pictures = np.array([each.kind == "drawing" or each.surface.pictured for each in actual])
        kind += np.where(groups, np.where(pictures, _AS_ONE_PICTURE, np.inf), 0)
        return np.asarray(place + size + kind + _color_costs(expected, actual) + self._content_costs(expected, actual))

    def _content_costs(self, expected: list[Shape[Layer]], actual: list[Shape[Element]]) -> NDArray[np.float64]:
        expected_texts, actual_texts = (
            np.array([self.contents.get(each.owner, (-1, -1)) if each.kind == "plate" else (-1, -1) for each in shapes])
            for shapes in (expected, actual)
        )
        both = (expected_texts[:, None, 0] >= 0) & (actual_texts[:, 0] >= 0)
        return np.asarray(
            both * np.where((expected_texts[:, None] == actual_texts).all(axis=2), _SAME_TEXTS, _OTHER_TEXTS)
        )


def _only_matches(
    expected: list[Any], actual: list[Any], fits: Callable[[Any, Any], bool]
) -> list[tuple[Shape[Layer], Shape[Element]]]:
    """The pairs that fit, and of which neither fits anything else."""
    pairs = [(one, other) for one in expected for other in actual if fits(one, other)]
    uses = Counter(shape for pair in pairs for shape in pair)
    return [(one, other) for one, other in pairs if uses[one] == uses[other] == 1]


def _is_scaled(expected: Box, actual: Box) -> bool:
    if not (expected.area and actual.area):
        return False
    less, more = sorted((actual.width / expected.width, actual.height / expected.height))
    return more <= (1 + _RESIZED) * less and 1 + _RESIZED < max(more, 1 / less) <= _MOST_SCALED


def _same_color(expected: Shape[Layer], actual: Shape[Element]) -> bool:
    return bool(expected.color and actual.color and same_color(expected.color, actual.color))


def centre_shift(expected: Box, actual: Box) -> Shift:
    return X.at(actual, 0.5) - X.at(expected, 0.5), Y.at(actual, 0.5) - Y.at(expected, 0.5)


def _cell(box: Box) -> tuple[int, int]:
    return round(X.at(box, 0.5) / _CELL), round(Y.at(box, 0.5) / _CELL)


def _same_size(first: Box, second: Box, within: float = TWO_HAIRLINES) -> bool:
    return abs(first.width - second.width) + abs(first.height - second.height) <= within


def _table(boxes: list[Box]) -> NDArray[np.float32]:
    return np.array([(X.at(box, 0.5), Y.at(box, 0.5), box.width, box.height) for box in boxes], dtype=np.float32)


def _kind(shape: Shape[Any]) -> int:
    thickness, length = sorted((shape.box.width, shape.box.height))
    return _KINDS["line" if thickness <= _THIN and length > _SLENDER * thickness else shape.kind]


def _color_costs(expected: Sequence[Shape[Any]], actual: Sequence[Shape[Any]]) -> NDArray[np.float64]:
    expected_colors, actual_colors = (
        np.array([(c.red, c.green, c.blue, c.alpha) if (c := each.color) else (np.nan,) * 4 for each in shapes], "f4")
        for shapes in (expected, actual)
    )
    return np.asarray(
        np.nan_to_num(
            np.minimum(_OTHER_COLOR, np.abs(expected_colors[:, None] - actual_colors).max(axis=2)), nan=_UNKNOWN_COLOR
        )
    )
