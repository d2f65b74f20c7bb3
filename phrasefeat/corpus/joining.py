"""Static integration: makes one token of an MWE."""

import threading
from collections.abc import Set

from phrasefeat.jit import Ints
from phrasefeat.moses.substitution import Substitution
from phrasefeat.moses.tokens import Segments, Vocabulary
from phrasefeat.stream.chunk import Chunk


def join(phrase: bytes, delimiter: bytes) -> bytes:
    """``took|V place|N`` as ``took_place|V_N``. Tokens with unequal numbers of factors stay apart."""
    tokens = [token.split(delimiter) for token in phrase.replace(b"\t", b" ").split(b" ") if token]
    if any(len(factors) != len(tokens[0]) for factors in tokens):
        return phrase
    return delimiter.join(map(b"_".join, zip(*tokens, strict=True)))


class Joiner(threading.local):
    """Joins phrases: all, or those whose joined form is ``seen``. Each thread has its own memory of them."""

    def __init__(self, delimiter: bytes, seen: Set[bytes] | None) -> None:
        self._delimiter = delimiter
        self._seen = seen
        self.joined = Substitution(Vocabulary(), lambda phrases: list(map(self._join, phrases)))

    def number(self, chunk: Chunk, phrases: Segments) -> Ints:
        """The number of each phrase in ``joined``."""
        numbers = self.joined.vocabulary.number(chunk, phrases)
        self.joined.update()
        return numbers

    def _join(self, phrase: bytes) -> bytes:
        token = join(phrase, self._delimiter)
        if self._seen is None:
            return token
        # A model may look up fewer factors than its input has.
        factors = token.split(self._delimiter)
        forms = (self._delimiter.join(factors[:count]) for count in range(1, len(factors) + 1))
        return token if any(form in self._seen for form in forms) else phrase
