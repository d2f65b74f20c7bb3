"""Merges the reordering rows of source variants that splitting has made one phrase.

Moses estimates each of the K orientations of a direction as (c + s) / (n + K s), where n is the pair's
count. With n and the smoothing s known, the counts c can be had back and added. If no one s explains the
rows, they are averaged, weighted by n.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from phrasefeat.moses.rows import DELIMITER
from phrasefeat.underscores.phrase_merge import Marked, Merged

Floats: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = dict[tuple[bytes, ...], float]
"""By source, target and variant."""
_USUAL_SMOOTHING = 0.5


def read_counts(lines: bytes) -> Counts:
    """The counts that merging the phrase table left."""
    rows = (line.split(DELIMITER) for line in lines.split(b"\n")[:-1])
    return {(source, target, variant[1:]): float(count) for source, target, count, variant in rows}


def merge_reordering(marked: Sequence[Marked], counts: Counts) -> Merged:
    """Merge the rows of one source."""
    pairs: defaultdict[tuple[bytes, ...], dict[bytes, bytes]] = defaultdict(dict)
    for row, variant in marked:
        pairs[tuple(row.split(DELIMITER)[:2])][variant] = row
    rows = [_merge_pair(pair, variants, counts) for pair, variants in pairs.items()]
    return Merged(rows, len(marked) - sum(map(len, pairs.values())))


def _merge_pair(pair: tuple[bytes, ...], variants: dict[bytes, bytes], counts: Counts) -> bytes:
    if len(variants) == 1:
        return next(iter(variants.values()))
    scores = np.array([row.split(DELIMITER)[2].split() for row in variants.values()], float)
    directions = 2 if scores.shape[1] % 2 == 0 and scores[0].sum() > 1.5 else 1
    known = np.array([counts.get((*pair, variant), np.nan) for variant in variants])
    merged = _pool(scores.reshape(len(variants), directions, -1), known)
    return DELIMITER.join([*pair, b"".join(b" %g" % score for score in merged.ravel())])


def _pool(scores: Floats, known: Floats) -> Floats:
    """``scores`` is by variant, direction and orientation. A count that is not ``known`` is NaN."""
    orientations = scores.shape[2]
    least = np.clip(scores.min(axis=(1, 2)), 1e-9, 1 / orientations - 1e-9)
    # The rarest orientation was most likely never seen, which ties n and s together.
    by_usual = np.maximum(_USUAL_SMOOTHING / least - orientations * _USUAL_SMOOTHING, 1)
    guessed = np.where(np.isnan(known), np.where(least > 1e-9, by_usual, 1), known)
    sizes = np.maximum(guessed, 1e-9)[:, None, None]
    implied = (known * least / (1 - orientations * least))[~np.isnan(known)]
    for smoothing in (_USUAL_SMOOTHING, *implied):
        totals = sizes + orientations * smoothing
        seen = scores * totals - smoothing
        if np.all(np.abs(seen - np.maximum(seen.round(), 0)) < 0.002 + 2e-5 * totals):
            pooled = np.maximum(seen.round(), 0).sum(axis=0) + smoothing
            return np.asarray(pooled / pooled.sum(axis=1, keepdims=True))
    return np.asarray((scores * sizes).sum(axis=0) / sizes.sum())
