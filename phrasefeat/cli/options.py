"""Options that mean the same in every command that streams or reports."""

import logging
from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import Group
from phrasefeat.cli.report import Report
from phrasefeat.stream.options import Streaming

TextIn = Annotated[str, Argument(metavar="[IN]", help="Tokenised text; - is standard input.")]
TextOut = Annotated[
    str,
    Option("--output", "-o", metavar="OUT", help="Where to write; *.gz is gzipped, - is standard output."),
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Print no progress and no summary.")]
Force = Annotated[bool, Option("--force", help="Replace outputs that exist.")]


def _streaming(
    threads: Annotated[
        int | None, Option(metavar="N", help="Workers; one a core, up to 4, if absent.")
    ] = None,
    level: Annotated[int, Option(metavar="1-9", help="gzip level; 6 gives the size of gzip -6.")] = 1,
    force: Force = False,
    quiet: Quiet = False,
) -> Streaming:
    return Streaming(threads=threads, level=level, force=force, progress=not quiet)


def _report(
    quiet: Quiet = False,
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON.")] = False,
) -> Report:
    if not quiet and not as_json:
        logging.getLogger("phrasefeat").setLevel(logging.INFO)
    return Report(quiet, as_json)


StreamingOptions = Annotated[Streaming, Group(_streaming)]
ReportOptions = Annotated[Report, Group(_report)]
