"""Telling causes from what follows from them, and setting aside what the project has accepted."""

from collections.abc import Iterator
from dataclasses import replace

from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.exceptions import Accept, Exceptions, layers_named
from fixui.tools.gate.scene.wanted import Wanted
from fixui.tools.gate.slips import Slip
from fixui.tools.gate.verdict import Note

_LAYOUT = ("spacing", "geometry")


def mark_knock_ons(slips: list[Slip], wanted: Wanted) -> list[Slip]:
    gaps: dict[Layer, float] = {}  # for containers that lack or have too much: the smallest side of that thing
    for slip in (slip for slip in slips if slip.property in ("missing", "extra") and slip.box):
        assert slip.box
        for layer in (slip.layer, *wanted.ancestors(slip.layer)):
            gaps[layer] = min(gaps.get(layer, slip.box.width), slip.box.width, slip.box.height)
    by_value = {slip.layer for slip in slips if slip.check not in ("pixels", "accessibility")}
    repainted = {slip.layer for slip in slips if slip.check == "paint"}
    moved = any(slip.check in (*_LAYOUT, "structure", "type", "text") for slip in slips)
    faked = any(slip.check == "soundness" and slip.property in ("picture", "text", "color") for slip in slips)

    def follows(slip: Slip) -> bool:
        if slip.check == "pixels":
            own_picture = wanted.surfaces[slip.layer].pictured or slip.layer.is_drawing
            under = not repainted.isdisjoint(wanted.ancestors(slip.layer))
            return faked or slip.layer in by_value or under or (moved and not own_picture)
        if slip.check in _LAYOUT and slip.property not in ("width", "height") or slip.layer in gaps:
            holders = [slip.layer, *wanted.ancestors(slip.layer)[: slip.check == "geometry"]]
            return slip.check in _LAYOUT and any(slip.size >= 0.4 * gaps[each] for each in holders if each in gaps)
        return faked and slip.check != "soundness"

    return [replace(slip, knock_on=True) if follows(slip) else slip for slip in slips]


def without_accepted(slips: list[Slip], exceptions: Exceptions, wanted: Wanted) -> tuple[list[Slip], list[Note]]:
    design = wanted.design
    accepted = {slip: rule for rule in exceptions.accept for slip in _covered(rule, slips, design)}
    notes = [_accepted_note(rule, rule in accepted.values()) for rule in exceptions.accept]
    # An accepted difference shows in the pixels too.
    seen = {slip.layer for slip in accepted if slip.check != "accessibility"}
    behind = {
        slip.layer for slip in accepted if slip.check == "paint" and slip.property.startswith(("background", "opacity"))
    }

    def follows(slip: Slip) -> bool:
        in_pixels = slip.check == "pixels" and (
            slip.layer in seen or not behind.isdisjoint(wanted.ancestors(slip.layer))
        )
        return in_pixels or (slip.knock_on and slip.layer in seen)

    return [slip for slip in slips if slip not in accepted and not follows(slip)], notes


def _covered(rule: Accept, slips: list[Slip], design: Design) -> list[Slip]:
    """The whole of the finding that the rule was copied from, with its other places."""
    alike = [
        slip
        for slip in slips
        if (slip.property, slip.expected, slip.actual) == (rule.property, rule.expected, rule.actual)
    ]
    names = {layer.name for layer in layers_named(design, rule.layer)}
    return [slip for slip in alike if slip.layer.name in names]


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
