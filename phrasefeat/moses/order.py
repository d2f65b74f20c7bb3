"""The order that every Moses tool accepts: whole lines by their bytes, as ``LC_ALL=C sort`` has them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.moses.rows import DELIMITER
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.blocks import BLOCK, copy, lowest_bit
from phrasefeat.stream.chunk import LF, PADDING, Chunk
from phrasefeat.stream.compare import count_lines, differences

_TAIL: Final = 4096


def source_key(row: bytes) -> bytes:
    """What the rows of one source phrase share. With its delimiter, it sorts as they do."""
    return row.partition(DELIMITER)[0] + DELIMITER


def chunk_of(parts: Sequence[bytes | memoryview], file: str = "text") -> Chunk:
    """Some blocks of lines as one chunk."""
    data = np.concatenate([np.frombuffer(part, np.uint8) for part in (*parts, bytes(PADDING))])
    size = len(data) - PADDING
    return Chunk(data, size, count_lines(data, size), file, 1)


def pick(segments: Segments, chosen: Ints) -> Segments:
    """Some of the segments, by their indexes."""
    return Segments(segments.start.take(chosen), segments.end.take(chosen))


def in_order(chunk: Chunk, lines: Segments) -> Ints:
    """The indexes of some lines, sorted. Stretches that are in order already cost next to nothing."""
    orders = np.empty((2, len(lines.start)), np.int32)
    order: Ints = orders[_sort(chunk.data, lines, orders, np.empty(len(lines.start) + 1, np.int32))]
    return order


def gather(chunk: Chunk, segments: Segments) -> Chunk:
    """A chunk of the segments, none of which holds a line end, each as a line."""
    text = gather_text(chunk, segments)
    return Chunk(text, len(text) - PADDING, len(segments.start), chunk.file, chunk.first_line)


def gather_text(chunk: Chunk, segments: Segments) -> Bytes:
    """The segments with an LF after each, and then padding."""
    size = int(segments.end.sum() - segments.start.sum()) + len(segments.start)
    out = np.empty(size + PADDING, np.uint8)
    _gather(chunk.data, segments, out)
    return out


def with_previous(chunks: Iterable[Chunk]) -> Iterator[tuple[bytes, Chunk]]:
    """Each chunk after the line that comes before it, which is empty for the first."""
    previous = b""
    for chunk in chunks:
        yield previous, chunk
        previous = last_line(chunk)


def last_line(chunk: Chunk) -> bytes:
    """The last line of a chunk, without its line end."""
    tail = chunk.text(max(chunk.size - _TAIL, 0), chunk.size - 1)
    return (tail if b"\n" in tail else chunk.text()[:-1]).rpartition(b"\n")[2].removesuffix(b"\r")


def first_disorder(previous: bytes, chunk: Chunk, lines: Segments) -> int | None:
    """The index of the first line that belongs before the one above it."""
    if chunk.text(lines.start[0], lines.end[0]) < previous:
        return 0
    return _first_descent(chunk.data, lines) or None


@inlined
def shared(data: Bytes, lines: Segments, one: int, other: int) -> int:
    """How many bytes two lines have in common at their starts."""
    first, second = wide(lines.start[one]), wide(lines.start[other])
    most = min(lines.end[one] - first, lines.end[other] - second)
    for offset in range(0, most, BLOCK):
        found = differences(data, first + offset, second + offset)
        if found:
            return min(offset + lowest_bit(found), most)
    return wide(most)


@inlined
def precedes(data: Bytes, lines: Segments, one: int, other: int) -> bool:
    """Whether one line sorts strictly before another."""
    length = shared(data, lines, one, other)
    first, second = lines.start[one] + length, lines.start[other] + length
    if second == lines.end[other]:
        return False
    return bool(first == lines.end[one] or data[first] < data[second])


@kernel
def _first_descent(data: Bytes, lines: Segments) -> int:
    for line in range(1, len(lines.start)):
        if precedes(data, lines, line, line - 1):
            return line
    return 0


@kernel
def _sort(data: Bytes, lines: Segments, orders: Ints, bounds: Ints) -> int:
    """Merge neighbouring runs, from one row of ``orders`` to the other. Return the row with the result."""
    count, runs, side = len(lines.start), wide(0), wide(0)
    for line in range(count):
        orders[side, line] = line
        if line == 0 or precedes(data, lines, line, line - 1):
            bounds[runs] = line
            runs += 1
    while runs > 1:
        bounds[runs] = count
        for run in range(0, runs, 2):
            low, middle, high = wide(bounds[run]), wide(bounds[run + 1]), wide(bounds[min(run + 2, runs)])
            _merge(data, lines, orders[side], orders[1 - side], low, middle, high)
            bounds[run >> 1] = low
        runs, side = runs + 1 >> 1, 1 - side
    return side


@inlined
def _merge(data: Bytes, lines: Segments, runs: Ints, merged: Ints, low: int, middle: int, high: int) -> None:
    left, right = low, middle
    for place in range(low, high):
        if left == middle or (right < high and precedes(data, lines, wide(runs[right]), wide(runs[left]))):
            merged[place] = runs[right]
            right += 1
        else:
            merged[place] = runs[left]
            left += 1


@kernel
def _gather(data: Bytes, segments: Segments, out: Bytes) -> None:
    written = wide(0)
    for segment in range(len(segments.start)):
        written = copy(out, written, data, segments.start[segment], segments.end[segment])
        out[written] = LF
        written += 1
