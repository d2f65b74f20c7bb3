"""``phrasefeat annotate``."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn, TextOut
from phrasefeat.cli.table_options import Feature
from phrasefeat.errors import UsageError
from phrasefeat.lexicon.options import DEFAULT_MATCHING
from phrasefeat.stream.options import STANDARD

if TYPE_CHECKING:
    from phrasefeat.corpus.annotate import AnnotateSummary, Purpose

_LIKE_A_CONDITION = re.compile(r"baseline|[SADZ]_[\w+-]+", re.IGNORECASE)


@command("annotate")
def annotate_command(
    *,
    condition: Annotated[
        str | None,
        Argument(metavar="CONDITION", help="Such as S_VAA or A_VAA-D_NE+NN. Optional with --model."),
    ] = None,
    source: TextIn = STANDARD,
    output: TextOut = STANDARD,
    purpose: Annotated[
        str | None, Option("--for", metavar="train|input", help="Training text, or tuning and test text.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="INI", help="Mark input for this model, made by apply.")
    ] = None,
    feature: Feature = None,
    seen: Annotated[
        str | None, Option(metavar="TRAINING_TEXT", help="Join only what this has joined.")
    ] = None,
    min_count: Annotated[int, Option(metavar="K", help="How often --seen must have it.")] = 1,
    no_seen: Annotated[
        bool, Option("--no-seen", help="Join even what the --model has no phrase for.")
    ] = False,
    spans: Annotated[
        str | None, Option(metavar="FILE", help="Mark these JSON spans, not the matches.")
    ] = None,
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Join or zone the MWEs of a text, as a condition wants."""
    if seen and no_seen:
        raise UsageError("--seen and --no-seen contradict each other")
    if model is not None:
        from phrasefeat.model.annotate import annotate_for_model

        if purpose not in (None, "input") or seen or min_count != 1 or spans or matching != DEFAULT_MATCHING:
            raise UsageError(
                "--model marks input by its own record: drop --for train, --seen, --spans and lists"
            )
        if condition and source == STANDARD and not _LIKE_A_CONDITION.fullmatch(condition):
            source = condition
            condition = None
        done = annotate_for_model(
            model, source, output, condition=condition, seen=not no_seen, feature=feature, streaming=streaming
        )
    elif condition is None or feature:
        raise UsageError(
            "--feature needs --model" if feature else "give a CONDITION, such as S_VAA, or --model"
        )
    else:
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
    report.summary(done, _lines(done), done.output)


def _lines(done: "AnnotateSummary") -> Iterator[str]:
    yield f"{done.condition}: {done.lines:,} lines, {done.joined:,} MWEs joined, {done.zones:,} zones."
    if done.left_unjoined:
        yield f"Not joined, being unseen in training or unevenly factored: {done.left_unjoined:,}."
    if done.left_unzoned:
        yield f"Not zoned, being in a zone already or after a raw <: {done.left_unzoned:,}."
    yield from list_lines(done.lists)
