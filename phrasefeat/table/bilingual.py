"""Finds the listed pairs whose two halves are both in a row."""

import hashlib
from dataclasses import replace

import numpy as np

from phrasefeat.jit import Ints, Longs
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.pair_list import parse_pairs
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources, read_list_file
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.escapes import escape
from phrasefeat.moses.rows import Rows, without_repeats
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name
from phrasefeat.table.plan import BILINGUAL

_HALF = 32
"""A pair of numbers is one integer, with the first in the upper bits."""


class PairFinder:
    """A bilingual list. Halves match by surface, wherever they stand, even inside a longer half."""

    def __init__(self, path: StrPath, matching: Matching) -> None:
        content = read_list_file(path)
        pairs = parse_pairs(content, input_name(path))
        self._matchers, numbers = zip(
            *(_half(list(half), matching) for half in zip(*pairs, strict=True)), strict=True
        )
        self._keys, first = np.unique(numbers[0].astype(np.int64) << _HALF | numbers[1], return_index=True)
        self.entries = [" ||| ".join(pairs[index]) for index in first.tolist()]
        self.info = ListInfo(
            BILINGUAL, input_name(path), hashlib.sha256(content).hexdigest(), len(self.entries), 0
        )

    def find(self, chunk: Chunk, rows: Rows) -> tuple[Longs, Longs]:
        """Each row and index into ``entries`` where the row holds that pair."""
        phrases, phrase_of_row = without_repeats(chunk, rows.sources())
        phrase, source = _halves_in(self._matchers[0], chunk, phrases)
        candidates = np.flatnonzero(np.bincount(phrase, minlength=len(phrases.start)).take(phrase_of_row))
        targets = Segments(*(offsets[candidates] for offsets in rows.targets()))
        candidate, target = _halves_in(self._matchers[1], chunk, targets)
        row = candidates[candidate]
        # Set each target half beside every source half of its row.
        low, high = (np.searchsorted(phrase, phrase_of_row[row], side) for side in ("left", "right"))
        half = np.repeat(np.arange(len(row)), high - low)
        beside = np.arange(len(half)) + (high - np.cumsum(high - low))[half]
        keys = source[beside] << _HALF | target[half]
        pair = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        listed = self._keys[pair] == keys
        return row[half[listed]], pair[listed]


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


def _halves_in(matcher: Matcher, chunk: Chunk, phrases: Segments) -> tuple[Longs, Longs]:
    """The distinct pairs of a phrase's index and a half in it, sorted."""
    tokens = matcher.tokenize(chunk, phrases)
    matches = matcher.find_all(tokens)
    keys = np.sort(segment_of(tokens, matches).astype(np.int64) << _HALF | matches.entry)
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> _HALF, keys & (1 << _HALF) - 1
