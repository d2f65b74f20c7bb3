"""Reads several sorted streams in step, so that merging them becomes many small, independent jobs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

Key: TypeAlias = Callable[[bytes], bytes]
Blocks: TypeAlias = Iterable[bytes | memoryview]
"""Whole lines, many at a time. No block is empty."""


def windows(streams: Sequence[Blocks], key: Key) -> Iterator[list[memoryview]]:
    """Yield the lines of each stream for one range of keys after another.

    Lines with equal keys share a window. Apart from those, it holds at most a block and a half of each stream.
    """
    buffers = [_Buffer(stream, key) for stream in streams]
    while True:
        bound = min((buffer.last for buffer in buffers if buffer.last is not None), default=None)
        window = [buffer.take(bound) for buffer in buffers]
        if any(window):
            yield window
        if bound is None:
            return
        for buffer in buffers:
            if buffer.last == bound or buffer.is_low():
                buffer.extend()


def cut(text: memoryview, size: int) -> Iterator[memoryview]:
    """Some lines as blocks of about ``size`` bytes."""
    start = 0
    while start < len(text):
        end = min(start + size, len(text)) - 1
        while (found := bytes(text[end : end + 1024]).find(b"\n")) < 0:
            end += 1024
        yield text[start : end + found + 1]
        start = end + found + 1


class _Buffer:
    """The lines of a stream that are read but not taken. ``last`` is the last key, or None after the end."""

    def __init__(self, blocks: Blocks, key: Key) -> None:
        self._blocks = iter(blocks)
        self._key = key
        self._text, self._start = b"", 0
        self._half_block = 0
        self.last: bytes | None = None
        self.extend()

    def extend(self) -> None:
        self.last, self._half_block = None, 0
        if (block := next(self._blocks, None)) is not None:
            self._text, self._start = b"".join([memoryview(self._text)[self._start :], block]), 0
            self.last = self._key(self._text[self._text.rfind(b"\n", 0, -1) + 1 : -1])
            self._half_block = len(block) // 2

    def is_low(self) -> bool:
        """A buffer that is about to run out would end the next window early, and each window costs all a search."""
        return len(self._text) - self._start < self._half_block

    def take(self, bound: bytes | None) -> memoryview:
        """The lines whose keys are below ``bound``; all of them for None."""
        text, key, start = self._text, self._key, self._start
        low, high = start, len(text)
        middle = low  # Most of many runs have nothing to give, and their first line shows it.
        while bound is not None and low < high:
            line, end = text.rfind(b"\n", 0, middle) + 1, text.index(b"\n", middle)
            if key(text[line:end]) < bound:
                low = end + 1
            else:
                high = line
            middle = (low + high) // 2
        self._start = high
        return memoryview(text)[start:high]
