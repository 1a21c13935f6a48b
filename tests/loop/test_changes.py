import difflib
from pathlib import Path

import pytest

from fixui.loop.jobs.changes import diff_of


@pytest.mark.parametrize(
    ("at", "removed", "added"), [(0, 1, 1), (2, 0, 2), (20, 1, 1), (20, 3, 0), (40, 0, 1), (0, 40, 0)]
)
def test_a_diff_is_that_of_the_whole_file(at, removed, added):
    old = [f"top: -{number}px\n" for number in range(40)]
    new = [*old[:at], *["new +1\n"] * added, *old[at + removed :]]
    assert diff_of(Path("a"), "".join(old), "".join(new)) == "".join(difflib.unified_diff(old, new, "a/a", "b/a"))
