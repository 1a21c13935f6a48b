"""Where the values of props come from."""

import json

import pytest

from fixui.tools.browser.mount import Mount
from fixui.tools.source.files.source_files import SourceFiles
from fixui.tools.source.uses.compiler import typed_props
from fixui.tools.source.uses.definitions import props_in_source, story_values
from fixui.tools.source.uses.families import StyledMarks
from fixui.tools.workspace import Workspace
from tests.support.apps import copy_app
from tests.support.repairs import write_files

TYPED = {
    "tsconfig.json": json.dumps({"files": [], "references": [{"path": "./tsconfig.app.json"}]}),
    "tsconfig.app.json": json.dumps(
        {
            "compilerOptions": {"moduleResolution": "bundler", "module": "esnext", "paths": {"ui": ["./src/ui.ts"]}},
            "include": ["src"],
        }
    ),
    "node_modules/kit/index.d.ts": """export interface Tones { plain: true; loud: true }
export declare function Chip(props: { tone?: keyof Tones; gap: number; dense?: boolean }): unknown;""",
    "src/theme.ts": 'import "kit";\ndeclare module "kit" { interface Tones { brand: true } }',
    "src/ui.ts": """type Variant = "primary" | "neutral" | "danger";
export const Button = (props: { variant?: Exclude<Variant, "danger"> }) => props;""",
    "src/Card.tsx": 'import * as Kit from "kit";\nimport { Button } from "ui";\nexport default () => <Button />',
    "src/Card.vue": '<script setup lang="ts">\nimport { Chip } from "kit";\n</script>\n<template><Chip /></template>',
}


async def test_the_projects_typescript_knows_aliases_libraries_and_augmentations(tmp_path, monkeypatch):
    write_files(copy_app("typed", tmp_path), TYPED)
    files = SourceFiles(Workspace(tmp_path))
    card, vue = files.get(tmp_path / "src/Card.tsx"), files.get(tmp_path / "src/Card.vue")

    async def ask():
        return await typed_props(Mount(tmp_path), {card: {"Button", "Kit.Chip"}, vue: {"Chip"}})

    found = await ask()
    assert set(found[card, "Button"]["variant"].values) == {"primary", "neutral"}
    chip = found[card, "Kit.Chip"]
    assert (set(chip["tone"].values), set(chip["dense"].values)) == ({"plain", "loud", "brand"}, {True, False})
    assert (chip["gap"].is_number, chip["gap"].is_required, chip["tone"].is_required) == (True, True, False)
    assert found[vue, "Chip"] == chip

    write_files(tmp_path, {"src/ui.ts": TYPED["src/ui.ts"].replace('"neutral"', '"subtle"')})
    assert set((await ask())[card, "Button"]["variant"].values) == {"primary", "subtle"}

    write_files(tmp_path, {"src/Card.tsx": TYPED["src/Card.tsx"].replace("<Button />", '<p className="a">é</p>')})
    monkeypatch.delattr("fixui.tools.source.uses.compiler.run")  # markup decides no type
    assert (await ask())[card, "Kit.Chip"] == chip


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Chip.tsx", 'type Tone = "a" | "b";\nexport function Chip({ tone }: { tone?: Tone }) {}'),
        (
            "Chip.tsx",
            'const TONES = ["a", "b"] as const;\nexport const Chip = (p: { tone: (typeof TONES)[number] }) => 0',
        ),
        ("Chip.jsx", 'export function Chip() {}\nChip.propTypes = {\n  tone: PropTypes.oneOf(["a", "b"]),\n};'),
        ("Chip.jsx", 'export function Chip({ tone }) { switch (tone) { case "a": case "b": } }'),
        ("Chip.jsx", 'const look = tv({ variants: { tone: { a: "", b: "" } } });\nexport const Chip = (p) => look(p);'),
        (
            "Chip.vue",
            "<script>export default { props: { tone: { validator: (v) => ['a', 'b'].includes(v) } } }</script>",
        ),
        ("Chip.svelte", '<script>export let tone = "a";</script><b class:loud={tone === "b"}></b>'),
    ],
)
def test_without_it_the_source_is_read(tmp_path, name, source):
    other = '\nexport const Other = ({ tone }) => tone === "c";' * name.endswith("x")
    imported = "{ Chip }" if name.endswith("x") else "Chip"
    write_files(tmp_path, {name: source + other, "Card.jsx": f'import {imported} from "./{name}";'})
    files = SourceFiles(Workspace(tmp_path))
    found = props_in_source(files, files.get(tmp_path / "Card.jsx"), "Chip", StyledMarks.of_module(""))
    assert set(found["tone"].values) == {"a", "b"}


def test_stories_give_values(tmp_path):
    story = 'export default { argTypes: { tone: { control: "radio", options: ["a", "b"] } }, args: { tone: "c" } };'
    write_files(tmp_path, {"Chip.stories.jsx": story, "Other.stories.jsx": 'export default { args: { tone: "d" } }'})
    assert story_values(SourceFiles(Workspace(tmp_path)), "Chip", "tone") == ["a", "b", "c"]
