"""Sorts any number of lines in bounded memory."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field

from phrasefeat.moses.merge import merge
from phrasefeat.moses.order import chunk_of, gather, in_order, last_line, pick
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.spool import Place, Spilling, Spool
from phrasefeat.stream.windows import cut
from phrasefeat.stream.workers import ordered_map

_LONGEST_BATCH = 1 << 28
"""Offsets in a chunk are 32 bits."""
_STORED_BLOCK = 1 << 16
"""A merge holds one for each run. With smaller ones, another pass over the disk would be quicker."""
_SPILLERS = 2
"""Sorting and compressing a batch takes longer than the workers need to fill the next."""


@dataclass
class _Run:
    """Sorted lines in a spool, and the last of them."""

    places: list[Place] = field(default_factory=list)
    last: bytes = b""


class Sorter(AbstractContextManager["Sorter"]):
    """Collects lines, spills them in sorted batches, and merges those. For one thread at a time.

    A batch continues a run where it can, so lines that are roughly in order make few runs, however many
    they are. Spilling and merging go on in the background, while the caller's workers keep working.

    Attributes:
        compress: Whether the next batches are compressed. It may change at any time.
    """

    def __init__(self, spilling: Spilling) -> None:
        self.compress = True
        # A job has two sorters at work. Each collects a batch while it sorts two, in twice their size,
        # and the allocator holds on to some of what they free.
        self._batch_size = min(spilling.memory // 14, _LONGEST_BATCH)
        self._block_size = min(self._batch_size // 4 + 1, 1 << 20)
        self._stored_size = min(self._block_size, _STORED_BLOCK)
        self._fan_in = max(4 * self._batch_size // _STORED_BLOCK, 16)
        self._folder = spilling.temp_dir
        self._spool = Spool(self._folder)
        self._runs: list[_Run] = []
        self._held: list[bytes | memoryview] = []
        self._held_size = 0
        self._background = ThreadPoolExecutor(_SPILLERS)
        self._spills: deque[Future[tuple[bytes, Place, bytes]]] = deque()

    def add(self, lines: bytes | memoryview) -> None:
        """Take some whole lines."""
        if lines:
            self._held.append(lines)
            self._held_size += len(lines)
        if self._held_size > self._batch_size:
            self._spill()

    def sorted(self) -> Iterator[memoryview]:
        """All lines so far in order, in blocks. Line ends become LF."""
        if not (self._runs or self._spills):
            return cut(sort_lines(self._held).view(), self._block_size)
        self._spill()
        while self._spills:
            self._extend_runs()
        while len(self._runs) > self._fan_in:
            self._reduce()
        return self._merge(self._spool, self._runs)

    def __exit__(self, *failure: object) -> None:
        self._background.shutdown()
        self._spool.close()

    def _spill(self) -> None:
        if self._held:
            if len(self._spills) == _SPILLERS:
                self._extend_runs()
            self._spills.append(self._background.submit(self._store, self._held))
            self._held, self._held_size = [], 0

    def _store(self, batch: list[bytes | memoryview]) -> tuple[bytes, Place, bytes]:
        """The first line of a batch, where it went, and its last line."""
        chunk = chunk_of(batch)
        batch.clear()
        chunk = _sorted(chunk)
        return bytes(next(cut(chunk.view(), 1))[:-1]), self._put(chunk.view()), last_line(chunk)

    def _put(self, text: memoryview) -> Place:
        return self._spool.put([*cut(text, self._stored_size)], compress=self.compress)

    def _extend_runs(self) -> None:
        """Wait for the oldest batch, and give it a run."""
        first, place, last = self._spills.popleft().result()
        run = next((run for run in self._runs[-self._fan_in :] if run.last <= first), None)
        if run is None:
            self._runs.append(run := _Run())
        run.places.append(place)
        run.last = last

    def _reduce(self) -> None:
        """Merge the runs into fewer and longer ones."""
        with self._spool as spool:
            runs, self._runs, self._spool = self._runs, [], Spool(self._folder)
            for first in range(0, len(runs), self._fan_in):
                group = runs[first : first + self._fan_in]
                places = [*map(self._put, self._merge(spool, group))]
                self._runs.append(_Run(places, max(run.last for run in group)))

    def _merge(self, spool: Spool, runs: list[_Run]) -> Iterator[memoryview]:
        streams = [itertools.chain.from_iterable(map(spool.get, run.places)) for run in runs]
        widths = [max(place.width for place in run.places) for run in runs]
        with closing(ordered_map(lambda block: block, merge(streams, widths, self._block_size), 1)) as ahead:
            yield from ahead


def sort_lines(parts: Sequence[bytes | memoryview]) -> Chunk:
    """The lines of some blocks, in order."""
    return _sorted(chunk_of(parts))


def _sorted(chunk: Chunk) -> Chunk:
    lines = lines_of(chunk)
    return gather(chunk, pick(lines, in_order(chunk, lines)))
