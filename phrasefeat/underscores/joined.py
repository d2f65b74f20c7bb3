"""Which tokens are joined MWEs, and what their words are."""

import copy
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from phrasefeat.jit import Flags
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
        self._scheme = scheme
        self._delimiter = sources.matching.delimiter.encode()
        self._factor = sources.matching.match_factor
        self._surfaces: set[bytes] = set()
        self._matchers = [Matcher([scheme], _with_rules(sources, literal=sources.matching.literal))]
        if literal_too and not sources.matching.literal:
            self._matchers.append(Matcher([scheme], _with_rules(sources, literal=True)))
        self.lists = self._matchers[0].lexicon.lists

    def __call__(self, tokens: Sequence[bytes]) -> list[bool]:
        if not tokens:
            return []
        chunk = Chunk.of(b"".join(b" ".join(self._forms(token)) + b"\n" for token in tokens))
        chosen = np.logical_or.reduce([self._whole_lines(matcher, chunk) for matcher in self._matchers])
        return self._agree_by_surface(tokens, chosen.tolist()) if self._factor else list(chosen.tolist())

    def _forms(self, token: bytes) -> list[bytes]:
        """The factor to match of each word, or its surface where the table does not hold that factor."""
        words = (word.split(self._delimiter) for word in words_of(token, self._delimiter))
        return [factors[self._factor if self._factor < len(factors) else 0] for factors in words]

    def _whole_lines(self, matcher: Matcher, chunk: Chunk) -> Flags:
        """Each list is asked alone, so that a shorter entry of another cannot hide a match."""
        tokens = matcher.tokenize(chunk, lines_of(chunk))
        whole = np.zeros(chunk.lines, np.bool_)
        for name in self._scheme.lists:
            matches = matcher.find(tokens, Scheme((name,)))
            lines = segment_of(tokens, matches)
            whole[lines[matches.end - matches.start == np.diff(tokens.first)[lines] - 1]] = True
        return whole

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


def _with_rules(sources: Sources, *, literal: bool) -> Sources:
    """The same lists, read once, for matching plain words with no gaps."""
    sources.excluded  # noqa: B018 (read before the copy, since it may be a pipe)
    changed = copy.copy(sources)
    changed.matching = replace(sources.matching, literal=literal, max_gap=0, match_factor=0)
    return changed
