"""``definite mark`` and ``definite unmark``."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

from phrasefeat.cli.app import app, command, new_app
from phrasefeat.cli.matching_options import ListOptions
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextIn, TextOut

if TYPE_CHECKING:
    from phrasefeat.definite.mark import MarkSummary

definite = new_app("Definite noun phrases for Danish, Swedish and Norwegian.")
app.add_typer(definite, name="definite")


@command("mark", definite)
def mark(
    source: TextIn = "-",
    output: TextOut = "-",
    *,
    pair: Annotated[str, Option("--pair", metavar="PAIR", help="en-da, it-da, en-sv, en-no or en-nb.")],
    side: Annotated[
        str, Option(metavar="source|target", help="target puts DEF before Swedish definite nouns.")
    ] = "source",
    strategy: Annotated[
        int | None,
        Option(metavar="1|2", help="For sv and no: 2 (if absent) drops articles, 1 adds -DEF too."),
    ] = None,
    format: Annotated[
        str, Option("--format", metavar="FORMAT", help="text, or tagged: conllu, factored, treetagger.")
    ] = "text",
    tagger: Annotated[
        str | None, Option(metavar="spacy|apertium", help="If absent, spacy for English, else apertium.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A spaCy model's name or folder, or an Apertium mode.")
    ] = None,
    tag_factor: Annotated[
        int | None, Option(metavar="N", help="The input's factor with the tag, from 0; the last if absent.")
    ] = None,
    factor_delimiter: Annotated[
        str, Option(metavar="TEXT", help="What separates the input's factors.")
    ] = "|",
    factors: Annotated[bool, Option("--factors", help="Write word|TAG.")] = False,
    articles: Annotated[
        str, Option(metavar="form|number", help="What decides between Italian il and lo.")
    ] = "form",
    seen: Annotated[
        str | None, Option(metavar="TRAINING_TEXT", help="Mark only nouns that this marked text has marked.")
    ] = None,
    ignore_mwes: Annotated[
        bool, Option("--ignore-mwes", help="Mark even where that hides or invents an MWE.")
    ] = False,
    matching: ListOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Make definite noun phrases look as in the other language.

    "the authority" becomes "authority-DEF" for Danish. Uses all cores.
    """
    from phrasefeat.definite.mark import mark_definite

    done = mark_definite(
        source,
        output,
        pair=pair,
        side=side,
        strategy=strategy,
        format=format,
        tagger=tagger,
        model=model,
        tag_factor=tag_factor,
        factor_delimiter=factor_delimiter,
        factors=factors,
        articles=articles,
        seen=seen,
        matching=None if ignore_mwes else matching,
        streaming=streaming,
    )
    report.summary(done, _lines(done), output)


@command("unmark", definite)
def unmark(
    source: TextIn = "-",
    output: TextOut = "-",
    side: Annotated[
        str, Option(metavar="source|target", help="source keeps DEF tokens: only the source was marked.")
    ] = "target",
    *,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Remove DEF and -DEF from decoder output, in any letter case."""
    from phrasefeat.definite.unmark import unmark_definite

    done = unmark_definite(source, output, side=side, streaming=streaming)
    line = f"{done.sentences:,} sentences; removed DEF: {done.markers:,}, -DEF: {done.suffixes:,}."
    report.summary(done, [line], output)


def _lines(done: "MarkSummary") -> Iterator[str]:
    yield f"{done.sentences:,} sentences; {done.tokens_before:,} tokens before, {done.tokens_after:,} after."
    yield f"{done.phrases:,} definite noun phrases, {done.modified:,} of them with modifiers."
    counts = {
        **done.operators,
        "contractions split": done.contractions,
        "left, as unseen in training": done.unseen,
        "left, for an MWE's sake": done.in_mwes,
    }
    yield from (f"  {name}: {count:,}" for name, count in counts.items() if count or name in done.operators)
