"""Sorts any number of lines in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager

from phrasefeat.moses.order import chunk_of, gather, in_order, pick
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.spool import Place, Spilling, Spool
from phrasefeat.stream.windows import cut, windows

_FAN_IN = 64
_LONGEST_RUN = 1 << 28
"""Offsets in a chunk are 32 bits."""


class Sorter(AbstractContextManager["Sorter"]):
    """Collects lines, spills them as sorted runs, and merges those. For one thread at a time."""

    def __init__(self, spilling: Spilling) -> None:
        # A job has two sorters at work, and sorting a run takes four times its size.
        self._run_size = min(spilling.memory // 8, _LONGEST_RUN)
        self._block_size = min(max(self._run_size // _FAN_IN, 1), 1 << 20)
        self._folder = spilling.temp_dir
        self._spool = Spool(self._folder)
        self._runs: list[list[Place]] = []
        self._held: list[bytes | memoryview] = []
        self._held_size = 0

    def add(self, lines: bytes | memoryview) -> None:
        """Take some whole lines."""
        if lines:
            self._held.append(lines)
            self._held_size += len(lines)
        if self._held_size > self._run_size:
            self._spill()

    def sorted(self) -> Iterator[memoryview]:
        """All lines so far in order, in blocks. Line ends become LF."""
        if not self._runs:
            return cut(sort_lines(self._held), self._block_size)
        self._spill()
        while len(self._runs) > _FAN_IN:
            self._reduce()
        return self._merge(self._spool, self._runs)

    def __exit__(self, *failure: object) -> None:
        self._spool.close()

    def _spill(self) -> None:
        if self._held:
            self._runs.append(self._store(cut(sort_lines(self._held), self._block_size)))
            self._held, self._held_size = [], 0

    def _store(self, blocks: Iterable[memoryview]) -> list[Place]:
        return [self._spool.put(block) for block in blocks]

    def _reduce(self) -> None:
        """Merge the runs into fewer and longer ones."""
        with self._spool as spool:
            runs, self._spool = self._runs, Spool(self._folder)
            groups = (runs[first : first + _FAN_IN] for first in range(0, len(runs), _FAN_IN))
            self._runs = [self._store(self._merge(spool, group)) for group in groups]

    def _merge(self, spool: Spool, runs: list[list[Place]]) -> Iterator[memoryview]:
        for window in windows([map(spool.get, run) for run in runs], bytes):
            parts = [part for part in window if part]
            yield from cut(sort_lines(parts) if len(parts) > 1 else parts[0], self._block_size)


def sort_lines(parts: Sequence[bytes | memoryview]) -> memoryview:
    """The lines of some blocks, in order."""
    chunk = chunk_of(parts)
    lines = lines_of(chunk)
    return gather(chunk, pick(lines, in_order(chunk, lines))).view()
