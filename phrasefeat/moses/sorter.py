"""Sorts any number of lines in bounded memory."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field

from phrasefeat.moses.order import chunk_of, gather, in_order, last_line, pick
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.spool import Place, Spilling, Spool
from phrasefeat.stream.windows import cut, windows
from phrasefeat.stream.workers import ordered_map

_LONGEST_BATCH = 1 << 28
"""Offsets in a chunk are 32 bits."""
_SHORT_READ = 1 << 15
"""If a merge has less room than this for each run, another pass over the disk is quicker."""


@dataclass
class _Run:
    """Sorted lines in a spool, and the last of them."""

    places: list[Place] = field(default_factory=list)
    last: bytes = b""


class Sorter(AbstractContextManager["Sorter"]):
    """Collects lines, spills them in sorted batches, and merges those. For one thread at a time.

    A batch continues a run where it can, so lines that are roughly in order make few runs, however many
    they are. Spilling and merging go on in the background, while the caller's workers keep working.
    """

    def __init__(self, spilling: Spilling) -> None:
        # A job has two sorters at work. Each collects a batch while it sorts one, in four times its size,
        # and the allocator holds on to some of what they free.
        self._batch_size = min(spilling.memory // 14, _LONGEST_BATCH)
        self._block_size = min(self._batch_size // 4 + 1, 1 << 20)
        self._fan_in = max(self._batch_size // _SHORT_READ, 16)
        self._folder = spilling.temp_dir
        self._spool = Spool(self._folder)
        self._runs: list[_Run] = []
        self._held: list[bytes | memoryview] = []
        self._held_size = 0
        self._background = ThreadPoolExecutor(1)
        self._spilling: Future[None] | None = None

    def add(self, lines: bytes | memoryview) -> None:
        """Take some whole lines."""
        if lines:
            self._held.append(lines)
            self._held_size += len(lines)
        if self._held_size > self._batch_size:
            self._spill()

    def sorted(self) -> Iterator[memoryview]:
        """All lines so far in order, in blocks. Line ends become LF."""
        if not self._spilling:
            return cut(sort_lines(self._held).view(), self._block_size)
        self._spill()
        self._spilling.result()
        while len(self._runs) > self._fan_in:
            self._reduce()
        return self._merge(self._spool, self._runs)

    def __exit__(self, *failure: object) -> None:
        self._background.shutdown()
        self._spool.close()

    def _spill(self) -> None:
        if self._held:
            if self._spilling:
                self._spilling.result()
            self._spilling = self._background.submit(self._store, self._held)
            self._held, self._held_size = [], 0

    def _store(self, batch: list[bytes | memoryview]) -> None:
        chunk = sort_lines(batch)
        first = bytes(next(cut(chunk.view(), 1))[:-1])
        run = next((run for run in self._runs[-self._fan_in :] if run.last <= first), None)
        if run is None:
            self._runs.append(run := _Run())
        run.places.append(self._spool.put(chunk.view()))
        run.last = last_line(chunk)

    def _reduce(self) -> None:
        """Merge the runs into fewer and longer ones."""
        with self._spool as spool:
            runs, self._runs, self._spool = self._runs, [], Spool(self._folder)
            for first in range(0, len(runs), self._fan_in):
                group = runs[first : first + self._fan_in]
                places = [*map(self._spool.put, self._merge(spool, group))]
                self._runs.append(_Run(places, max(run.last for run in group)))

    def _merge(self, spool: Spool, runs: list[_Run]) -> Iterator[memoryview]:
        size = min(max(2 * self._block_size // len(runs), _SHORT_READ), self._block_size)
        streams = [spool.lines(run.places, size) for run in runs]
        with closing(ordered_map(_merged, windows(streams, bytes), 1)) as texts:
            for text in texts:
                yield from cut(text, self._block_size)


def _merged(window: list[memoryview]) -> memoryview:
    parts = [part for part in window if part]
    return sort_lines(parts).view() if len(parts) > 1 else parts[0]


def sort_lines(parts: Sequence[bytes | memoryview]) -> Chunk:
    """The lines of some blocks, in order."""
    chunk = chunk_of(parts)
    lines = lines_of(chunk)
    return gather(chunk, pick(lines, in_order(chunk, lines)))
