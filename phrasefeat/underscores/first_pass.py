"""The first pass over a table: it validates every row, and sets aside those that move."""

import itertools
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from typing import NamedTuple

import numpy as np

from phrasefeat.errors import DataError
from phrasefeat.jit import Ints
from phrasefeat.moses.any_table import Table
from phrasefeat.moses.order import first_disorder, gather_text, with_previous
from phrasefeat.moses.rows import split_rows
from phrasefeat.moses.sorter import Sorter, sort_lines
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.chunk import PADDING, Chunk
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.output import is_file
from phrasefeat.stream.spool import Place, Spilling, Spool
from phrasefeat.stream.windows import Blocks
from phrasefeat.stream.workers import ordered_map
from phrasefeat.underscores.moved import moved_rows
from phrasefeat.underscores.splitter import Joins, Splitter

_FEW = 0.2
"""If no more than this share of a table is spilled, it is smaller than the output even uncompressed."""


class _Piece(NamedTuple):
    """What is known of one chunk. ``kept`` holds the start and the end of each stretch of rows that stay.

    Only if the chunk is out of order, ``reordered`` is those rows, sorted. While the table is in order,
    ``noted`` is where to find them again: the stretches of a file, or the rows themselves from a pipe.
    """

    chunk: Chunk
    moved: memoryview
    kept: Ints
    reordered: memoryview | None
    noted: Place | None
    joins: Joins
    lengths: Ints


class FirstPass(AbstractContextManager["FirstPass"]):
    """A table's rows in two parts: those that move, and those that stay.

    Attributes:
        lengths: How many moved rows have each number of source tokens, once split.
    """

    def __init__(self, table: Table, splitter: Splitter, streaming: Streaming, spilling: Spilling) -> None:
        self.table = table
        self.rows = self.bytes = 0
        self.in_order = True
        self.joins = Joins()
        self.lengths = Counter[int]()
        self._splitter = splitter
        self._streaming = streaming
        self._symbols = int(table.rules)
        self._rereadable = is_file(table.path)
        self._stack = ExitStack()
        self._moved = self._stack.enter_context(Sorter(spilling))
        self._kept = self._stack.enter_context(Sorter(spilling))
        self._notes = self._stack.enter_context(Spool(spilling.temp_dir))
        self._places: list[tuple[Place, int]] = []

    def run(self) -> None:
        """Read the table."""
        pieces = ordered_map(self._examine, with_previous(self.table.chunks), self._streaming.workers)
        with closing(pieces):
            for piece in pieces:
                self._count(piece)
                few = self._rereadable and self.in_order and self.lengths.total() <= self.rows * _FEW
                self._moved.compress = not few
                self._moved.add(piece.moved)
                if piece.noted and self.in_order:
                    self._places.append((piece.noted, piece.chunk.size))
                else:
                    self._kept.add(piece.reordered or _take(piece.chunk, piece.kept))

    def moved(self) -> Blocks:
        """The moved rows, marked, in order."""
        return self._moved.sorted()

    def kept(self) -> Blocks:
        """The other rows, in order. A file is simply read again, for as far as it was sorted."""
        if self.rows == self.lengths.total():
            return ()
        blocks: Blocks = self._reread() if self._rereadable else self._replay()
        if self.in_order:
            return filter(None, blocks)
        for block in blocks if self._places else ():
            self._kept.add(block)
        return self._kept.sorted()

    def __exit__(self, *failure: object) -> None:
        self._stack.close()

    def _examine(self, item: tuple[bytes, Chunk]) -> _Piece:
        previous, chunk = item
        rows = split_rows(chunk, self.table.scores)
        lines, found = rows.lines(), self._splitter.find(chunk, rows.sources(), self._symbols)
        moving = found.extra > 0
        moved = sort_lines([moved_rows(chunk, lines, found)]).view()
        lengths = (np.diff(found.tokens.first) + found.extra)[moving] - 1 - self._symbols
        kept = _stretches_between(chunk, lines, found.phrases[moving])
        in_order = first_disorder(previous, chunk, lines) is None
        reordered = None if in_order else sort_lines([_take(chunk, kept)]).view()
        noted = None
        if in_order and self.in_order:
            note = kept.tobytes() if self._rereadable else _take(chunk, kept)
            noted = self._notes.put([note], compress=not self._rereadable)
        counts = np.bincount(lengths).astype(np.int32)
        return _Piece(chunk, moved, kept, reordered, noted, found.joins, counts)

    def _count(self, piece: _Piece) -> None:
        self.rows += piece.chunk.lines
        self.bytes += piece.chunk.size
        self.in_order &= piece.reordered is None
        self.joins.add(piece.joins)
        self.lengths.update({length: rows for length, rows in enumerate(piece.lengths.tolist()) if rows})

    def _replay(self) -> Iterator[bytes]:
        return (block for place, _ in self._places for block in self._notes.get(place))

    def _reread(self) -> Iterator[memoryview]:
        chunks = itertools.islice(
            self.table.again(self._streaming), None if self.in_order else len(self._places)
        )
        for chunk, known in itertools.zip_longest(chunks, self._places):
            if not (chunk and known and chunk.size == known[1]):
                raise DataError(self.table.path, None, "this file changed while it was read. Run again")
            (stretches,) = self._notes.get(known[0])
            yield _take(chunk, np.frombuffer(stretches, np.int32).reshape(2, -1).copy())


def _stretches_between(chunk: Chunk, lines: Segments, dropped: Ints) -> Ints:
    starts = np.append(lines.start, np.int32(chunk.size))
    stretches = np.stack(
        [np.append(np.int32(0), starts[dropped + 1]), np.append(starts[dropped], starts[-1])]
    )
    return np.ascontiguousarray(stretches[:, stretches[0] < stretches[1]])


def _take(chunk: Chunk, stretches: Ints) -> memoryview:
    return gather_text(chunk, Segments(stretches[0], stretches[1] - 1))[:-PADDING].data
