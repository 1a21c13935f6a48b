"""What the source alone tells against an edit. Such an edit is only suggested."""

import re
from collections.abc import Sequence

from fixui.tools.css.syntax import Block
from fixui.tools.source.files.patches import Patch
from fixui.tools.source.rendered.cascade import Declaration, Rule, Styled, hands_down
from fixui.tools.source.rendered.context import Context
from fixui.tools.source.values import costs
from fixui.tools.source.values.declaration import Goal, SourceDeclaration
from fixui.tools.source.values.roles import telling_words

_FLUID = re.compile(r"\b(clamp|min|max)\(|\d([sdl]?v(w|h|i|min|max)|cq[a-z]+)\b")
_STATE = re.compile(
    r"(?<![:\\]):(hover|focus[\w-]*|active|visited|disabled|(user-)?invalid|checked|required|placeholder-shown|open)\b"
    r"|\[(aria-|data-(state|disabled|invalid|selected|hovered|pressed|focus|open|checked|active|current|theme))"
    r"|[.-](dark|active|selected|current|open|disabled|invalid|error|checked)(?![\w-])"
)
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}\b|rgba?\([\d\s.,/]+\)|(?<![\w-])[a-z]+-(black|white)(?![\w-])")
_TOKEN = re.compile(r"var\(\s*--(?!tw-)")
_PROPERTY_WORDS = {"font", "padding", "margin", "gap", "space", "spacing", "radius", "shadow", "width", "height"}


def risk_of_place(context: Context, declaration: Declaration) -> str:
    """Of editing a declaration that styles more than the component. In a page of its own, nothing else is there."""
    rule, owner = declaration.rule, declaration.owner
    if rule.origin == "sheet" and re.search(r"(^|,)\s*\*\s*(,|$)", rule.selector):
        return f"`{rule.selector}` styles every element."
    if owner.place == "outside" and not (context.page and all(len(each.children) <= 1 for each in owner.lineage())):
        return f"`{rule.selector or owner.tag}` lies outside the component."
    if rule.origin == "sheet" and not context.page and not re.search(r"[.#\[]", rule.selector):
        return f"`{rule.selector}` styles such elements on every page."
    return ""


def risk_of_removal(context: Context, declaration: Declaration) -> str:
    if is_conditional(declaration.rule):
        return "It takes away what is there for one state, theme or width."
    variables = filter(None, map(declaration.owner.winner, re.findall(r"--[\w-]+", declaration.value)))
    if own := next((each for each in variables if not each.is_global and not each.name.startswith("--tw-")), None):
        return f"It takes away what `{own.name}` is there to set."
    colors = (each for styled in declaration.owner.lineage() for each in styled.contenders("color") if each.authored)
    if _TOKEN.search(declaration.value) and [each for each in colors if not hands_down(each, "color")] == [declaration]:
        return "It gives up a token for the browser's own colour."
    if _FLUID.search(declaration.owner.resolve(declaration.value)):
        return "It takes away a value that follows the width."
    return risk_of_place(context, declaration)


def risk_of_literal(context: Context, patch: Patch, goal: Goal) -> str:
    """Of a colour where the author had written none, in a project with another theme."""
    is_paint = any(target.family in ("color", "gradient") for target in goal.values())
    is_at_risk = is_paint and context.has_themes and _has_literal(patch)
    return "The colour would stay as it is in another theme." if is_at_risk else ""


def risk_over_a_token(element: Styled, patch: Patch, goal: Goal) -> str:
    """Of adding a plain colour to a text that has its component's token by inheritance."""
    winner = element.winner("color") if "color" in goal and not element.own("color") else None
    has_token = winner and winner.owner.place != "outside" and _TOKEN.search(winner.value)
    return "It gives up the token that the text inherits." if has_token and _has_literal(patch) else ""


def _has_literal(patch: Patch) -> bool:
    return any(_COLOR.search(edit.text) for edit in patch.edits)


def is_conditional(rule: Rule) -> bool:
    return rule.conditional or _STATE.search(rule.selector) is not None


def with_risks_of_spelling(
    context: Context, written: SourceDeclaration, patches: Sequence[Patch], goal: Goal
) -> list[Patch]:
    """For the ways in which a language offers to rewrite one declaration."""
    risks = (_risk_of_spelling(context, written, patch, goal) for patch in patches)
    return with_risk_of_a_tie([patch.at_risk(risk) for patch, risk in zip(patches, risks, strict=True)], goal)


def with_risk_of_a_tie(patches: Sequence[Patch], goal: Goal) -> list[Patch]:
    """Languages offer two tokens at one cost only where these differ in another theme."""
    if all(target.family != "color" for target in goal.values()):
        return list(patches)

    def risk(patch: Patch) -> str:
        places = [(edit.file, edit.start) for edit in patch.edits]
        alike = (each for each in patches if each.cost == patch.cost and each.edits != patch.edits)
        rival = next((each for each in alike if [(edit.file, edit.start) for edit in each.edits] == places), None)
        return f"`{rival.edits[0].text.strip()}` fits as well, and differs in another theme." if rival else ""

    return [patch.at_risk(risk(patch)) for patch in patches]


def _risk_of_spelling(context: Context, written: SourceDeclaration, patch: Patch, goal: Goal) -> str:
    if patch.cost >= costs.TOKEN_DROPPED:
        return "It gives up a token, and the project has no other with that value and role."
    file = context.files.get(written.file)
    edits = [edit for edit in patch.edits if file and edit.file == file.path]
    old, new = " ".join(file.text[e.start : e.end] for e in edits if file), " ".join(edit.text for edit in edits)
    if _FLUID.search(old) and not _FLUID.search(new):
        return "It puts a fixed value in place of one that follows the width."
    if old.endswith(("transparent", "none")) and (risk := risk_of_literal(context, patch, goal)):
        return risk
    rule = file.block_at(written.offset) if file and not written.is_token else None
    return _risk_to_name(rule, old, new) if rule else ""


def _risk_to_name(rule: Block, old: str, new: str) -> str:
    """`.gap-400` stands for its value. `.button-small` is a variant, though one of its tokens may be called small."""
    name = "".join(re.findall(r"\.[\w-]+|::placeholder", rule.selector)[-1:])
    named, before, after = (telling_words([text]) - _PROPERTY_WORDS for text in (name, old, new))
    lost = named & (before - after)
    tokens = (each.value for each in rule.statements if re.search(r"var\(|\$", each.value))
    is_variant = name.startswith(".") and sum(not lost & telling_words([value]) for value in tokens) > 1
    is_at_risk = lost and not is_variant and not named & (after - before)
    return f"`{name}` is named for the value that it has now." if is_at_risk else ""
