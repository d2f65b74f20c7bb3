"""Merges many sorted streams of lines, and holds one block of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.moses.order import precedes
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.blocks import copy, find
from phrasefeat.stream.chunk import LF, PADDING


def merge(streams: Sequence[Iterator[bytes]], widths: Sequence[int], size: int) -> Iterator[memoryview]:
    """Yield the lines of all streams in order, about ``size`` bytes at a time.

    No block of a stream is empty, or longer than the stream's width.
    """
    slots = np.cumsum([0, *widths]).tolist()
    data = np.empty(slots[-1] + PADDING, np.uint8)
    # Each stream starts with an empty line at the end of no block. That puts it on top until it is read.
    starts, ends, limits = np.zeros((3, len(streams)), np.int32)
    heads, heap = Segments(starts, ends), np.arange(len(streams), dtype=np.int32)
    while len(heap):
        out, done = np.empty(size + max(widths), np.uint8), 0
        while len(heap) and done < size:
            top = int(heap[0])
            if starts[top] < limits[top]:
                done = _pour(data, heads, limits, heap, out, done, size)
            elif block := next(streams[top], None):
                start, limit = starts[top], limits[top] = slots[top], slots[top] + len(block)
                data.data[start:limit] = block
            else:
                heap[0] = heap[-1]
                heap = heap[:-1]
        if done:
            yield out[:done].data


@kernel
def _pour(data: Bytes, heads: Segments, limits: Ints, heap: Ints, out: Bytes, done: int, size: int) -> int:
    """Copy the lowest line until ``out`` holds ``size`` bytes or a block is used up. Return what it holds.

    ``heads`` are the streams' next lines. That of the stream on top of the heap has only a start so far.
    """
    top = heap[0]
    while done < size and heads.start[top] < limits[top]:
        heads.end[top] = find(data, wide(heads.start[top]), wide(limits[top]), LF)
        _sink(data, heads, heap)
        top = heap[0]
        if heads.start[top] < limits[top]:
            done = copy(out, done, data, heads.start[top], heads.end[top] + 1)
            heads.start[top] = heads.end[top] + 1
    return done


@inlined
def _sink(data: Bytes, heads: Segments, heap: Ints) -> None:
    """Move the top of the heap down to its place."""
    stream, place = wide(heap[0]), wide(0)
    while 2 * place + 1 < len(heap):
        child = 2 * place + 1
        if child + 1 < len(heap) and precedes(data, heads, wide(heap[child + 1]), wide(heap[child])):
            child += 1
        if not precedes(data, heads, wide(heap[child]), stream):
            break
        heap[place], place = heap[child], child
    heap[place] = stream
