"""Other values for the props of the components around some elements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fixui.tools.gate.verdict import Finding
from fixui.tools.project.stories import STORY_FILE
from fixui.tools.source.files.source_files import SourceFile
from fixui.tools.source.rendered.context import Use
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.uses.alternative import Alternative, Value
from fixui.tools.source.uses.compiler import Props, PropType, typed_props
from fixui.tools.source.uses.definitions import props_in_package, props_in_source, story_values
from fixui.tools.source.uses.families import StyledMarks
from fixui.tools.source.uses.spelling import (
    attribute_for,
    camel_case,
    entries,
    has_spread,
    literal_edit,
    number_in,
    outcomes,
    prop_edit,
    text_of,
)

# They say what an element is, holds or does, whatever else they may change.
_NOT_LOOK = re.compile(
    r"as|asChild|forwardedAs|component|element(Type)?|tag(Name)?|is|level|role|id|key|ref|slot|name|value|href|to"
    r"|src|alt|title|label|placeholder|children|class(Name)?|style|lang|dir|hidden|icon|aria-.*|data-fixui.*"
    r"|(on|auto|should|allows?|prevent|exclude|suppress|keep)[A-Z].*|default(?!Checked|Open|Expanded|Selected).*"
    r"|disable\w*(Ripple|Focus|Portal)\w*|(selection|validation|input)[A-Z]\w*|multi(line|ple)|.*Ripple"
)
STATE_PROP = re.compile(
    r"\$?(?:is|has|default)?(disabled|invalid|error|required|current|selected|active|checked|pressed|indeterminate"
    r"|open|expanded|loading|pending|busy|readonly|focused|hovered|state)",
    re.I,
)
_LENGTH = re.compile(r"spac|gap|gutter|pad|margin|size|elevation|radius|round|weight|^\$?[pm][xytrbl]?$", re.I)
_FORGETTABLE_LENGTH = re.compile(r"\$?(spacing|space|gap|size|padding|elevation)")
_OWN_LENGTHS = re.compile(r"(gap|Gap|margin\w*|padding\w*|width|\b[pm][xytrbl]?)\s*:|\b(gap|size|space-[xy])-")
_NEXT_IMAGE = re.compile(r"""import\s+(\w+)\s+from\s+["']next/image""")
_SCALE = (0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12)
_MOST_STATE_INSTANCES = 20


@dataclass(frozen=True)
class _Call:
    """One tag of a component, with all that it has rendered."""

    key: str
    name: str
    file: SourceFile  # in which `name` stands for the component
    use: Use | None  # None for the component that is mounted
    defined_in: SourceFile | None
    depth: int
    instances: list[dict[str, Any]]


async def prop_alternatives(
    tracer: Tracer, paths: Sequence[str], findings: Sequence[Finding], marks: StyledMarks
) -> list[Alternative]:
    calls = [call for each in await tracer.view.call("callsAround", paths) if (call := await _call(tracer, each))]
    # Next.js's Image has no prop that is a look, and throws on most other values.
    calls = [each for each in calls if each.name not in _NEXT_IMAGE.findall(each.file.text)]
    names: dict[SourceFile, set[str]] = {}
    for call in calls:
        names.setdefault(call.file, set()).add(call.name)
    typed = await typed_props(tracer.view.mount, names)
    read: dict[tuple[SourceFile, str], Props] = {}
    found: list[Alternative] = []
    mount = tracer.view.mount
    is_fed = bool(mount.props or mount.story or mount.example)
    for call in calls:
        if (key := (call.file, call.name)) not in read:
            read[key] = _read_props(tracer, call, marks, is_typed=bool(typed.get(key)))
        is_mount = not call.use or _is_example(tracer, call.use.file.path)
        for prop, kind in _props(tracer, call, typed.get(key, {}), read[key], marks).items():
            if STATE_PROP.fullmatch(prop):
                found += _states(call, prop, kind)
            elif is_look(prop, kind):
                found += _values(call, prop, kind, findings, is_mount=is_mount, is_fed=is_fed)
                found += [] if is_mount else _values_by_width(call, prop, kind, findings)
    return found


