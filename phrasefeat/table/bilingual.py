"""Finds the listed pairs whose two halves are both in a row."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Ints, Longs, kernel
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.pair_list import parse_pairs
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources, read_list_file
from phrasefeat.matching.matcher import Matcher
from phrasefeat.matching.walk import find_sorted
from phrasefeat.moses.escapes import escape
from phrasefeat.moses.rows import Rows, without_repeats
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name
from phrasefeat.table.plan import BILINGUAL


class _Groups(NamedTuple):
    """Group ``g`` is ``members[first[g]:first[g + 1]]``: the halves in a phrase, or a half's sorted partners."""

    first: Longs
    members: Ints


class PairFinder:
    """A bilingual list. Halves match by surface, wherever they stand, even inside a longer half."""

    def __init__(self, path: StrPath, matching: Matching) -> None:
        content = read_list_file(path)
        pairs = parse_pairs(content, input_name(path))
        self._matchers, numbers = zip(
            *(_half(list(half), matching) for half in zip(*pairs, strict=True)), strict=True
        )
        usable = np.flatnonzero((numbers[0] >= 0) & (numbers[1] >= 0))
        (sources, targets), first = np.unique(np.stack(numbers)[:, usable], axis=1, return_index=True)
        starts = np.searchsorted(sources, np.arange(len(self._matchers[0].lexicon.entries) + 1))
        self._partners = _Groups(starts, np.ascontiguousarray(targets))
        first = usable[first]
        self.entries = [" ||| ".join(pairs[index]) for index in first.tolist()]
        self.info = ListInfo(
            BILINGUAL, input_name(path), hashlib.sha256(content).hexdigest(), len(self.entries), 0
        )

    def find(self, chunk: Chunk, rows: Rows) -> tuple[Ints, Ints]:
        """Each row and index into ``entries`` where the row holds that pair."""
        phrases, phrase_of_row = without_repeats(chunk, rows.sources())
        sources = _halves_in(self._matchers[0], chunk, phrases)
        candidates = np.flatnonzero(np.diff(sources.first).take(phrase_of_row))
        targets = _halves_in(
            self._matchers[1], chunk, Segments(*(offsets[candidates] for offsets in rows.targets()))
        )
        last_row = np.full(len(self.entries), -1, np.int32)
        found = np.empty((2, len(targets.members) + 1), np.int32)
        while (
            count := _meet(sources, phrase_of_row[candidates], targets, self._partners, last_row, found)
        ) < 0:
            last_row[:], found = -1, np.empty((2, 4 * found.shape[1]), np.int32)
        return candidates[found[0, :count]].astype(np.int32), found[1, :count]


def _half(entries: list[str], matching: Matching) -> tuple[Matcher, Ints]:
    """A matcher for one side's halves, and the number that it gives each."""
    options = replace(matching, ne=(), lists={}, exclude=(), max_gap=0, literal=True)
    sources = Sources(options)
    sources.supply(BILINGUAL, entries)
    plain = sources.with_rules(replace(options, match_factor=0, factor_delimiter=None))
    scheme = Scheme.of([BILINGUAL])
    return Matcher([scheme], sources), Matcher([scheme], plain).entries_of(
        [escape(e).encode() for e in entries]
    )


def _halves_in(matcher: Matcher, chunk: Chunk, phrases: Segments) -> _Groups:
    tokens = matcher.tokenize(chunk, phrases)
    matches = matcher.find_all(tokens)
    before = np.cumsum(np.bincount(matches.start + 1, minlength=len(tokens.type) + 1))
    return _Groups(before[tokens.first], matches.entry)


@kernel
def _meet(
    sources: _Groups, phrases: Ints, targets: _Groups, partners: _Groups, last_row: Ints, found: Ints
) -> int:
    """Fill ``found`` with rows and their distinct pairs. Return their number, or -1 if there is no room."""
    count = 0
    for row in range(len(phrases)):
        for source in sources.members[sources.first[phrases[row]] : sources.first[phrases[row] + 1]]:
            for target in targets.members[targets.first[row] : targets.first[row + 1]]:
                pair = find_sorted(
                    partners.members, partners.first[source], partners.first[source + 1], target
                )
                if pair >= 0 and last_row[pair] != row:
                    if count == found.shape[1]:
                        return -1
                    found[0, count], found[1, count], last_row[pair] = row, pair, row
                    count += 1
    return count
