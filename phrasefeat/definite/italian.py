"""Pattern (5): DEF-ART (ADJ|NUM)* NOUN+ ADJ*, and the forms of the article.

The letters are those of ``words``.
"""

import re

from phrasefeat.definite.words import (
    ADJECTIVE,
    ARTICLE,
    CONTRACTION,
    NAME_ADJECTIVE,
    NOUN,
    POSSESSIVE,
    Language,
    glued,
    plain_kind,
)
from phrasefeat.tagging.apertium import NOUN_OR_ADJECTIVE, UNKNOWN
from phrasefeat.tagging.text import TOKEN

_STEMS = {"a": "a", "co": "con", "da": "da", "de": "di", "ne": "in", "su": "su"}
_ENDINGS = {"l": "il", "i": "i", "llo": "lo", "lla": "la", "lle": "le", "gli": "gli", "ll'": "l'"}
_ARTICLES = frozenset([*_ENDINGS.values(), "gl'"])
_CONTRACTIONS = {
    stem + ending: (preposition, article)
    for stem, preposition in _STEMS.items()
    for ending, article in _ENDINGS.items()
}
_POSSESSIVE = re.compile(r"(mi|tu|su)[oae]|miei|[ts]uoi|([nv]ostr|propri)[oaie]|propri|loro|altrui")
_ADJECTIVE_ENDING = re.compile(
    r"(al|ar|bil|es|[ae]nt)[ei]$|(ic|ich|iv|os|ari|ori|an|issim|[aiu]t|urope)[aeio]$"
)
_NAME_ADJECTIVE = re.compile(r"(Europe|Unit|.{3,}(ic|ich|iv|ari|ian|can))[aeio]|.{3,}(al|ar|es)[ei]")
_ELIDED = "|".join(form[:-1] for form in (*_ARTICLES, *_CONTRACTIONS) if form.endswith("'"))
"""Some tokenisers cut the apostrophe off these: ``dell ' aria``."""

_RATHER_ADJECTIVE, _RATHER_NOUN = "B", "G"
"""For words that could be either. Their place decides: a phrase needs a noun, and adjectives follow it."""
_LONE_ADJECTIVE = re.compile(r"(?<=[DC])B(?![NGJ])")
_AFTER_NOUN = re.compile(r"(?<=[NGJ])[GJ]")
_SETTLED = str.maketrans("BGJ", "ANN")

_PATTERN = re.compile(r"[DC] (?:h*[AM]){0,2} ((?:h*N)++) (?:h*A)*+ (?![hO])", re.VERBOSE)
_NOT_POSSESSIVE = re.compile(r"[DC] (?! [AM]*N*A*O )", re.VERBOSE)

ARTICLE_STYLES = {"form": {"il", "i"}, "number": {"il", "lo", "la", "l'"}}
"""For each way to normalise, the articles that become ``il``. The others become ``lo``."""


def articles_in(kinds: str) -> list[int]:
    """The positions of the articles and contractions to normalise: all but those of possessive phrases."""
    return [found.start() for found in _NOT_POSSESSIVE.finditer(kinds)]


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
        return _RATHER_ADJECTIVE if word.islower() and _ADJECTIVE_ENDING.search(word) else NOUN
    if NOUN_OR_ADJECTIVE in features and tag in ("NOUN", "ADJ"):
        return _RATHER_NOUN if tag == "NOUN" else _RATHER_ADJECTIVE
    if tag == "PROPN" and _NAME_ADJECTIVE.fullmatch(word):
        return NAME_ADJECTIVE
    return plain_kind(tag, features)


def _settled(kinds: str) -> str:
    if _RATHER_ADJECTIVE in kinds or _RATHER_NOUN in kinds or NAME_ADJECTIVE in kinds:
        kinds = _AFTER_NOUN.sub(ADJECTIVE, _LONE_ADJECTIVE.sub(NOUN, kinds)).translate(_SETTLED)
    return glued(kinds)


ITALIAN = Language(
    code="it",
    name="Italian",
    kind=_kind,
    settle=_settled,
    pattern=_PATTERN,
    tagger="apertium",
    models={"spacy": "it_core_news_sm", "apertium": "ita-cat"},
    fused=True,
    token=re.compile(rf"((?i:{_ELIDED}) (?:['’]|&apos;)(?![^ \t])|{TOKEN.pattern[1:]}"),
)
