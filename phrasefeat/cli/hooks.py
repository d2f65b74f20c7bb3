"""The command lines of the programs in bin/. They take Moses' own flags too, so they have no short options."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import command, new_app
from phrasefeat.cli.main import as_program
from phrasefeat.cli.matching_options import MatchingOptions
from phrasefeat.cli.model_report import model_lines
from phrasefeat.cli.report import Report
from phrasefeat.cli.split_options import OwnUnderscores
from phrasefeat.cli.table_options import CountingOptions, Feature, Weight
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.model.options import Applying
from phrasefeat.stream.options import Streaming

ConditionOption = Annotated[str, Option("--condition", metavar="C", help="Such as A_VAA-D_NE+NN.")]
Threads = Annotated[
    int | None, Option(metavar="N", help="phrasefeat's workers; one a core, up to 4, if absent.")
]


def train_model_command(
    *,
    flags: Annotated[list[str], Argument(metavar="FLAGS...", help="The flags of train-model.perl.")],
    condition: ConditionOption,
    script: Annotated[
        str | None,
        Option("--train-model", metavar="PATH", help="Moses' script; from MOSES_HOME or PATH if absent."),
    ] = None,
    feature: Feature = None,
    weight: Weight = 0.0,
    own_underscores: OwnUnderscores = False,
    matching: MatchingOptions,
    counting: CountingOptions,
    threads: Threads = None,
) -> None:
    """Run Moses' train-model.perl for a condition: join the corpus before it, and rewrite the model after it."""
    from phrasefeat.hooks.ready import Recipe
    from phrasefeat.hooks.train_model import train_model

    applying = Applying(feature=feature, weight=weight, own_underscores=own_underscores)
    recipe = Recipe(Condition.parse(condition), applying, matching, counting)
    if done := train_model(recipe, flags, script, Streaming(threads=threads)):
        Report(quiet=False, as_json=False).summary(done, model_lines(done))


def splitter_command(
    *,
    condition: ConditionOption,
    seen: Annotated[str | None, Option(metavar="TEXT", help="Join only what this training text has.")] = None,
    model: Annotated[str | None, Option("-model", metavar="FILE", help="Given by EMS; never read.")] = None,
    train: Annotated[bool, Option("-train", help="Given by EMS: write a stand-in for the model.")] = False,
    corpus: Annotated[str | None, Option("-corpus", metavar="FILE", help="Given by EMS; never read.")] = None,
    matching: MatchingOptions,
    threads: Threads = None,
) -> None:
    """Mark tuning and evaluation text, from standard input to standard output, as EMS's input-splitter."""
    from phrasefeat.corpus.annotate import annotate

    if not train:
        annotate(
            condition, purpose="input", seen=seen, matching=matching, streaming=Streaming(threads=threads)
        )
    elif model and not Path(model).exists():
        Path(model).write_text("phrasefeat-splitter needs no model.\n")


def run(function: Callable[..., None], *, foreign_flags: bool = False) -> None:
    """Run one of the commands above as the whole program."""
    app = new_app("")
    command(function.__name__, app)(function)
    settings = {
        "ignore_unknown_options": foreign_flags,
        "help_option_names": ["--help"],
        "max_content_width": 110,
    }
    app.registered_commands[0].context_settings = settings
    with as_program():
        app()
