"""Reads a whole table once, and counts what is amiss."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Flags, Longs
from phrasefeat.moses.any_table import Table
from phrasefeat.moses.order import first_disorder, with_previous
from phrasefeat.moses.row_faults import EXTRA_FIELDS, HAS_PROPERTIES, Factors, examine_rows
from phrasefeat.moses.rows import DELIMITER, DELIMITER_SIZE, Rows, split_rows, without_repeats
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.workers import ordered_map

REPEATED = EXTRA_FIELDS << 1
UNSORTED = EXTRA_FIELDS << 2
UNKNOWN_PROPERTY = EXTRA_FIELDS << 3
NO_LAST_LF = EXTRA_FIELDS << 4

_UNKNOWN_PROPERTY = re.compile(
    rb"\{\{(?!(?:Counts|SourceLabels|TargetConstituentBoundaries(?:Left|RightAdjacent)|TargetPreferences|Tree"
    rb"|SpanLength|NonTermContext|Orientation) )"
)


class Seen(NamedTuple):
    """How many rows have something, and the line of the first."""

    rows: int
    line: int


@dataclass
class Inspection:
    """What a table, or a chunk of it, holds.

    Attributes:
        faults: By their bits.
        lengths: By the number of words in the source.
        pairs_hash: Tables with the same pairs have the same one, whatever their order.
    """

    rows: int = 0
    faults: dict[int, Seen] = field(default_factory=dict)
    lengths: dict[int, Seen] = field(default_factory=dict)
    pairs_hash: int = 0

    def add(self, later: "Inspection") -> None:
        """Count the next chunk too."""
        self.rows += later.rows
        self.pairs_hash = (self.pairs_hash + later.pairs_hash) % (1 << 64)
        for totals, more in (self.faults, later.faults), (self.lengths, later.lengths):
            for key, seen in more.items():
                before = totals.get(key, Seen(0, seen.line))
                totals[key] = Seen(before.rows + seen.rows, before.line)

    def longer_than(self, words: int) -> Seen | None:
        """The rows whose source has more words."""
        long = [seen for length, seen in self.lengths.items() if length > words]
        return Seen(sum(seen.rows for seen in long), min(seen.line for seen in long)) if long else None


def inspect_table(table: Table, factors: Factors, streaming: Streaming) -> Inspection:
    """Read a table to its end. A row without its three fields raises an error."""
    rules, total = table.rules, Inspection()

    def work(item: tuple[bytes, Chunk]) -> Inspection:
        return _inspect_chunk(*item, table.scores, rules, factors)

    for part in ordered_map(work, with_previous(table.chunks), streaming.workers):
        total.add(part)
    return total


def _inspect_chunk(previous: bytes, chunk: Chunk, scores: int, rules: bool, factors: Factors) -> Inspection:
    rows = split_rows(chunk, scores)
    lines = rows.lines()
    faults, lengths, pairs_hash = examine_rows(chunk, rows, lines.end, factors)
    faults[_repeats(previous, chunk, rows, lines, rules)] |= REPEATED
    if (disorder := first_disorder(previous, chunk, lines)) is not None:
        faults[disorder] |= UNSORTED
    faults[-1] |= NO_LAST_LF * chunk.completed
    present = int(np.bitwise_or.reduce(faults))
    if present & HAS_PROPERTIES:
        for found in _UNKNOWN_PROPERTY.finditer(chunk.text()):
            row = np.searchsorted(rows.start, found.start(), side="right") - 1
            faults[row] |= UNKNOWN_PROPERTY * (found.start() > rows.scores_end[row])
        present = int(np.bitwise_or.reduce(faults))
    bits = (1 << bit for bit in range(present.bit_length()) if present >> bit & 1)
    by_length = np.flatnonzero(np.bincount(lengths)).tolist()
    return Inspection(
        chunk.lines,
        {bit: _seen(faults & bit != 0, chunk) for bit in bits},
        {length - rules: _seen(lengths == length, chunk) for length in by_length},
        pairs_hash,
    )


def _seen(rows: Flags, chunk: Chunk) -> Seen:
    return Seen(int(np.count_nonzero(rows)), chunk.first_line + int(rows.argmax()))


def _repeats(previous: bytes, chunk: Chunk, rows: Rows, lines: Segments, rules: bool) -> Longs:
    """The rows with the pair of the row above. Rules with other alignments may link their gaps differently."""
    _, numbers = without_repeats(chunk, Segments(rows.start, rows.target_end + DELIMITER_SIZE))
    follows = previous.startswith(chunk.text(0, rows.target_end[0] + DELIMITER_SIZE))
    repeats = np.flatnonzero(np.diff(numbers, prepend=0 if follows else -1) == 0)
    if not rules:
        return repeats

    def alignment(row: int) -> list[bytes]:
        text = chunk.text(lines.start[row], lines.end[row]) if row >= 0 else previous
        return text.split(DELIMITER)[3:4]

    return repeats[[alignment(row) == alignment(row - 1) for row in repeats.tolist()]]
