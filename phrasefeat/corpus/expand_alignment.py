"""Takes a joined corpus and its word alignment back to plain words, so that Moses can extract again."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from phrasefeat.errors import DataError, UsageError
from phrasefeat.jit import Bytes, Ints, kernel, wide
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.moses.alignments import MALFORMED, unfit
from phrasefeat.moses.tokens import Segments, Tokens, lines_of
from phrasefeat.stream.chunk import LF, Chunk
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs
from phrasefeat.stream.parallel import with_parallel_lines
from phrasefeat.stream.reader import input_name, read_chunks
from phrasefeat.stream.workers import ordered_map
from phrasefeat.underscores.expand import positions_for, room_for, write_alignment, write_words
from phrasefeat.underscores.joined import choice_of, none
from phrasefeat.underscores.splitter import Joins, Splits, Splitter, TokenCounts

_ENOUGH_TO_JUDGE = 50
"""Lines. The plain corpus would pass for the joined one, and its links would be off after each MWE."""


@dataclass(frozen=True)
class ExpansionSummary:
    """What ``expand_alignment`` did."""

    output: str
    alignment_output: str
    lines: int
    split: TokenCounts
    left: TokenCounts
    lists: list[ListInfo]


class _Side(NamedTuple):
    """The lines of one of the two files, and room for their new form."""

    data: Bytes
    lines: Segments
    out: Bytes


class _Expanded(NamedTuple):
    text: memoryview
    alignment: memoryview
    lines: int
    joins: Joins


def expand_alignment(
    source: StrPath,
    alignment: StrPath,
    output: StrPath,
    alignment_output: StrPath,
    scheme: str | None,
    *,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> ExpansionSummary:
    """Split the joined MWEs of a corpus, and give each word the links that its MWE had.

    Args:
        source: The source side of the corpus, as it was aligned.
        alignment: A line of ``source-target`` points for each sentence.
        scheme: Split the tokens whose words are an entry of this scheme. None splits every inner underscore.

    Raises:
        DataError: The two files do not belong together, or an output exists. Nothing is written.
    """
    if source == alignment == STANDARD or output == alignment_output == STANDARD:
        raise UsageError("only one of the two files can be -, on either side")
    choice, lists = choice_of(scheme, matching)
    lines, joins = 0, Joins()
    with Outputs([source, alignment, *matching.files], streaming) as outputs:
        texts, points = outputs.open(output), outputs.open(alignment_output)
        for piece in _expand(source, alignment, Splitter(choice, matching.delimiter), streaming):
            texts.write(piece.text)
            points.write(piece.alignment)
            lines += piece.lines
            joins.add(piece.joins)
        if lines >= _ENOUGH_TO_JUDGE and not joins.split:
            cause = "no token here is a joined MWE of these lists. Give the text as it was joined and aligned"
            raise DataError(input_name(source), None, cause)
    split, left = TokenCounts.of(joins.split), TokenCounts.of(joins.left)
    return ExpansionSummary(os.fspath(output), os.fspath(alignment_output), lines, split, left, lists)


def verify_alignment(source: StrPath, alignment: StrPath, streaming: Streaming) -> None:
    """Refuse an alignment that has other lines than its source text, or points beyond their tokens."""
    for _ in _expand(source, alignment, Splitter(none, "|"), streaming):
        pass


def _expand(
    source: StrPath, alignment: StrPath, splitter: Splitter, streaming: Streaming
) -> Iterator[_Expanded]:
    def work(item: tuple[Chunk, list[bytes]]) -> _Expanded:
        chunk, points = item[0], Chunk.of(b"\n".join(item[1]) + b"\n")
        lines, point_lines = lines_of(chunk), lines_of(points)
        found = splitter.read(chunk, lines, np.arange(chunk.lines, dtype=np.int32))
        text = _Side(chunk.data, lines, room_for(found, lines.end - lines.start + 1))
        links = _Side(points.data, point_lines, room_for(found, point_lines.end - point_lines.start + 1))
        good, text_size, links_size = _write(text, links, found.tokens, found.splits, positions_for(found))
        if good < chunk.lines:
            cause = unfit(item[1][good], int(np.diff(found.tokens.first)[good]) - 1)
            question = f"Was it made from {chunk.file} as it is now, with that as the source side?"
            raise DataError(input_name(alignment), chunk.first_line + good, f"{cause}. {question}")
        return _Expanded(text.out[:text_size].data, links.out[:links_size].data, chunk.lines, found.joins)

    chunks = with_parallel_lines(read_chunks(source, streaming), input_name(source), alignment)
    return ordered_map(work, chunks, streaming.workers)


@kernel
def _write(
    text: _Side, links: _Side, tokens: Tokens, splits: Splits, positions: Ints
) -> tuple[int, int, int]:
    """Return the number of lines before the first bad one, and the sizes of the two outputs."""
    written, linked = wide(0), wide(0)
    for line in range(len(text.lines.start)):
        start = wide(text.lines.start[line])
        written, count = write_words(text.out, written, text.data, start, tokens, line, splits, positions)
        start, end = wide(links.lines.start[line]), wide(links.lines.end[line])
        linked = write_alignment(links.out, linked, links.data, start, end, positions, count)
        if linked == MALFORMED:
            return line, written, linked
        text.out[written] = links.out[linked] = LF
        written, linked = written + 1, linked + 1
    return len(text.lines.start), written, linked
