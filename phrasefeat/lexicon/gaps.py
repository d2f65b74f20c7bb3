"""The grammar of gaps: which verbal MWEs an object can split, and what can be that object."""

from typing import Final

from phrasefeat.jit import Bytes, Ints, inlined
from phrasefeat.lexicon import grammar
from phrasefeat.lexicon.styles import SPLIT, SPLIT_AND_LAST

# The roles of tokens.
BOUNDARY: Final = 0
"""Punctuation, or a word that starts a clause or a phrase of another kind."""
DETERMINER: Final = 1
PRONOUN: Final = 2
WORD: Final = 3

_ROLES = (
    dict.fromkeys(grammar.FUNCTION_WORDS, BOUNDARY)
    | dict.fromkeys(grammar.DETERMINERS, DETERMINER)
    | dict.fromkeys(grammar.OBJECT_PRONOUNS | grammar.REFLEXIVES | {"this", "these", "those", "all"}, PRONOUN)
    | {"that": BOUNDARY}
)
_ALSO_PARTICLES = {"about", "along", "around", "in", "on", "over", "through"}


def role(folded: str) -> int:
    """The role of a token."""
    if folded in _ROLES:
        return _ROLES[folded]
    return WORD if folded[:1].isalnum() else BOUNDARY


def split_styles(entry: str) -> list[int]:
    """How an object can follow the verb of a verbal entry."""
    verb, *rest = entry.split(" ")
    if not rest or verb == "be":
        return []
    if len(rest) == 1 and rest[0] in grammar.PREPOSITIONS:
        return [SPLIT_AND_LAST] if rest[0] in _ALSO_PARTICLES else []
    return [SPLIT, SPLIT_AND_LAST]


@inlined
def may_be_verb(roles: Bytes, tokens: Ints, token: int) -> bool:
    """After a determiner a word is a noun: ``a call back``. The token before the first is the last, no word."""
    return bool(roles[tokens[token - 1]] != DETERMINER)


@inlined
def fills_gap(roles: Bytes, tokens: Ints, start: int, end: int) -> bool:
    """Whether some tokens can be one noun phrase: determiners and pronouns, then other words."""
    last = DETERMINER
    for token in range(start, end):
        present = roles[tokens[token]]
        if present == BOUNDARY or (last == WORD and present != WORD):
            return False
        last = present
    return last != DETERMINER


@inlined
def opens_noun_phrase(roles: Bytes, tokens: Ints, token: int) -> bool:
    """Whether a token can be the first of a noun phrase."""
    return bool(roles[tokens[token]] != BOUNDARY)
