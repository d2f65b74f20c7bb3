"""``phrasefeat apply``."""

from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import Group, command
from phrasefeat.cli.matching_options import MatchingOptions
from phrasefeat.cli.model_report import model_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions
from phrasefeat.cli.split_options import OwnUnderscores, SpillingOptions
from phrasefeat.cli.table_options import CountingOptions, Feature, Weight
from phrasefeat.model.options import Applying


def _applying(
    feature: Feature = None,
    table: Annotated[str | None, Option(metavar="TEXT", help="The text of a binarised phrase table.")] = None,
    reordering: Annotated[
        list[str] | None, Option(metavar="TEXT", help="The text of a binarised reordering table. Repeatable.")
    ] = None,
    weight: Weight = 0.0,
    own_underscores: OwnUnderscores = False,
) -> Applying:
    return Applying(
        feature=feature,
        table=table,
        reordering=reordering or (),
        weight=weight,
        own_underscores=own_underscores,
    )


@command("apply")
def apply_command(
    *,
    condition: Annotated[str, Argument(metavar="CONDITION", help="Such as A_VAA-D_NE+NN.")],
    ini: Annotated[str, Argument(metavar="INI", help="The trained model's moses.ini.")],
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder for the new model.")],
    applying: Annotated[Applying, Group(_applying)],
    matching: MatchingOptions,
    counting: CountingOptions,
    spilling: SpillingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Turn a trained model into the model of a condition.

    Example: phrasefeat apply A_VAA-D_NE+NN model/moses.ini -o ready
    """
    from phrasefeat.model.apply import apply

    done = apply(
        condition,
        ini,
        output,
        applying=applying,
        matching=matching,
        counting=counting,
        spilling=spilling,
        streaming=streaming,
    )
    report.summary(done, model_lines(done))
