"""Count columns: how many MWEs each row holds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Ints, Longs
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.rows import Rows, without_repeats
from phrasefeat.stream.chunk import Chunk
from phrasefeat.table.options import Counting
from phrasefeat.table.plan import Search, condition_of
from phrasefeat.table.record import Step
from phrasefeat.table.scores import MAX_VALUE, append_scores, score_texts

_COMMONEST = 20


@dataclass(frozen=True)
class ColumnSummary:
    """One new column. Every figure counts an MWE once for each row that holds it."""

    name: str
    rows_with_match: int
    matches: int
    by_list: dict[str, int]
    commonest: list[tuple[str, int]]


class Hits(NamedTuple):
    """A column's matches in one chunk: the entry and list of each, and how many rows repeat it."""

    entry: Ints
    list: Ints
    rows: Longs


class CountTally(NamedTuple):
    """What one chunk adds to the totals."""

    rows_with_match: int
    by_column: Longs
    hits: list[Hits]


class _Totals:
    """The running totals of one column."""

    def __init__(self, name: str, matcher: Matcher, lists: Sequence[str]) -> None:
        self.name = name
        self.rows_with_match = 0
        self._lexicon = matcher.lexicon
        self._lists = lists
        self._by_entry = np.zeros(matcher.lexicon.entry_lines.count("\n") + 1, np.int64)
        self._by_list = np.zeros(len(matcher.lexicon.lists), np.int64)

    def add(self, rows_with_match: int, hits: Hits) -> None:
        self.rows_with_match += rows_with_match
        np.add.at(self._by_entry, hits.entry, hits.rows)
        np.add.at(self._by_list, hits.list, hits.rows)

    def summary(self) -> ColumnSummary:
        by_list = dict(zip((info.name for info in self._lexicon.lists), self._by_list.tolist(), strict=True))
        return ColumnSummary(
            name=self.name,
            rows_with_match=self.rows_with_match,
            matches=sum(by_list.values()),
            by_list={name: by_list[name] for name in self._lists},
            commonest=self._lexicon.commonest(self._by_entry, _COMMONEST),
        )


class CountColumns:
    """The columns of some searches."""

    def __init__(self, searches: Sequence[Search], matching: Matching, counting: Counting) -> None:
        self._searches = searches
        self._counting = counting
        self._texts = score_texts(range(MAX_VALUE + 1))
        sources = {"source": Sources(matching)}
        sources["target"] = sources["source"]
        if counting.target_lists:
            sources["target"] = Sources(replace(matching, ne=(), lists=counting.target_lists))
        self._matchers = {
            side: Matcher([search.scheme for search in searches if search.side == side], sources[side])
            for side in dict.fromkeys(search.side for search in searches)
        }
        self._totals = [
            _Totals(name, self._matchers[search.side], lists)
            for search in searches
            for name, lists in zip(search.column_names(counting), self._list_groups(search), strict=True)
        ]
        self.rows_with_match = 0
        self.lists: list[ListInfo] = list(
            dict.fromkeys(info for matcher in self._matchers.values() for info in matcher.lexicon.lists)
        )
        self.step = Step(
            condition=condition_of(searches, counting),
            columns=[totals.name for totals in self._totals],
            options=asdict(matching) | asdict(counting),
            lists=[asdict(info) for info in self.lists],
        )

    def append(self, chunk: Chunk, rows: Rows) -> tuple[memoryview, CountTally]:
        """The rows with their counts."""
        found = {}
        for side in self._matchers:
            found.update(self._search_side(chunk, rows, side))
        columns = [column for search in self._searches for column in found[search]]
        counts = np.stack([values for values, _ in columns])
        if self._counting.binary:
            np.minimum(counts, 1, out=counts)
        if counts.max() > MAX_VALUE:
            row = np.argmax(counts.max(axis=0) > MAX_VALUE)
            cause = (
                f"this row holds {counts[:, row].max()} MWEs, and Moses' floats overflow above {MAX_VALUE}"
            )
            raise chunk.error(rows.start[row], f"{cause}. Delete the row, or use --binary")
        hits = [hits for _, hits in columns]
        tally = CountTally(int(np.count_nonzero(counts.any(axis=0))), np.count_nonzero(counts, axis=1), hits)
        return append_scores(chunk, rows, counts, self._texts), tally

    def add(self, tally: CountTally) -> None:
        """Add a chunk's tally to the totals."""
        self.rows_with_match += tally.rows_with_match
        for totals, rows, hits in zip(self._totals, tally.by_column.tolist(), tally.hits, strict=True):
            totals.add(rows, hits)

    def summaries(self) -> list[ColumnSummary]:
        """The totals so far."""
        return [totals.summary() for totals in self._totals]

    def _list_groups(self, search: Search) -> list[Sequence[str]]:
        return [[name] for name in search.scheme.lists] if self._counting.per_type else [search.scheme.lists]

    def _search_side(self, chunk: Chunk, rows: Rows, side: str) -> dict[Search, list[tuple[Ints, Hits]]]:
        """For each search on one side, each column's counts by row and its hits."""
        matcher = self._matchers[side]
        phrases, phrase_of_row = without_repeats(
            chunk, rows.sources() if side == "source" else rows.targets()
        )
        repeats = np.bincount(phrase_of_row)
        tokens = matcher.tokenize(chunk, phrases)
        found: dict[Search, list[tuple[Ints, Hits]]] = {}
        for search in (search for search in self._searches if search.side == side):
            matches = matcher.find(tokens, search.scheme)
            phrase = segment_of(tokens, matches)
            for lists in self._list_groups(search):
                mine = np.flatnonzero(matcher.mask(lists) >> matches.list & 1)
                counts = np.bincount(phrase[mine], minlength=len(repeats)).astype(np.int32)
                hits = Hits(matches.entry[mine], matches.list[mine], repeats[phrase[mine]])
                found.setdefault(search, []).append((counts.take(phrase_of_row), hits))
        return found
