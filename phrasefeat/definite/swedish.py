"""Pattern (6): ¬(ADJ|NUM|ART) NOUN-DEF. The letters are those of ``words``."""

import re

from phrasefeat.definite.words import (
    ADJECTIVE,
    DEFINITE_NOUN,
    DETERMINER,
    Language,
    glued,
    plain_kind,
)
from phrasefeat.tagging.apertium import NOUN_OR_ADJECTIVE, UNKNOWN

_DEN = "D"
_HERE = "E"
_PATTERN = re.compile(r"(?<![AMTDVh]) (?<!DE) (h*F)", re.VERBOSE)
"""``DE`` is the demonstrative ``den här``."""
_DEFINITE_ENDING = re.compile(r"\w{3}(en|(?<!h)et|[aeo]rna)s?$")
_ADJECTIVE_ENDING = re.compile(r"(iska|iga|ella|iva|ala|ära|bara|samma|ade|ande|nda|sta|ste)$")


def _kind(word: str, tag: str, features: set[str]) -> str:
    lower = word.lower()
    if lower in ("den", "det", "de", "dom"):
        return _DEN
    if lower in ("här", "där"):
        return _HERE
    if lower in ("denna", "denne", "dessa", "båda", "bägge", "ena", "själva") or (
        lower == "detta" and tag == "DET"
    ):
        return DETERMINER
    if tag == "NOUN" and "Definite=Def" in features:
        return DEFINITE_NOUN
    if UNKNOWN in features and _DEFINITE_ENDING.search(word):
        return DEFINITE_NOUN
    if NOUN_OR_ADJECTIVE in features or (UNKNOWN in features and _ADJECTIVE_ENDING.search(word)):
        return ADJECTIVE
    return plain_kind(tag, features)


SWEDISH = Language(
    code="sv",
    name="Swedish",
    kind=_kind,
    settle=glued,
    pattern=_PATTERN,
    tagger="apertium",
    models={"spacy": "sv_core_news_sm", "apertium": "swe-dan"},
)
