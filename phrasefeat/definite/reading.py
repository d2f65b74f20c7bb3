"""What all input formats share: a token and its tags become a ``Word``."""

from collections.abc import Callable
from typing import TypeVar

from phrasefeat.definite.marks import protect
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.tagsets import as_universal
from phrasefeat.definite.words import HYPHEN, OTHER, Word
from phrasefeat.moses.escapes import unescape
from phrasefeat.tagging.text import MARKUP, TYPES_KEPT, as_moses_token, readable

Fact = TypeVar("Fact")


class ByType(dict[str, Fact]):
    """A function's result for each token type. Twice as fast as ``lru_cache``: when full, it forgets all."""

    def __init__(self, work_out: Callable[[str], Fact]) -> None:
        self._work_out = work_out

    def __missing__(self, key: str) -> Fact:
        if len(self) >= TYPES_KEPT:
            self.clear()
        fact = self[key] = self._work_out(key)
        return fact


def make_word(strategy: Strategy, token: str, tag: str, features: str = "") -> Word:
    """``token`` is as it will be written. This is slow, so readers keep the result for each type."""
    if token == "@-@":
        kind = HYPHEN
    elif MARKUP.search(token):
        kind = OTHER
    else:
        kind = strategy.language.kind(readable(token), *as_universal(unescape(tag), features))
    return Word(protect(token) if strategy.writes_marks else token, as_moses_token(tag), kind)
