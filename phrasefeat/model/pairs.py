"""Exact questions about the pairs of tables. They cost another pass, so a first one says when to ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from phrasefeat.errors import DataError
from phrasefeat.model.inspection import UNSORTED, Inspection, Seen
from phrasefeat.moses.any_table import Table
from phrasefeat.moses.order import chunk_of, gather
from phrasefeat.moses.rows import DELIMITER_SIZE, split_rows, without_repeats
from phrasefeat.moses.sorter import Sorter
from phrasefeat.moses.tokens import Segments, lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.spool import Spilling
from phrasefeat.stream.windows import Blocks, windows
from phrasefeat.stream.workers import ordered_map


class Inspected(NamedTuple):
    """A table in a file, and what the first pass found."""

    table: Table
    inspection: Inspection


class Pairs:
    """Reads the pairs of tables in order, sorting them where need be."""

    def __init__(self, streaming: Streaming, spilling: Spilling) -> None:
        self._streaming = streaming
        self._spilling = spilling

    def repeated(self, inspected: Inspected) -> Seen | None:
        """The rows whose pair an earlier row has, wherever that stands."""
        count, example = 0, b""
        with self._sorted_keys(inspected, by_source=False) as keys:
            for window in windows([keys], bytes):
                chunk = chunk_of(window)
                _, numbers = without_repeats(chunk, lines_of(chunk))
                repeats = np.flatnonzero(np.diff(numbers) == 0)
                count += len(repeats)
                example = example or (chunk.split()[repeats[0]] if len(repeats) else b"")
        return Seen(count, self._line_of(inspected.table, example, 2)) if count else None

    def missing(self, phrases: Inspected, reordering: Inspected) -> Seen | None:
        """The pairs of a phrase table that a reordering table lacks."""
        if phrases.inspection.pairs_hash == reordering.inspection.pairs_hash:
            return None
        count, example, by_source = 0, b"", reordering.table.by_source
        with (
            self._sorted_keys(phrases, by_source) as ours,
            self._sorted_keys(reordering, by_source) as theirs,
        ):
            for wanted, offered in (map(bytes, window) for window in windows([ours, theirs], bytes)):
                if wanted != offered:
                    lacking = set(wanted.split(b"\n")).difference(offered.split(b"\n"))
                    count, example = count + len(lacking), example or min(lacking, default=b"")
        return Seen(count, self._line_of(phrases.table, example, 1)) if count else None

    @contextmanager
    def _sorted_keys(self, inspected: Inspected, by_source: bool) -> Iterator[Blocks]:
        table = inspected.table

        def keys_of(chunk: Chunk) -> memoryview:
            rows = split_rows(chunk, table.scores)
            ends = rows.source_end if by_source else rows.target_end
            return gather(chunk, Segments(rows.start, ends + DELIMITER_SIZE)).view()

        keys = ordered_map(keys_of, table.again(self._streaming), self._streaming.workers)
        if UNSORTED not in inspected.inspection.faults:
            yield keys
            return
        with Sorter(self._spilling) as sorter:
            for block in keys:
                sorter.add(block)
            yield sorter.sorted()

    def _line_of(self, table: Table, key: bytes, occurrence: int) -> int:
        """The line of the first, or the second, row that starts with a key."""
        for chunk in table.again(self._streaming):
            text, at = b"\n" + chunk.text(), -1
            while (at := text.find(b"\n" + key, at + 1)) >= 0:
                if not (occurrence := occurrence - 1):
                    return chunk.line_at(at)
        raise DataError(table.path, None, "this file changed while it was read. Run again")
