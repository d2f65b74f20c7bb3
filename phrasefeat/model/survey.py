"""The one pass over a table that is not split: it notes the joined tokens, and can add columns as it goes."""

from typing import Any

from phrasefeat.moses.any_table import Table
from phrasefeat.moses.rows import split_rows
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.output import Data, Output
from phrasefeat.stream.workers import ordered_map
from phrasefeat.table.widen import Columns
from phrasefeat.underscores.splitter import Joins, Splitter


def survey(
    table: Table, splitter: Splitter, streaming: Streaming, widen: tuple[Columns[Any], Output] | None
) -> tuple[int, Joins]:
    """Return the number of rows and their joined tokens. ``widen`` is the columns and the new table."""
    symbols = int(table.rules)

    def work(chunk: Chunk) -> tuple[Data, tuple[int, Joins, Any]]:
        rows = split_rows(chunk, table.scores)
        joins = splitter.find(chunk, rows.sources(), symbols).joins
        text, tally = widen[0].append(chunk, rows) if widen else (b"", None)
        return text, (chunk.lines, joins, tally)

    def look(chunk: Chunk) -> tuple[int, Joins, Any]:
        return work(chunk)[1]

    total, found = 0, Joins()
    for rows, joins, tally in (
        rewrite(table.chunks, work, widen[1], streaming)
        if widen
        else ordered_map(look, table.chunks, streaming.workers)
    ):
        total += rows
        found.add(joins)
        if widen:
            widen[0].add(tally)
    return total, found
