"""``phrasefeat add-count``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import SCHEME_HELP, MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions
from phrasefeat.cli.table_options import (
    CountingOptions,
    IniOptions,
    TableIn,
    TableOut,
    column_lines,
    table_lines,
)


@command("add-count")
def add_count_command(
    *,
    table: TableIn,
    scheme: Annotated[
        list[str] | None, Option(metavar="S", help=f"{SCHEME_HELP} Repeat for more columns.")
    ] = None,
    output: TableOut = None,
    ini: IniOptions,
    matching: MatchingOptions,
    counting: CountingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Append MWE count columns to a phrase table.

    Example: phrasefeat add-count --scheme NE+NN phrase-table.gz --ini moses.ini
    """
    from phrasefeat.table.add_count import add_count

    done = add_count(
        table, scheme or (), output, ini=ini, matching=matching, counting=counting, streaming=streaming
    )
    details = [*column_lines(done.columns, done.rows), *list_lines(done.lists)]
    report.summary(done, table_lines(done, details), done.output)
