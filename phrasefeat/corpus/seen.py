"""The joined tokens of a training text."""

import threading
from collections import Counter
from collections.abc import Callable

import numpy as np

from phrasefeat.moses.tokens import Vocabulary, extended, lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import read_chunks
from phrasefeat.stream.workers import ordered_map


class _JoinedTokens(threading.local):
    """Counts the tokens that hold an underscore."""

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._types = [b""]
        self._joined = np.zeros(1, np.bool_)

    def count(self, chunk: Chunk) -> dict[bytes, int]:
        tokens = self._vocabulary.tokenize(chunk, lines_of(chunk))
        first, new = self._vocabulary.first_new, self._vocabulary.new_types().split(b"\n")[:-1]
        self._types[first:] = new
        self._joined = extended(self._joined, first, np.array([b"_" in token for token in new], np.bool_))
        numbers, counts = np.unique(tokens.type[self._joined[tokens.type]], return_counts=True)
        return dict(zip(map(self._types.__getitem__, numbers.tolist()), counts.tolist(), strict=True))


def seen_joined(
    path: StrPath, join: Callable[[Chunk], Chunk], min_count: int, streaming: Streaming
) -> frozenset[bytes]:
    """The joined tokens that occur at least so often. The text is joined first, in case it is not yet."""
    tokens, totals = _JoinedTokens(), Counter[bytes]()
    chunks = read_chunks(path, streaming)
    for counts in ordered_map(lambda chunk: tokens.count(join(chunk)), chunks, streaming.workers):
        totals.update(counts)
    return frozenset(token for token, count in totals.items() if count >= min_count)
