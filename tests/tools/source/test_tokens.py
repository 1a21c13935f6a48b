import pytest

from fixui.tools.source.files.source_files import SourceFiles
from fixui.tools.source.files.users import served_at, users_of_token
from fixui.tools.source.values.catalog import project_tokens, token_for
from fixui.tools.source.values.corrections import correction
from fixui.tools.source.values.declaration import TargetValue, Token
from fixui.tools.workspace import Workspace
from tests.support.repairs import write_files

TOKENS = """:root {
  --font-size-md: 1rem; --icon-size: 16px; --space-4: 1rem; --ds-gap-roomy: 16px; --radius-lg: 16px;
  --grey: #f5f5f5; --surface-muted: var(--grey); --text-on-brand: #F5F5F5;
}
@media (prefers-color-scheme: dark) { :root { --surface-muted: #111; } }
"""


@pytest.mark.parametrize(
    ("longhand", "value", "binding", "name"),
    [
        ("padding-left", "16px", None, "--space-4"),
        ("padding-left", "16px", "Gap/Roomy", "--ds-gap-roomy"),
        ("font-size", "16px", None, "--font-size-md"),
        ("border-top-left-radius", "16px", None, "--radius-lg"),
        ("width", "16px", None, None),
        ("line-height", "16px", None, None),
        ("color", "#f5f5f5", None, "--text-on-brand"),
        ("background-color", "rgb(245 245 245)", None, "--surface-muted"),
        ("border-top-color", "#f5f5f5", None, "--grey"),
    ],
)
def test_a_token_is_chosen_by_binding_then_by_family_and_role(tmp_path, longhand, value, binding, name):
    write_files(tmp_path, {"tokens.css": TOKENS})
    token = token_for(project_tokens(SourceFiles(Workspace(tmp_path))), longhand, value, binding)
    assert (token and token.name) == name


def test_users_are_found_through_aliases_indexes_and_classes(tmp_path):
    files = {
        "src/ui/Button.tsx": 'export const Button = () => <b className="bg-brand" />',
        "src/ui/index.ts": 'export * from "./Button"; export * from "./Tag"',
        "src/Direct.tsx": 'import { Button } from "@/ui/Button"',
        "src/Indirect.tsx": 'import { Button } from "./ui"',
        "src/Bare.tsx": 'import { Button } from "ui"',
        "src/Foreign.tsx": 'import { Button } from "some-library"',
        "src/Button.stories.tsx": 'import { Button } from "./ui"',
        "src/Other.tsx": 'import { Tag } from "./ui"; const look = "bg-brand-light"',
        "src/theme.css": "@theme { --color-brand: red; }",
        "src/a.css": "a { color: var(--color-brand) }",
    }
    write_files(tmp_path, files)
    sources = SourceFiles(Workspace(tmp_path))
    served = served_at(sources, sources.get(tmp_path / "src/ui/Button.tsx"), 40)
    assert (served.name, {path.name for path in served.users}) == ("Button", {"Direct.tsx", "Indirect.tsx", "Bare.tsx"})
    assert {path.name for path in users_of_token(sources, "--color-brand")} == {"Button.tsx", "a.css"}


def test_a_rule_serves_the_users_of_the_one_component_that_has_its_class(tmp_path):
    css = ".text-size-small { top: 0 }\n.lead { top: 0 }\n"
    files = {
        "text.css": css,
        "Text.tsx": 'import "./text.css";\nexport const Text = ({ size }) => <p className={`text-size-${size}`} />\n'
        'export function Lead() { return <p className="lead" /> }',
        "A.tsx": 'import { Text } from "./Text"; const role = "lead";',
        "apart.html": '<p class="lead">It has no such sheet</p>',
        "B.tsx": 'import { Lead } from "./Text"',
    }
    write_files(tmp_path, files)
    sources = SourceFiles(Workspace(tmp_path))
    served = [
        served_at(sources, sources.get(tmp_path / "text.css"), at) for at in (css.index("top"), css.rindex("top"))
    ]
    assert [(each.name, sorted(path.name for path in each.users | each.homes)) for each in served] == [
        (".text-size-small", ["A.tsx", "Text.tsx"]),
        (".lead", ["B.tsx", "Text.tsx"]),
    ]


def test_no_token_stands_for_no_colour():
    tokens = [Token("--scrollbar-track", "var(--scrollbar-track)", "transparent")]
    assert token_for(tokens, "border-top-color", "transparent") is None


@pytest.mark.parametrize(
    ("binding", "is_corrected"),
    [("Text/Tertiary", True), ("Text/Faint", True), ("Text/Secondary Default", False), ("Background/Dark", False)],
)
def test_a_shared_token_is_not_given_the_value_of_another_variable(binding, is_corrected):
    token, sibling = Token("--text-tertiary", "", "#6b7280"), Token("--text-secondary", "", "#3d4559")
    target = TargetValue("color", "#5e5e5e", binding=binding)
    found = correction(token, [sibling], target, is_solved=False, is_shared=lambda: True, blame="declarations")
    assert (not found.risk) == is_corrected
