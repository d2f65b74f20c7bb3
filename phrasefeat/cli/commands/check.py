"""``phrasefeat check``."""

from typing import Annotated

from typer import Argument

from phrasefeat.cli.app import command
from phrasefeat.cli.options import ReportOptions, StreamingOptions
from phrasefeat.cli.split_options import SpillingOptions
from phrasefeat.errors import PhrasefeatError


@command("check")
def check_command(
    *,
    paths: Annotated[list[str], Argument(metavar="PATH...", help="Text tables, or a moses.ini.")],
    spilling: SpillingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Find what would make Moses crash or silently go wrong.

    Exits with 1 if Moses would reject or lose something. Example: phrasefeat check model/moses.ini
    """
    from phrasefeat.model.check import check

    done = check(paths, spilling=spilling, streaming=streaming)
    lines = [str(finding) for finding in done.findings]
    if not report.quiet:
        lines += [f"Read {table}: {rows:,} rows." for table, rows in done.tables.items()]
        lines += [] if done.errors else ["Passed."]
    if lines or report.as_json:
        report.answer(done, lines)
    if done.errors:
        raise PhrasefeatError(f"the check did not pass. Faults to mend: {done.errors}")
