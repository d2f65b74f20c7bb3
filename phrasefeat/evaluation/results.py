"""What a comparison finds."""

from dataclasses import dataclass

from phrasefeat.evaluation.options import Scoring


@dataclass(frozen=True)
class Difference:
    """A score minus the baseline's.

    Attributes:
        value: The difference on the test set.
        low: The lower end of its bootstrap interval, which has a confidence of 1 - alpha.
        high: The upper end.
        p: The two-sided p-value.
        mark: ``+`` if significantly better (for TER, lower), ``-`` if significantly worse, else empty.
    """

    value: float
    low: float
    high: float
    p: float
    mark: str


@dataclass(frozen=True)
class Row:
    """A system's scores and differences by metric, and how many of its lines differ from the baseline's."""

    system: str
    changed: int
    scores: dict[str, float]
    differences: dict[str, Difference]


@dataclass(frozen=True)
class Table:
    """The systems on some sentences: ``all``, ``with MWE`` or ``without MWE``. The baseline is first."""

    subset: str
    sentences: int
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Change:
    """A sentence, and the ``effect`` on the baseline's first metric of taking it from ``system``."""

    system: str
    line: int
    effect: float
    better: bool
    source: str | None
    reference: str
    baseline: str
    output: str


@dataclass(frozen=True)
class Comparison:
    """The result of ``compare``. ``signatures`` say how each metric was computed."""

    tables: tuple[Table, ...]
    changes: tuple[Change, ...]
    scoring: Scoring
    signatures: dict[str, str]
    warnings: tuple[str, ...] = ()
