"""Code as words and signs, and which of them are the same in two versions of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from fixui.tools.base.differences import equal_runs

QUOTE = '"'
BRACKETS = frozenset("{}<>")
# A word or a sign, with the white space before it. The empty one at the end carries the last line break.
_TOKEN = re.compile(r"([\s\ufeff]*)([\w#%.-]+|[^\s\ufeff]|\Z)")
_LONG_RUN = 5  # equal lines that are no coincidence


@dataclass
class Token:
    gap: str
    text: str

    @cached_property
    def key(self) -> str:
        """The same for all spellings between which a formatter chooses."""
        text = self.text.replace("'", QUOTE)
        if re.match(r"#|-?\.?\d", text):
            return re.sub(r"^(-?)0\.", r"\1.", re.sub(r"(\.\d*?[1-9])0+(?!\d)|\.0+(?!\d)", r"\1", text.lower()))
        return text

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.text))


@dataclass(frozen=True)
class _Line:
    keys: tuple[object, ...]
    start: int = field(compare=False)  # the index of its first token


def tokens_of(text: str) -> list[Token]:
    tokens = [Token(*match) for match in _TOKEN.findall(text)]
    return tokens[:-1] if len(tokens) > 1 and not tokens[-2].text else tokens


def matches(old: list[Token], new: list[Token], *, exact: bool) -> dict[int, int]:
    """Which token is which, in order. Whole lines are matched first, which is quicker and keeps like lines apart."""
    found: dict[int, int] = {}
    old_lines, new_lines = _lines(old, exact), _lines(new, exact)
    for olds, news in _blocks(old_lines, new_lines, least=_LONG_RUN):
        ways = [[pair for block in _blocks(olds, news) for pair in _pairs(*block)]]
        if len(olds) == len(news):  # an edit can make a line the same as its neighbour was
            ways.insert(0, [pair for one, other in zip(olds, news, strict=True) for pair in _pairs([one], [other])])
        best = max(ways, key=len)
        found.update(best)
    return found | {len(old) - 1: len(new) - 1}


def _lines(tokens: list[Token], exact: bool) -> list[_Line]:
    keys = tuple(_named(tokens, exact))
    starts = [at for at, token in enumerate(tokens[:-1]) if not at or "\n" in token.gap]
    return [_Line(keys[start:end], start) for start, end in pairwise([*starts, len(keys)])]


def _blocks(old: list[_Line], new: list[_Line], least: int = 1) -> Iterator[tuple[list[_Line], list[_Line]]]:
    """The runs of at least so many equal lines, and what lies between them."""
    old_end = new_end = 0
    for at, other, size in equal_runs(old, new):
        if size >= least:
            yield old[old_end:at], new[new_end:other]
            old_end, new_end = at + size, other + size
            yield old[at:old_end], new[other:new_end]
    yield old[old_end:], new[new_end:]


def _pairs(old: list[_Line], new: list[_Line]) -> Iterator[tuple[int, int]]:
    for at, other, size in equal_runs(*([key for line in side for key in line.keys] for side in (old, new))):
        yield from ((old[0].start + at + step, new[0].start + other + step) for step in range(size))


def _named(tokens: list[Token], exact: bool) -> Iterator[tuple[str, str, str]]:
    """Each token with the property or attribute that it belongs to: one's 8px is never another's."""
    name = inner = previous = ""
    quoted = False
    for token, following in pairwise(tokens):
        quoted = (quoted and "\n" not in token.gap) != (token.key == QUOTE)
        if token.key == QUOTE or (token.gap and previous != ":"):
            inner = ""
        if token.is_word and following.text in (":", "=", "["):
            name, inner = (name, token.text) if quoted else (token.text, "")
        elif token.text in BRACKETS and previous != "=" and not quoted:
            name = ""
        yield name, inner, token.text if exact else token.key
        name, previous = "" if token.text == ";" and not quoted else name, token.text
