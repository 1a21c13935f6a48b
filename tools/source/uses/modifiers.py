"""Other modifier classes and `data-` attributes for an element, where they are typed in its tag."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fixui.tools.browser.mount import ElementRef
from fixui.tools.source.files.patches import TextEdit
from fixui.tools.source.rendered.context import Use
from fixui.tools.source.tailwind.lists import ClassList
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.uses.alternative import Alternative, Step
from fixui.tools.source.uses.families import StyledMarks, is_step
from fixui.tools.source.uses.spelling import attribute_for, prop_edit

_Element = dict[str, Any]  # as `twinsOf` gives it
_UTILITY_FAMILY = 3  # classes with one stem that set the same properties are a family from this many on


async def modifier_alternatives(
    tracer: Tracer, twins: Sequence[list[_Element]], marks: StyledMarks
) -> list[Alternative]:
    """`twins` has, for each element, all that its tag made."""
    found: list[Alternative] = []
    states = {(each["name"], each["value"]) for each in marks.states}
    for elements in twins:
        classes = _classes(elements[0])
        swaps = [
            (base, old, new)
            for base, old, new in _swaps(classes, marks)
            if not {("class", old), ("class", new)} & states
        ]
        values = [each for each in _values(elements[0], marks) if (each[0], each[2] or "true") not in states]
        for use in await _uses(tracer, elements[0]) if swaps or values else []:
            made = elements if use.is_own else [each for each in elements if _same(use, await _uses(tracer, each))]
            for base, old, new in swaps:
                typed = _typed(use, old or base)
                if typed and not await _is_tailwind(tracer, new or old or base) and _fits(tracer, base, new):
                    edit = (
                        typed.extended(new or "")
                        if not old
                        else typed.replaced(old, new)
                        if new
                        else typed.without(old)
                    )
                    step: Step = {"name": "class", "without": [old] if old else [], "adding": [new] if new else []}
                    having = [each for each in made if (old or base) in _classes(each)]
                    swap = _alternative(use, having, "class", old, new, step, edit)
                    found.append(replace(swap, doubt=_doubt_of_variant(use, new)))
            for name, old, new in values if use.is_own else []:
                if change := prop_edit(use, name, old, True if new == "" else new):
                    is_typed = old is None or attribute_for(use, name)
                    step = {"name": name, "value": new}
                    found += [_alternative(use, made, name, old, new, step, change)] if is_typed else []
    return found


def _classes(element: _Element) -> list[str]:
    return str(element["attributes"].get("class", "")).split()


def _swaps(classes: list[str], marks: StyledMarks) -> Iterator[tuple[str, str | None, str | None]]:
    """The base class, the modifier to take away, and the one to give."""
    for name in classes:
        bases = [other for other in classes if name.startswith(f"{other}-")]
        stems = [name[: found.end()] for found in re.finditer(r"(?<=\w)-+(?=\w)", name)]
        if not stems or "__" in name.removeprefix(stems[-1]):
            stems = []
        # A modifier's own name may have several words. A utility's has one.
        stem = next((each for each in stems if each.endswith("--")), stems[-1]) if stems else ""
        ending = name.removeprefix(stem)
        rivals = [stem + each for each in marks.rivals(stem, ending)] if stem else []
        if not (bases or stem.endswith("--") or is_step(ending)):
            rivals = [each for each in rivals if {*marks.classes[each]} == {*marks.classes.get(name, ())}]
            rivals = rivals if len(rivals) + 1 >= _UTILITY_FAMILY else []
        yield from ((bases[0] if bases else "", name, each) for each in rivals if each not in classes)
        if name in marks.classes and bases:
            yield bases[0], name, None
        companions = [each for each in marks.companions.get(name, []) if each in marks.classes]
        modifiers = [f"{name}-{each}" for each in marks.endings(f"{name}-")] + companions
        # One that overrides a modifier which is there already would have to replace it.
        decided = {style for each in modifiers if each in classes for style in marks.classes[each]}
        for each in dict.fromkeys(modifiers):
            if each not in classes and decided.isdisjoint(marks.classes[each]):
                yield name, None, each
        for other in companions:
            if other in classes and other not in marks.alone and not other.startswith(f"{name}-"):
                yield from ((name, other, each) for each in [None, *companions] if each not in classes)


def _values(element: _Element, marks: StyledMarks) -> Iterator[tuple[str, str | None, str | None]]:
    """The attribute, its value, and another. One that it lacks must be asked for together with one of its classes."""
    asked = {each for name in _classes(element) for each in marks.companions.get(name, [])}
    for name, values in marks.attributes.items():
        old = element["attributes"].get(name)
        if name.startswith("data-") and not name.startswith(("data-v-", "data-fixui", "data-slot", "data-theme")):
            if old is not None:
                yield from ((name, old, new) for new in [None, *values] if new != old)
            elif name in asked:
                yield from ((name, None, new) for new in values)


def _fits(tracer: Tracer, base: str, new: str | None) -> bool:
    """`card-title` is no modifier of `card`: where it is used, it stands without it."""
    if not base or not new or "--" in new:
        return True
    lists = (
        string.span.of(file.text).split()
        for file in tracer.loaded
        if new in file.text
        for string in file.outline.strings
        if string.kind == "attribute"
    )
    return not any(new in names and base not in names for names in lists)


def _doubt_of_variant(use: Use, new: str | None) -> str:
    """Where a condition chooses `card--flat`, `card__button--flat` is for that variant alone."""
    _, dashes, ending = (new or "").rpartition("--")
    chosen = re.search(rf"[?:&]\s*[\"'`]([\w-]+--{re.escape(ending)})[\"'`]", use.file.text) if dashes else None
    is_other_part = chosen and new and chosen[1] != new and new.startswith(chosen[1].partition("--")[0])
    return (
        f"`{chosen[1]}` is chosen by a condition, and every variant would get this." if chosen and is_other_part else ""
    )


async def _uses(tracer: Tracer, element: _Element) -> list[Use]:
    styled = await tracer.inspector.styled(ElementRef(element["path"]))
    return await tracer.uses(styled) if styled else []


def _same(use: Use, others: list[Use]) -> bool:
    return any(use.tag is other.tag for other in others)


def _typed(use: Use, name: str) -> ClassList | None:
    """The string of the tag that has the class, unless a condition chooses it."""
    attribute, text = use.tag.attribute("class", "className"), use.file.text
    if not attribute or not attribute.value:
        return None
    for string in use.file.outline.strings:
        if attribute.value.holds(string.span.start) and name in string.span.of(text).split():
            is_chosen = re.search(r"[?:&|{]\s*[\"'`]$", text[attribute.value.start : string.span.start])
            return None if is_chosen else ClassList(use.file, string.span)
    return None


async def _is_tailwind(tracer: Tracer, name: str) -> bool:
    """Its utilities are values, and are repaired as such."""
    sheets = [each for each in await tracer.sheets.all() if "tailwindcss" in each.text or "--tw-" in each.text]
    return any(
        f".{name}" in sheet.text.replace("\\", "") and not any(f".{name}" in file.text for file in sheet.files)
        for sheet in sheets
    )


def _alternative(
    use: Use, elements: list[_Element], name: str, old: str | None, new: str | None, step: Step, edit: TextEdit
) -> Alternative:
    return Alternative(
        "class" if name == "class" else "prop",
        use.tag.name if not use.is_own else f"<{use.tag.name}>",
        name,
        old,
        new,
        steps=tuple({**step, "path": each["path"]} for each in elements),
        scope=tuple(each["path"] for each in elements),
        slot=f"{use.file.path} {use.tag.opening} {name} {(old or new) if name == 'class' else ''}",
        use=use,
        edit=edit,
        size=tuple(elements[0]["size"]),
        count=len(elements),
        depth=100,  # a prop that does the same comes first
    )
