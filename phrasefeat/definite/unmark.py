"""``definite unmark``: takes the marks out of decoder output."""

from collections import Counter
from dataclasses import dataclass

from phrasefeat.definite.marks import remove_markers, restore, strip_suffixes
from phrasefeat.definite.strategies import check_side
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite_text
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.tagging.text import text_in, to_bytes


@dataclass(frozen=True)
class UnmarkSummary:
    """What ``unmark_definite`` did.

    Attributes:
        sentences: Lines read and written.
        markers: ``DEF`` tokens removed.
        suffixes: ``-DEF`` suffixes stripped.
    """

    sentences: int = 0
    markers: int = 0
    suffixes: int = 0


def unmark_definite(
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    side: str = "target",
    streaming: Streaming = DEFAULT_STREAMING,
) -> UnmarkSummary:
    """Remove ``DEF`` tokens and leaked ``-DEF`` suffixes, in any letter case, and restore real words.

    Args:
        source: Decoder output, plain or factored.
        output: Where the text goes.
        side: ``source`` if the target side was never marked: a ``DEF`` token is then a real word, and stays.
        streaming: How to run.
    """
    check_side(side)

    def work(chunk: Chunk) -> tuple[bytes, dict[str, int]]:
        text, markers = remove_markers(text_in(chunk)) if side == "target" else (text_in(chunk), 0)
        text, suffixes = strip_suffixes(text)
        return to_bytes(restore(text)), {"sentences": chunk.lines, "markers": markers, "suffixes": suffixes}

    total: Counter[str] = Counter()
    for tally in rewrite_text(source, output, work, streaming):
        total.update(tally)
    return UnmarkSummary(**total)
