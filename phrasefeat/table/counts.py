"""Count columns: how many MWEs each row holds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np

from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.rows import Rows, without_repeats
from phrasefeat.stream.chunk import Chunk
from phrasefeat.table.bilingual import PairFinder
from phrasefeat.table.column_totals import Column, ColumnSummary, ColumnTotals
from phrasefeat.table.options import Counting
from phrasefeat.table.plan import BILINGUAL, Search, condition_of
from phrasefeat.table.record import Step
from phrasefeat.table.scores import MAX_VALUE, append_scores, score_texts


class CountTally(NamedTuple):
    """What one chunk adds to the totals."""

    rows_with_match: int
    columns: list[Column]


class CountColumns:
    """The columns of some searches, and after them that of a bilingual list."""

    def __init__(self, searches: Sequence[Search], matching: Matching, counting: Counting) -> None:
        self._searches = searches
        self._counting = counting
        self._texts = score_texts(range(MAX_VALUE + 1))
        self._matchers = _matchers(searches, matching, counting)
        self._pairs = PairFinder(counting.bilingual, matching) if counting.bilingual else None
        self._totals = list(self._new_totals())
        self.rows_with_match = 0
        used = [info for matcher in self._matchers.values() for info in matcher.lexicon.lists]
        self.lists: list[ListInfo] = list(dict.fromkeys(used + ([self._pairs.info] if self._pairs else [])))
        self.step = Step(
            condition=condition_of(searches, counting),
            columns=[totals.name for totals in self._totals],
            options=asdict(matching) | asdict(counting),
            lists=[asdict(info) for info in self.lists],
        )

    def append(self, chunk: Chunk, rows: Rows) -> tuple[memoryview, CountTally]:
        """The rows with their counts."""
        found = dict(item for side in self._matchers for item in self._search_side(chunk, rows, side))
        columns = [column for search in self._searches for column in found[search]]
        if self._pairs:
            row, pair = self._pairs.find(chunk, rows)
            by_row = np.bincount(row, minlength=len(rows.start)).astype(np.int32)
            columns.append(Column(by_row, pair, np.zeros_like(pair), np.ones(len(pair), np.int64)))
        counts = np.stack([column.counts for column in columns])
        if self._counting.binary:
            np.minimum(counts, 1, out=counts)
        most = counts.max(axis=0)
        if most.max() > MAX_VALUE:
            worst = np.argmax(most > MAX_VALUE)
            cause = (
                f"this row holds {most[worst]} MWEs, and Moses' floats overflow at a count above {MAX_VALUE}"
            )
            raise chunk.error(rows.start[worst], f"{cause}. Delete the row, or use --binary")
        return append_scores(chunk, rows, counts, self._texts), CountTally(
            int(np.count_nonzero(most)), columns
        )

    def add(self, tally: CountTally) -> None:
        """Add a chunk's tally to the totals."""
        self.rows_with_match += tally.rows_with_match
        for totals, column in zip(self._totals, tally.columns, strict=True):
            totals.add(column)

    def summaries(self) -> list[ColumnSummary]:
        """The totals so far."""
        return [totals.summary() for totals in self._totals]

    def _new_totals(self) -> Iterator[ColumnTotals]:
        for search in self._searches:
            matcher = self._matchers[search.side]
            for name, own in zip(search.column_names(self._counting), self._list_groups(search), strict=True):
                yield ColumnTotals(name, matcher.lexicon.entries, matcher.scheme.lists, own)
        if self._pairs:
            name = f"D_{BILINGUAL}" + ":binary" * self._counting.binary
            yield ColumnTotals(name, self._pairs.entries, [BILINGUAL], [BILINGUAL])

    def _list_groups(self, search: Search) -> list[Sequence[str]]:
        return [[name] for name in search.scheme.lists] if self._counting.per_type else [search.scheme.lists]

    def _search_side(self, chunk: Chunk, rows: Rows, side: str) -> Iterator[tuple[Search, list[Column]]]:
        matcher = self._matchers[side]
        phrases, phrase_of_row = without_repeats(
            chunk, rows.sources() if side == "source" else rows.targets()
        )
        repeats = np.bincount(phrase_of_row)
        tokens = matcher.tokenize(chunk, phrases)
        searches = [search for search in self._searches if search.side == side]
        for search, matches in zip(
            searches, matcher.find_each(tokens, [s.scheme for s in searches]), strict=True
        ):
            phrase, columns = segment_of(tokens, matches), []
            for lists in self._list_groups(search):
                own = np.flatnonzero(matcher.mask(lists) >> matches.list & 1)
                counts = np.bincount(phrase[own], minlength=len(repeats)).astype(np.int32).take(phrase_of_row)
                columns.append(Column(counts, matches.entry[own], matches.list[own], repeats[phrase[own]]))
            yield search, columns


def _matchers(searches: Sequence[Search], matching: Matching, counting: Counting) -> dict[str, Matcher]:
    """A matcher for each side that is searched."""
    sources = dict.fromkeys(("source", "target"), Sources(matching))
    if counting.target_lists:
        sources["target"] = Sources(replace(matching, ne=(), lists=counting.target_lists))
    return {
        side: Matcher([search.scheme for search in searches if search.side == side], sources[side])
        for side in dict.fromkeys(search.side for search in searches)
    }
