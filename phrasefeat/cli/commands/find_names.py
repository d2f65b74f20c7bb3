"""``find-names``."""

from typing import Annotated

from typer import Option

from phrasefeat.cli.app import command
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn, TextOut
from phrasefeat.cli.report import examples


@command("find-names")
def find_names(
    source: TextIn = "-",
    output: TextOut = "-",
    tagger: Annotated[
        str | None,
        Option(metavar="spacy|capitals", help="spacy if absent; capitals needs no model."),
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A spaCy model's name or folder; en_core_web_sm if absent.")
    ] = None,
    format: Annotated[
        str, Option(metavar="text|slash|iob", help="slash (word/TAG) and iob (CoNLL) are tagged already.")
    ] = "text",
    min_count: Annotated[int, Option(metavar="K", help="Leave out names seen less often.")] = 1,
    *,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """List the multiword names of a cased corpus, for --ne.

    Writes people, organisations and places as NAME<TAB>COUNT lines. Uses all cores.
    """
    from phrasefeat.names import find

    found = find.find_names(
        source, output, tagger=tagger, model=model, format=format, min_count=min_count, streaming=streaming
    )
    lines = [f"{found.names:,} names, {found.occurrences:,} times in {found.sentences:,} sentences."]
    if commonest := examples(found.commonest):
        lines.append(f"Commonest: {commonest}")
    report.summary(found, lines, output)
