"""What the patterns see of a sentence: a letter for each word."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from phrasefeat.tagging.text import TOKEN

ARTICLE = "D"
CONTRACTION = "C"
"""A preposition and an article in one word."""
DETERMINER = "T"
POSSESSIVE = "O"
ADJECTIVE = "A"
NUMERAL = "M"
NOUN = "N"
DEFINITE_NOUN = "F"
NAME_ADJECTIVE = "J"
"""Tagged as a proper noun, but an adjective inside a name: the *European* Union."""
PARTICIPLE = "V"
ADVERB = "R"
CONJUNCTION = "K"
HYPHEN = "H"
OTHER = "x"

_BY_TAG = {
    "NOUN": NOUN,
    "PROPN": NOUN,
    "ADJ": ADJECTIVE,
    "NUM": NUMERAL,
    "DET": DETERMINER,
    "ADV": ADVERB,
    "CCONJ": CONJUNCTION,
}
_BEFORE_HYPHEN = re.compile(f"[^{ARTICLE}{CONTRACTION}]{HYPHEN}")


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A token and its tag, both as they are written out, and its letter. One serves a whole type."""

    text: str
    tag: str
    kind: str


@dataclass(slots=True)
class Phrase:
    """Positions in a sentence: pre-modifiers follow the article, and post-modifiers the head.

    Attributes:
        start: The article, or in Swedish the noun.
        nouns: The first noun.
        head: The last noun.
        end: The word after the phrase.
    """

    start: int
    nouns: int
    head: int
    end: int

    @classmethod
    def of(cls, found: re.Match[str]) -> "Phrase":
        """What a language's pattern matched."""
        start, end = found.span()
        return cls(start, found.start(1), found.end(1) - 1, end)

    @property
    def modified(self) -> bool:
        """Whether it has an adjective or a numeral."""
        return self.nouns > self.start + 1 or self.end > self.head + 1


@dataclass(frozen=True, kw_only=True)
class Language:
    """How to find one language's definite noun phrases.

    Attributes:
        code: As spaCy has it.
        name: For messages.
        kind: A word's letter, from the word, its Universal Dependencies tag and its features.
        settle: A sentence's letters, once those that depend on their neighbours are decided.
        pattern: A phrase in settled letters. Its one group is the nouns.
        tagger: The default tagger.
        models: The default model of each tagger.
        fused: A multiword token of CoNLL-U stays one token, as the language's tokenisers leave it.
        token: What counts as one word of plain text.
    """

    code: str
    name: str
    kind: Callable[[str, str, set[str]], str]
    settle: Callable[[str], str]
    pattern: re.Pattern[str]
    tagger: str
    models: dict[str, str]
    fused: bool = False
    token: re.Pattern[str] = TOKEN


def plain_kind(tag: str, features: set[str]) -> str:
    """The letter of a word that its language has no rule for."""
    if "HYPH" in features:
        return HYPHEN
    if tag in _BY_TAG:
        return _BY_TAG[tag]
    return PARTICIPLE if "VerbForm=Part" in features else OTHER


def glued(kinds: str) -> str:
    """With ``h`` for each token of a hyphenated word but its last, which says what the word is."""
    return _BEFORE_HYPHEN.sub("hh", kinds) if HYPHEN in kinds else kinds
