"""Every metric in one form: statistics of a sentence, which add up, and the score of their sum."""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from phrasefeat.errors import import_extra
from phrasefeat.evaluation.meteor import meteor_score, meteor_statistics
from phrasefeat.evaluation.nist import Nist, nist_score
from phrasefeat.evaluation.options import Scoring

Floats: TypeAlias = NDArray[np.float64]
Lines: TypeAlias = Sequence[str]
Rows: TypeAlias = list[list[float]]
_BATCH = 25
_WORTH_PROCESSES = 1000  # Sentences to score. Fewer take less time than starting a process.


@dataclass(frozen=True)
class Metric:
    """``statistics`` takes the outputs for one sentence and its references. ``sign`` is -1 for error rates."""

    name: str
    signature: str
    statistics: Callable[[Lines, Lines], Rows]
    score: Callable[[Sequence[float]], float]
    sign: int = 1
    portable: bool = True
    """Whether ``statistics`` is cheap to send to another process."""

    def scores(self, totals: Floats) -> Floats:
        """The score of each row of summed statistics."""
        return np.array([self.score(row) for row in totals.tolist()])


def make_metrics(references: Sequence[Lines], scoring: Scoring) -> list[Metric]:
    """The chosen metrics, for a test set with these reference files."""
    sacrebleu = import_extra("sacrebleu", "eval")
    sample = [lines[:1] for lines in references]  # A signature needs the number of references.
    lowercase = scoring.lowercase
    bleu = sacrebleu.BLEU(lowercase=lowercase, tokenize=scoring.tokenize, references=sample)
    words = partial(_words, bleu)
    common = f"nrefs:{len(references)}|case:{'lc' if lowercase else 'mixed'}|tok:{bleu.tokenizer_signature}"

    def nist() -> Metric:
        weights = Nist(words(line) for lines in references for line in lines)
        statistics = partial(_on_words, weights.statistics, words)
        return Metric("NIST", f"{common}|as:mteval-v13a", statistics, nist_score, portable=False)

    def meteor() -> Metric:
        statistics = partial(_on_words, meteor_statistics, words)
        return Metric("METEOR", f"{common}|match:exact|alpha:0.9|beta:3|gamma:0.5", statistics, meteor_score)

    makers: dict[str, Callable[[], Metric]] = {
        "BLEU": lambda: _adapted("BLEU", bleu),
        "NIST": nist,
        "METEOR": meteor,
        "TER": lambda: _adapted("TER", sacrebleu.TER(case_sensitive=not lowercase, references=sample), -1),
        "chrF": lambda: _adapted("chrF", sacrebleu.CHRF(lowercase=lowercase, references=sample)),
    }
    return [makers[name]() for name in scoring.metrics]


def measure(
    metrics: Sequence[Metric], systems: Sequence[Lines], references: Sequence[Lines], workers: int
) -> list[Floats]:
    """For each metric, statistics by system and sentence. Systems that agree on a sentence share the work."""
    outputs = list(zip(*systems, strict=True))
    distinct = [list(dict.fromkeys(each)) for each in outputs]
    wanted = list(zip(*references, strict=True))
    with _mapping(workers if sum(map(len, distinct)) >= _WORTH_PROCESSES else 1) as spread:
        pending = [(spread if each.portable else map)(each.statistics, distinct, wanted) for each in metrics]
        return [_by_system(outputs, distinct, list(rows)) for rows in pending]


def _by_system(outputs: Sequence[Lines], distinct: Sequence[Lines], rows: Sequence[Rows]) -> Floats:
    by_sentence = [
        [found[texts.index(text)] for text in each]
        for each, texts, found in zip(outputs, distinct, rows, strict=True)
    ]
    return np.array(by_sentence, dtype=np.float64).swapaxes(0, 1)


@contextmanager
def _mapping(workers: int) -> Iterator[Callable[..., Iterator[Rows]]]:
    if workers == 1:
        yield map
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield partial(pool.map, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


# sacrebleu has no public way to the statistics of sentences. These are the methods that its own tests of
# significance use, and that every metric of its version 2 must have.


def _adapted(name: str, metric: Any, sign: int = 1) -> Metric:
    statistics, score = partial(_sacrebleu_statistics, metric), partial(_sacrebleu_score, metric)
    return Metric(name, str(metric.get_signature()), statistics, score, sign)


def _sacrebleu_statistics(metric: Any, outputs: Lines, references: Lines) -> Rows:
    wanted = metric._extract_reference_info([metric._preprocess_segment(line) for line in references])
    return [metric._compute_segment_statistics(metric._preprocess_segment(line), wanted) for line in outputs]


def _sacrebleu_score(metric: Any, totals: Sequence[float]) -> float:
    return float(metric._compute_score_from_stats(totals).score)


def _words(bleu: Any, line: str) -> list[str]:
    return str(bleu._preprocess_segment(line)).split()


def _on_words(
    statistics: Callable[[Sequence[Lines], Sequence[Lines]], Rows],
    words: Callable[[str], Lines],
    outputs: Lines,
    references: Lines,
) -> Rows:
    return statistics(list(map(words, outputs)), list(map(words, references)))
