"""``phrasefeat remove-underscores``."""

from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions
from phrasefeat.cli.split_options import SchemeOrAll, SpillingOptions, split_lines, token_lines


@command("remove-underscores")
def remove_underscores_command(
    *,
    tables: Annotated[
        list[str], Argument(metavar="TABLE...", help="A model's phrase and reordering tables.")
    ],
    scheme: SchemeOrAll,
    output: Annotated[
        str, Option("--output", "-o", metavar="DIR", help="The folder for the new tables; - for one table.")
    ],
    matching: MatchingOptions,
    spilling: SpillingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Split joined MWEs in phrase and reordering tables.

    Example: phrasefeat remove-underscores --scheme VAA phrase-table.gz reordering-table.*.gz -o split
    """
    from phrasefeat.underscores.remove import remove_underscores

    done = remove_underscores(
        tables, output, scheme, matching=matching, spilling=spilling, streaming=streaming
    )
    lines = [
        *split_lines(done.tables),
        *token_lines("Split", done.split),
        *token_lines("Left joined", done.left),
        *list_lines(done.lists),
    ]
    report.summary(done, lines, output)
