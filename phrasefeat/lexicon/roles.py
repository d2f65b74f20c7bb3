"""The little syntax that matching knows: what can be an object in a gap, and where a noun phrase starts."""

from typing import Final

from phrasefeat.jit import Bytes, Ints, inlined
from phrasefeat.lexicon import grammar

BOUNDARY: Final = 0
"""Punctuation, or a word that starts a clause or a phrase of another kind."""
OF: Final = 1
"""A boundary too."""
DETERMINER: Final = 2
PRONOUN: Final = 3
WORD: Final = 4

_ROLES = (
    dict.fromkeys(grammar.FUNCTION_WORDS | grammar.ADVERBS | grammar.CLITICS, BOUNDARY)
    | dict.fromkeys(grammar.DETERMINERS, PRONOUN)
    | dict.fromkeys(grammar.ARTICLES | grammar.POSSESSIVES | {"every", "no"}, DETERMINER)
    | dict.fromkeys(grammar.OBJECT_PRONOUNS | grammar.REFLEXIVES, PRONOUN)
    | {"that": BOUNDARY}
)


def role(folded: str) -> int:
    """The role of a token."""
    if folded.partition("_")[0] == "of":  # Also once it is joined, so that a second run marks nothing new.
        return OF
    if folded in _ROLES:
        return _ROLES[folded]
    return WORD if folded[:1].isalnum() else BOUNDARY


def can_split(entry: str) -> bool:
    """Whether an object can follow the verb of a verbal entry. It cannot precede its own preposition."""
    verb, *rest = entry.split(" ")
    prepositional = len(rest) == 1 and rest[0] in grammar.PREPOSITIONS - grammar.PARTICLES_OR_PREPOSITIONS
    return bool(rest) and verb != "be" and not prepositional


def may_end_in_preposition(entry: str) -> bool:
    """Whether a split entry is only a look-alike if a noun phrase follows: "put it on the table"."""
    return entry.rpartition(" ")[2] in grammar.PARTICLES_OR_PREPOSITIONS


@inlined
def may_be_verb(roles: Bytes, tokens: Ints, token: int) -> bool:
    """After a determiner a word is a noun: "a call back". Before the first token is the last, which is no word."""
    return bool(roles[tokens[token - 1]] != DETERMINER)


@inlined
def fills_gap(roles: Bytes, tokens: Ints, start: int, end: int) -> bool:
    """Whether some tokens can be one noun phrase: determiners and pronouns, then other words."""
    last = DETERMINER
    for token in range(start, end):
        present = roles[tokens[token]]
        if present <= OF or (last == WORD and present != WORD):
            return False
        last = present
    return last != DETERMINER
