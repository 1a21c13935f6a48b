from pathlib import Path
from types import SimpleNamespace

import pytest

from fixui.loop.planning.sample_text import is_supplied
from fixui.tools.browser.mount import Mount
from tests.support.repos import write_files

FILES = {
    "Card.tsx": "export const Card = ({ name, price }) => <p>Hello, {name}. Buy now ${price}</p>",
    "Card.stories.tsx": """export const Basic = { args: { name: "Ann", price: 12, note: 'It\\'s new' },
      render: (args) => <Card {...args}>Fish &amp;
        chips</Card> }""",
    "fixtures/people.ts": "export const people = [`Zoë`]",
    "labels.ts": 'export const buy = "Buy now"',
}


@pytest.mark.parametrize(
    ("actual", "wanted", "supplied"),
    [
        ("Ann", "Bob", True),
        ("ANN", "BOB", True),
        ("Hello, Ann.", "Hello, Bob.", True),
        ("Hello, Ann.", "Hi, Bob.", False),
        ("$12", "$50", True),
        ("Annual", "Yearly", False),
        ("It's new", "Title", True),
        ("Fish & chips", "Title", True),
        ("Zoë", "Bob", True),
        ("Buy now", "Order", False),
    ],
)
def test_only_what_a_story_hands_over_may_differ(tmp_path, actual, wanted, supplied):
    write_files(tmp_path, FILES)
    mount = Mount(tmp_path, Path("Card.tsx"), story="card--basic")
    view = SimpleNamespace(mount=mount, loaded_files={tmp_path / name for name in FILES})
    assert is_supplied(view, actual, wanted) is supplied


def test_props_supply_text_at_any_depth_and_a_bare_component_supplies_none(tmp_path):
    write_files(tmp_path, FILES)
    loaded = {tmp_path / name for name in FILES}
    with_props = SimpleNamespace(mount=Mount(tmp_path, props={"items": [{"label": "One"}]}), loaded_files=loaded)
    assert is_supplied(with_props, "One", "List item")
    assert not is_supplied(SimpleNamespace(mount=Mount(tmp_path), loaded_files=loaded), "Ann", "Bob")
