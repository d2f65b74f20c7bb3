"""The summary lines of a model that has been through ``apply``."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING

from phrasefeat.cli.matching_options import list_lines
from phrasefeat.cli.split_options import split_lines, token_lines
from phrasefeat.cli.table_options import column_lines

if TYPE_CHECKING:
    from phrasefeat.model.apply import ApplySummary


def model_lines(done: "ApplySummary") -> Iterator[str]:
    """Say what was written, and what to do next."""
    yield from split_lines(done.tables)
    if not done.rewritten:
        yield f"The phrase table needs no change: {done.table} is a link to it."
    elif not done.tables:
        yield f"Wrote {done.table}: {done.rows:,} rows, now with {done.scores} scores."
    yield from token_lines("Split", done.split)
    yield from token_lines("Kept joined", done.joined)
    yield from token_lines("Taken for the corpus' own words", done.own)
    yield from column_lines(done.columns, done.rows or 0)
    yield from list_lines(done.lists)
    yield from done.notes
    yield f"Wrote {done.ini} for {done.condition}, in {done.seconds:.1f} s."
    if any(term.startswith(("S_", "Z_")) for term in done.condition.split("-")):
        yield f"Put tuning and test text through: phrasefeat annotate --model {shlex.quote(done.ini)}"
