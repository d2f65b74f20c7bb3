"""Cuts text into tokens as Moses does, and numbers the token types.

With a number for each type, whatever is slow to work out about a token (case folding, lemmas, a place
in a language model) can be plain Python that runs once a type.
"""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from phrasefeat.jit import Bytes, Ints, Longs, inlined, kernel, wide
from phrasefeat.stream.blocks import BLOCK, WORD, copy, find, lowest_bit, positions, same, word_at
from phrasefeat.stream.chunk import CR, LF, PADDING, SPACE, TAB, Chunk

NO_WORD: Final = 0
"""The type of the empty token that closes each segment."""

_MIX: Final = 0x1E3779B97F4A7C15
_KEY: Final = 2 * WORD
_HEAD: Final = 0
_TAIL: Final = 1
_LENGTH: Final = 2
_OFFSET: Final = 3
_FULL: Final = -1
_FIRST_CAPACITY = 1 << 15
_LAST_CAPACITY = 1 << 19
_BYTES_A_TYPE = 32


class Segments(NamedTuple):
    """Stretches of a chunk that hold tokens, such as its lines or its source phrases, in order."""

    start: Ints
    end: Ints


class Tokens(NamedTuple):
    """The tokens of all segments in a row, with a ``NO_WORD`` after each segment.

    Token ``i`` is ``data[start[i]:end[i]]``. Segment ``s`` has the tokens from ``first[s]`` to before
    ``first[s + 1]``.
    """

    type: Ints
    start: Ints
    end: Ints
    first: Ints


class _Table(NamedTuple):
    """An open-addressing hash table of types.

    A row of ``keys`` holds a type's first sixteen bytes, its length and its offset in ``pool``, where the
    types stand in order, each followed by LF. ``used`` counts the types and the bytes of the pool.
    """

    slots: Ints
    keys: Longs
    pool: Bytes
    used: Longs


class Vocabulary:
    """Numbers token types from 1, in the order they are met. For one thread.

    Memory is bounded: when full, it forgets all types and numbers them anew.
    """

    def __init__(self) -> None:
        self._table = _empty_table(_FIRST_CAPACITY)
        self.first_new = 1
        """The number of the first type that the last call added. Those from it on are new."""
        self._new_offset = 0

    def tokenize(self, chunk: Chunk, segments: Segments) -> Tokens:
        """Cut the segments at spaces and tabs."""
        count = len(segments.start)
        most = (int(segments.end.sum() - segments.start.sum()) + count) // 2 + count
        types, starts, ends = np.empty((3, most), np.int32)
        tokens = Tokens(types, starts, ends, np.empty(count + 1, np.int32))
        found = self._fill(_tokenize, chunk, segments, tokens)
        return Tokens(types[:found], starts[:found], ends[:found], tokens.first)

    def number(self, chunk: Chunk, segments: Segments) -> Ints:
        """Take each whole segment, with any spaces in it, as a type."""
        numbers = np.empty(len(segments.start), np.int32)
        self._fill(_number_each, chunk, segments, numbers)
        return numbers

    def _fill(self, fill: Callable[..., int], chunk: Chunk, segments: Segments, result: Tokens | Ints) -> int:
        while True:
            self.first_new, self._new_offset = self._table.used.tolist()
            if (found := fill(chunk.data, segments, self._table, result)) != _FULL:
                return found
            capacity = len(self._table.keys)
            grow = capacity < _LAST_CAPACITY or self.first_new == 1
            self._table = _empty_table(4 * capacity if grow else capacity)

    def new_types(self) -> bytes:
        """The types that the last call added, each followed by LF."""
        return self._table.pool[self._new_offset : self._table.used[1]].tobytes()


Element = TypeVar("Element", bound=np.generic)


def extended(array: NDArray[Element], at: int, values: NDArray[Element]) -> NDArray[Element]:
    """``array``, or a larger copy, with ``values`` from index ``at``: for facts kept by type number."""
    if at + len(values) > len(array):
        array = np.concatenate([array[:at], np.zeros(at + len(values), array.dtype)])
    array[at : at + len(values)] = values
    return array


