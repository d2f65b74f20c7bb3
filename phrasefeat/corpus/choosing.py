"""Chooses the stretches of a chunk to join and to zone."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Flags, Ints, Longs
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher
from phrasefeat.moses.tokens import Segments, Tokens, lines_of
from phrasefeat.stream.chunk import Chunk


class Marks(NamedTuple):
    """What a condition marks in one kind of text."""

    trained: Scheme | None
    """What the training text has joined."""
    joined: Scheme | None
    """The part of that to join here."""
    zoned: Scheme | None


def stretches(tokens: Tokens, starts: Ints | Longs, ends: Ints | Longs) -> Segments:
    """The bytes of some runs of tokens."""
    return Segments(tokens.start[starts], tokens.end[ends - 1])


def select(segments: Segments, chosen: Flags) -> Segments:
    """Some of the segments."""
    return Segments(segments.start[chosen], segments.end[chosen])


NOTHING = Segments(np.empty(0, np.int32), np.empty(0, np.int32))


class ByMatcher:
    """Chooses the matches of the condition's lists. Joining knows no gaps."""

    def __init__(self, marks: Marks, matching: Matching) -> None:
        self._marks = marks
        sources = Sources(matching)
        joining = sources.with_rules(replace(matching, max_gap=0))
        self._joiner = Matcher([marks.trained], joining) if marks.trained and marks.joined else None
        self._zoner = Matcher([marks.zoned], sources) if marks.zoned else None
        used = (info for matcher in (self._joiner, self._zoner) if matcher for info in matcher.lexicon.lists)
        self.lists: list[ListInfo] = list(dict.fromkeys(used))

    def to_join(self, chunk: Chunk) -> Segments:
        """Input is matched as the training text was, even where only a part of that is joined."""
        if not (self._joiner and self._marks.joined):
            return NOTHING
        tokens = self._joiner.tokenize(chunk, lines_of(chunk))
        matches = self._joiner.find(tokens, self._joiner.scheme)
        wanted = self._joiner.mask(self._marks.joined.lists) >> matches.list & 1 != 0
        return stretches(tokens, matches.start[wanted], matches.end[wanted])

    def to_zone(self, joined: Chunk) -> Segments:
        """The zones of a chunk that is joined already."""
        if not self._zoner:
            return NOTHING
        tokens = self._zoner.tokenize(joined, lines_of(joined))
        matches = self._zoner.find(tokens, self._zoner.scheme)
        return stretches(tokens, matches.start, matches.end)