def _read_props(tracer: Tracer, call: _Call, marks: StyledMarks, *, is_typed: bool) -> Props:
    for file in dict.fromkeys(filter(None, (call.file, call.defined_in))):
        if found := props_in_source(tracer.files, file, call.name, marks):
            return found
    return {} if is_typed else props_in_package(tracer.view.mount, call.file, call.name)


def is_look(prop: str, kind: PropType) -> bool:
    if prop == "type":  # some libraries' word for the variant
        return not {"submit", "password", "email", "checkbox"} & {*kind.values}
    return not _NOT_LOOK.fullmatch(prop)


async def _call(tracer: Tracer, found: dict[str, Any]) -> _Call | None:
    view = tracer.view
    defined_in = tracer.files.get(view.file_of(found["definedIn"])) if found["definedIn"] else None
    use = tracer.use_at(await view.origins.locate(found["place"]), is_own=False) if found["place"] else None
    if use:
        name = use.tag.name if use.file.path.suffix != ".vue" else camel_case(f"-{use.tag.name}")
        return _Call(found["key"], name, use.file, use, defined_in, found["depth"], found["instances"])
    target = tracer.files.get(view.mount.root / view.mount.target) if view.mount.target else None
    if target and re.search(rf"\b(function|const|class) {re.escape(found['name'])}\b", target.text) and found["name"]:
        return _Call(found["key"], found["name"], target, None, target, found["depth"], found["instances"])
    if defined_in and not found["place"] and not _is_example(tracer, defined_in.path):
        name = found["name"] or defined_in.path.stem
        return _Call(found["key"], name, defined_in, None, defined_in, found["depth"], found["instances"])
    return None


def _is_example(tracer: Tracer, path: Path) -> bool:
    mount = tracer.view.mount
    return bool(STORY_FILE.fullmatch(path.name) or (mount.example and path == (mount.root / mount.example).resolve()))


def _props(tracer: Tracer, call: _Call, typed: Props, read: Props, marks: StyledMarks) -> Props:
    """Types that list a prop's values are the last word on it. Otherwise any hint will do."""
    first = call.instances[0]
    classes = [name for element in first["elements"] for name in element["attributes"].get("class", "").split()]
    is_checked = bool(typed) and call.file.path.suffix in (".ts", ".tsx")
    found = {}
    for prop in dict.fromkeys([*typed, *(() if is_checked else read), *first["props"]]):
        kind, present = typed.get(prop) or read.get(prop) or PropType(), first["props"].get(prop)
        if kind.is_open:
            hints: list[Value] = [*kind.values, *read.get(prop, kind).values]
            if isinstance(present, str) and re.fullmatch(r"[\w-]+", present) and not _NOT_LOOK.fullmatch(prop):
                stems = [
                    name.removesuffix(present) for name in classes if name.endswith((f"-{present}", f"_{present}"))
                ]
                others = [each for stem in stems for each in marks.rivals(stem, present)]
                hints += [*story_values(tracer.files, call.name, prop), *(others if len(set(hints)) < 2 else ())]
            hints += [True, False] if isinstance(present, bool) else []
            is_number = kind.is_number or (
                type(present) in (int, float) or (present is None and prop in first["props"])
            )
            kind = replace(kind, values=tuple(dict.fromkeys(hints)), is_number=is_number)
        if kind.values or kind.is_number or prop in read:
            found[prop] = kind
    return found


