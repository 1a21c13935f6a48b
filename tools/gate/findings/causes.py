"""Telling causes from what follows from them, and setting aside what the project has accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.check_table import CHECKS, Check
from fixui.tools.gate.checks import icons
from fixui.tools.gate.findings.accepted import Accept, Exceptions, layers_named
from fixui.tools.gate.mismatch import Mismatch, title_of
from fixui.tools.gate.scene.axes import contains
from fixui.tools.gate.scene.design import DesignScene
from fixui.tools.gate.tolerances import TWO_HAIRLINES
from fixui.tools.gate.verdict import Note

_PADDINGS = {
    "padding": ("top", "right", "bottom", "left"),
    "padding-block": ("top", "bottom"),
    "padding-inline": ("left", "right"),
}
_SIDE = re.compile("border-(top|right|bottom|left)")
_HOLE_SHARE = 0.4  # of what is missing or extra: centred neighbours move by half of it, and less is another fault
_FAKES = ("picture", "text", "color")  # the properties by which soundness says that something stands in for content


def join_sides(mismatches: list[Mismatch]) -> list[Mismatch]:
    """The same difference on all four sides of a box is one of the shorthand."""
    sides: dict[Mismatch, list[Mismatch]] = defaultdict(list)
    for mismatch in mismatches:
        if mismatch.check == Check.PAINT and _SIDE.match(mismatch.property):
            sides[replace(mismatch, property=_SIDE.sub("border", mismatch.property), condition=None)].append(mismatch)
    joined = {
        mismatch: replace(whole, size=4 * whole.size)
        for whole, four in sides.items()
        if len(four) == 4
        for mismatch in four
    }
    return list(dict.fromkeys(joined.get(mismatch, mismatch) for mismatch in mismatches))


def join_paddings(mismatches: list[Mismatch]) -> list[Mismatch]:
    """The same difference in the padding of all sides, or of two opposite ones, is one of a shorthand."""
    alike: dict[Mismatch, dict[str, list[Mismatch]]] = defaultdict(lambda: defaultdict(list))
    for mismatch in (mismatch for mismatch in mismatches if mismatch.property.startswith("padding-")):
        alike[replace(mismatch, property="", size=0, message="", between=())][
            mismatch.property.removeprefix("padding-")
        ].append(mismatch)
    joined: dict[Mismatch, Mismatch] = {}
    for found in alike.values():
        for name, sides in _PADDINGS.items():
            if all(side in found for side in sides):
                parts = tuple(mismatch for side in sides for mismatch in found.pop(side))
                size = sum(1 + part.size for part in parts) - 1
                joined |= dict.fromkeys(parts, replace(parts[0], property=name, size=size, parts=parts))
    return list(dict.fromkeys(joined.get(mismatch, mismatch) for mismatch in mismatches))


def mark_secondary(mismatches: list[Mismatch], scene: DesignScene) -> list[Mismatch]:
    holes = _holes(mismatches, scene)
    by_value = {mismatch.layer for mismatch in mismatches if mismatch.check not in (Check.PIXELS, Check.ACCESSIBILITY)}
    repainted = {mismatch.layer for mismatch in mismatches if mismatch.check == Check.PAINT}
    reshaped = icons.reshaped(mismatches)
    fakes = [each for each in mismatches if is_fake(each)]

    def follows(mismatch: Mismatch) -> bool:
        if mismatch.check == Check.SOUNDNESS:
            return False
        if any(_stands_for(fake, mismatch) for fake in fakes):
            return True
        if mismatch.layer in reshaped and (mismatch.check == Check.PIXELS or mismatch.property in icons.SIZES):
            return mismatch.actual != icons.OTHER_SHAPE
        if mismatch.check == Check.PIXELS:
            own_picture = scene.surfaces[mismatch.layer].pictured or mismatch.layer.is_drawing
            under = not repainted.isdisjoint(scene.ancestors(mismatch.layer)) or any(
                scene.order[each] < scene.order[mismatch.layer] and contains(each.box, mismatch.layer.box)
                for each in repainted
            )
            return mismatch.layer in by_value or under or (bool(by_value) and not own_picture)
        holders = [
            mismatch.layer,
            *(scene.ancestors(mismatch.layer)[:1] if mismatch.property in ("left", "top") else ()),
        ]
        return CHECKS[mismatch.check].is_distance and any(
            mismatch.size >= _HOLE_SHARE * holes[each] for each in holders if each in holes
        )

    return [replace(mismatch, secondary=True) if follows(mismatch) else mismatch for mismatch in mismatches]


def is_fake(mismatch: Mismatch) -> bool:
    return mismatch.check == Check.SOUNDNESS and mismatch.property in _FAKES


def _stands_for(fake: Mismatch, mismatch: Mismatch) -> bool:
    """Whether a mismatch is about what a picture has taken the place of."""
    area, box = fake.place.grown(TWO_HAIRLINES), mismatch.place
    return mismatch.layer is fake.layer or area.intersection(box).area >= box.area / 2


def _holes(mismatches: list[Mismatch], scene: DesignScene) -> dict[Layer, float]:
    """For each container that lacks something or has too much, the smallest side of that thing."""
    holes: dict[Layer, float] = {}
    for mismatch in mismatches:
        if mismatch.property in ("missing", "extra") and mismatch.box:
            for layer in (mismatch.layer, *scene.ancestors(mismatch.layer)):
                holes[layer] = min(holes.get(layer, mismatch.box.width), mismatch.box.width, mismatch.box.height)
    return holes


def without_accepted(
    mismatches: list[Mismatch], exceptions: Exceptions, scene: DesignScene, sections: dict[Mismatch, Mismatch]
) -> tuple[list[Mismatch], list[Note]]:
    accepted = {
        mismatch: rule for rule in exceptions.accept for mismatch in _covered(rule, mismatches, scene.design, sections)
    }
    notes = [_accepted_note(rule, rule in accepted.values()) for rule in exceptions.accept]
    seen = [mismatch for mismatch in accepted if CHECKS[mismatch.check].is_visual]
    return [
        mismatch
        for mismatch in mismatches
        if mismatch not in accepted and not any(_shows(each, mismatch, scene) for each in seen)
    ], notes


def _shows(accepted: Mismatch, mismatch: Mismatch, scene: DesignScene) -> bool:
    """Whether a difference is only an accepted difference, as it shows in pixels or in a value that follows from it."""
    if mismatch.check != Check.PIXELS:
        return mismatch.secondary and mismatch.layer is accepted.layer
    if mismatch.layer is accepted.layer or accepted.check == Check.PIXELS:
        return mismatch.layer is accepted.layer
    if accepted.layer in scene.ancestors(mismatch.layer):
        return accepted.property.startswith(("background", "opacity", "filter")) or not mismatch.layer.is_drawing
    accepted_box, box = accepted.box or (accepted.element and accepted.element.box), mismatch.box
    return bool(
        accepted_box
        and box
        and not mismatch.layer.is_drawing
        and accepted_box.grown(TWO_HAIRLINES).intersection(box).area
    )


def _covered(
    rule: Accept, mismatches: list[Mismatch], design: Design, sections: dict[Mismatch, Mismatch]
) -> list[Mismatch]:
    """The whole of the finding that the rule was copied from, with its other places."""
    names = {layer.name for layer in layers_named(design, rule.layer)} | {rule.layer}

    def fits(mismatch: Mismatch) -> bool:
        alike = (mismatch.property, mismatch.expected, mismatch.actual) == (rule.property, rule.expected, rule.actual)
        return alike and not names.isdisjoint((mismatch.layer.name, title_of(mismatch.layer, design)))

    return [mismatch for mismatch in mismatches if fits(mismatch) or fits(sections.get(mismatch, mismatch))]


def _accepted_note(rule: Accept, applies: bool) -> Note:
    difference = f"{rule.layer}: {rule.property} is {rule.actual}, not {rule.expected}"
    if applies:
        return Note("accepted", f"{difference}. Accepted: {rule.reason}")
    return Note("info", f"An accepted difference is no longer there, or its values have changed ({difference}).")


def ignored_notes(exceptions: Exceptions, design: Design) -> Iterator[Note]:
    for rule in exceptions.ignore:
        layers = layers_named(design, rule.layer)
        if not layers:
            yield Note("info", f"The design has no layer {rule.layer} to ignore.")
        else:
            what = f"The text of {layers[0].name}" if rule.only_text else layers[0].name
            yield Note("ignored", f"{what} is not judged{f': {rule.reason}' if rule.reason else '.'}", layers[0].id)
