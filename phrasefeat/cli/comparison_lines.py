"""A comparison for the terminal."""

from collections.abc import Iterable, Iterator

from phrasefeat.cli.report import table
from phrasefeat.evaluation.report import Grid, grids, legend, signatures
from phrasefeat.evaluation.results import Comparison


def comparison_lines(comparison: Comparison, further: Iterable[Grid] = ()) -> Iterator[str]:
    """The tables, what their marks mean, and the signatures."""
    for grid in [*grids(comparison), *further]:
        yield from [grid.title, *table(grid.rows, "<" + ">" * (len(grid.rows[0]) - 1)), ""]
    yield from [legend(comparison), *signatures(comparison)]
