"""``phrasefeat experiment``."""

import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import command
from phrasefeat.cli.comparison_lines import comparison_lines
from phrasefeat.cli.options import ReportOptions
from phrasefeat.cli.report import table
from phrasefeat.experiment.results import Experiment, run_grid


@command("experiment")
def experiment_command(
    *,
    config: Annotated[str, Argument(metavar="CONFIG", help="A TOML file: corpora, Moses and conditions.")],
    snakemake: Annotated[
        list[str] | None, Argument(metavar="[-- OPTION...]", help="Options for Snakemake, as for a cluster.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", "-n", help="Check the setup and show the plan.")] = False,
    cores: Annotated[
        int | None, Option("--threads", "--cores", metavar="N", help="Cores to use in all; all, if absent.")
    ] = None,
    report: ReportOptions,
) -> None:
    """Train, tune and score conditions on Moses, as the papers do."""
    from phrasefeat.experiment.run import run_experiment

    experiment = run_experiment(
        config, dry_run=dry_run, cores=cores, snakemake=snakemake or (), progress=not report.quiet
    )
    report.answer(
        experiment, _plan_lines(experiment) if dry_run or experiment.pending else _result_lines(experiment)
    )
    for warning in experiment.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _plan_lines(experiment: Experiment) -> Iterator[str]:
    yield from table(
        [("run" if step in experiment.pending else "done", step) for step in experiment.steps], "<<"
    )
    yield f"{len(experiment.pending)} of {len(experiment.steps)} steps to run in {experiment.work}"


def _result_lines(experiment: Experiment) -> Iterator[str]:
    for outcome in experiment.outcomes:
        yield from [f"Test set {outcome.test}", ""]
        yield from comparison_lines(outcome.comparison, [run_grid(outcome)])
        yield from ["", f"As Markdown, JSON and a page: {experiment.work / 'results' / outcome.test}", ""]
