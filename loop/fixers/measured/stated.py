"""A written length is one that the design states, at most less a border, and no remainder that makes boxes fit."""

from collections.abc import Iterator

from fixui.loop.fixers.measured.remedies.base import CLOSE, Assign, FindingGroup, Remedy
from fixui.tools.css.pieces import tokenize
from fixui.tools.css.properties import SIDES, family
from fixui.tools.css.values import length
from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.verdict import Finding
from fixui.tools.source.values.kin import kin_of


def writes_stated_values(remedy: Remedy, group: FindingGroup) -> bool:
    if not group.layer or not group.design:
        return True
    steps = (step for step in remedy.steps if isinstance(step, Assign))
    return all(_is_stated(step, longhand, group) for step in steps for longhand in step.values)


def is_as_stated(group: FindingGroup) -> bool:
    """Whether the distances are just the element's and the layer's own, so that no content has a part in them."""
    layout, element = group.layer.layout if group.layer else None, group.element
    if not layout:
        return False
    designed = {f"padding-{side}": size for side, size in layout.padding._asdict().items()}
    designed |= {"row-gap": layout.row_gap, "column-gap": layout.column_gap}

    def is_own(finding: Finding) -> bool:
        name, actual, expected = finding.property, length(finding.actual), length(finding.expected)
        own = element.pixels(name) + element.pixels(f"border-{name.removeprefix('padding-')}-width")
        return bool(own) and actual is not None and abs(own - actual) < CLOSE and designed.get(name) == expected

    return all(map(is_own, group.findings))


def is_typed_in(layer: Layer | None, longhand: str) -> bool:
    """Whether the designer gave the value to this layer alone, by no variable or style."""
    if layer is None:
        return False
    # The colour of a box's text says nothing of its own fill.
    layers = [layer] if kin_of(longhand) == "paint" and not layer.is_drawing else layer.walk()
    return kin_of(longhand) not in {kin_of(name) for each in layers for name in each.bound}


def _is_stated(step: Assign, longhand: str, group: FindingGroup) -> bool:
    assert group.layer and group.design
    element, written = step.element, step.values[longhand]
    is_size = family(longhand) == "size" or longhand.startswith("grid-")
    if not is_size and family(longhand) != "space":
        return True
    present = element.resolve(own.value) if (own := element.own(longhand)) else ""
    lengths = {*_lengths(written)} - ({*_lengths(present)} if longhand.startswith("grid-") else set()) - {0.0}
    around = _around(group.layer, group.design)
    stated = {abs(value) for layer in around for value in (_sizes if is_size else _distances)(layer, group.design)}
    if not any(layer.layout for layer in around):  # without auto layout, what is measured is all that it states
        stated |= {abs(value) for finding in group.findings for value in _lengths(finding.expected)}
    stated |= {*element.natural_size.values()} if is_size else set()
    borders = [each.pixels(f"border-{side}-width") for each in (element, group.element) for side in SIDES]
    slacks = {0.0, *borders}
    if is_size and element.computed["box-sizing"] == "content-box":
        slacks |= {element.box.width - element.pixels("width"), element.box.height - element.pixels("height")}
    return all(any(abs(abs(each) + slack - value) < CLOSE for value in stated for slack in slacks) for each in lengths)


def _lengths(value: str) -> Iterator[float]:
    pieces = (inner for outer in tokenize(value) for inner in outer.walk())
    return (size for piece in pieces if piece.kind == "dimension" and (size := length(piece.text)) is not None)


def _around(layer: Layer, design: Design) -> list[Layer]:
    """The code may have a wrapper more or less than the design."""
    parent = design.parents.get(layer.id)
    above = [parent, design.parents.get(parent.id), *parent.children] if parent else []
    below = [inner for child in layer.children for inner in (child, *child.children)]
    return [layer, design.root, *filter(None, above), *below]


def _sizes(layer: Layer, design: Design) -> Iterator[float]:
    for extent, size in ((layer.horizontal, layer.local.width), (layer.vertical, layer.local.height)):
        is_stated = extent.intent == "fixed" or layer.is_drawing or design.reduced
        yield from filter(None, (size if is_stated else None, extent.minimum, extent.maximum))
    if layer.layout:
        yield from _lengths(f"{layer.layout.columns} {layer.layout.rows}")


def _distances(layer: Layer, design: Design) -> Iterator[float]:
    if layer.layout:
        yield from (*layer.layout.padding, layer.layout.row_gap, layer.layout.column_gap)
    if not layer.in_flow and (parent := design.parents.get(layer.id)):
        box = layer.local
        yield from (box.x, box.y, parent.local.width - box.right, parent.local.height - box.bottom)
