"""Pattern (5): DEF-ART (ADJ|NUM)* NOUN+ ADJ*, and the forms of the article.

The letters are those of ``words``.
"""

import re
from collections.abc import Iterator
from functools import partial

from phrasefeat.definite.words import (
    ADJECTIVE,
    ARTICLE,
    CONTRACTION,
    NOUN,
    POSSESSIVE,
    Language,
    matching,
    plain_kind,
)
from phrasefeat.tagging.apertium import UNKNOWN

_STEMS = {"a": "a", "co": "con", "da": "da", "de": "di", "ne": "in", "su": "su"}
_ENDINGS = {"l": "il", "i": "i", "llo": "lo", "lla": "la", "lle": "le", "gli": "gli", "ll'": "l'"}
_ARTICLES = frozenset([*_ENDINGS.values(), "gl'"])
_CONTRACTIONS = {
    stem + ending: (preposition, article)
    for stem, preposition in _STEMS.items()
    for ending, article in _ENDINGS.items()
}
_POSSESSIVE = re.compile(r"(mi|tu|su)[oae]|miei|[ts]uoi|([nv]ostr|propri)[oaie]|propri|loro|altrui")
_ADJECTIVE_ENDING = re.compile(r"(al|ar|bil|es)[ei]$|(ic|ich|iv|os|ari|ori|an|issim)[aeio]$")

_PATTERN = re.compile(r"[DC] (?:h*[AM]){0,2} ((?:h*N)++) (?:h*A)*+ (?![hO])", re.VERBOSE)
_NOT_POSSESSIVE = re.compile(r"[DC] (?! [AM]*N*A*O )", re.VERBOSE)

ARTICLE_STYLES = {"form": {"il", "i"}, "number": {"il", "lo", "la", "l'"}}
"""For each way to normalise, the articles that become ``il``. The others become ``lo``."""


def articles_in(kinds: str) -> Iterator[int]:
    """The positions of the articles and contractions to normalise: all but those of possessive phrases."""
    return (found.start() for found in _NOT_POSSESSIVE.finditer(kinds))


def normalised(word: str, style: str) -> list[str]:
    """The normal article, after its preposition if the word is a contraction. A capital stays first."""
    *preposition, article = _CONTRACTIONS.get(word.lower(), (word.lower(),))
    first, *rest = *preposition, "il" if article in ARTICLE_STYLES[style] else "lo"
    return [first.capitalize() if word[0].isupper() else first, *rest]


def is_article(word: str) -> bool:
    """Whether a word is spelt like an article or a contraction."""
    return word.lower() in _ARTICLES or word.lower() in _CONTRACTIONS


def _kind(word: str, tag: str, features: set[str]) -> str:
    lower = word.lower()
    if lower in _ARTICLES and tag == "DET":  # Or it is a pronoun: la vedo.
        return ARTICLE
    if lower in _CONTRACTIONS and tag in ("ADP", "ADP+DET"):
        return CONTRACTION
    if _POSSESSIVE.fullmatch(lower) and tag != "ADV":
        return POSSESSIVE
    if UNKNOWN in features:
        return ADJECTIVE if word.islower() and _ADJECTIVE_ENDING.search(word) else NOUN
    return plain_kind(tag, features)


ITALIAN = Language(
    code="it",
    name="Italian",
    kind=_kind,
    phrases=partial(matching, _PATTERN),
    tagger="apertium",
    models={"spacy": "it_core_news_sm", "apertium": "ita-cat"},
    fused=True,
)
