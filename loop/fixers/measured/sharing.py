"""Code that others use is edited only where the design shows that it, and not this use of it, is wrong."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fixui.loop.fixers.measured.remedies.base import FindingGroup
from fixui.tools.figma.model import Design, Layer
from fixui.tools.figma.snapshot.snapshot import RestObject
from fixui.tools.source.files.patches import Patch
from fixui.tools.source.files.source_files import PAGES, SourceFiles
from fixui.tools.source.files.users import Served, served_at, served_by_token
from fixui.tools.source.values.kin import Kin, kin_of
from fixui.tools.source.values.roles import is_named, is_step, telling_words

# These name half of all layers and components, and so tell nothing.
_VAGUE = {
    *("frame", "group", "flex", "box", "stack", "row", "column", "grid", "layout", "container", "wrapper", "section"),
    *("content", "item", "slot", "root", "index", "main", "app", "component", "components", "style", "styles"),
    *("variant", "variants", "tone", "font", "padding", "gap", "field"),
}
_STATUS = {"positive", "success", "warning", "danger", "destructive", "negative", "error", "invalid", "critical"}
_RELATIVE = re.compile(r"[\d.]+(em|%)")
_SHORTEST_STEM = 3  # "nav" stands for "navigation"
_OVERRIDDEN: dict[Kin, tuple[str, ...]] = {
    "paint": ("fill", "stroke", "effect", "opacity", "inheritfill", "inheritstroke", "inheriteffect"),
    "type": (
        "font",
        "lineheight",
        "letterspacing",
        "textcase",
        "textdecoration",
        "textalign",
        "inherittext",
        "textstyle",
    ),
    "shape": ("cornerradius", "rectanglecorner", "topleftradius"),
    "spacing": ("padding", "itemspacing", "counteraxisspacing", "stackpadding", "stackspacing"),
    "size": ("width", "height", "size", "layoutgrow", "layoutalign", "layoutsizing", "primaryaxissizing"),
    "layout": ("primaryaxisalign", "counteraxisalign", "layoutmode", "layoutwrap"),
}


class Sharing:
    """For the sources as they were at one load."""

    def __init__(self, files: SourceFiles, target: Path | None) -> None:
        self.files = files
        self.target = target
        self._served: dict[object, Served] = {}

    def served(self, patch: Patch) -> list[Served]:
        for token in patch.tokens:
            self._served[token] = self._served.get(token) or served_by_token(self.files, token, patch.edits[0].file)
        places = [] if patch.tokens else [(edit.file, edit.start) for edit in patch.edits]
        for path, offset in places:
            if (path, offset) not in self._served and (file := self.files.get(path)):
                self._served[path, offset] = served_at(self.files, file, offset)
        return list(dict.fromkeys(self._served[key] for key in (*patch.tokens, *places) if key in self._served))

    def risk(self, patch: Patch, group: FindingGroup) -> str:
        risks = (self._risk(each, patch, group) for each in self.served(patch)) if group.layer else ()
        return next(filter(None, risks), "")

    def _risk(self, served: Served, patch: Patch, group: FindingGroup) -> str:
        layer, design = group.layer, group.design
        assert layer and design
        # The design is of the target's own code, whoever uses that, except for what only this instance has.
        is_own = served.homes == {self.target}
        if len(served.others(self.target)) <= is_own and (is_own or not served.is_published):
            return ""
        if is_overridden(group):
            return f"Only this instance has that value in the design, and `{served.name}` has other users."
        if patch.tokens:  # `corrections` has weighed it
            return ""
        if not is_own and _follows_parent(group):
            return (
                f"The {group.first.property} of `{served.name}` follows what is around it, which differs in other uses."
            )
        style = layer.tokens.get("font")
        if kin_of(group.first.property) == "type" and style and style.kind == "style":
            if not self._is_style(style.name, patch, group):
                return f'`{served.name}` has other users, and is not the design\'s "{style.name}".'
            if not patch.on_ancestor:
                return ""
        if status := self._status_gained(served, patch):
            return f'`{served.name}` has other users, and "{status}" may be only what this one has to say.'
        is_meant = _is_called(served, layer, design) or self._fulfils_name(served, patch)
        is_borrowed = sum(home.suffix not in PAGES for home in served.homes) > 1  # as Button's classes by an IconButton
        if not is_own and (not is_meant or is_borrowed or group.first.property == "width"):
            return f"`{served.name}` has other users, and nothing shows that it is wrong for them too."
        wrapper = None if is_own else min(served.wrappers - {self.target}, default=None)
        return (
            f"{self.files.name(wrapper)} is built on `{served.name}`, and has a design of its own." if wrapper else ""
        )

    def _is_style(self, style: str, patch: Patch, group: FindingGroup) -> bool:
        """Where the project has a token for the design's text style, the element has to use that."""
        element = group.element
        tokens = [each.name for each in element.variables if is_named(each.name, style)]
        used = [each.value for name in ("font", "font-size") if (each := element.winner(name))]
        texts = " ".join([*used, *(edit.text for edit in patch.edits)])
        return not tokens or any(f"var({name})" in texts for name in tokens)

    def _fulfils_name(self, served: Served, patch: Patch) -> bool:
        """As where `.tone-secondary` gets `--text-secondary`."""
        old, new = self._words(patch)
        return bool((new - old - _VAGUE) & telling_words([served.name]))

    def _status_gained(self, served: Served, patch: Patch) -> str:
        """As where a plain card gets the colour of success. A snapshot doesn't always say what is overridden."""
        old, new = self._words(patch)
        return "" if _STATUS & (old | telling_words([served.name, *served.names])) else min(new & _STATUS, default="")

    def _words(self, patch: Patch) -> tuple[frozenset[str], frozenset[str]]:
        """Of what it replaces, and of the values that it writes."""
        old = [file.text[edit.start : edit.end] for edit in patch.edits if (file := self.files.get(edit.file))]
        return telling_words(old), telling_words(edit.text.rpartition("{")[2] for edit in patch.edits)


