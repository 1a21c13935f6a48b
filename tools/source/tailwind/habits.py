"""Whether a project writes `gap-7.5` or `gap-[30px]`, as its own classes show."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from fixui.tools.base.folders import nearest_first
from fixui.tools.css.values import dimension
from fixui.tools.source.files.source_files import TEMPLATES, SourceFiles
from fixui.tools.source.tailwind.theme import Theme
from fixui.tools.source.tailwind.utilities import ClassName

_MOST_FILES = 200
_WORD = re.compile(r"[\w:\[!-][\w:.\[\]/%!-]*-[\w.\[\]/%!-]+")
_USUAL_STRIDES = ((4, 0.5), (12, 1), (16, 2), (96, 4), (math.inf, math.inf))  # up to which step, and how far apart
_SPACES = ("padding", "margin", "gap", "space", "inset")  # one habit holds for them all
_FEWEST_FOR_A_HABIT = 3


def is_between_steps(key: str) -> bool:
    """`p-2.75` is valid in Tailwind 4, but few reach for it."""
    steps = float(key) if re.fullmatch(r"\d+(\.\d+)?", key) else 0.0
    return bool(steps % next(stride for most, stride in _USUAL_STRIDES if steps <= most))


@dataclass(frozen=True)
class Habit:
    """How often each length of one scale is written: `6`, `lg` or `[24px]`."""

    keys: Counter[str] = field(default_factory=Counter)

    @property
    def like(self) -> str:
        """Its commonest arbitrary value, whose unit a new one takes."""
        return next((key for key, _ in self.keys.most_common() if key.startswith("[")), "")

    def spells_out(self, step: str, arbitrary: str) -> bool:
        """Whether it would write `arbitrary` for a value that `step` has too."""
        # Nobody spells out `p-0` or `border`, and a ratio mostly for want of a step.
        if step in ("0", "") or not arbitrary[-2].isalpha():
            return False
        if self.keys[step] != self.keys[arbitrary] and not is_between_steps(step):
            return self.keys[arbitrary] > self.keys[step]
        spelled_out = sum(count for key, count in self.keys.items() if key.startswith("["))
        alike = (
            key for key in self.keys if not key.startswith("[") and is_between_steps(key) == is_between_steps(step)
        )
        return spelled_out >= max(_FEWEST_FOR_A_HABIT, 1 + sum(self.keys[key] for key in alike))


class Habits:
    def __init__(self, theme: Theme, texts: Iterable[str] = ()) -> None:
        self._by_scale: dict[str, Habit] = {}
        for word, count in Counter(word for text in texts for word in _WORD.findall(text)).items():
            name = ClassName.read(word, theme.prefix)
            for utility in name.utilities():
                key = name.key(utility)
                is_length = dimension(key.strip("[]")) or key in theme.scales.get(utility.scale, {})
                if is_length and key != "0":
                    self.of(utility.scale).keys[key] += count

    @classmethod
    def near(cls, theme: Theme, files: SourceFiles, path: Path) -> "Habits":
        """Those of the templates that lie nearest to a file."""
        nearest = nearest_first((each for each in files.paths if each.suffix in TEMPLATES), path)
        return cls(theme, (file.text for file in files.some(nearest[:_MOST_FILES], TEMPLATES)))

    def of(self, scale: str) -> Habit:
        return self._by_scale.setdefault(_SPACES[0] if scale in _SPACES else scale, Habit())
