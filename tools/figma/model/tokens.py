"""The variables, styles and components that a node refers to, by name."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from fixui.tools.figma.model.values import Corners, Sides, Token
from fixui.tools.figma.snapshot.snapshot import RestObject, Snapshot

_RADII = [f"border-{corner.replace('_', '-')}-radius" for corner in Corners._fields]
_WIDTHS = [f"border-{side}-width" for side in Sides._fields]
_PROPERTIES: dict[str, list[str]] = {
    **{f"padding{side.title()}": [f"padding-{side}"] for side in Sides._fields},
    **{f"BORDER_{side.upper()}_WEIGHT": [name] for side, name in zip(Sides._fields, _WIDTHS, strict=True)},
    **{f"RECTANGLE_{at.upper()}_CORNER_RADIUS": [name] for at, name in zip(Corners._fields, _RADII, strict=True)},
    "topLeftRadius": [_RADII[0]],
    "topRightRadius": [_RADII[1]],
    "bottomRightRadius": [_RADII[2]],
    "bottomLeftRadius": [_RADII[3]],
    "cornerRadius": _RADII,
    "strokeWeight": _WIDTHS,
    "strokes": ["border-color"],
    "stroke": ["border-color"],
    "effect": ["box-shadow"],
    "text": ["font"],
    "x": ["width"],
    "y": ["height"],
    "minWidth": ["min-width"],
    "maxWidth": ["max-width"],
    "minHeight": ["min-height"],
    "maxHeight": ["max-height"],
    "gridRowGap": ["row-gap"],
    "gridColumnGap": ["column-gap"],
    "opacity": ["opacity"],
    "fontFamily": ["font-family"],
    "fontSize": ["font-size"],
    "fontWeight": ["font-weight"],
    "lineHeight": ["line-height"],
    "letterSpacing": ["letter-spacing"],
}


@dataclass(frozen=True, slots=True)
class Component:
    """What an instance is an instance of. A main component names itself."""

    id: str
    name: str  # of the set, for a variant
    set_id: str | None = None
    variants: dict[str, str] = field(default_factory=dict)
    properties: dict[str, str | bool] = field(default_factory=dict)  # text and boolean ones


def read_tokens(node: RestObject, snapshot: Snapshot) -> dict[str, Token]:
    """By CSS longhand; a text style is under `font`. Those that the snapshot doesn't name are left out."""
    properties = _properties_of(node)
    tokens: dict[str, Token] = {}
    for key, style_id in (node.get("styles") or {}).items():
        if name := (snapshot.styles.get(style_id) or {}).get("name"):
            tokens |= dict.fromkeys(properties.get(key, []), Token(name, "style"))
    variables = snapshot.variables.get("meta", snapshot.variables)
    variables = variables.get("variables", variables)
    for key, variable_id in _aliases(node.get("boundVariables") or {}) if variables else []:
        if variable := variables.get(variable_id):
            token = Token(variable["name"], code=(variable.get("codeSyntax") or {}).get("WEB"))
            tokens |= dict.fromkeys(properties.get(key, []), token)
    return tokens


def read_bound(node: RestObject) -> frozenset[str]:
    """The longhands that come from a variable or a style, whether or not the snapshot has its name."""
    keys = [*(node.get("styles") or {}), *(key for key, _ in _aliases(node.get("boundVariables") or {}))]
    properties = _properties_of(node) if keys else {}
    return frozenset(longhand for key in keys for longhand in properties.get(key, []))


def _properties_of(node: RestObject) -> dict[str, list[str]]:
    paint = ["color" if node.get("type") == "TEXT" else "background-color"]
    gaps = ["row-gap", "column-gap"] if node.get("layoutMode") == "VERTICAL" else ["column-gap", "row-gap"]
    return _PROPERTIES | {"fill": paint, "fills": paint, "itemSpacing": gaps[:1], "counterAxisSpacing": gaps[1:]}


def read_component(node: RestObject, snapshot: Snapshot) -> Component | None:
    if node.get("type") not in ("INSTANCE", "COMPONENT"):
        return None
    component_id = node.get("componentId") or node["id"]
    entry = snapshot.components.get(component_id) or {}
    name = entry.get("name") or node.get("name", "")
    pairs = [part.partition("=") for part in name.split(",")]
    variants = {key.strip(): value.strip() for key, _, value in pairs} if all(pair[1] for pair in pairs) else {}
    set_id = entry.get("componentSetId")
    if variants:  # an instance is called after its set, unless someone has renamed it
        name = (snapshot.component_sets.get(set_id or "") or {}).get("name") or node.get("name", name)
    properties = {}
    for key, given in (node.get("componentProperties") or {}).items():
        if given.get("type") == "VARIANT":
            variants[key] = given["value"]
        elif given.get("type") in ("TEXT", "BOOLEAN"):
            properties[property_name(key)] = given["value"]
    return Component(component_id, name, set_id, variants, properties)


def property_name(key: str) -> str:
    """Figma adds an id to it: `Label#6:4`."""
    return key.rsplit("#", 1)[0]


def _aliases(bound: dict[str, Any]) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    for key, value in bound.items():
        for alias in value if isinstance(value, list) else [value]:
            if isinstance(alias, dict):
                found += [(key, alias["id"])] if "id" in alias else _aliases(alias)
    return found