def _values(
    call: _Call, prop: str, kind: PropType, findings: Sequence[Finding], *, is_mount: bool, is_fed: bool
) -> Iterator[Alternative]:
    """`is_fed`: a value that is not typed in the tag may come from the props that it is mounted with."""
    use, by_value = call.use, dict[Value | None, list[int]]()
    written = use and attribute_for(use, prop)
    # A length that is added beside the tag's own styles would only make up for a wrong one in them.
    is_styled = use and _OWN_LENGTHS.search(use.tag.opening.of(use.file.text))
    for at, instance in enumerate(call.instances):
        if instance["props"].get(prop, "") is None:  # an object, such as a value for each width
            return
        # Vue reports defaults as if they were given.
        is_given = written or not use or has_spread(use)
        by_value.setdefault(instance["props"].get(prop) if is_given else None, []).append(at)
    for old, instances in by_value.items():
        typed = outcomes(use, prop) if use else {}
        is_handed_on = use and not written and old is not None and use.file.path.suffix != ".vue"
        away: list[Value | None] = [None] if old is not None and not kind.is_required else []
        for new in [*away, *kind.values, *(() if old is None and is_styled else _numbers(prop, kind, old, findings))]:
            if new is not None and old is not None and text_of(new) == text_of(old):
                continue
            new = float(new) if isinstance(old, int | float) and isinstance(new, str) and new.isdigit() else new
            # The other branch of a condition is another state, and both must not come to look alike.
            is_state = new is not None and len(typed) > 1 and text_of(new) in typed
            edit = prop_edit(use, prop, old, new) if use and not (is_mount or is_state or is_handed_on) else None
            for chosen in [[at] for at in instances[:_MOST_STATE_INSTANCES]] if is_state else [instances]:
                if edit or new is not None:
                    yield replace(
                        _alternative(call, prop, old, new, chosen),
                        edit=edit,
                        is_mount=is_mount or is_state or (is_fed and not edit),
                    )


def _values_by_width(call: _Call, prop: str, kind: PropType, findings: Sequence[Finding]) -> Iterator[Alternative]:
    """In `spacing={{ xs: 2, md: 4 }}`, only the entry that is in force cures anything."""
    for key, old, span in entries(call.use, prop) if call.use else ():
        for new in (*kind.values, *_numbers(prop, kind, old, findings)):
            if call.use and text_of(new) != text_of(old):
                other = _alternative(call, prop, old, new, list(range(len(call.instances))))
                edit = literal_edit(call.use, span, new)
                steps = ({**other.steps[0], "entry": key},)
                yield replace(other, name=f"{prop}.{key}", steps=steps, slot=f"{other.slot} {key}", edit=edit)


def _numbers(prop: str, kind: PropType, old: Value | None, findings: Sequence[Finding]) -> list[float]:
    """The usual steps of a scale, and what the design states, in pixels or in the unit that the prop seems to have."""
    if not kind.is_number or not (_FORGETTABLE_LENGTH.fullmatch(prop) if old is None else _LENGTH.search(prop)):
        return []
    pairs = [(number_in(each.expected), number_in(each.actual)) for each in findings]
    stated = [expected for expected, _ in pairs if expected]
    unit = old if isinstance(old, int | float) else 0
    scaled = [unit * expected / actual for expected, actual in pairs if unit and expected and actual]
    return [each for each in dict.fromkeys([*(() if unit > 12 else _SCALE), *scaled, *stated]) if each * 4 % 1 == 0]


def _states(call: _Call, prop: str, kind: PropType) -> Iterator[Alternative]:
    """Each instance has a state of its own."""
    word = found[1].lower() if (found := STATE_PROP.fullmatch(prop)) else prop
    for at, instance in enumerate(call.instances[:_MOST_STATE_INSTANCES]):
        old = instance["props"].get(prop)
        for new in kind.values if word == "state" else [not old]:
            if new != old:
                other = _alternative(call, prop, old, new, [at])
                if word == "state":
                    yield replace(other, is_mount=True)
                else:
                    yield replace(other, kind="state", name=word, written=prop, is_mount=True, old=bool(old))


def _alternative(call: _Call, prop: str, old: Value | None, new: Value | None, instances: list[int]) -> Alternative:
    elements = [element for at in instances for element in call.instances[at]["elements"]]
    is_one_of_many = len(instances) == 1 < len(call.instances) and elements and elements[0]["text"]
    return Alternative(
        "prop",
        call.name,
        prop,
        old,
        new,
        steps=({"key": call.key, "instances": instances, "name": prop, "value": new},),
        scope=tuple(element["path"] for element in elements),
        slot=f"{call.key} {prop} {instances}",
        use=call.use,
        size=tuple(elements[0]["size"]) if elements else (0, 0),
        label=elements[0]["text"] if is_one_of_many else "",
        count=len(instances),
        depth=call.depth,
    )
