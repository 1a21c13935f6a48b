"""Loads the fonts that a design needs, in the way that the project loads its others."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote_plus

from fixui.tools.base.fonts import fontsource_package
from fixui.tools.css.values import first_font
from fixui.tools.draft.names import kebab
from fixui.tools.draft.project.style import ProjectStyle
from fixui.tools.project.stack import Package
from fixui.tools.source.files.source_files import PAGES, SourceFile, SourceFiles

Faces = list[tuple[int, bool]]  # weight, and whether it is italic

_FONTSOURCE = re.compile(r"""(?m)^(.*["'])@fontsource/[^"'\n]+(["'].*)\n""")
_GOOGLE = re.compile(r"(?m)^([ \t]*)<link[^>]*fonts\.googleapis\.com/css[^>]*>\n")


@dataclass
class FontPlan:
    links: list[str] = field(default_factory=list)  # stylesheets for a page's head
    edits: dict[Path, str] = field(default_factory=dict)  # new texts of the project's files
    notes: list[str] = field(default_factory=list)


def plan_fonts(fonts: dict[str, Faces], project_style: ProjectStyle, files: SourceFiles) -> FontPlan:
    plan = FontPlan()
    for family, faces in fonts.items():
        loader = _for_page if project_style.target.suffix in PAGES else _for_component
        how = loader(family, faces, project_style, files, plan) or "nothing in the project loads it yet"
        weights = ", ".join(f"{weight}{' italic' * italic}" for weight, italic in faces)
        plan.notes.append(f"Needs the font {family} {weights}: {how}.")
    return plan


def _for_page(family: str, faces: Faces, project_style: ProjectStyle, files: SourceFiles, plan: FontPlan) -> str | None:
    everywhere = files.every((".css",))
    linked = [each for page in project_style.entries for each in files.imports(page)]
    if sheet := next((each for each in (*linked, *everywhere) if each in everywhere and _declares(each, family)), None):
        plan.links += [url] if (url := project_style.url(sheet.path)) not in plan.links else []
        return f"the page links {sheet.path.name}"
    if any(_GOOGLE.search(page.text) for page in project_style.entries):
        plan.links.append(_google_url(family, faces))
        return "the page links Google Fonts, as its neighbours do"
    return None


def _for_component(
    family: str, faces: Faces, project_style: ProjectStyle, files: SourceFiles, plan: FontPlan
) -> str | None:
    loaded = [*project_style.sheets, *project_style.entries]
    named = re.compile(
        rf"family={re.escape(quote_plus(family))}\b|\b{re.escape(family.replace(' ', '_'))}\b.*next/font"
    )
    for file in loaded:
        if _declares(file, family) or named.search(file.text) or f"@fontsource-variable/{kebab(family)}" in file.text:
            return f"{file.path.name} loads it"
    editable = [each for each in loaded if not files.workspace.protection(each.path)]
    if importer := next((each for each in editable if _FONTSOURCE.search(each.text)), None):
        return _add_fontsource(family, faces, importer, "".join(each.text for each in loaded), plan)
    for page in editable:
        if link := _GOOGLE.search(text := plan.edits.get(page.path, page.text)):
            line = f'{link[1]}<link rel="stylesheet" href="{escape(_google_url(family, faces))}" />\n'
            plan.edits[page.path] = text[: link.end()] + line + text[link.end() :]
            return f"added to the Google Fonts links in {page.path.name}"
    return None


def _add_fontsource(family: str, faces: Faces, file: SourceFile, loaded: str, plan: FontPlan) -> str | None:
    name = f"@fontsource/{kebab(family)}"
    package = Package(file.path.parent).installed(name)
    if package is None:
        return fontsource_package(family) and f"install {name}, and import it in {file.path.name}"
    stems = [f"{weight}{'-italic' * italic}" for weight, italic in faces]
    present = {*re.findall(rf"{re.escape(name)}/(?:[a-z-]+-)?(\d+(?:-italic)?)", loaded)}
    present |= {"400"} if re.search(rf"""{re.escape(name)}(/index\.css)?["']""", loaded) else set()
    missing = [stem for stem in stems if stem not in present and (package.folder / f"{stem}.css").is_file()]
    if not missing:
        return f"{file.path.name} loads it"
    text = plan.edits.get(file.path, file.text)
    *_, last = _FONTSOURCE.finditer(text)
    added = "".join(f"{last[1]}{name}/{stem}.css{last[2]}\n" for stem in missing)
    plan.edits[file.path] = text[: last.end()] + added + text[last.end() :]
    return f"added {', '.join(missing)} to the imports in {file.path.name}"


def _declares(file: SourceFile, family: str) -> bool:
    faces = (block for block in file.blocks if block.prelude == "@font-face") if "@font-face" in file.text else ()
    declared = (each.value for block in faces for each in block.statements if each.name == "font-family")
    return any(first_font(value).casefold() == family.casefold() for value in declared)


def _google_url(family: str, faces: Faces) -> str:
    axes = ";".join(f"{italic:d},{weight}" for italic, weight in sorted((italic, weight) for weight, italic in faces))
    return f"https://fonts.googleapis.com/css2?family={quote_plus(family)}:ital,wght@{axes}&display=swap"
