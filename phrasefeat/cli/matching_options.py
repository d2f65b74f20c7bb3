"""The options of every command that matches, and the summary lines about its lists."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from phrasefeat.cli.app import Group
from phrasefeat.errors import UsageError
from phrasefeat.lexicon.options import Matching

if TYPE_CHECKING:
    from phrasefeat.lexicon.lexicon import ListInfo

SCHEME_HELP = "Lists joined by +: NE, NN, VAA (V+AJ+AV), or a --list name."
MatchFactor = Annotated[int, Option(metavar="N", help="The factor to match, from 0.")]
FactorDelimiter = Annotated[
    str | None, Option(metavar="TEXT", help="What separates factors; the ini's, or |, if absent.")
]


def named_files(values: list[str] | None, option: str, default_name: str | None = None) -> dict[str, str]:
    """The values of a ``NAME=FILE`` option."""
    files: dict[str, str] = {}
    for value in values or ():
        name, _, file = value.partition("=")
        if default_name and not (name.isalnum() and file):
            name, file = default_name, value
        if not file:
            raise UsageError(f"{option} takes NAME=FILE, as in {option} TERMS={value}")
        if name.upper() in files:
            raise UsageError(f"two lists are called {name}. Give each {option} its own NAME=FILE")
        files[name.upper()] = file
    return files


def _lists(
    ne: Annotated[
        list[str] | None, Option(metavar="FILE", help="The NE list, in place of WordNet's names. Repeatable.")
    ] = None,
    lists: Annotated[
        list[str] | None,
        Option("--list", metavar="NAME=FILE", help="Your own list, an entry a line. Repeatable."),
    ] = None,
    wordnet: Annotated[str | None, Option(metavar="DIR", help="Another WordNet's dict folder.")] = None,
    literal: Annotated[bool, Option("--literal", help="The paper's algorithm, with no corrections.")] = False,
) -> Matching:
    return Matching(ne=ne or (), lists=named_files(lists, "--list"), wordnet=wordnet, literal=literal)


ListOptions = Annotated[Matching, Group(_lists)]


def _matching(
    chosen: ListOptions,
    exclude: Annotated[list[str] | None, Option(metavar="FILE", help="Entries to drop. Repeatable.")] = None,
    no_lemmas: Annotated[bool, Option("--no-lemmas", help="Match surface forms only.")] = False,
    max_gap: Annotated[int, Option(metavar="N", help="Tokens allowed inside a verbal MWE.")] = 0,
    match_factor: MatchFactor = 0,
    factor_delimiter: FactorDelimiter = None,
) -> Matching:
    return replace(
        chosen,
        exclude=exclude or (),
        lemmas=not no_lemmas,
        max_gap=max_gap,
        match_factor=match_factor,
        factor_delimiter=factor_delimiter,
    )


MatchingOptions = Annotated[Matching, Group(_matching)]


def list_lines(lists: Iterable["ListInfo"]) -> Iterator[str]:
    """Say which lists were used."""
    for info in lists:
        skipped = f"; one-word lines skipped: {info.skipped:,}" if info.skipped else ""
        yield f"List {info.name}: {info.entries:,} entries from {info.origin}{skipped}."
        if info.name == "NE":
            yield "  `phrasefeat find-names` makes the list of your own corpus' names, for --ne."
