"""Which scores of a phrase table are its two probabilities. Training options move them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.moses.rows import DELIMITER

Sample = list[tuple[list[float], list[float]]]


@dataclass(frozen=True)
class Layout:
    """The columns of p(f|e), if there is one, and of p(e|f), and whether they hold logarithms."""

    inverse: int | None
    direct: int
    logged: bool = False

    def read(self, score: bytes | float) -> float:
        """The probability in a score."""
        return math.exp(min(float(score), 0)) if self.logged else float(score)

    def write(self, probability: float) -> bytes:
        """The score for a probability, which rounding or smoothing may have taken above 1."""
        probability = min(probability, 1)
        return b"%g" % (math.log(max(probability, 1e-300)) if self.logged else probability)


def numbers_in(field: bytes) -> list[float]:
    """The numbers of a field; none if it holds anything else."""
    try:
        numbers = [float(item) for item in field.split()]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def detect_layout(rows: Sequence[bytes], width: int) -> Layout:
    """The layout that the counts of some rows bear out, or else the usual one for so many scores.

    The candidates are the default, ``--NoLex``, ``--UnalignedPenalty`` and ``--OnlyDirect``.
    """
    fields = ([*row.split(DELIMITER), b"", b"", b"", b""] for row in rows)
    sample = [(numbers_in(field[2]), numbers_in(field[4])) for field in fields]
    sample = [(scores, counts) for scores, counts in sample if len(scores) == width]
    firsts = [scores[0] for scores, _ in sample]
    logged = min(firsts, default=0) < 0 and max(firsts) <= 0
    usual = [Layout(0, direct, logged) for direct in ((2, 1, 3) if width > 3 else (1, 2)) if direct < width]
    layouts = [*usual, Layout(None, 0, logged)]
    counted = [(scores, counts) for scores, counts in sample if len(counts) >= 2 and counts[1] > 0]
    return next((layout for layout in layouts if _bears_out(layout, counted)), layouts[0])


def _bears_out(layout: Layout, sample: Sample) -> bool:
    """Both probabilities are one joint count over a marginal count, smoothed or not."""
    agreeing = 0
    for scores, counts in sample:
        joint = layout.read(scores[layout.direct]) * counts[1]
        other = counts[-1] if layout.inverse is None else layout.read(scores[layout.inverse]) * counts[0]
        agreeing += math.isclose(joint, other, rel_tol=1e-3)
    return agreeing >= 0.99 * len(sample)
