"""Adds up what a count column holds, for the summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Ints, Longs
from phrasefeat.matching.trie import commonest

_COMMONEST = 20


@dataclass(frozen=True)
class ColumnSummary:
    """One new column. Every figure counts an MWE once for each row that holds it."""

    name: str
    rows_with_match: int
    matches: int
    by_list: dict[str, int]
    commonest: list[tuple[str, int]]


class Column(NamedTuple):
    """A column in one chunk: its count in each row; and of each match the entry, list and number of rows."""

    counts: Ints
    entry: Ints
    list: Ints
    rows: Longs


class ColumnTotals:
    """The running totals of one column, which counts the lists ``own`` of those that its matches index."""

    def __init__(self, name: str, entries: Sequence[str], lists: Sequence[str], own: Sequence[str]) -> None:
        self.name = name
        self._entries, self._lists, self._own = entries, lists, own
        self._rows_with_match = 0
        self._by_entry = np.zeros(len(entries), np.int64)
        self._by_list = np.zeros(len(lists), np.int64)

    def add(self, column: Column) -> None:
        """Add one chunk."""
        self._rows_with_match += int(np.count_nonzero(column.counts))
        np.add.at(self._by_entry, column.entry, column.rows)
        np.add.at(self._by_list, column.list, column.rows)

    def summary(self) -> ColumnSummary:
        """The totals so far."""
        by_list = {name: int(self._by_list[self._lists.index(name)]) for name in self._own}
        top = commonest(self._entries, self._by_entry)[:_COMMONEST]
        return ColumnSummary(self.name, self._rows_with_match, sum(by_list.values()), by_list, top)
