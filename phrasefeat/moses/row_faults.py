"""Looks for what Moses cannot take in rows that have their three fields. Each kind of fault is one bit."""

from typing import Final, NamedTuple

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.moses.alignments import END, MALFORMED, next_point
from phrasefeat.moses.rows import DELIMITER_SIZE, Rows, find_delimiter
from phrasefeat.stream.blocks import BLOCK, WORD, positions, same, word_at
from phrasefeat.stream.chunk import CR, SPACE, TAB, Chunk
from phrasefeat.stream.compare import count_bits

EMPTY_SOURCE: Final = 1
NEGATIVE_SCORE: Final = 1 << 1
MALFORMED_ALIGNMENT: Final = 1 << 2
POINT_OUTSIDE: Final = 1 << 3
NO_ALIGNMENT: Final = 1 << 4
FEW_FACTORS: Final = 1 << 5
ODD_BLANKS: Final = 1 << 6
ENDS_IN_CR: Final = 1 << 7
ODD_SPARSE: Final = 1 << 8
HAS_PROPERTIES: Final = 1 << 9
"""No fault by itself: it says where to look."""
EXTRA_FIELDS: Final = 1 << 10
"""Likewise: a fault only in a reordering table."""

_MINUS: Final = ord("-")
_BRACKET: Final = ord("[")
_MIX: Final = 0x1E3779B97F4A7C15


class Factors(NamedTuple):
    """How many factors source and target tokens need, and the ``size`` bytes that separate them."""

    source: int
    target: int
    delimiter: Bytes
    size: int

    @classmethod
    def of(cls, source: int = 1, target: int = 1, delimiter: str = "|") -> "Factors":
        text = Chunk.of(delimiter.encode())
        return cls(source, target, text.data, text.size)


class RowFacts(NamedTuple):
    """By row its faults and the tokens of its source, and the sum of the hashes of all pairs."""

    faults: Ints
    lengths: Ints
    pairs_hash: int


def examine_rows(chunk: Chunk, rows: Rows, ends: Ints, factors: Factors) -> RowFacts:
    """The facts of rows whose lines end at ``ends``."""
    faults, lengths = np.empty((2, chunk.lines), np.int32)
    return RowFacts(faults, lengths, _examine(chunk.data, rows, ends, factors, faults, lengths))


@kernel
def _examine(data: Bytes, rows: Rows, ends: Ints, factors: Factors, faults: Ints, lengths: Ints) -> int:
    total = wide(0)
    for row in range(len(ends)):
        start, source_end, end = wide(rows.start[row]), wide(rows.source_end[row]), wide(ends[row])
        target, target_end = source_end + DELIMITER_SIZE, wide(rows.target_end[row])
        sources, targets = _count_tokens(data, start, source_end), _count_tokens(data, target, target_end)
        found = EMPTY_SOURCE * (sources == 0) | ENDS_IN_CR * (data[end] == CR)
        found |= _spelling_faults(data, start, target_end, wide(rows.scores_end[row]))
        found |= _tail_faults(
            data, find_delimiter(data, wide(rows.scores_end[row]), end), end, sources, targets
        )
        if _lacks_factors(data, start, source_end, factors.source, factors):
            found |= FEW_FACTORS
        if _lacks_factors(data, target, target_end, factors.target, factors):
            found |= FEW_FACTORS
        faults[row], lengths[row] = found, sources
        total += _hash(data, start, target_end)
    return total


@inlined
def _within(block: int, end: int) -> int:
    """The bits of a block that lie before ``end``."""
    return wide(-1) if end - block >= BLOCK else ~(-1 << (end - block))


@inlined
def _count_tokens(data: Bytes, start: int, end: int) -> int:
    count, after_blank = wide(0), wide(1)
    for block in range(start, end, BLOCK):
        blanks = positions(data, block, SPACE) | positions(data, block, TAB)
        count += count_bits(~blanks & (blanks << 1 | after_blank) & _within(block, end))
        after_blank = blanks >> (BLOCK - 1) & 1
    return count


@inlined
def _spelling_faults(data: Bytes, start: int, target_end: int, scores_end: int) -> int:
    odd, negative = wide(data[start] == SPACE), wide(0)
    for block in range(start, scores_end, BLOCK):
        doubled = positions(data, block, SPACE) & positions(data, block + 1, SPACE)
        odd |= (doubled | positions(data, block, TAB)) & _within(block, scores_end)
    for block in range(target_end, scores_end, BLOCK):
        signs = positions(data, block, SPACE) & positions(data, block + 1, _MINUS)
        negative |= signs & _within(block, scores_end)
    return ODD_BLANKS * (odd != 0) | NEGATIVE_SCORE * (negative != 0)


@inlined
def _tail_faults(data: Bytes, start: int, end: int, sources: int, targets: int) -> int:
    """The faults of the alignment, counts, sparse features and properties, which follow ``start``."""
    if start == end:
        return NO_ALIGNMENT
    counts = find_delimiter(data, start + DELIMITER_SIZE, end)
    found = EXTRA_FIELDS | _alignment_faults(data, start + DELIMITER_SIZE, counts, sources, targets)
    sparse = find_delimiter(data, counts + DELIMITER_SIZE, end) + DELIMITER_SIZE
    properties = find_delimiter(data, sparse, end)
    found |= ODD_SPARSE * (_count_tokens(data, sparse, properties) & 1)
    return found | HAS_PROPERTIES * (end - properties > DELIMITER_SIZE + 1)


@inlined
def _alignment_faults(data: Bytes, start: int, end: int, sources: int, targets: int) -> int:
    found = wide(NO_ALIGNMENT)
    while True:
        source, target, start = next_point(data, start, end)
        if source == END:
            return found
        if source == MALFORMED:
            return MALFORMED_ALIGNMENT
        found = found & POINT_OUTSIDE | POINT_OUTSIDE * ((source >= sources) | (target >= targets))


@inlined
def _lacks_factors(data: Bytes, start: int, end: int, needed: int, factors: Factors) -> bool:
    if needed < 2:
        return False
    token, count = start, 1
    for at in range(start, end + 1):
        if at == end or data[at] == SPACE or data[at] == TAB:
            if at > token and count < needed and data[token] != _BRACKET:
                return True
            token, count = at + 1, 1
        elif data[at] == factors.delimiter[0] and at + factors.size <= end:
            count += same(data, at, at + factors.size, factors.delimiter, wide(0))
    return False


@inlined
def _hash(data: Bytes, start: int, end: int) -> int:
    mixed = wide(0)
    for word in range(start, end, WORD):
        mixed = (mixed ^ mixed >> 29 ^ word_at(data, word, end)) * _MIX
    return (mixed ^ mixed >> 32) * _MIX ^ mixed >> 17
