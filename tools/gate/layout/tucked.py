"""Figma lays children out under their container's stroke, and CSS within its border. What shows is the same."""

from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate.scene.axes import AXES
from fixui.tools.gate.scene.shapes import Surface
from fixui.tools.gate.tolerances import SAME_SIZE

SIDES_OF = ((3, 1), (0, 2))  # for each axis, the sides at its start and end


def reaches(expected: Surface[Layer], box: Box, actual: Surface[Element], actual_box: Box) -> list[float]:
    """For each side, how much further a box runs on under an ancestor's stroke than its partner on the page does."""
    found = [0.0] * 4
    for axis in AXES:
        for end, side in enumerate(SIDES_OF[axis.index]):
            rim, actual_rim = expected.rims[side], actual.rims[side]
            if rim and actual_rim:
                designed, built = rim.under(axis.at(box, end)), actual_rim.under(axis.at(actual_box, end))
                found[side] = max(0.0, designed - built) if designed is not None and built is not None else 0.0
    return found


def tucks(expected: Surface[Layer], box: Box, actual: Surface[Element], actual_box: Box) -> list[float]:
    """The reaches that the page has given up. A box that has kept its size has been moved by the border instead."""
    down, across = (abs(axis.size(box) - axis.size(actual_box)) > SAME_SIZE for axis in reversed(AXES))
    sides = zip(reaches(expected, box, actual, actual_box), (down, across) * 2, strict=True)
    return [reach if is_resized else 0.0 for reach, is_resized in sides]
