"""Finds the joined tokens in a chunk. Python looks at each token type once."""

import heapq
import itertools
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

import numpy as np

from phrasefeat.jit import Bytes, Flags, Ints, kernel, wide
from phrasefeat.moses.order import pick
from phrasefeat.moses.tokens import Segments, Tokens, Vocabulary, extended
from phrasefeat.stream.blocks import find
from phrasefeat.stream.chunk import Chunk
from phrasefeat.underscores.joined import Choice, words_of

_UNDERSCORE: Final = ord("_")
_COMMONEST = 20


class Splits(NamedTuple):
    """By type number: type ``t`` gains ``extra[t]`` words, and then reads ``pool[end[t - 1]:end[t]]``."""

    extra: Ints
    end: Ints
    pool: Bytes


@dataclass
class Joins:
    """The tokens with an inner underscore: how often each was split or left, and those left that stood alone."""

    split: Counter[bytes] = field(default_factory=Counter)
    left: Counter[bytes] = field(default_factory=Counter)
    alone: set[bytes] = field(default_factory=set)

    def add(self, other: "Joins") -> None:
        """Count those of another chunk too."""
        self.split.update(other.split)
        self.left.update(other.left)
        self.alone |= other.alone


@dataclass(frozen=True)
class TokenCounts:
    """Some tokens for a summary: how many kinds, how many in all, and the commonest."""

    types: int
    tokens: int
    commonest: list[tuple[str, int]]

    @classmethod
    def of(cls, counts: Mapping[bytes, int]) -> "TokenCounts":
        """The summary of a count for each type."""
        first = heapq.nsmallest(_COMMONEST, counts.items(), key=lambda item: (-item[1], item[0]))
        commonest = [(token.decode(errors="replace"), count) for token, count in first]
        return cls(len(counts), sum(counts.values()), commonest)


class Found(NamedTuple):
    """The phrases of a chunk that hold an underscore: their indexes, tokens, and the words that each gains."""

    phrases: Ints
    tokens: Tokens
    extra: Ints
    splits: Splits
    joins: Joins


class Splitter:
    """Applies a choice to chunks. Any number of threads may share one."""

    def __init__(self, choice: Choice, delimiter: str) -> None:
        self._types = _Types(choice, delimiter.encode())

    def find(self, chunk: Chunk, phrases: Segments, symbols: int = 0) -> Found:
        """What is joined in some phrases, each of which ends in ``symbols`` tokens that are no words.

        The result is good in this thread until its next call.
        """
        holds = np.empty(len(phrases.start), np.bool_)
        _mark_underscored(chunk.data, phrases, holds)
        return self.read(chunk, phrases, np.flatnonzero(holds).astype(np.int32), symbols)

    def read(self, chunk: Chunk, phrases: Segments, chosen: Ints, symbols: int = 0) -> Found:
        """Like ``find``, for the phrases with some indexes, whether they hold an underscore or not."""
        types = self._types
        tokens = types.read(chunk, pick(phrases, chosen))
        extra = np.add.reduceat(types.splits.extra.take(tokens.type), tokens.first[:-1], dtype=np.int32)
        return Found(chosen, tokens, extra, types.splits, types.joins(tokens, symbols))


class _Types(threading.local):
    """One thread's knowledge of token types."""

    def __init__(self, choice: Choice, delimiter: bytes) -> None:
        self._choice = choice
        self._delimiter = delimiter
        self._vocabulary = Vocabulary()
        self._joined: Flags = np.zeros(1, np.bool_)
        self._texts: dict[int, bytes] = {}
        self.splits = Splits(np.zeros(1, np.int32), np.zeros(1, np.int32), np.zeros(1, np.uint8))

    def read(self, chunk: Chunk, phrases: Segments) -> Tokens:
        tokens = self._vocabulary.tokenize(chunk, phrases)
        if new := self._vocabulary.new_types():
            self._describe(new.split(b"\n")[:-1], self._vocabulary.first_new)
        return tokens

    def joins(self, tokens: Tokens, symbols: int) -> Joins:
        joins = Joins()
        numbers, counts = np.unique(tokens.type[self._joined.take(tokens.type)], return_counts=True)
        split = self.splits.extra[numbers] > 0
        for tally, mine in (joins.split, split), (joins.left, ~split):
            texts = map(self._texts.__getitem__, numbers[mine].tolist())
            dict.update(tally, zip(texts, counts[mine].tolist(), strict=True))
        if joins.left:
            alone = tokens.type[tokens.first[:-1][np.diff(tokens.first) == 2 + symbols]]
            joins.alone = {self._texts.get(number, b"") for number in alone.tolist()} & joins.left.keys()
        return joins

    def _describe(self, types: list[bytes], first: int) -> None:
        cut = {index: words_of(token, self._delimiter) for index, token in enumerate(types) if b"_" in token}
        joined = [index for index, words in cut.items() if len(words) > 1]
        self._texts.update((first + index, types[index]) for index in joined)
        flags = np.zeros(len(types), np.bool_)
        flags[joined] = True
        self._joined = extended(self._joined, first, flags)
        extra, sizes = np.zeros((2, len(types)), np.int32)
        texts = []
        for index in itertools.compress(joined, self._choice([types[index] for index in joined])):
            texts.append(b" ".join(cut[index]))
            extra[index], sizes[index] = len(cut[index]) - 1, len(texts[-1])
        base = self.splits.end[first - 1]
        self.splits = Splits(
            extended(self.splits.extra, first, extra),
            extended(self.splits.end, first, base + np.cumsum(sizes, dtype=np.int32)),
            extended(self.splits.pool, base, np.frombuffer(b"".join(texts), np.uint8)),
        )


@kernel
def _mark_underscored(data: Bytes, phrases: Segments, holds: Flags) -> None:
    for phrase in range(len(holds)):
        end = wide(phrases.end[phrase])
        holds[phrase] = find(data, wide(phrases.start[phrase]), end, _UNDERSCORE) < end
