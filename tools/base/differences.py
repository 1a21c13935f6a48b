"""Where two versions of something differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

_MOST_COMPARED = 4000  # items; beyond that, matching the commonest ones too would take minutes


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many items are equal at the start, and how many of the others at the end."""
    head = shared_start(one, other)
    return head, shared_start(one[head:][::-1], other[head:][::-1])


def equal_runs(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[int, int, int]]:
    """As difflib's, but a shared start and end always match: the longest match may lie in a like block further on."""
    head, tail = shared_ends(old, new)
    yield 0, 0, head
    middles = old[head : len(old) - tail], new[head : len(new) - tail]
    matcher = SequenceMatcher(None, *middles, autojunk=len(middles[1]) > _MOST_COMPARED)
    yield from ((head + at, head + other, size) for at, other, size in matcher.get_matching_blocks())
    yield len(old) - tail, len(new) - tail, tail
