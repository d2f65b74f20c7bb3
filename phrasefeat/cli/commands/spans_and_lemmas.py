"""``phrasefeat spans`` and ``lemmatize``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import SCHEME_HELP, MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn, TextOut
from phrasefeat.stream.options import STANDARD


@command("spans")
def spans_command(
    *,
    scheme: Annotated[str, Option(metavar="S", help=SCHEME_HELP)],
    source: TextIn = STANDARD,
    output: TextOut = STANDARD,
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Write the matches of each sentence as a line of JSON."""
    from phrasefeat.corpus.spans import find_spans

    done = find_spans(scheme, source, output, matching=matching, streaming=streaming)
    report.summary(
        done, [f"{done.lines:,} lines, {done.matches:,} matches.", *list_lines(done.lists)], done.output
    )


@command("lemmatize")
def lemmatize_command(
    *,
    source: TextIn = STANDARD,
    output: TextOut = STANDARD,
    scheme: Annotated[
        str | None, Option(metavar="S", help="The lists of joined tokens; all if absent.")
    ] = None,
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Write English lemma text for the word aligner."""
    from phrasefeat.corpus.lemmatize import lemmatize

    done = lemmatize(source, output, scheme=scheme, matching=matching, streaming=streaming)
    report.summary(
        done, [f"{done.lines:,} lines, {done.tokens:,} tokens, {done.changed:,} changed."], done.output
    )
