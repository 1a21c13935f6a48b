"""Who else uses a piece of source."""

import pytest

from fixui.tools.source.files.source_files import SourceFiles
from fixui.tools.source.files.users import served_at, users_of_token
from fixui.tools.workspace import Workspace
from tests.support.repairs import write_files


def served(folder, files, name, offset=0):
    write_files(folder, files)
    sources = SourceFiles(Workspace(folder))
    return served_at(sources, sources.get(folder / name), offset)


def test_a_component_with_a_story_may_have_users_anywhere(tmp_path):
    link = """export const Link = () => <a className="text-link" />;
export const Plain = () => <a className="text-plain" />;"""
    css = ".text-link { top: 0 } .text-plain { top: 0 }"
    files = {"Text.jsx": link, "a.css": css, "Text.stories.jsx": 'import { Link } from "./Text";'}
    found = [served(tmp_path, files, "a.css", offset) for offset in (0, len(css) - 2)]
    assert [(each.is_published, each.users) for each in found] == [(True, frozenset()), (False, frozenset())]


@pytest.mark.parametrize(("package", "path"), [("kit", ""), ("@acme/ui", ""), ("@acme/ui", "/label")])
def test_users_are_found_through_a_package_of_the_repository(tmp_path, package, path):
    files = {
        "packages/ui/package.json": f'{{"name": "{package}", "main": "dist/index.js"}}',
        "packages/ui/src/index.ts": 'export * from "./parts";',
        "packages/ui/src/parts/index.ts": 'export * from "./label";',
        "packages/ui/src/parts/label.tsx": 'export function Label() { return <p className="text-lg" />; }',
        "app/Intro.tsx": f'import {{ Label }} from "{package}{path}";',
        "app/Other.tsx": 'import { Label } from "another-kit";',
        f"node_modules/{package}/package.json": "{}",
    }
    assert served(tmp_path, files, "packages/ui/src/parts/label.tsx", 40).users == {tmp_path / "app/Intro.tsx"}


@pytest.mark.parametrize(
    ("code", "is_class"),
    [
        ('<p className="price-card" />', True),
        ('<Card innerClassName={"price-card"} />', True),
        ('{ wide: "price-card" }', True),
        ('<p data-testid="price-card" />', False),
        ('<Tabs selected="price-card" />', False),
        ('{ id: "price-card" }', False),
        ('import("./price-card")', False),
    ],
)
def test_a_name_is_not_a_class_wherever_it_stands(tmp_path, code, is_class):
    files = {"a.css": ".price-card { top: 0 }", "Demo.jsx": f"export const Demo = () => ({code});"}
    assert bool(served(tmp_path, files, "a.css", 15).homes) == is_class


def test_a_token_has_the_users_of_its_aliases(tmp_path):
    tokens = ":root { --green: #0f0; --brand: var(--green) } @theme { --color-accent: var(--brand); --color-ink: #000 }"
    write_files(tmp_path, {"tokens.css": tokens, "A.jsx": '<b className="bg-accent" />', "B.jsx": '"text-ink"'})
    assert users_of_token(SourceFiles(Workspace(tmp_path)), "--green") == {tmp_path / "tokens.css", tmp_path / "A.jsx"}
