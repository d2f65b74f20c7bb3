"""The options and summary lines of commands that split joined tokens."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

from phrasefeat.cli.app import Group
from phrasefeat.cli.matching_options import SCHEME_HELP
from phrasefeat.cli.report import examples
from phrasefeat.errors import UsageError
from phrasefeat.stream.spool import Spilling, parse_size

if TYPE_CHECKING:
    from phrasefeat.underscores.job import SplitTable
    from phrasefeat.underscores.splitter import TokenCounts


def _spilling(
    memory: Annotated[str, Option(metavar="SIZE", help="Memory to sort in; the rest goes to disk.")] = "256M",
    temp_dir: Annotated[
        str | None, Option(metavar="DIR", help="Where the rest goes; the output folder if absent.")
    ] = None,
) -> Spilling:
    return Spilling(memory=parse_size(memory), temp_dir=temp_dir)


def _scheme_or_all(
    scheme: Annotated[str | None, Option(metavar="S", help=f"Split these MWEs. {SCHEME_HELP}")] = None,
    every: Annotated[bool, Option("--all", help="Split at every underscore inside a token.")] = False,
) -> str | None:
    if (scheme is not None) == every:
        raise UsageError("say what to split: either --scheme with the lists that were joined, or --all")
    return scheme


SpillingOptions = Annotated[Spilling, Group(_spilling)]
OwnUnderscores = Annotated[
    bool, Option("--own-underscores", help="Accept joined tokens that the condition does not cover.")
]
SchemeOrAll = Annotated[str | None, Group(_scheme_or_all)]


def split_lines(tables: Iterable["SplitTable"]) -> Iterator[str]:
    """Say what became of each table."""
    for table in tables:
        unsorted = "" if table.was_sorted else " The input was not sorted."
        yield f"Wrote {table.output}: {table.rows:,} rows; {table.split:,} split, {table.merged:,} merged.{unsorted}"


def token_lines(label: str, counts: "TokenCounts") -> Iterator[str]:
    """Say which tokens were split, or left."""
    if counts.types:
        commonest = examples(f"{token} ({count:,})" for token, count in counts.commonest)
        yield f"{label}: {counts.tokens:,} tokens of {counts.types:,} types. Commonest: {commonest}"
