"""The cohesion of source phrases under a language model.

It is ``(ln P(w1 ... wn) - sum of ln P(wi)) / n``, with no sentence boundaries. An unknown word or a gap is
no evidence either way: it cuts the phrase into runs that are scored apart.
"""

import itertools
import math
import threading
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from phrasefeat.jit import Flags, Longs
from phrasefeat.moses.rows import Rows, without_repeats
from phrasefeat.moses.substitution import Substitution
from phrasefeat.moses.tokens import NO_WORD, Tokens, Vocabulary, extended
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.texts import gather, pack_texts
from phrasefeat.table.record import Step
from phrasefeat.table.scores import append_scores, score_texts

Floats: TypeAlias = NDArray[np.float64]
RunScorer: TypeAlias = Callable[[tuple[bytes, Flags]], Floats]
MAX_COHESION = 80
"""Its exponential, and that of its negative, are normal 32-bit floats."""
_NOT_WORDS = (b"<s>", b"</s>", b"<unk>")
_CUT = b"\n"


def score_runs(model: Any, job: tuple[bytes, Flags]) -> Floats:
    """The log10 probability of the chosen lines of a text. It holds the GIL, so it runs in a process."""
    text, chosen = job
    no = itertools.repeat(False)
    return np.fromiter(
        map(model.score, itertools.compress(text.split(_CUT), chosen.tolist()), no, no), np.float64
    )


class _Words(threading.local):
    """By token type: its text in a run, its unigram's log10 probability, and whether it is a word at all."""

    def __init__(self, model: Any, delimiter: bytes, factor: int) -> None:
        self._model, self._delimiter, self._factor = model, delimiter, factor
        self.spelled = Substitution(Vocabulary(), self._describe)
        self.spelled.texts = pack_texts([_CUT])
        self.unigram: Floats = np.zeros(1)
        self.known: Flags = np.zeros(1, np.bool_)
        self.is_word: Flags = np.zeros(1, np.bool_)

    def _describe(self, tokens: list[bytes]) -> list[bytes]:
        words = [b"".join(token.split(self._delimiter)[self._factor : self._factor + 1]) for token in tokens]
        known = [word in self._model and word not in _NOT_WORDS and len(word.split()) == 1 for word in words]
        unigrams = [
            self._model.score(word, False, False) * has for word, has in zip(words, known, strict=True)
        ]
        symbols = [token in _NOT_WORDS or (token[:1] == b"[" and token[-1:] == b"]") for token in tokens]
        first = self.spelled.vocabulary.first_new
        self.unigram = extended(self.unigram, first, np.array(unigrams))
        self.known = extended(self.known, first, np.array(known))
        self.is_word = extended(self.is_word, first, ~np.array(symbols))
        return [word + b" " if has else _CUT for word, has in zip(words, known, strict=True)]


class CohesionColumn:
    """The column, and how many words of the distinct source phrases the model knew."""

    def __init__(self, model: Any, score: RunScorer, delimiter: bytes, factor: int, step: Step) -> None:
        self.step = step
        self.words = self.known_words = 0
        self._score = score
        self._own = _Words(model, delimiter, factor)

    def append(self, chunk: Chunk, rows: Rows) -> tuple[memoryview, Longs]:
        """The rows with their cohesion."""
        phrases, phrase_of_row = without_repeats(chunk, rows.sources())
        tokens = self._own.spelled.vocabulary.tokenize(chunk, phrases)
        self._own.spelled.update()
        known = self._own.known.take(tokens.type)
        words = np.add.reduceat(self._own.is_word.take(tokens.type), tokens.first[:-1], dtype=np.int64)
        cohesion = self._gains(tokens, known) * math.log(10) / np.maximum(words, 1)
        values, number = np.unique(cohesion.clip(-MAX_COHESION, MAX_COHESION), return_inverse=True)
        column = number.astype(np.int32).take(phrase_of_row)[np.newaxis]
        text = append_scores(chunk, rows, column, score_texts(values.tolist()))
        return text, np.array([words.sum(), np.count_nonzero(known)])

    def add(self, tally: Longs) -> None:
        """Add a chunk's tally to the totals."""
        self.words += int(tally[0])
        self.known_words += int(tally[1])

    def _gains(self, tokens: Tokens, known: Flags) -> Floats:
        """For each phrase, the log10 ratio of its runs' probability to that of their words apart."""
        cuts = np.flatnonzero(~known)
        starts = np.concatenate([[0], cuts[:-1] + 1])
        long = cuts - starts > 1
        gains = np.zeros(len(cuts))
        gains[long] = self._score((gather(tokens.type, self._own.spelled.texts), long))
        gains -= np.add.reduceat(self._own.unigram.take(tokens.type), starts) * long
        last_runs = np.flatnonzero(tokens.type[cuts] == NO_WORD)
        by_phrase: Floats = np.add.reduceat(gains, np.concatenate([[0], last_runs[:-1] + 1]))
        return by_phrase
