"""Paired tests on the statistics of sentences. A resample's sums are one row of a matrix product."""

from collections.abc import Iterator

import numpy as np

from phrasefeat.evaluation.metrics import Floats, Metric
from phrasefeat.evaluation.options import Scoring

_ROUNDS_AT_ONCE = 1024
_ROUNDING = 1e-9


def bootstrap_scores(metric: Metric, statistics: Floats, scoring: Scoring) -> Floats:
    """Scores by system and resample. Every system and metric gets the same resamples."""
    size = statistics.shape[1]
    random = np.random.default_rng(scoring.seed)
    totals = []
    for rounds in _batches(scoring.resamples):
        drawn = random.choice(size, (rounds, size))
        totals.append(np.array([np.bincount(row, minlength=size) for row in drawn], float) @ statistics)
    return np.array([metric.scores(each) for each in np.concatenate(totals, axis=1)])


def bootstrap_p(differences: Floats, observed: float) -> float:
    """The two-sided p-value of a difference, from the resampled differences shifted to a mean of zero."""
    return _share_as_large(differences - differences.mean(), observed)


def randomisation_p(metric: Metric, baseline: Floats, system: Floats, scoring: Scoring) -> float:
    """The two-sided p-value of approximate randomisation (Riezler and Maxwell 2005)."""
    random = np.random.default_rng(scoring.seed)
    swaps = (random.integers(2, size=(n, len(system)), dtype=bool) for n in _batches(scoring.resamples))
    moved = np.concatenate([swapped @ (system - baseline) for swapped in swaps])
    first, second = baseline.sum(axis=0), system.sum(axis=0)
    observed = metric.score(second.tolist()) - metric.score(first.tolist())
    return _share_as_large(metric.scores(second - moved) - metric.scores(first + moved), observed)


def _share_as_large(by_chance: Floats, observed: float) -> float:
    """Ties count. Without them, two systems that are the same would differ significantly."""
    as_large = int(np.count_nonzero(np.abs(by_chance) >= abs(observed) - _ROUNDING))
    return (as_large + 1) / (len(by_chance) + 1)


def _batches(rounds: int) -> Iterator[int]:
    return (min(_ROUNDS_AT_ONCE, rounds - done) for done in range(0, rounds, _ROUNDS_AT_ONCE))
