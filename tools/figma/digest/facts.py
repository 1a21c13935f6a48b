"""What the digest says about one layer."""

import json
import re
from dataclasses import dataclass

from fixui.tools.figma.model import Flag, Gradient, Layer, Paint, Solid, Stroke, Text, TextStyle, Token, css, number, px

_PLAIN_NAME = re.compile(r"[\w][\w ./&+-]*")
_LONGEST_NAME = 40
_INVISIBLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# The longhands whose variables are named beside each declaration.
_BOUND = {
    "padding": "padding-",
    "gap": ".*-gap",
    "border-radius": "border-.*-radius",
    "stroke": "border-(color|.*-width)",
    "background": "background-color",
    "filter": "box-shadow",
    "text-shadow": "box-shadow",
}


@dataclass(frozen=True)
class Facts:
    """Two layers with equal facts differ at most in their words, their hugged size and their place."""

    title: str
    sizing: str
    style: str
    font: str


def quote(text: str) -> str:
    """A design's words as one unmistakable string, whatever is in them."""
    return _INVISIBLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def label(name: str) -> str:
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    return short if _PLAIN_NAME.fullmatch(short) else quote(short)


def facts_of(layer: Layer) -> Facts:
    font = _declarations(_type(layer.text.style), layer) if layer.text else ""
    if "font" in layer.tokens:
        font = f"{_named(layer.tokens['font'])} {font}"
    return Facts(_title(layer), _sizing(layer), _declarations(_style(layer), layer), font)


def measure(layer: Layer) -> str:
    return f"{number(layer.local.width)}x{number(layer.local.height)}"


def wording(text: Text) -> str:
    """The words, and how each run differs from the rest."""
    base, parts = _type(text.style), []
    for run in text.runs:
        own = _type(run.style)
        changed = {name: own.get(name, "initial") for name in base | own if own.get(name) != base.get(name)}
        parts.append(quote(run.characters) + (f"{{{_declarations(changed)}}}" if changed else ""))
    return "+".join(parts)


def _title(layer: Layer) -> str:
    kind = "text" if layer.text else "vector" if layer.kind == "vector" else ""
    named_after_words = layer.text and layer.text.characters.strip().startswith(layer.name.strip())
    title = " ".join(filter(None, (kind, "" if named_after_words else label(layer.name))))
    if component := layer.component:
        variants = ", ".join(f"{label(key)}={label(value)}" for key, value in component.variants.items())
        source = label(component.name) if component.name != layer.name else ""
        title += f" <{': '.join(filter(None, (source, variants))) or 'instance'}>"
    return title


def _sizing(layer: Layer) -> str:
    across, down = layer.horizontal, layer.vertical
    words = [f"{across.intent}/{down.intent}"] if (across.intent, down.intent) != ("fixed", "fixed") else []
    if not layer.in_flow and (across.constraint, down.constraint) != ("start", "start"):
        words.append(f"pinned {across.constraint}/{down.constraint}")
    return " ".join(words)


def _style(layer: Layer) -> css.Style:
    style = css.layout_css(layer.layout) if layer.layout else {}
    if layer.layout and layer.layout.gap < 0:
        style["gap"] += " (overlap: use negative margins)"
    if layer.layout and layer.layout.first_on_top:
        style["stacking"] = "first on top"
    if layer.cell:
        style |= css.cell_css(layer.cell) | {"place-self": f"{layer.cell.align} {layer.cell.justify}"}
    for side, extent in (("width", layer.horizontal), ("height", layer.vertical)):
        limits = {f"min-{side}": extent.minimum, f"max-{side}": extent.maximum}
        style |= {name: px(limit) for name, limit in limits.items() if limit}
    style |= css.background_css(layer.fills, _flagged_paint) | css.shape_css(layer)
    if layer.smoothing and any(layer.radii):
        style["border-radius"] += " [approximate: without corner smoothing]"
    if layer.stroke and layer.asset and "stroke-align" in layer.silent:
        style["stroke"] = f"{layer.stroke.color.css if layer.stroke.color else ''} [exact: in the asset]"
    elif layer.stroke:
        style["stroke"] = _stroke(layer.stroke, layer)
    if layer.text:
        style |= _paragraph(layer.text, layer)
    if layer.kind == "vector":
        style["shape"] = "svg asset" if layer.asset else "paths"
    return style | _effects(layer) | ({"left out": ", ".join(layer.left_out)} if layer.left_out else {})


