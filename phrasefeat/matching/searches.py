"""The ways to search tokens with the walk. Each kernel fills ``found`` and returns the number of matches."""

from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Flags, Ints, Longs, inlined, kernel, wide
from phrasefeat.lexicon.roles import fills_gap, may_be_verb
from phrasefeat.matching.openings import UNKNOWN, may_open
from phrasefeat.matching.walk import Ground, longest
from phrasefeat.stream.blocks import lowest_bit


class Matches(NamedTuple):
    """Match ``m`` is the tokens from ``start[m]`` to before ``end[m]``, less ``gap[m]`` after the first."""

    start: Ints
    end: Ints
    gap: Ints
    entry: Ints
    list: Ints


@kernel
def find_openings(cells: Longs, families: Ints, gap: int, starts: Ints) -> int:
    """Fill ``starts`` with the tokens at which a match with this gap may start, and return their number."""
    seconds, thirds, count = families[gap + 1 :], families[gap + 2 :], np.uint64(0)
    for start in range(len(thirds)):
        starts[count] = start
        count += np.uint64(may_open(cells, families[start], seconds[start], thirds[start]))
    return wide(count)


@kernel
def forward_maximum(ground: Ground, starts: Ints, found: Matches) -> int:
    """At each place the longest match of two or more tokens, going on after it."""
    count, done = wide(0), 0
    for start in starts:
        if start >= done:
            end, entry, lists = longest(ground, wide(start), wide(0), start + 2, len(ground.tokens))
            if lists:
                count, done = _add(found, count, wide(start), end, wide(0), entry, lists), end
    return count


@kernel
def with_gaps(ground: Ground, starts: Ints, gaps: Ints, taken: Flags, found: Matches) -> int:
    """Matches with an object after their verb, among the tokens not ``taken``. The shortest gap wins."""
    role, tokens = ground.types.role, ground.tokens
    count, done = wide(0), 0
    for index in range(len(starts)):
        start, gap = wide(starts[index]), wide(gaps[index])
        rest = start + 1 + gap
        if start < done or taken[start] or not may_be_verb(role, tokens, start):
            continue
        if not fills_gap(role, tokens, start + 1, rest):
            continue
        free = rest
        while free < len(tokens) and not taken[free] and ground.types.family[tokens[free]] != UNKNOWN:
            free += 1
        end, entry, lists = longest(ground, start, gap, rest + 1, free)
        if lists:
            count, done = _add(found, count, start, end, gap, entry, lists), end
    return count


@kernel
def every_match(ground: Ground, starts: Ints, found: Matches) -> int:
    """All surface matches, of one token too, nested or overlapping. It stops when ``found`` is full."""
    count, opening = wide(0), 0
    for start in range(len(ground.tokens)):
        may_be_long = opening < len(starts) and starts[opening] == start
        opening += may_be_long
        end = len(ground.tokens) + 1 if may_be_long else start + 2
        while end > start + 1 and ground.types.family[ground.tokens[start]] != UNKNOWN:
            end, entry, lists = longest(ground, start, wide(0), start + 1, end - 1)
            if not lists:
                break
            if count == len(found.start):
                return count
            count = _add(found, count, start, end, wide(0), entry, lists)
    return count


@kernel
def whole_segments(ground: Ground, first: Ints, found: Matches) -> int:
    """The matches that cover a whole segment."""
    count = wide(0)
    for segment in range(len(first) - 1):
        start, end = wide(first[segment]), wide(first[segment + 1] - 1)
        _, entry, lists = longest(ground, start, wide(0), end, end)
        if lists:
            count = _add(found, count, start, end, wide(0), entry, lists)
    return count


@inlined
def _add(found: Matches, count: int, start: int, end: int, gap: int, entry: int, lists: int) -> int:
    found.start[count], found.end[count], found.gap[count] = start, end, gap
    found.entry[count], found.list[count] = entry, lowest_bit(lists)
    return count + 1
