"""``phrasefeat annotate``, ``spans`` and ``lemmatize``."""

from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import SCHEME_HELP, MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn, TextOut
from phrasefeat.stream.options import STANDARD

if TYPE_CHECKING:
    from phrasefeat.corpus.annotate import Purpose


@command("annotate")
def annotate_command(
    *,
    condition: Annotated[str, Argument(metavar="CONDITION", help="Such as S_VAA or A_VAA-D_NE+NN.")],
    source: TextIn = STANDARD,
    output: TextOut = STANDARD,
    purpose: Annotated[
        str | None, Option("--for", metavar="train|input", help="Training text, or tuning and test text.")
    ] = None,
    seen: Annotated[
        str | None, Option(metavar="TRAINING_TEXT", help="Join only what this has joined.")
    ] = None,
    min_count: Annotated[int, Option(metavar="K", help="How often --seen must have it.")] = 1,
    spans: Annotated[
        str | None, Option(metavar="FILE", help="Mark these JSON spans, not the matches.")
    ] = None,
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Join or zone the MWEs of a text, as a condition wants."""
    from phrasefeat.corpus.annotate import annotate

    done = annotate(
        condition,
        source,
        output,
        purpose=cast("Purpose | None", purpose),
        seen=seen,
        min_count=min_count,
        spans=spans,
        matching=matching,
        streaming=streaming,
    )
    lines = [f"{done.condition}: {done.lines:,} lines, {done.joined:,} MWEs joined, {done.zones:,} zones."]
    if done.left_unjoined:
        lines.append(f"Not joined, since training has not seen them: {done.left_unjoined:,}.")
    if done.left_unzoned:
        lines.append(f"Not zoned, since they are in a zone or after a raw <: {done.left_unzoned:,}.")
    report.summary(done, [*lines, *list_lines(done.lists)], done.output)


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
