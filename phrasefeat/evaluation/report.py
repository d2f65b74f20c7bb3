"""A comparison as tables of text, which the terminal, Markdown and the page lay out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from phrasefeat.evaluation.options import TESTS
from phrasefeat.evaluation.results import Comparison, Row, Table

_TITLES = {
    "all": "All {} sentences",
    "with MWE": "The {} sentences with an MWE",
    "without MWE": "The {} sentences without an MWE",
}


@dataclass(frozen=True)
class Grid:
    """A table of text. Its first row is the header, its first column names, and the rest numbers."""

    title: str
    rows: list[list[str]]


def number(metric: str, value: float, sign: str = "") -> str:
    """A score with the digits that the papers print."""
    return f"{value:{sign}z.{4 if metric == 'NIST' else 2}f}"


def title(table: Table) -> str:
    """Which sentences a table is about."""
    return _TITLES[table.subset].format(f"{table.sentences:,}")


def score_grid(table: Table) -> Grid:
    """Systems by metrics. A score without a mark ends in a space, so that the digits line up."""
    baseline, *others = table.rows
    rows = [["System", *(f"{metric} " for metric in baseline.scores), "Changed"]]
    rows.append([baseline.system, *_scores(baseline), ""])
    rows += [[row.system, *_scores(row), f"{row.changed:,}"] for row in others]
    return Grid(title(table), rows)


def difference_grid(comparison: Comparison) -> Grid:
    """The first metric's differences on all sentences."""
    metric, confidence = comparison.scoring.metrics[0], 1 - comparison.scoring.alpha
    rows = [["System", "Difference", f"{100 * confidence:g}% interval", "p"]]
    for row in comparison.tables[0].rows[1:]:
        found = row.differences[metric]
        value, low, high = (number(metric, each, "+") for each in (found.value, found.low, found.high))
        rows.append([row.system, value, f"{low} to {high}", f"{found.p:.3f}"])
    return Grid(f"{metric} against the baseline", rows)


def grids(comparison: Comparison) -> list[Grid]:
    """All tables of a report."""
    whole, *subsets = map(score_grid, comparison.tables)
    return [whole, *([difference_grid(comparison)] if comparison.tables[0].rows[1:] else []), *subsets]


def legend(comparison: Comparison) -> str:
    """What the marks mean."""
    scoring = comparison.scoring
    return (
        f"Marks: + is better than the baseline and - is worse, with p < {scoring.alpha:g} "
        f"({TESTS[scoring.test]}, {scoring.resamples:,} resamples, seed {scoring.seed})."
        + (" A lower TER is better." if "TER" in scoring.metrics else "")
    )


def signatures(comparison: Comparison) -> list[str]:
    """How each metric was computed, in sacrebleu's notation."""
    return [f"{metric}|{signature}" for metric, signature in comparison.signatures.items()]


def markdown(comparison: Comparison, further: Iterable[Grid] = ()) -> Iterator[str]:
    """The lines of a report in Markdown."""
    for grid in [*grids(comparison), *further]:
        header, *rows = ([_literal(name), *map(str.strip, cells)] for name, *cells in grid.rows)
        yield from [f"**{grid.title}**", ""]
        for cells in [header, ["---", *["--:"] * (len(header) - 1)], *rows]:
            yield f"| {' | '.join(cells)} |"
        yield ""
    yield from [legend(comparison), "", "```", *signatures(comparison), "```"]


def _scores(row: Row) -> Iterator[str]:
    for metric, score in row.scores.items():
        yield number(metric, score) + ((row.differences[metric].mark if row.differences else "") or " ")


def _literal(name: str) -> str:
    """A name that Markdown shows as it is. An underscore inside a word has no meaning there."""
    return re.sub(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(name.split()))
