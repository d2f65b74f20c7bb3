"""Splits the tables of one model: the phrase table first, since merging the others needs its counts."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any

from phrasefeat.errors import DataError
from phrasefeat.moses.any_table import Table
from phrasefeat.moses.rows import split_rows
from phrasefeat.moses.sorter import Sorter
from phrasefeat.stream.engine import rewrite
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.output import Data, Output
from phrasefeat.stream.reader import input_name
from phrasefeat.stream.spool import Spilling
from phrasefeat.table.widen import Columns
from phrasefeat.underscores.first_pass import FirstPass
from phrasefeat.underscores.second_pass import Merger, table_windows
from phrasefeat.underscores.splitter import Splitter

FILTER_LIMIT = 10
"""Moses' filter-model-given-input.pl drops longer source phrases."""


@dataclass(frozen=True, kw_only=True)
class SplitTable:
    """One table that was split.

    Attributes:
        rows: Rows written.
        split: Rows read that had a token to split.
        merged: Rows that became one with another.
        repeats: Rows dropped because the input had their pair twice already.
        longest: Tokens in the longest source phrase that was split.
        over_filter_limit: Split rows that Moses' filter script would drop for their length.
        bytes: The size of the input's text.
    """

    input: str
    output: str
    reordering: bool
    rows: int
    split: int
    merged: int
    repeats: int
    longest: int
    over_filter_limit: int
    was_sorted: bool
    bytes: int

    @property
    def warnings(self) -> list[str]:
        """What the user must not miss."""
        warnings = []
        if self.repeats:
            warnings.append(
                f"{self.input} repeats a pair in {self.repeats:,} rows, which Moses' binarisers cannot take. "
                "One row of each pair was kept. Were two tables put together?"
            )
        if self.over_filter_limit and not self.reordering:
            warnings.append(
                f"{self.over_filter_limit:,} split rows have a source of over {FILTER_LIMIT} tokens, and "
                "filter-model-given-input.pl drops those. To keep them, use binarize-model.perl, and give "
                "mert-moses.pl --no-filter-phrase-table."
            )
        return warnings


class SplitJob(AbstractContextManager["SplitJob"]):
    """What the tables of a model share while they are split."""

    def __init__(self, splitter: Splitter, streaming: Streaming, spilling: Spilling) -> None:
        self._splitter = splitter
        self._streaming = streaming
        self._spilling = spilling
        self._counts = Sorter(spilling)

    @contextmanager
    def read(self, table: Table) -> Iterator[FirstPass]:
        """The first pass, after which the caller knows what is joined and can still refuse."""
        with FirstPass(table, self._splitter, self._streaming, self._spilling) as first:
            first.run()
            yield first

    def write(self, first: FirstPass, output: Output, columns: Columns[Any] | None = None) -> SplitTable:
        """The second pass, which can add columns as it goes."""
        table, merger = first.table, Merger(first.table)

        def work(window: list[memoryview]) -> tuple[Data, tuple[int, int, bytes, Any]]:
            chunk, repeats, counts = merger.finish(window)
            text: Data = table.stored(chunk)
            tally = None
            if columns:
                with _no_line():
                    text, tally = columns.append(chunk, split_rows(chunk, table.scores))
            return text, (chunk.lines, repeats, counts, tally)

        rows = all_repeats = 0
        windows = table_windows(first, self._counts.sorted() if table.reordering else ())
        for lines, repeats, counts, tally in rewrite(windows, work, output, self._streaming):
            rows, all_repeats = rows + lines, all_repeats + repeats
            self._counts.add(counts)
            if columns:
                columns.add(tally)
        return _summary(first, output, rows, all_repeats)

    def __exit__(self, *failure: object) -> None:
        self._counts.__exit__()


@contextmanager
def _no_line() -> Iterator[None]:
    """Rows that have been sorted no longer have a line in the input."""
    try:
        yield
    except DataError as error:
        raise DataError(error.file, None, error.cause) from None


def _summary(first: FirstPass, output: Output, rows: int, repeats: int) -> SplitTable:
    too_long = sum(count for length, count in first.lengths.items() if length > FILTER_LIMIT)
    return SplitTable(
        input=input_name(first.table.path),
        output=output.name,
        reordering=first.table.reordering,
        rows=rows,
        split=first.lengths.total(),
        merged=first.rows - rows - repeats,
        repeats=repeats,
        longest=max(first.lengths, default=0),
        over_filter_limit=0 if first.table.rules else too_long,
        was_sorted=first.in_order,
        bytes=first.bytes,
    )
