"""One lemma for a word out of context."""

from phrasefeat.lexicon.grammar import AUXILIARIES, FUNCTION_WORDS
from phrasefeat.lexicon.morphology import INFLECTED, Morphology
from phrasefeat.lexicon.wordnet import WordNet

_THEIR_OWN_LEMMAS = FUNCTION_WORDS - AUXILIARIES


class Lemmatizer:
    """Takes, of a word and its possible lemmas, the one that WordNet's sense-tagged corpus has most often."""

    def __init__(self, wordnet: WordNet) -> None:
        self._morphologies = {name: Morphology(wordnet, name) for name in INFLECTED}
        self._frequencies = wordnet.frequencies
        self._known = {word for words in wordnet.words.values() for word in words}

    def __call__(self, word: str) -> str:
        word = word.lower()
        noun = word.removesuffix("-def")  # The mark of a definite noun tells the aligner of a suffix.
        return self._lemma(noun) + word[len(noun) :]

    def _lemma(self, word: str) -> str:
        if not word.isalpha() or word in _THEIR_OWN_LEMMAS:
            return word
        readings = [
            (self._frequencies[name].get(lemma, 0), lemma)
            for name, morphology in self._morphologies.items()
            for lemma in morphology.lemmas(word)
            if " " not in lemma
        ]
        frequency, lemma = max(readings, default=(0, word))
        own = sum(counts.get(word, 0) for counts in self._frequencies.values())
        return word if word in self._known and own >= frequency else lemma
