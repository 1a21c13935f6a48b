"""Size, weight, slant, spacing, colour and decoration, for each run of text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fixui.tools.base.color import Color
from fixui.tools.browser.capture import Element
from fixui.tools.browser.capture.fonts import FontRequest, UsedFonts
from fixui.tools.figma.model import Gradient, TextStyle, px
from fixui.tools.gate import tolerances
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.checks import gradients
from fixui.tools.gate.checks.fills import same_paint
from fixui.tools.gate.layout.lines import RenderedText
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.mismatch import Mismatch, PixelCondition
from fixui.tools.gate.scene.page import text_color
from fixui.tools.gate.verdict import Note


def check(paired: PairedPage, used: UsedFonts) -> Iterator[Mismatch | Note]:
    for text in paired.texts.values():
        runs = dict.fromkeys((piece.element, style) for piece, styles in text.styles.items() for style in styles)
        if not text.reads_right and len(text.text.runs) > 1:
            continue  # there is no telling which words should have which style
        found = {
            run: [*_metrics(text, *run, used), *_decoration(paired, text, *run), *_color(paired, text, *run)]
            for run in runs
        }
        mismatches = list(dict.fromkeys(mismatch for each in found.values() for mismatch in each))
        if mismatches and not all(found.values()) and "text-runs" in text.layer.silent:
            mismatches = [
                replace(mismatch, condition=PixelCondition("text", text.layer.box)) for mismatch in mismatches
            ]
            message = f"{text.layer.name}: the JSON has no styles for parts of this text, so only pixels judge them."
            yield Note("unchecked", message, text.layer.id)
        if reason := text.unlike_export:
            yield Note("unchecked", f"{text.layer.name}: its pixels aren't compared, as {reason}.", text.layer.id)
        yield from mismatches


def _metrics(text: RenderedText, element: Element, run: TextStyle, used: UsedFonts) -> Iterator[Mismatch]:
    def mismatch(name: str, expected: str, actual: str, size: float, secondary: bool = False) -> Mismatch:
        return Mismatch(
            Check.TYPE,
            text.layer,
            element,
            property=name,
            expected=expected,
            actual=actual,
            size=size,
            box=text.ink,
            secondary=secondary,
        )

    style, size = element.style, element.length("font-size") * element.zoom
    # A superscript is the font's own, or else smaller letters of any size.
    is_small_script = run.position != "normal" and size < run.size - tolerances.FONT_SIZE
    featured = any(feature in (("sups", 1), ("subs", 1)) for feature in run.features)
    if style["font-variant-position"] != run.position and not (is_small_script or featured):
        yield mismatch("font-variant-position", run.position, style["font-variant-position"], 4)
    if wrong_size := abs(size - run.size) > tolerances.FONT_SIZE and not is_small_script:
        yield mismatch("font-size", px(run.size), px(size), 2 * abs(size - run.size))
    varied = _varied_weight(text, element, used)
    weight = float(varied[1] if varied else style["font-weight"])
    if weight not in (run.weight, run.stated_weight):
        name, expected = "font-weight", str(run.weight)
        if varied:
            name, expected = "font-variation-settings", varied.string.replace(varied[0], f'"wght" {run.weight}')
        yield mismatch(name, expected, style[name], abs(weight - run.weight) / 50)
    if (style["font-style"] != "normal") != run.italic:
        yield mismatch("font-style", "italic" if run.italic else "normal", style["font-style"], 4)
    spacing = _length(element, "letter-spacing") * element.zoom
    if (error := abs(spacing - run.letter_spacing)) > tolerances.LETTER_SPACING and len(text.passage.key) > 1:
        in_ems = (
            wrong_size and size > 0 and abs(spacing * run.size / size - run.letter_spacing) <= tolerances.LETTER_SPACING
        )
        yield mismatch("letter-spacing", px(run.letter_spacing), px(spacing), 4 * error, in_ems)
    if abs(words := element.length("word-spacing")) > tolerances.LETTER_SPACING and len(text.passage.pieces) > 1:
        yield mismatch("word-spacing", "0", px(words), abs(words))
    if style["font-variant-caps"] != run.caps:
        yield mismatch("font-variant-caps", run.caps, style["font-variant-caps"], 4)
    if (outline := element.length("-webkit-text-stroke-width")) and not text.layer.stroke:
        yield mismatch("-webkit-text-stroke-width", "0", px(outline), 4 * outline)


def _varied_weight(text: RenderedText, element: Element, used: UsedFonts) -> re.Match[str] | None:
    """In a variable font, this setting overrides `font-weight`."""
    setting = re.search(r'"wght" ([\d.]+)', element.style["font-variation-settings"])
    nodes = (piece.node for piece in text.passage.pieces if piece.element is element)
    fonts = used.get(FontRequest.of(next(nodes)), ()) if setting else ()
    return None if fonts and fonts[0].single_weight else setting


def _decoration(paired: PairedPage, text: RenderedText, element: Element, expected: TextStyle) -> Iterator[Mismatch]:
    decorator = _decorator(element)
    actual = decorator.style["text-decoration-line"]
    hugs = element.box.width <= text.ink.width + tolerances.TEXT_WIDTH
    ruled = hugs and paired.pairing.actual.surfaces[element].bands[2]
    if actual == expected.decoration:
        differences = [*_line_differences(decorator, expected)] if actual != "none" else []
    else:
        is_border = ruled and (actual, expected.decoration) == ("none", "underline")
        differences = [] if is_border else [("text-decoration-line", expected.decoration, actual)]
    for name, wanted, found in differences:
        yield Mismatch(
            Check.TYPE, text.layer, decorator, property=name, expected=wanted, actual=found, size=4, box=text.ink
        )


def _line_differences(decorator: Element, expected: TextStyle) -> Iterator[tuple[str, str, str]]:
    """In what the design states of a line. Where it is automatic, Figma and the browser each have their own way."""
    style = decorator.style
    if expected.decoration_style not in (None, style["text-decoration-style"]):
        yield "text-decoration-style", expected.decoration_style or "", style["text-decoration-style"]
    color = decorator.color("text-decoration-color")
    if expected.decoration_color and not tolerances.same_color(expected.decoration_color, color):
        yield "text-decoration-color", expected.decoration_color.css, color.css
    typed = style["text-decoration-thickness"]
    # Chromium's own is a tenth of the size, and it paints whole pixels.
    thickness = _length(decorator, "text-decoration-thickness") or decorator.length("font-size") // 10
    if expected.decoration_thickness and abs(max(1, thickness) - expected.decoration_thickness) >= 1:
        yield "text-decoration-thickness", px(expected.decoration_thickness), typed


def _length(element: Element, name: str) -> float:
    """A percentage is of the font's size."""
    value = element.style[name]
    return float(value[:-1]) * element.length("font-size") / 100 if value.endswith("%") else element.length(name)


