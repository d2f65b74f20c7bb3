"""The options and summary lines of commands that add columns to a table."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from phrasefeat.cli.app import Group
from phrasefeat.cli.matching_options import named_files
from phrasefeat.cli.report import examples
from phrasefeat.errors import UsageError
from phrasefeat.table.options import Counting, IniUpdate, Side

if TYPE_CHECKING:
    from phrasefeat.table.column_totals import ColumnSummary
    from phrasefeat.table.widen import TableSummary

TableIn = Annotated[str, Argument(metavar="TABLE", help="A text phrase table, plain or compressed, or -.")]
TableOut = Annotated[
    str | None,
    Option("--output", "-o", metavar="OUT", help="The new table, or -. If absent, a new name beside TABLE."),
]
Feature = Annotated[
    str | None, Option(metavar="NAME", help="The table's name in the ini, if its path does not tell.")
]
Weight = Annotated[float, Option(metavar="W", help="The weight of each new column.")]


def _counting(
    per_type: Annotated[bool, Option("--per-type", help="One column for each list of a scheme.")] = False,
    binary: Annotated[bool, Option("--binary", help="1 for any match, in place of the count.")] = False,
    side: Annotated[str, Option(metavar="source|target|both", help="Which phrase to match.")] = "source",
    target_list: Annotated[
        list[str] | None, Option(metavar="[NAME=]FILE", help="A list for the target side. Repeatable.")
    ] = None,
    bilingual: Annotated[
        str | None, Option(metavar="FILE", help="Add a column that counts these source<TAB>target pairs.")
    ] = None,
) -> Counting:
    lists = named_files(target_list, "--target-list", "TARGET")
    return Counting(
        per_type=per_type, binary=binary, side=cast(Side, side), target_lists=lists, bilingual=bilingual
    )


def _ini_update(
    ini: Annotated[
        str | None, Option("--ini", metavar="INI", help="The model's moses.ini: write a new one.")
    ] = None,
    ini_output: Annotated[
        str | None, Option(metavar="OUT", help="The new ini. If absent, a new name beside INI.")
    ] = None,
    feature: Feature = None,
    weight: Weight = 0.0,
) -> IniUpdate | None:
    if ini is None and (ini_output or feature or weight):
        raise UsageError("--ini-output, --feature and --weight need --ini")
    return None if ini is None else IniUpdate(ini, ini_output, feature, weight)


CountingOptions = Annotated[Counting, Group(_counting)]
IniOptions = Annotated[IniUpdate | None, Group(_ini_update)]


def column_lines(columns: Iterable["ColumnSummary"], rows: int) -> Iterator[str]:
    """Say what the count columns hold."""
    for column in columns:
        by_list = ", ".join(f"{name} {count:,}" for name, count in column.by_list.items())
        share = f"{column.rows_with_match:,} rows with a match ({column.rows_with_match / rows:.1%})"
        yield f"Column {column.name}: {share}; matches by list: {by_list}."
        if commonest := examples(f"{entry} ({count:,})" for entry, count in column.commonest):
            yield f"  Commonest: {commonest}"


def table_lines(summary: "TableSummary", details: Iterable[str]) -> Iterator[str]:
    """Say what was written, around the lines about the new columns."""
    yield (
        f"Wrote {summary.output}: {summary.rows:,} rows, now with {summary.scores} scores, "
        f"in {summary.seconds:.1f} s ({summary.megabytes_per_second:,.0f} MB/s)."
    )
    yield from details
    if summary.ini:
        yield f"Wrote {summary.ini}."
    yield from summary.notes
