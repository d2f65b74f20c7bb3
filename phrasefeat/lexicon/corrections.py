"""Rules against false matches, each for one kind. ``--literal`` turns them all off."""

from collections.abc import Callable

from phrasefeat.lexicon import grammar
from phrasefeat.lexicon.function_phrases import FUNCTION_PHRASES
from phrasefeat.lexicon.grammar import FUNCTION_WORDS
from phrasefeat.lexicon.wordnet import WordNet

_CASE_MARKERS = {"as", "at", "for", "from", "like", "of", "to", "with"}
_DIRECTIONS = {"back", "home", "into"}
_DEGREE_WORDS = {"too", "very"}
_OPEN_ENDS = grammar.ARTICLES | grammar.DEMONSTRATIVES | grammar.PREPOSITIONS | {"and", "or"}
_OPEN_ENDS -= grammar.PARTICLES_OR_PREPOSITIONS
_COORDINATORS = {"and", "but"}


def needs_hyphen(entry: str, list_name: str) -> bool:
    """Whether an entry is a word only by its hyphen, and plain syntax without it.

    English makes nouns and adjectives out of phrases by hyphenating them: a has-been, the follow-up, a
    would-be, built-in. Such an entry is written with hyphens alone, and starts or ends with a function
    word. Longer adjectives (up-to-date) are idioms with spaces too, and verbs are not made this way.
    """
    if " " in entry or list_name == "V":
        return False
    words = entry.replace("n't", "-not").split("-")
    if list_name != "N" and len(words) > 2:
        return FUNCTION_WORDS.issuperset(words)
    return words[0] in FUNCTION_WORDS or words[-1] in FUNCTION_WORDS


def takes_no_of(entry: str, list_name: str) -> bool:
    """Whether "of" after an entry would make a preposition of its last word: "get out of bed"."""
    return list_name == "V" and entry.endswith((" out", " off"))


class Corrections:
    """The rules for WordNet's own lists. A user's list is taken at its word."""

    def __init__(self, wordnet: WordNet) -> None:
        self._transitive = set(wordnet.verb_classes["transitive"])
        self._mostly_intransitive = set(wordnet.verb_classes["mostly intransitive"])
        self._motion = {"get", *wordnet.verb_classes["motion"]}
        self._mind = set(wordnet.verb_classes["mind"])

    def corrected(self, entries: list[str], list_name: str) -> list[str]:
        """A list without its free syntax, and with the function words that WordNet lacks."""
        kept = [entry for entry in entries if not self._is_free_syntax(entry, list_name)]
        return kept + FUNCTION_PHRASES if list_name == "AV" else kept

    def _is_free_syntax(self, entry: str, list_name: str) -> bool:
        """Whether the words of an entry mostly meet in text as ordinary syntax, not as this entry."""
        rules: dict[str, Callable[[list[str]], bool]] = {
            "V": self._is_free_verb_phrase,
            "N": _is_free_noun_phrase,
            "AJ": _is_free_modifier,
            "AV": _is_free_modifier,
        }
        return " " in entry and list_name in rules and rules[list_name](entry.split(" "))

    def takes_no_noun(self, entry: str, list_name: str) -> bool:
        """Whether a noun phrase after an entry would claim its last word: "live in Paris", "at all levels"."""
        first, *rest = entry.split(" ")
        if list_name != "V":
            return list_name != "N" and bool(rest) and rest[-1] in grammar.QUANTIFIERS
        if rest[-2:-1] == ["the"] and rest[-1].endswith("est"):  # A superlative: "have the best seats".
            return True
        if len(rest) != 1 or rest[0] not in grammar.PARTICLES_OR_PREPOSITIONS:
            return False
        return (
            entry not in self._transitive
            or rest == ["in"]
            or (rest == ["on"] and first in self._mostly_intransitive)
        )

    def takes_no_object(self, entry: str) -> bool:
        """Whether a verb and particle have no object to put between them."""
        _, *rest = entry.split(" ")
        return len(rest) == 1 and entry not in self._transitive

    def _is_free_verb_phrase(self, words: list[str]) -> bool:
        verb, *rest = words
        if len(rest) > 1:
            return False
        return (
            rest[0] in _CASE_MARKERS  # The preposition belongs to the complement: "go to", "ask for".
            or (rest[0] == "about" and verb in self._mind)  # So does that of a topic: "talk about".
            or rest[0] in grammar.OBJECT_PRONOUNS  # "do it"
            or (verb in ("have", "do") and rest[0] in grammar.PREPOSITIONS)  # "have on", "do in"
            or verb == "be"  # A copula and its predicate: "be well".
            or (rest[0] in _DIRECTIONS and verb in self._motion)  # "go back", "drive home"
        )


def _is_free_noun_phrase(words: list[str]) -> bool:
    if len(words) != 2:
        return False
    return (
        words[0] in grammar.ARTICLES  # "the street" for Wall Street
        or (words[0].endswith("ing") and words[1] in grammar.PREPOSITIONS | _DIRECTIONS)  # "looking for"
        or ((words[0].isdigit() or words[0] in grammar.NUMERALS) and words[1].endswith("s"))  # "two weeks"
    )


def _is_free_modifier(words: list[str]) -> bool:
    return _is_fragment(words) or (len(words) == 2 and words[0] in _DEGREE_WORDS)  # "very well"


def _is_fragment(words: list[str]) -> bool:
    """No phrase of its own: it ends where a noun must follow, starts with "and", or is a preposition and "it"."""
    if words[-1] == "of" and words[0] in grammar.PARTICLES:  # "out of" is one preposition.
        return False
    return (
        words[-1] in _OPEN_ENDS
        or words[0] in _COORDINATORS
        or (len(words) == 2 and words[0] in grammar.PREPOSITIONS and words[1] in grammar.OBJECT_PRONOUNS)
        or (len(words) == 2 and grammar.PREPOSITIONS.issuperset(words))
    )
