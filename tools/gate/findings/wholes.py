"""What is missing or extra as a whole: a section, or the entire component."""

from collections import defaultdict
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from fixui.tools.base.geometry import Box
from fixui.tools.base.text import counted, one_line
from fixui.tools.browser.capture import Element
from fixui.tools.figma.model import Layer
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pairing.pairs import common_ancestor
from fixui.tools.gate.pairing.texts import text_of
from fixui.tools.gate.scene.passages import key_of

_FEWEST_TEXTS = 3  # with fewer, other words say nothing of the component
_SHARED_WORDING = 0.25  # of the design's texts; two components of one product often share a label or two
_QUOTED = 60  # characters


def sections(mismatches: list[Mismatch], pairing: Pairing) -> dict[Mismatch, Mismatch]:
    """For all that is in a layer or an element of which nothing has a partner: the one mismatch that tells of it."""
    if not any(mismatch.property in ("missing", "extra") for mismatch in mismatches):
        return {}
    paired: set[Layer | Element] = {pairing.design.root, pairing.actual.capture.root}
    for layer, element, _ in pairing.things():
        paired.update((layer, *pairing.expected.ancestors(layer)), element.lineage())
    members: dict[Layer | Element, list[Mismatch]] = defaultdict(list)
    for mismatch in mismatches:
        lineage: list[Layer | Element] = []
        if mismatch.property == "missing":
            lineage = [mismatch.layer, *pairing.expected.ancestors(mismatch.layer)]
        elif mismatch.property == "extra" and mismatch.element:
            lineage = [*mismatch.element.lineage()]
        for outermost in list(takewhile(lambda each: each not in paired, lineage))[-1:]:
            members[outermost].append(mismatch)
    joined: dict[Mismatch, Mismatch] = {}
    for section, parts in members.items():
        if len(parts) > 1:
            joined |= dict.fromkeys(
                parts, _missing(section, parts, pairing) if isinstance(section, Layer) else _extra(parts)
            )
    return joined


def _missing(section: Layer, parts: list[Mismatch], pairing: Pairing) -> Mismatch:
    what = f'"{section.name}" ({_contents([part.expected for part in parts])})'
    box = section.box.moved(*pairing.landmarks.shift_before(section))
    return replace(parts[0], layer=section, expected=what, box=box, message=_place_of(section, pairing))


def _place_of(section: Layer, pairing: Pairing) -> str:
    """By the words next to it, which can be searched for in the code."""
    order, shown = pairing.expected.order, pairing.texts
    holder = pairing.expected.parents[section]
    near = [layer for layer in holder.walk() if layer in shown]
    before = [layer for layer in near if order[layer] < order[section]]
    if not near:
        return f'It belongs in "{holder.name}".'
    words = one_line(text_of(before[-1] if before else near[0]).painted, _QUOTED)
    return f'It belongs in "{holder.name}", {"after" if before else "before"} the text "{words}".'


def _extra(parts: list[Mismatch]) -> Mismatch:
    element = common_ancestor([part.element for part in parts if part.element])
    box = reduce(Box.union, (part.box for part in parts if part.box))
    return replace(
        parts[0], element=element, actual=f"a section ({_contents([part.actual for part in parts])})", box=box
    )


def _contents(things: list[str]) -> str:
    first = next((thing for thing in things if thing.startswith("the text")), things[0])
    return f"{one_line(first, _QUOTED)} and {counted(len(things) - 1, 'more thing')}"


def other_component(pairing: Pairing, unpaired: int) -> list[Mismatch]:
    """Other words alone may be live content. With much that has no partner as well, it is another component."""
    texts = [layer for layer in pairing.expected.texts if layer not in pairing.expected.hidden]
    shared = sum(passage.key == key_of(text_of(layer).painted) for layer, passage in pairing.texts.items())
    if len(texts) < _FEWEST_TEXTS or shared > _SHARED_WORDING * len(texts) or 2 * unpaired < len(texts):
        return []
    message = (
        f"The page seems to show another component: it has {shared} of the design's {len(texts)} texts, and "
        f"{counted(unpaired, 'thing')} on either side have no partner. Check the node and the target, "
        "or set `wait_for` if it is still loading."
    )
    return [
        Mismatch(
            Check.STRUCTURE,
            pairing.design.root,
            None,
            property="component",
            expected=pairing.design.name,
            actual="another component",
            message=message,
        )
    ]
