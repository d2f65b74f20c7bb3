"""What all input formats share: a token and its tags become a ``Word``."""

from phrasefeat.definite.marks import protect
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.tagsets import as_universal
from phrasefeat.definite.words import HYPHEN, OTHER, Word
from phrasefeat.moses.escapes import unescape
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import MARKUP, as_moses_token, readable


def make_word(strategy: Strategy, token: str, tag: str, features: str = "") -> Word:
    """``token`` is as it will be written. This is slow, so readers keep the result for each type."""
    written_tag, universal, found = _read_tag((tag, features))
    if token == "@-@":
        kind = HYPHEN
    elif MARKUP.search(token):
        kind = OTHER
    else:
        kind = strategy.language.kind(readable(token), universal, found)
    return Word(protect(token) if strategy.writes_marks else token, written_tag, kind)


@by_type
def _read_tag(key: tuple[str, str]) -> tuple[str, str, set[str]]:
    tag, features = key
    return as_moses_token(tag), *as_universal(unescape(tag), features)
