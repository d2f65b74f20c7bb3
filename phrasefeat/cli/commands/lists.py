"""``phrasefeat lists``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import ListOptions
from phrasefeat.cli.options import Force, ReportOptions, TextOut
from phrasefeat.cli.report import table
from phrasefeat.errors import UsageError
from phrasefeat.stream.options import STANDARD, Streaming


@command("lists")
def lists_command(
    *,
    export: Annotated[str | None, Option(metavar="NAME", help="Write this list's entries instead.")] = None,
    output: TextOut = STANDARD,
    matching: ListOptions,
    force: Force = False,
    report: ReportOptions,
) -> None:
    """Show the sizes and overlaps of the lists, or export one."""
    from phrasefeat.lexicon.overview import describe_lists, export_list

    if export is not None:
        export_list(export, output, matching=matching, streaming=Streaming(force=force))
        return
    if output != STANDARD:
        raise UsageError("-o goes with --export")
    overview = describe_lists(matching)
    sizes = [(info.name, f"{info.entries:,}", f"{info.skipped:,}", info.origin) for info in overview.lists]
    overlaps = [(both.name, f"{both.entries:,}", ", ".join(both.examples)) for both in overview.overlaps]
    lines = table([("List", "Entries", "Skipped", "From"), *sizes], "<>><")
    report.answer(overview, [*lines, "", *table([("List", "Also in NE", "Examples"), *overlaps], "<><")])
