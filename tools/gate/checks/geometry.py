"""The size of icons and other drawings. Their ink is all that can be measured, so pixels must bear it out."""

from collections.abc import Iterator

from fixui.tools.figma.model import px
from fixui.tools.gate.axes import AXES
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.slips import Proof, Slip
from fixui.tools.gate.tolerances import INK, LENGTH

_SAME_PROPORTIONS = 0.2  # beyond this it is another drawing, not the same one at another size


def check(observed: Observed) -> Iterator[Slip]:
    for shape, partner in observed.pairing.shapes.items():
        if shape.owner not in observed.pictures or not (shape.box.area and partner.box.area) or partner.owner.turned:
            continue
        ink = observed.ink_of(shape)
        ratios = [axis.size(ink) / axis.size(partner.box) for axis in AXES]
        errors = [axis.size(partner.box) - axis.size(ink) for axis in AXES]
        if abs(ratios[0] - ratios[1]) > _SAME_PROPORTIONS * max(ratios) or max(map(abs, errors)) <= LENGTH + 2 * INK:
            continue
        for axis, ratio, error in zip(AXES, ratios, errors, strict=True):
            size = axis.size(partner.owner.box)
            frames = [axis.size(frame) for frame in observed.frames(shape)]
            nearest = min(frames, key=lambda frame: abs(frame - size * ratio))
            wanted = nearest if abs(nearest - size * ratio) <= 1.5 else round(size * ratio)
            if abs(wanted - size) > LENGTH:
                values = axis.size_name, px(wanted), px(size), abs(error)
                yield Slip("geometry", shape.owner, partner.owner, *values, proof=Proof("design", ink.grown(1)))
