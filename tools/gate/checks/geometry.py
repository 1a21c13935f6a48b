"""The size of icons and other drawings. Their ink is all that can be measured, so pixels must bear it out."""

from collections.abc import Iterator

from fixui.tools.figma.model import px
from fixui.tools.gate.axes import AXES
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.slips import Proof, Slip
from fixui.tools.gate.tolerances import LENGTH

_SAME_PROPORTIONS = 0.2  # beyond this it is another drawing, not the same one at another size


def check(observed: Observed) -> Iterator[Slip]:
    for shape, partner in observed.pairing.shapes.items():
        if shape.owner not in observed.pictures or not (shape.box.area and partner.box.area) or partner.owner.turned:
            continue
        ratios = [axis.size(shape.box) / axis.size(partner.box) for axis in AXES]
        errors = [axis.size(partner.box) - axis.size(shape.box) for axis in AXES]
        if abs(ratios[0] - ratios[1]) > _SAME_PROPORTIONS * max(ratios):
            continue
        for axis, ratio, error in zip(AXES, ratios, errors, strict=True):
            size = axis.size(partner.owner.box)
            frames = [axis.size(frame) for frame in observed.frames(shape)]
            nearest = min(frames, key=lambda frame: abs(frame - size * ratio))
            wanted = nearest if abs(nearest - size * ratio) <= 1 else round(size * ratio)
            if max(map(abs, errors)) > LENGTH and abs(wanted - size) > LENGTH:
                proof = Proof("design", shape.box.grown(1))
                values = axis.size_name, px(wanted), px(size), abs(error)
                yield Slip("geometry", shape.owner, partner.owner, *values, proof=proof)
