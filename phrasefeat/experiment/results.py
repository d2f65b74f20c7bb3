"""What an experiment finds, and its file in the work folder."""

from dataclasses import dataclass
from pathlib import Path

from phrasefeat.evaluation.report import Grid, number
from phrasefeat.evaluation.results import Comparison

RESULTS = "results.json"


@dataclass(frozen=True)
class Runs:
    """The MERT runs behind one row of the results.

    Attributes:
        system: The condition.
        kept: The index of the median run, whose translation is compared.
        tuning_bleu: Each run's BLEU on the tuning set, as Moses scores it.
        test_bleu: Each run's BLEU on the test set, with ``test_every_run``.
    """

    system: str
    kept: int
    tuning_bleu: tuple[float, ...]
    test_bleu: tuple[float, ...]


@dataclass(frozen=True)
class Outcome:
    """The results on one test set."""

    test: str
    comparison: Comparison
    runs: tuple[Runs, ...]


@dataclass(frozen=True)
class Experiment:
    """The result of ``run_experiment``.

    Attributes:
        work: The folder with a subfolder ``KIND/NAME`` for each step.
        steps: Every step, each after those that it needs.
        pending: The steps that are still to run.
        outcomes: The results by test set. There are none while a step is pending.
        warnings: What the steps warned of.
    """

    work: Path
    steps: tuple[str, ...]
    pending: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    warnings: tuple[str, ...] = ()


def run_grid(outcome: Outcome) -> Grid:
    """The spread of the MERT runs. A difference between systems that is no larger may be chance."""
    rows = [["System", "On the tuning set", "On the test set", "Run kept"]]
    for runs in outcome.runs:
        scores = [" / ".join(number("BLEU", x) for x in each) for each in (runs.tuning_bleu, runs.test_bleu)]
        rows.append([runs.system, *scores, str(runs.kept + 1)])
    if not any(runs.test_bleu for runs in outcome.runs):
        rows = [[*row[:2], *row[3:]] for row in rows]
    return Grid("BLEU of each MERT run", rows)
