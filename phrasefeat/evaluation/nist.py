"""NIST (Doddington 2002), as mteval-v13a.pl computes it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

Words = Sequence[str]
_ORDER = 5
_BETA = math.log(0.5) / math.log(1.5) ** 2  # Two thirds of the reference's length halve the score.


class Nist:
    """The metric for one test set, whose references weigh the n-grams."""

    def __init__(self, references: Iterable[Words]) -> None:
        self._counts = Counter[tuple[str, ...]]()
        for words in references:
            self._counts.update(_ngrams(words))
            self._counts[()] += len(words)

    def statistics(self, outputs: Sequence[Words], references: Sequence[Words]) -> list[list[float]]:
        """For each output: information matched by order, n-grams by order, and the mean reference length."""
        allowed = Counter[tuple[str, ...]]()
        for words in references:
            allowed |= Counter(_ngrams(words))
        length = sum(map(len, references)) / len(references)
        rows = []
        for words in outputs:
            matched = [0.0] * _ORDER
            for ngram, count in (Counter(_ngrams(words)) & allowed).items():
                matched[len(ngram) - 1] += count * self._information(ngram)
            rows.append([*matched, *(max(len(words) - order, 0) for order in range(_ORDER)), length])
        return rows

    def _information(self, ngram: tuple[str, ...]) -> float:
        # mteval-v13a.pl takes the context "0" for no context, since that string is false in Perl.
        context = () if ngram[:-1] == ("0",) else ngram[:-1]
        return math.log2(self._counts[context] / self._counts[ngram])


def nist_score(totals: Sequence[float]) -> float:
    """The score of summed statistics."""
    matched, ngrams, length = totals[:_ORDER], totals[_ORDER:-1], totals[-1]
    if not ngrams[0] or not length:
        return 0.0
    penalty = math.exp(_BETA * math.log(min(ngrams[0] / length, 1)) ** 2)
    return penalty * sum(bits / max(count, 1) for bits, count in zip(matched, ngrams, strict=True))


def _ngrams(words: Words) -> list[tuple[str, ...]]:
    shifted = [words[start:] for start in range(_ORDER)]
    return [ngram for order in range(1, _ORDER + 1) for ngram in zip(*shifted[:order], strict=False)]
