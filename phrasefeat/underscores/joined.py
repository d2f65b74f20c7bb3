"""Which tokens are joined MWEs, and what their words are."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.any_table import is_symbol
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk

Choice: TypeAlias = Callable[[Sequence[bytes]], list[bool]]
"""Says of some tokens, each of several words, which to split."""

_JOINT = re.compile(rb"(?<=[^_])_(?=[^_])")


def words_of(token: bytes, delimiter: bytes) -> list[bytes]:
    """A token cut at each single underscore inside its surface.

    A factor that was joined likewise is cut too, and any other is given whole to each word.
    """
    if is_symbol(token):
        return [token]
    factors = token.split(delimiter)
    columns = [_JOINT.split(factor) for factor in factors]
    count = len(columns[0])
    columns = [
        parts if len(parts) == count else [factor] * count
        for parts, factor in zip(columns, factors, strict=True)
    ]
    return [delimiter.join(word) for word in zip(*columns, strict=True)]


def every(tokens: Sequence[bytes]) -> list[bool]:
    """The choice of ``--all``."""
    return [True] * len(tokens)


def none(tokens: Sequence[bytes]) -> list[bool]:
    """The choice that only looks."""
    return [False] * len(tokens)


class Entries:
    """The choice of the tokens whose words are one entry of a scheme.

    With ``literal_too``, an entry that only the paper's uncorrected lists have counts as well: another
    tool may have joined it.
    """

    def __init__(self, scheme: Scheme, sources: Sources, *, literal_too: bool) -> None:
        matching = sources.matching
        self._delimiter = matching.delimiter.encode()
        self._factor = matching.match_factor
        self._surfaces: set[bytes] = set()
        self._matchers = [
            Matcher(
                [scheme], sources.with_rules(replace(matching, literal=literal, max_gap=0, match_factor=0))
            )
            for literal in dict.fromkeys([matching.literal, matching.literal or literal_too])
        ]
        self.lists = self._matchers[0].lexicon.lists

    def __call__(self, tokens: Sequence[bytes]) -> list[bool]:
        if not tokens:
            return []
        phrases = [*map(self._phrase, tokens)]
        chosen = np.any([matcher.entries_of(phrases) >= 0 for matcher in self._matchers], axis=0).tolist()
        return self._agree_by_surface(tokens, chosen) if self._factor else list(chosen)

    def counted_for(self, tokens: Sequence[bytes], part: Scheme) -> list[bool]:
        """Which tokens the matcher finds whole, and counts for one of a part of the lists."""
        matcher, chunk = (
            self._matchers[0],
            Chunk.of(b"".join(self._phrase(token) + b"\n" for token in tokens)),
        )
        words = matcher.tokenize(chunk, lines_of(chunk))
        matches = matcher.find(words, matcher.scheme)
        lines = segment_of(words, matches)
        whole = matches.end - matches.start == np.diff(words.first)[lines] - 1
        mine = matcher.mask(part.lists) >> matches.list & 1 != 0
        return list(np.isin(np.arange(len(tokens)), lines[whole & mine]).tolist())

    def _phrase(self, token: bytes) -> bytes:
        """The factor to match of each word, or its surface where the table does not hold that factor."""
        words = (word.split(self._delimiter) for word in words_of(token, self._delimiter))
        return b" ".join(factors[self._factor if self._factor < len(factors) else 0] for factors in words)

    def _agree_by_surface(self, tokens: Sequence[bytes], chosen: list[bool]) -> list[bool]:
        """A reordering table often lacks the factor that was matched, and must follow its phrase table."""
        for index, factors in enumerate(token.split(self._delimiter) for token in tokens):
            if self._factor >= len(factors):
                chosen[index] |= factors[0] in self._surfaces
            elif chosen[index]:
                self._surfaces.add(factors[0])
        return chosen


def choice_of(scheme: str | None, matching: Matching) -> tuple[Choice, list[ListInfo]]:
    """The choice of ``--scheme``, or with None that of ``--all``, and the lists behind it."""
    if scheme is None:
        return every, []
    entries = Entries(Scheme.parse(scheme), Sources(matching), literal_too=True)
    return entries, entries.lists
