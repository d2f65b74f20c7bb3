"""``phrasefeat expand-alignment``."""

from typing import Annotated

from typer import Argument, Option

from phrasefeat.cli.app import command
from phrasefeat.cli.matching_options import MatchingOptions, list_lines
from phrasefeat.cli.options import ReportOptions, StreamingOptions, TextOut
from phrasefeat.cli.split_options import SchemeOrAll, token_lines
from phrasefeat.stream.options import STANDARD


@command("expand-alignment")
def expand_alignment_command(
    *,
    source: Annotated[str, Argument(metavar="IN", help="The joined source text that was aligned.")],
    alignment: Annotated[str, Argument(metavar="ALIGNMENT", help="Its word alignment: 0-0 1-2 ...")],
    scheme: SchemeOrAll,
    output: TextOut = STANDARD,
    alignment_output: Annotated[str, Option(metavar="OUT", help="Where to write the new alignment.")],
    matching: MatchingOptions,
    streaming: StreamingOptions,
    report: ReportOptions,
) -> None:
    """Take a joined corpus and its alignment back to plain words.

    Example: phrasefeat expand-alignment --scheme VAA joined.en aligned -o plain.en --alignment-output expanded
    """
    from phrasefeat.corpus.expand_alignment import expand_alignment

    done = expand_alignment(
        source, alignment, output, alignment_output, scheme, matching=matching, streaming=streaming
    )
    lines = [
        f"Expanded {done.lines:,} lines and their alignment.",
        *token_lines("Split", done.split),
        *token_lines("Left joined", done.left),
        *list_lines(done.lists),
    ]
    report.summary(done, lines, STANDARD if STANDARD in (output, alignment_output) else None)