def lines_of(chunk: Chunk) -> Segments:
    """Each line as a segment, without its line end."""
    lines = Segments(np.empty(chunk.lines, np.int32), np.empty(chunk.lines, np.int32))
    _find_lines(chunk.data, chunk.size, lines)
    return lines


def _empty_table(capacity: int) -> _Table:
    keys = np.empty((capacity, 4), np.int64)
    pool = np.empty(capacity * _BYTES_A_TYPE + PADDING, np.uint8)
    return _Table(np.zeros(2 * capacity, np.int32), keys, pool, np.array([1, 0], np.int64))


@inlined
def without_cr(data: Bytes, start: int, line_feed: int) -> int:
    """Where the content of the line from ``start`` ends."""
    return line_feed - 1 if line_feed > start and data[line_feed - 1] == CR else line_feed


@kernel
def _find_lines(data: Bytes, size: int, lines: Segments) -> None:
    start = 0
    for line in range(len(lines.start)):
        line_feed = find(data, start, size, LF)
        lines.start[line] = start
        lines.end[line] = without_cr(data, start, line_feed)
        start = line_feed + 1


@kernel
def _tokenize(data: Bytes, segments: Segments, table: _Table, tokens: Tokens) -> int:
    """Fill ``tokens`` and return their number, or ``_FULL``."""
    count = 0
    for segment in range(len(segments.start)):
        tokens.first[segment] = count
        start, limit = wide(segments.start[segment]), wide(segments.end[segment])
        for block in range(start, limit + 1, BLOCK):
            blanks = positions(data, block, SPACE) | positions(data, block, TAB)
            if limit - block < BLOCK:  # The segment's end closes a token too, and nothing counts after it.
                blanks = (blanks | 1 << (limit - block)) & ~(-2 << (limit - block))
            while blanks:
                end = block + lowest_bit(blanks)
                blanks &= blanks - 1
                if end > start:
                    number = _number(table, data, start, end)
                    if number == _FULL:
                        return _FULL
                    tokens.type[count], tokens.start[count], tokens.end[count] = number, start, end
                    count += 1
                start = end + 1
        tokens.type[count], tokens.start[count], tokens.end[count] = NO_WORD, limit, limit
        count += 1
    tokens.first[len(segments.start)] = count
    return count


@kernel
def _number_each(data: Bytes, segments: Segments, table: _Table, numbers: Ints) -> int:
    for segment in range(len(numbers)):
        numbers[segment] = _number(table, data, wide(segments.start[segment]), wide(segments.end[segment]))
        if numbers[segment] == _FULL:
            return _FULL
    return len(numbers)


@inlined
def _number(table: _Table, data: Bytes, start: int, end: int) -> int:
    """The number of the type ``data[start:end]``, which is added if it is new."""
    head, tail = word_at(data, start, end), word_at(data, start + WORD, end)
    mixed = (head * _MIX ^ tail) * _MIX
    for block in range(start + _KEY, end, WORD):
        mixed = (mixed ^ mixed >> 32 ^ word_at(data, block, end)) * _MIX
    mask = len(table.slots) - 1
    slot = (mixed ^ mixed >> 32) * _MIX >> 36 & mask
    keys = table.keys
    while table.slots[slot]:
        number = wide(table.slots[slot])
        differs = (keys[number, _HEAD] ^ head) | (keys[number, _TAIL] ^ tail)
        differs |= keys[number, _LENGTH] ^ (end - start)
        if not differs and same(data, start + _KEY, end, table.pool, keys[number, _OFFSET] + _KEY):
            return number
        slot = (slot + 1) & mask
    number, offset = wide(table.used[0]), wide(table.used[1])
    if number == len(keys) or offset + end - start + PADDING >= len(table.pool):
        return _FULL
    table.slots[slot] = number
    keys[number, _HEAD], keys[number, _TAIL] = head, tail
    keys[number, _LENGTH], keys[number, _OFFSET] = end - start, offset
    offset = copy(table.pool, offset, data, start, end)
    table.pool[offset] = LF
    table.used[0], table.used[1] = number + 1, offset + 1
    return number
