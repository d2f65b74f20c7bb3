"""WordNet's morphology: a form's lemmas are those of the exception list, or else those its ending allows."""

from collections.abc import Iterable, Iterator

from phrasefeat.lexicon.grammar import AUXILIARIES, FUNCTION_WORDS, MODALS, PARTICLES
from phrasefeat.lexicon.wordnet import WordNet

INFLECTED = ("V", "N", "AJ")
"""The lists whose entries match by lemma."""
_ENDINGS = {
    "V": ["s:", "ies:y", "es:e", "es:", "ed:e", "ed:", "ing:e", "ing:"],
    "N": ["s:", "ses:s", "xes:x", "zes:z", "ches:ch", "shes:sh", "men:man", "ies:y"],
    "AJ": ["er:", "est:", "er:e", "est:e"],
}
_ALSO_CONTENT_WORDS = {"V": AUXILIARIES | {"back"}, "N": MODALS | PARTICLES | {"being"}, "AJ": frozenset()}


class Morphology:
    """The inflections of one part of speech.

    A function word neither has a regular ending (``its`` is no plural) nor takes one (``offer`` is no
    comparative), unless it is also a word of this class: ``does``, ``tin cans``, ``grown ups``.
    """

    def __init__(self, wordnet: WordNet, part_of_speech: str, more_lemmas: Iterable[str] = ()) -> None:
        self._exceptions = wordnet.exceptions[part_of_speech]
        self._endings = [tuple(rule.split(":")) for rule in _ENDINGS[part_of_speech]]
        self._uninflected = FUNCTION_WORDS - _ALSO_CONTENT_WORDS[part_of_speech]
        self._lemmas = {*wordnet.words[part_of_speech], *more_lemmas} - self._uninflected

    def lemmas(self, form: str) -> list[str]:
        """What a folded word may be an inflection of."""
        if form in self._exceptions:
            return [lemma for lemma in self._exceptions[form] if lemma != form]
        if form in self._uninflected or form.endswith("ss") or len(form) < 3:
            return []
        stems = (form.removesuffix(ending) + end for ending, end in self._endings if form.endswith(ending))
        return [stem for stem in stems if stem in self._lemmas]

    def inflections(self, words: set[str]) -> Iterator[tuple[str, str]]:
        """Each form that has a lemma among ``words``, with that lemma."""
        regular = {
            word.removesuffix(end) + ending
            for word in words & self._lemmas
            for ending, end in self._endings
            if word.endswith(end)
        }
        for form in sorted(regular | self._exceptions.keys()):
            yield from ((form, lemma) for lemma in self.lemmas(form) if lemma in words)
