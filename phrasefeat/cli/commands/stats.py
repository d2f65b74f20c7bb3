"""``phrasefeat stats``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn
from phrasefeat.cli.report import examples, table
from phrasefeat.stream.options import STANDARD


@command("stats")
def stats_command(
    *,
    source: TextIn = STANDARD,
    scheme: Annotated[
        list[str] | None, Option(metavar="S", help="Repeatable; the paper's seven if absent.")
    ] = None,
    html: Annotated[str | None, Option(metavar="FILE", help="Write a page with charts and contexts.")] = None,
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Count the MWEs of a corpus, scheme by scheme."""
    from phrasefeat.corpus.stats import corpus_stats
    from phrasefeat.corpus.stats_result import ALIGN, HEAD

    stats = corpus_stats(source, scheme or (), html=html, matching=matching, streaming=streaming)
    lines = [f"{stats.input}: {stats.lines:,} lines, {stats.tokens:,} tokens", ""]
    lines += [*table([HEAD, *(one.cells() for one in stats.schemes)], ALIGN), ""]
    for one in stats.schemes:
        commonest = examples((f"{match.entry} ({match.count:,})" for match in one.commonest), most=5)
        lines.append(f"Commonest in {one.scheme}: {commonest or 'none'}")
    if html != STANDARD:
        report.answer(stats, [*lines, "", *list_lines(stats.lists)])