def _follows_parent(group: FindingGroup) -> bool:
    """Then each use has another value, and this one can't speak for them."""
    name, element = group.first.property, group.element
    own = element.own(name) or (element.parent.own(name) if element.ref.pseudo and element.parent else None)
    if not own:
        return name == "color"
    return name == "font-size" and _RELATIVE.fullmatch(own.value) is not None


def _is_called(served: Served, layer: Layer, design: Design) -> bool:
    """Whether the code has the whole name of the layer, or of a component that holds it. `.card` is no Price Card."""
    holders = [each for each in _lineage(layer, design) if each.component or each is layer or each is design.root]
    names = (_distinctive([each.component.name if each.component else each.name]) for each in holders if not each.text)
    in_code = _distinctive(served.names)

    def is_in_code(word: str) -> bool:
        return any(word.startswith(other) or other.startswith(word) for other in in_code)

    return any(words and all(map(is_in_code, words)) for words in names)


def _distinctive(names: Iterable[str]) -> set[str]:
    return {word for word in telling_words(names) - _VAGUE if len(word) >= _SHORTEST_STEM and not is_step(word)}


def is_overridden(group: FindingGroup) -> bool:
    """Whether the design's instance departs from its main component in this."""
    if not group.layer or not group.design:
        return False
    overrides = (each for each in _overrides(group.design.snapshot.node) if each.get("id") == group.layer.id)
    fields = (field.lower() for each in overrides for field in each.get("overriddenFields", []))
    return any(field.startswith(_OVERRIDDEN[kin_of(group.first.property)]) for field in fields)


def _overrides(node: RestObject) -> Iterator[RestObject]:
    yield from node.get("overrides") or []
    for child in node.get("children") or []:
        yield from _overrides(child)


def _lineage(layer: Layer, design: Design) -> Iterator[Layer]:
    yield layer
    if parent := design.parents.get(layer.id):
        yield from _lineage(parent, design)
