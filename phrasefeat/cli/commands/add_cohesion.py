"""``phrasefeat add-cohesion``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import FactorDelimiter, MatchFactor
from phrasefeat.cli.options import ReportOptions, StreamingOptions
from phrasefeat.cli.table_options import IniOptions, TableIn, TableOut, table_lines


@command("add-cohesion")
def add_cohesion_command(
    *,
    table: TableIn,
    lm: Annotated[str, Option("--lm", metavar="LM", help="A KenLM model of the source language.")],
    output: TableOut = None,
    ini: IniOptions,
    match_factor: MatchFactor = 0,
    factor_delimiter: FactorDelimiter = None,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Append a list-free MWE column from a language model."""
    from phrasefeat.table.add_cohesion import add_cohesion

    done = add_cohesion(
        table,
        lm,
        output,
        ini=ini,
        match_factor=match_factor,
        factor_delimiter=factor_delimiter,
        streaming=streaming,
    )
    details = [f"The model knows {done.known_share:.1%} of the source words."]
    report.summary(done, table_lines(done, details), done.output)
