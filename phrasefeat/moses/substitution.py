"""Rewrites stretches of text by a Python function that runs once for each distinct stretch."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from phrasefeat.jit import Flags
from phrasefeat.moses.tokens import Vocabulary, extended
from phrasefeat.stream.texts import Texts, pack_texts

Rewrite: TypeAlias = Callable[[list[bytes]], list[bytes]]


class Substitution:
    """What ``rewrite`` makes of each type of a vocabulary, by type number. For one thread."""

    def __init__(self, vocabulary: Vocabulary, rewrite: Rewrite) -> None:
        self.vocabulary = vocabulary
        self._rewrite = rewrite
        self.texts = pack_texts([b""])
        self.changed: Flags = np.zeros(1, np.bool_)

    def update(self) -> None:
        """Take in the types that the vocabulary has just added."""
        if old := self.vocabulary.new_types().split(b"\n")[:-1]:
            first, new = self.vocabulary.first_new, self._rewrite(old)
            packed, base = pack_texts(new), self.texts.offsets[first]
            characters = extended(self.texts.characters, base, packed.characters)
            self.texts = Texts(characters, extended(self.texts.offsets, first, base + packed.offsets))
            self.changed = extended(self.changed, first, np.fromiter(map(bytes.__ne__, old, new), np.bool_))
