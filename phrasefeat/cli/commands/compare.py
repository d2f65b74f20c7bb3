"""``phrasefeat compare``."""

import re
import sys
from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import Group, command
from phrasefeat.cli.comparison_lines import comparison_lines
from phrasefeat.cli.matching_options import SCHEME_HELP, MatchingOptions
from phrasefeat.cli.options import Force, ReportOptions
from phrasefeat.errors import UsageError
from phrasefeat.evaluation.options import DEFAULT_SCORING as DEFAULT
from phrasefeat.evaluation.options import TOKENIZERS, Scoring
from phrasefeat.stream.options import STANDARD, Streaming, usable_cores


def _scoring(
    metrics: Annotated[str, Option(metavar="LIST", help="The columns.")] = ",".join(DEFAULT.metrics),
    tokenize: Annotated[
        str, Option(metavar="NAME", help=f"For BLEU, NIST and METEOR: {', '.join(TOKENIZERS)}.")
    ] = DEFAULT.tokenize,
    lowercase: Annotated[bool, Option("--lowercase", help="Ignore letter case.")] = False,
    test: Annotated[
        str, Option(metavar="ar|bootstrap", help="Approximate randomisation, or the paired bootstrap.")
    ] = DEFAULT.test,
    resamples: Annotated[int, Option(metavar="N", help="Rounds of the test.")] = DEFAULT.resamples,
    alpha: Annotated[float, Option(metavar="P", help="Mark a difference if p is lower.")] = DEFAULT.alpha,
    seed: Annotated[int, Option(metavar="N", help="Seeds the resampling.")] = DEFAULT.seed,
    copies: Annotated[
        int, Option(metavar="N", help="The set is N versions of one text, as a reversed set is.")
    ] = DEFAULT.copies,
) -> Scoring:
    return Scoring(
        metrics=tuple(metrics.replace(",", " ").split()),
        tokenize=tokenize,
        lowercase=lowercase,
        test=test,
        resamples=resamples,
        alpha=alpha,
        seed=seed,
        copies=copies,
    )


@command("compare")
def compare_command(
    *,
    systems: Annotated[list[str], Argument(metavar="BASELINE SYSTEM...", help="One translation a line.")],
    references: Annotated[list[str], Option("--ref", metavar="REF", help="A reference. Repeatable.")],
    source: Annotated[str | None, Option(metavar="FILE", help="The tokenised source text.")] = None,
    scheme: Annotated[
        str | None, Option(metavar="S", help=f"Score sentences with an MWE apart. {SCHEME_HELP}")
    ] = None,
    scoring: Annotated[Scoring, Group(_scoring)],
    as_markdown: Annotated[bool, Option("--markdown", help="Print the tables as Markdown.")] = False,
    html: Annotated[str | None, Option(metavar="FILE", help="Also write a page with charts.")] = None,
    matching: MatchingOptions,
    threads: Annotated[
        int | None, Option(metavar="N", help="Workers; one a core, up to 8, if absent.")
    ] = None,
    force: Force = False,
    report: ReportOptions,
) -> None:
    """Score translations, and test each against the baseline."""
    from phrasefeat.evaluation.comparison import compare
    from phrasefeat.evaluation.page import comparison_page
    from phrasefeat.evaluation.report import markdown
    from phrasefeat.stream.output import Outputs

    if as_markdown and report.as_json:
        raise UsageError("choose one of --markdown and --json")
    _refuse_stray_reference(references[-1], systems[0])
    streaming = Streaming(threads=min(usable_cores(), 8) if threads is None else threads, force=force)
    with Outputs([*references, *systems, source, *matching.files], streaming) as outputs:
        page = outputs.open(html) if html else None
        comparison = compare(
            systems,
            references,
            source=source,
            scheme=scheme,
            matching=matching,
            scoring=scoring,
            processes=streaming.workers,
        )
        if page:
            page.write(comparison_page(comparison))
    if html != STANDARD:
        report.answer(comparison, markdown(comparison) if as_markdown else comparison_lines(comparison))
    for warning in comparison.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _refuse_stray_reference(reference: str, baseline: str) -> None:
    """``--ref ref.*`` would make the second reference the baseline."""
    stems = {re.sub(r"\d+|(?<=ref)[._-]?[A-Za-z]\b", "", name) for name in (reference, baseline)}
    if len(stems) == 1 and reference != baseline and "ref" in reference.rpartition("/")[2].lower():
        raise UsageError(
            f"the baseline {baseline} is named like the reference {reference}. Write --ref before each "
            "reference; if it really is the baseline, give it another name"
        )
