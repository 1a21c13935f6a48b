"""Vectors that are plain boxes. Figma makes a vector of any rectangle that was once flattened or edited."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fixui.tools.base.geometry import Box
from fixui.tools.figma.model.layers import Design, Layer
from fixui.tools.figma.model.values import Corners

_SOFT_EDGE = 1.0  # pixels that antialiasing may reach
_SAME_LEVELS = 3
_SEEN = 0.25  # of its rim, which has to be uncovered for the export to tell its outline
_SMALLEST = 8  # pixels; a smaller shape is too much edge to tell
_LARGEST = 1500 * 1000  # square pixels; more would take hundreds of megabytes to look at
_RIM = 1.0  # pixels


def plain_boxes(design: Design, radii: dict[str, Corners]) -> set[str]:
    """The ids of the vectors that the export shows as boxes. `radii` are those that the candidates state."""
    layers = list(design.layers.values())
    candidates = [(at, layer) for at, layer in enumerate(layers) if layer.id in radii and _may_be_box(layer, design)]
    if not (candidates and design.snapshot.png):
        return set()
    try:
        export = Image.open(io.BytesIO(design.snapshot.png)).convert("RGBA")
    except (OSError, SyntaxError, ValueError):  # the gate reports that
        return set()
    return {
        layer.id for at, layer in candidates if _shows_box(layer, radii[layer.id], layers[at + 1 :], export, design)
    }


def _may_be_box(layer: Layer, design: Design) -> bool:
    """A part of an icon or an illustration stays one, whatever its shape."""
    parent = design.parents.get(layer.id)
    if min(layer.box.width, layer.box.height) < _SMALLEST or layer.box.area > _LARGEST:
        return False
    return bool(layer.background and parent and not (parent.is_drawing or layer.turned or layer.mask or layer.blur))


def _shows_box(layer: Layer, radii: Corners, later: list[Layer], export: Image.Image, design: Design) -> bool:
    """Where nothing covers it, it has one colour right up to its outline, and another beyond its corners."""
    scale, image = design.snapshot.scale, design.image_box
    box = layer.box.intersection(image).moved(-image.x, -image.y)
    left, top, right, bottom = (round(edge * scale) for edge in (box.x, box.y, box.right, box.bottom))
    if right <= left or bottom <= top:
        return False
    pixels = np.asarray(export.crop((left, top, right, bottom)), np.int16)
    x = ((np.arange(left, right, dtype=np.float32) + 0.5) / scale + image.x)[None, :]
    y = ((np.arange(top, bottom, dtype=np.float32) + 0.5) / scale + image.y)[:, None]
    bare = np.ones(pixels.shape[:2], bool)
    for ink in (each.painted for each in later if each.paints and each.painted):
        if ink.intersection(layer.box).area:
            bare &= ~((x > ink.x - 0.5) & (x < ink.right + 0.5) & (y > ink.y - 0.5) & (y < ink.bottom + 0.5))
    depth = _depth(layer.box, radii.painted(layer.box.width, layer.box.height), x, y)
    stroke = max(layer.stroke.width - min(layer.stroke.outset), 0) if layer.stroke else 0
    inside = depth > stroke + _SOFT_EDGE / scale
    rim = inside & (depth <= stroke + _RIM + _SOFT_EDGE / scale)
    if not rim.any() or np.count_nonzero(rim & bare) < _SEEN * np.count_nonzero(rim):
        return False
    color = pixels[inside & bare][0]
    alike = np.abs(pixels - color).max(axis=2) <= _SAME_LEVELS
    corners = alike[(depth < -_SOFT_EDGE) & bare]
    # If the ground has its colour, the corners tell nothing, and no outline of it shows but its stroke.
    return bool(alike[inside & bare].all() and (corners.all() or not corners.any()) and _is_own(color, layer))


def _is_own(color: NDArray[np.int16], layer: Layer) -> bool:
    fill = layer.background
    assert fill
    return fill.alpha * layer.opacity < 1 or int(np.abs(color[:3] - fill.channels).max()) <= _SAME_LEVELS


def _depth(box: Box, radii: Corners, x: NDArray[np.floating], y: NDArray[np.floating]) -> NDArray[np.floating]:
    """How far each point lies within a rounded box."""
    dx, dy = x - box.x - box.width / 2, y - box.y - box.height / 2
    top_left, top_right, bottom_right, bottom_left = radii
    radius = np.where(dy < 0, np.where(dx < 0, top_left, top_right), np.where(dx < 0, bottom_left, bottom_right))
    across, down = np.abs(dx) - box.width / 2 + radius, np.abs(dy) - box.height / 2 + radius
    return np.asarray(radius - np.hypot(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(None, 0))
