"""Pattern (4): DEF-ART (ADJ|NUM)* NOUN+. The letters are those of ``words``."""

import re
from functools import cache

from phrasefeat.definite.words import (
    ADJECTIVE,
    ARTICLE,
    NAME_ADJECTIVE,
    NOUN,
    Language,
    glued,
    plain_kind,
)
from phrasefeat.lexicon.wordnet import load_wordnet

_INSIDE_NAME = re.compile(r"J(?=[AMJ]*N|J)")
_PATTERN = re.compile(
    r"""D (?:h*[AMV]){0,2} ((?:h*N)++)
    (?! h | A+N )  # Not if the head is still to come: the EU structural funds.
    """,
    re.VERBOSE,
)


@cache
def _adjectives() -> frozenset[str]:
    """WordNet's adjectives, less those that are commoner as nouns."""
    wordnet = load_wordnet(None)
    as_adjective, as_noun = wordnet.frequencies["AJ"], wordnet.frequencies["N"]
    return frozenset(
        word for word in wordnet.words["AJ"] if as_adjective.get(word, 0) >= as_noun.get(word, 0)
    )


def _kind(word: str, tag: str, features: set[str]) -> str:
    if word.lower() == "the":
        return ARTICLE
    if tag == "PROPN" and word.istitle() and word.lower() in _adjectives():
        return NAME_ADJECTIVE
    return plain_kind(tag, features)


def _settled(kinds: str) -> str:
    if NAME_ADJECTIVE in kinds:
        kinds = _INSIDE_NAME.sub(ADJECTIVE, kinds).replace(NAME_ADJECTIVE, NOUN)
    return glued(kinds)


ENGLISH = Language(
    code="en",
    name="English",
    kind=_kind,
    settle=_settled,
    pattern=_PATTERN,
    tagger="spacy",
    models={"spacy": "en_core_web_sm", "apertium": "eng-spa"},
)