def _decorator(element: Element) -> Element:
    """A line under an element also runs under its descendants, but for floating and inline blocks."""
    for each in element.lineage():
        if each.style["text-decoration-line"] != "none":
            return each
        if each.out_of_flow or each.style["display"].startswith("inline-") or each.tag == "button":
            break
    return element


def _color(paired: PairedPage, text: RenderedText, element: Element, run: TextStyle) -> Iterator[Mismatch]:
    layer, expected_color, actual_color = text.layer, run.color, text_color(element)
    if paired.pairing.expected.is_mask(layer):
        return
    clipper = next((each for each in element.lineage() if "text" in each.style["background-clip"]), None)
    if clipper and not actual_color.alpha:
        yield from _gradient(text, clipper, run, tuple(art.value for art in clipper.art if art.kind == "gradient"))
        return
    opacity, actual_opacity = (
        paired.pairing.expected.surfaces[layer].opacity,
        paired.pairing.actual.surfaces[element].opacity,
    )
    outlined = element.length("-webkit-text-stroke-width") or element.style["fill"].startswith("url")
    if run.fills and actual_color.alpha * actual_opacity < tolerances.FAINTEST_TEXT <= opacity and not outlined:
        message = "The text is there but can't be seen, so something else stands in for it."
        yield Mismatch(
            Check.SOUNDNESS,
            layer,
            element,
            property="color",
            expected="visible text",
            actual="transparent",
            size=50,
            message=message,
            box=text.ink,
        )
    elif (
        expected_color and actual_color.alpha and not same_paint(expected_color, opacity, actual_color, actual_opacity)
    ):
        behind = paired.export.behind(layer.box)
        is_one_run = len(text.text.runs) == 1  # or the solid ink may be that of another
        if is_one_run and paired.export.overrules(layer.box, expected_color, actual_color.faded(actual_opacity)):
            return
        if not (
            behind
            and tolerances.same_color(
                expected_color.faded(opacity).over(behind), actual_color.faded(actual_opacity).over(behind)
            )
        ):
            condition = (
                PixelCondition("text", layer.box)
                if "opacity" in layer.silent and _is_paler(actual_color, expected_color, actual_opacity)
                else None
            )
            yield Mismatch(
                Check.TYPE,
                layer,
                element,
                property="color",
                expected=expected_color.css,
                actual=actual_color.css,
                size=expected_color.distance(actual_color),
                box=text.ink,
                condition=condition,
            )
    elif expected_color is None and not outlined:
        yield from _gradient(text, element, run, ())  # its own colour covers any gradient behind it


def _is_paler(actual: Color, expected: Color, opacity: float) -> bool:
    return actual.alpha * opacity < expected.alpha and actual.hex == expected.hex


def _gradient(
    text: RenderedText, element: Element, run: TextStyle, actual_layers: tuple[str, ...]
) -> Iterator[Mismatch]:
    """On the page a gradient spans the element, which may be wider than the layer, so other numbers may be right."""
    expected_layers = tuple(paint.css for paint in reversed(run.fills) if isinstance(paint, Gradient))
    if expected_layers and (found := gradients.difference(expected_layers, actual_layers, text.layer)):
        condition = PixelCondition("text", text.layer.box) if actual_layers and not found.is_in_color_alone else None
        yield replace(found.mismatch(text.layer, element, "background-image", condition), box=text.ink)
