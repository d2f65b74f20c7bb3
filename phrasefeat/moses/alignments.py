"""Word alignments: ``source-target`` points from 0, with blanks between them."""

from typing import Final

from phrasefeat.errors import quoted
from phrasefeat.jit import Bytes, inlined, wide
from phrasefeat.stream.chunk import SPACE, TAB

END: Final = -1
"""In place of a source position: there are no more points."""
MALFORMED: Final = -2
_ZERO: Final = ord("0")
_DASH: Final = ord("-")
_MOST_DIGITS: Final = 9


@inlined
def next_point(data: Bytes, start: int, end: int) -> tuple[int, int, int]:
    """The source and target of the first point in ``data[start:end]``, and where it ends."""
    while start < end and (data[start] == SPACE or data[start] == TAB):
        start += 1
    if start == end:
        return END, wide(0), end
    source, dash = _read_position(data, start, end)
    if source < 0 or dash == end or data[dash] != _DASH:
        return MALFORMED, wide(0), end
    target, after = _read_position(data, dash + 1, end)
    if target < 0 or (after < end and data[after] != SPACE and data[after] != TAB):
        return MALFORMED, wide(0), end
    return source, target, after


@inlined
def write_point(out: Bytes, at: int, source: int, target: int) -> int:
    """Write a point, and return where it ends."""
    at = _write_position(out, at, source)
    out[at] = _DASH
    return _write_position(out, at + 1, target)


@inlined
def _read_position(data: Bytes, start: int, end: int) -> tuple[int, int]:
    value, at = wide(0), start
    while at < end and _ZERO <= data[at] <= _ZERO + 9:
        value = 10 * value + data[at] - _ZERO
        at += 1
    return value if 0 < at - start <= _MOST_DIGITS else MALFORMED, at


@inlined
def _write_position(out: Bytes, at: int, value: int) -> int:
    end, limit = at + 1, 10
    while value >= limit:
        end, limit = end + 1, 10 * limit
    for place in range(end - 1, at - 1, -1):
        out[place] = _ZERO + value % 10
        value //= 10
    return end


def unfit(alignment: bytes, tokens: int) -> str:
    """In words, that an alignment is malformed or does not belong to its source."""
    return f"{quoted(alignment.strip())} is no alignment of {tokens} source tokens, such as '0-0 1-2', from 0"
