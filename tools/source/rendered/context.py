"""What the style languages know of a rendered page and its sources."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from fixui.tools.browser.mount import ElementRef, Location
from fixui.tools.browser.view.view import View
from fixui.tools.source.files.source_files import PAGES, TEMPLATES, SourceFile, SourceFiles
from fixui.tools.source.files.templates.outline import Tag
from fixui.tools.source.rendered.cascade import Rule, Styled
from fixui.tools.source.rendered.inspector import Inspector
from fixui.tools.source.rendered.sheets import Sheet, Sheets


@dataclass(frozen=True)
class Use:
    """A tag in a template."""

    file: SourceFile
    tag: Tag
    is_own: bool = True  # it makes the element itself; otherwise it calls a component that does


class Context:
    def __init__(self, view: View, files: SourceFiles) -> None:
        self.view = view
        self.files = files
        self.inspector = Inspector(view)
        self.sheets = Sheets(view, files)
        # What a search knows, and a verdict alone doesn't.
        self.themed: Mapping[str, tuple[str, ...]] = {}  # see `Setting`
        self.has_themes = False
        self.expected: Mapping[str, Mapping[str, str]] = {}  # by an element's path, the values that it lacks
        self.among_siblings: tuple[str, ...] = ()  # see `Plan`
        self.has_other_widths = False  # the job has a case at another width
        self._uses: dict[str, list[Use]] = {}

    async def sheet_of(self, rule: Rule) -> Sheet | None:
        return await self.sheets.get(rule.body.sheet, rule.body.text) if rule.body else None

    @cached_property
    def page(self) -> SourceFile | None:
        """The HTML file that is shown, if it is one."""
        return next(iter(self.files.some([self.view.file_of(self.view.page.url)], PAGES)), None)

    @cached_property
    def loaded(self) -> list[SourceFile]:
        mount = self.view.mount
        target = [mount.root / mount.target] if mount.target else []
        return self.files.some([*target, *sorted(self.view.loaded_files)], TEMPLATES)

    async def templates(self, element: Styled) -> list[SourceFile]:
        """The files that may hold an element's classes, styles or text, the nearest first."""
        near = [use.file for use in await self.uses(element)]
        return self.files.closure([*self.files.closure(near, TEMPLATES), *self.loaded], TEMPLATES)

    async def uses(self, element: Styled) -> list[Use]:
        """The element's own tag, then the calls of the components around it."""
        path = element.ref.path
        if path not in self._uses:
            self._uses[path] = await self._in_components(ElementRef(path)) or self._in_page(element)
        return self._uses[path]

    async def _in_components(self, ref: ElementRef) -> list[Use]:
        origin = await self.view.source_of(ref)
        locations = enumerate([origin.location, *origin.owners] if origin else [])
        return [use for index, location in locations if (use := self.use_at(location, is_own=index == 0))]

    def use_at(self, location: Location | None, *, is_own: bool) -> Use | None:
        if not location or not (file := self.files.get(location.file)):
            return None
        offset = file.offset(location.line - 1, location.column)
        tags = [tag for tag in file.outline.tags if tag.opening.holds(offset)]
        return Use(file, tags[-1], is_own) if tags else None

    def _in_page(self, element: Styled) -> list[Use]:
        """Browsers add and scripts move elements, so the place in the order only breaks ties."""
        if not self.page:
            return []
        text = self.page.text
        tags = [tag for tag in self.page.outline.tags if tag.name.lower() == element.tag.lower()]

        def differences(tag: Tag) -> int:
            named = {each.name: each.value.of(text).split() for each in tag.attributes if each.value}
            return sum(named.get(name, []) != element.attributes.get(name, "").split() for name in ("id", "class"))

        best = min(enumerate(tags), key=lambda at: (differences(at[1]), abs(at[0] - element.ordinal)), default=None)
        return [Use(self.page, best[1])] if best else []
