"""Asks the browser for the rules that match an element."""

import json
import re
from importlib.resources import files
from typing import Any

from fixui.tools.base.geometry import Box
from fixui.tools.browser.mount import ElementRef
from fixui.tools.browser.view.view import View
from fixui.tools.css.properties import INHERITED, POSITIONAL, longhands
from fixui.tools.source.files.patches import RuleBody
from fixui.tools.source.rendered.cascade import Declaration, Origin, Rule, Styled
from fixui.tools.source.rendered.sheets import sheet_key

_Json = dict[str, Any]

_COMPUTED = sorted(
    {
        *INHERITED,
        *(
            longhand
            for name in (*POSITIONAL, "outline", "background", "flex", "flex-flow")
            for longhand in longhands(name)
        ),
        *("display", "position", "direction", "box-sizing", "width", "height", "opacity", "outline-offset"),
        *("box-shadow", "filter", "backdrop-filter", "mix-blend-mode", "text-decoration-line", "mask-image"),
        *("min-width", "min-height", "max-width", "max-height", "grid-template-columns", "grid-template-rows"),
    }
)


class Inspector:
    """For one view. It must be asked while no trial edit is in the page, since it keeps what it learns."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._known: dict[ElementRef, Styled] = {}

    async def styled(self, ref: ElementRef) -> Styled | None:
        """None where the element has left the page."""
        if ref not in self._known:
            await self._inspect(ref)
        return self._known.get(ref)

    async def _inspect(self, ref: ElementRef) -> None:
        script = files(__package__).joinpath("lineage.js").read_text(encoding="utf-8")
        asked = {"path": ref.path, "pseudo": ref.pseudo, "properties": _COMPUTED}
        lineage = json.loads(await self._view.page.evaluate(script, asked))
        if not lineage:
            return
        node = await self._view.node_id(ElementRef(ref.path))
        matched = await self._view.cdp.send("CSS.getMatchedStylesForNode", {"nodeId": node})
        entries = [matched, *matched.get("inherited", [])]
        if ref.pseudo:
            entries.insert(0, await self._pseudo_entry(ref.pseudo, node, matched))
        registered = _initial_values(matched)
        parent = None
        for facts, entry in reversed(list(zip(lineage, entries, strict=False))):
            at = ElementRef(facts["path"], facts["pseudo"])
            if at not in self._known:
                self._known[at] = self._build(at, facts, entry, parent, registered)
            parent = self._known[at]

    async def _pseudo_entry(self, pseudo: str, node: int, matched: _Json) -> _Json:
        for entry in matched.get("pseudoElements", []):
            if entry["pseudoType"] == pseudo:
                return {"matchedCSSRules": entry["matches"]}
        # A placeholder is an element in the control's own shadow tree.
        send = self._view.cdp.send
        pending = [(await send("DOM.describeNode", {"nodeId": node, "depth": -1, "pierce": True}))["node"]]
        while pending and pseudo == "placeholder":
            inner = pending.pop()
            if "-webkit-input-placeholder" in inner.get("attributes", []):
                pushed = await send("DOM.pushNodesByBackendIdsToFrontend", {"backendNodeIds": [inner["backendNodeId"]]})
                found = await send("CSS.getMatchedStylesForNode", {"nodeId": pushed["nodeIds"][0]})
                return {"matchedCSSRules": found.get("matchedCSSRules", [])}
            pending += [*inner.get("shadowRoots", []), *inner.get("children", [])]
        return {}

    def _build(self, ref: ElementRef, facts: _Json, entry: _Json, parent: Styled | None, registered: _Json) -> Styled:
        styled = Styled(
            ref=ref,
            tag=facts["tag"],
            attributes=facts["attributes"],
            computed=facts["computed"],
            box=Box(*facts["box"]),
            place=facts["place"],
            parent=parent,
            children=tuple(map(ElementRef, facts["children"])),
            natural_size=dict(zip(("width", "height"), facts["naturalSize"], strict=True)),
            ordinal=facts["ordinal"],
        )
        rules = [self._rule(match["rule"], styled) for match in entry.get("matchedCSSRules", [])]
        styled.rules = [
            *_plain_rule("browser", registered, styled),
            *(rule for rule in rules if rule.origin == "browser"),
            *_plain_rule("attribute", entry.get("attributesStyle"), styled),
            *(rule for rule in rules if rule.origin != "browser"),
            *_plain_rule("inline", entry.get("inlineStyle"), styled),
        ]
        return styled

    def _rule(self, found: _Json, owner: Styled) -> Rule:
        style = found["style"]
        header = self._view.stylesheets.get(style.get("styleSheetId"))
        rule = Rule(
            origin="sheet" if found["origin"] == "regular" else "browser",
            owner=owner,
            selector=" ".join([*reversed(found.get("nestingSelectors", [])), found["selectorList"]["text"]]),
            layers=tuple(layer["text"] for layer in found.get("layers", [])),
            conditional=bool(found.get("media") or found.get("containerQueries")),
        )
        if header and "range" in style:
            rule.body = RuleBody(sheet_key(header), *_start(style), style["cssText"], found["selectorList"]["text"])
            first = next(iter(found["selectorList"]["selectors"]), style)
            rule.opening = _start(first if "range" in first else style)
        _add_declarations(rule, style)
        return rule


def _initial_values(matched: _Json) -> _Json:
    """As a style: a custom property that is registered as not inherited starts afresh on every element."""
    found = []
    for rule in matched.get("cssPropertyRules", []):
        described = {each["name"]: each["value"] for each in rule["style"]["cssProperties"]}
        if described.get("inherits") == "false":
            found.append({"name": rule["propertyName"]["text"], "value": described.get("initial-value", "initial")})
    return {"cssProperties": found}


def _start(ranged: _Json) -> tuple[int, int]:
    return ranged["range"]["startLine"], ranged["range"]["startColumn"]


def _plain_rule(origin: Origin, style: _Json | None, owner: Styled) -> list[Rule]:
    if not style or not style["cssProperties"]:
        return []
    rule = Rule(origin, owner)
    _add_declarations(rule, style)
    return [rule]


def _add_declarations(rule: Rule, style: _Json) -> None:
    # After the declarations as they were written, the browser lists the longhands that they come to.
    written = [each for each in style["cssProperties"] if "range" in each] or style["cssProperties"]
    end = 0
    for each in written:
        start = style.get("cssText", "").find(each.get("text", ""), end)
        end = start + len(each.get("text", ""))
        if each.get("disabled") or not each.get("parsedOk", True):
            continue
        rule.declarations.append(
            Declaration(
                name=each["name"] if each["name"].startswith("--") else each["name"].lower(),
                value=re.sub(r"\s*!\s*important\s*$", "", each["value"], flags=re.I).strip(),
                rule=rule,
                important=each.get("important", False),
                span=(start, end),
                position=_start(each) if "range" in each else (0, 0),
            )
        )
