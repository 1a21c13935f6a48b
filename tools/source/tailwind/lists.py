"""Where classes are written: in attributes, in the strings given to `cn`, `clsx` or `cva`, and after `@apply`."""

import re
from dataclasses import dataclass

from fixui.tools.source.files.patches import TextEdit
from fixui.tools.source.files.source_files import SourceFile
from fixui.tools.source.files.templates.outline import Span
from fixui.tools.source.rendered.cascade import Styled
from fixui.tools.source.rendered.context import Context, Use

MOST_LISTS = 3  # that are tried for one class
# tailwind-merge drops some of a list's classes, so not all of them need be on the element.
_LEAST_SHARE = 0.4


@dataclass(frozen=True)
class ClassList:
    file: SourceFile
    span: Span
    whole: Span | None = None  # the attribute or `@apply` that has nothing else in it

    @property
    def names(self) -> list[str]:
        return self.span.of(self.file.text).split()

    def alternatives(self) -> list[list[str]]:
        """For a list such as `size: { sm: "p-2" }`, the classes of the other sizes."""
        entries = [each for each in self.file.outline.entries if each.holder and each.kind == "string"]
        own = next((each for each in entries if each.value.holds(self.span.start)), None)
        siblings = (each for each in entries if own and each is not own and each.holder == own.holder)
        return [each.value.of(self.file.text)[1:-1].split() for each in siblings]

    def find(self, name: str) -> Span:
        found = re.search(rf"(?<!\S){re.escape(name)}(?!\S)", self.span.of(self.file.text))
        assert found
        return Span(self.span.start + found.start(), self.span.start + found.end())

    def replaced(self, name: str, classes: str) -> TextEdit:
        return TextEdit(self.file.path, *self.find(name), self._quotable(classes))

    def without(self, name: str) -> TextEdit:
        span = self.whole if self.whole and self.names == [name] else self.find(name)
        return TextEdit(self.file.path, *self.file.with_space(span), "")

    def extended(self, classes: str) -> TextEdit:
        """After the last class without a variant, where a sorter would put it too."""
        names = self.names
        plain = [name for name in names if ":" not in name or ":" in classes] or names
        end = self.find(plain[-1]).end if plain else self.span.start
        return TextEdit(self.file.path, end, end, " " * bool(plain) + self._quotable(classes))

    def _quotable(self, classes: str) -> str:
        return classes.replace("'", '"') if self.file.text[self.span.start - 1] == "'" else classes


async def class_lists(context: Context, element: Styled, holding: str = "") -> list[ClassList]:
    """The strings that may give the element its classes, the likeliest first."""
    uses, present = await context.uses(element), set(element.classes)
    scored = []
    for file in await context.templates(element):
        if holding not in file.text:
            continue
        for string in file.outline.strings:
            names = string.span.of(file.text).split()
            if string.kind == "markup" or not names or (holding and holding not in names):
                continue
            share = sum(name in present for name in names) / len(names)
            nearness = _nearness(file, string.span, uses)
            if share >= _LEAST_SHARE and nearness is not None:
                found = ClassList(file, string.span, _sole_attribute(file, string.span))
                scored.append((nearness + 2 * share + min(len(names), 20) / 100, found))
    return [found for _, found in sorted(scored, key=lambda each: -each[0])]


def _nearness(file: SourceFile, span: Span, uses: list[Use]) -> float | None:
    """None for the classes of another HTML element."""
    for index, use in enumerate(uses):
        if use.file is file and use.tag.opening.holds(span.start):
            return 3 - index / 10
    holder = next((tag for tag in reversed(file.outline.tags) if tag.opening.holds(span.start)), None)
    if holder and holder.name.islower() and any(use.is_own for use in uses):
        return None
    files = [use.file for use in uses]
    return (1 - files.index(file) / 10 if file in files else 0) - bool(holder and uses)


def _sole_attribute(file: SourceFile, span: Span) -> Span | None:
    return next((each.span for tag in file.outline.tags for each in tag.attributes if each.value == span), None)
