"""``phrasefeat ini``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextOut
from phrasefeat.stream.options import STANDARD


@command("ini")
def ini_command(
    *,
    table: Annotated[str, Option("--table", metavar="T", help="The text phrase or rule table.")],
    lm: Annotated[
        list[str], Option("--lm", metavar="LM", help="A language model, ARPA or binary. Repeatable.")
    ],
    reordering: Annotated[
        list[str] | None, Option(metavar="R", help="A reordering table. Repeatable.")
    ] = None,
    reordering_type: Annotated[
        list[str] | None, Option(metavar="TYPE", help="Its type, where its name and rows do not tell.")
    ] = None,
    glue: Annotated[
        str | None, Option(metavar="FILE", help="The glue grammar, if not beside a rule table.")
    ] = None,
    condition: Annotated[
        str | None, Option(metavar="C", help="The condition; the table's record's if absent.")
    ] = None,
    factor_delimiter: Annotated[str, Option(metavar="TEXT", help="What separates factors.")] = "|",
    output: TextOut = STANDARD,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Write a moses.ini from a model's files.

    Example: phrasefeat ini --table phrase-table.gz --reordering reordering-table.gz --lm lm.arpa -o moses.ini
    """
    from phrasefeat.model.write_ini import write_ini

    done = write_ini(
        table,
        lm,
        output,
        reordering=reordering or (),
        reordering_types=reordering_type or (),
        glue=glue,
        condition=condition,
        factor_delimiter=factor_delimiter,
        streaming=streaming,
    )
    lines = [
        f"Phrase table: {done.scores} scores, {done.count_columns} of them added with the weight 0.",
        *(f"Reordering table: {kind}." for kind in done.reordering_types),
        *(f"Language model: order {order}." for order in done.lm_orders),
        *done.notes,
        "The weights are not tuned.",
    ]
    report.summary(done, lines, output)