def _effects(layer: Layer) -> css.Style:
    style = css.effect_css(layer) | css.blend_css(layer)
    flags: dict[str, list[Flag]] = {"opacity": [Flag()]} if "opacity" in style else {}
    for shadow in layer.shadows:
        flags.setdefault(shadow.css_property, []).append(shadow.flag)
    for name, blur in (("filter", layer.blur), ("backdrop-filter", layer.backdrop_blur)):
        if blur:
            flags.setdefault(name, []).append(blur.flag)
    for name, found in flags.items():
        doubts = dict.fromkeys(str(flag) for flag in found if not flag.exact)
        style[name] = f"{style.get(name, 'none')} [{'; '.join(doubts) or 'exact'}]"
    if layer.mask:
        style["mask"] = f"{layer.mask.kind} of {label(layer.mask.layer.name)} above [{layer.mask.flag}]"
    return style


def _flagged_paint(paint: Paint) -> str:
    faded = (
        f" at opacity {number(paint.opacity)}" if not isinstance(paint, Solid | Gradient) and paint.opacity < 1 else ""
    )
    return paint.css if isinstance(paint, Solid) else f"{paint.css}{faded} [{paint.flag}]"


def _stroke(stroke: Stroke, layer: Layer) -> str:
    flag = stroke.flag
    if unknown := sorted(aspect.removeprefix("stroke-") for aspect in layer.silent if aspect.startswith("stroke-")):
        flag = Flag("approximate", f"{' and '.join(unknown)} not in the JSON")
    paint = stroke.color.css if stroke.color else ", ".join(paint.css for paint in reversed(stroke.paints))
    dashes = f" ({' '.join(map(px, stroke.dashes))})" if stroke.dashes else ""
    room = ", takes room" if stroke.in_layout else ""
    return f"{stroke.widths.css} {stroke.style}{dashes} {paint} {stroke.align}{room} [{flag}]"


def _paragraph(text: Text, layer: Layer) -> css.Style:
    lists = [f"{each.list_kind or 'no'}{each.level or ''}" for each in text.paragraphs]
    boxed = layer.vertical.intent != "hug" and text.vertical_align != "top"
    return css.paragraph_css(text) | css.stated(
        {
            "direction": "rtl" if text.direction == "rtl" else "",
            "align-content": {"center": "center", "bottom": "end"}[text.vertical_align] if boxed else "",
            "text-overflow": "ellipsis" if text.truncated else "",
            "line-clamp": str(text.max_lines or ""),
            "paragraph spacing": px(text.paragraph_spacing) if text.paragraph_spacing and len(lists) > 1 else "",
            "list kind and level by line": " ".join(lists) if any(each.list_kind for each in text.paragraphs) else "",
        }
    )


def _type(style: TextStyle) -> css.Style:
    link = {"link": quote(style.link)} if style.link else {}
    return css.font_css(style) | css.ink_css(style.fills, _flagged_paint) | link


def _declarations(style: css.Style, layer: Layer | None = None) -> str:
    parts = []
    for name, value in style.items():
        pattern = _BOUND.get(name, f"{re.escape(name)}$")
        bound = [token for key, token in (layer.tokens if layer else {}).items() if re.match(pattern, key)]
        parts.append(" ".join([f"{name}:{value}", *dict.fromkeys(map(_named, bound))]))
    return "; ".join(parts)


def _named(token: Token) -> str:
    return f"({'$' if token.kind == 'variable' else 'style '}{label(token.name)})"
