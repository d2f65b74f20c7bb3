"""Finds and validates the first three fields of table rows: ``source ||| target ||| scores [||| ...]``."""

from typing import Final, NamedTuple, NoReturn

import numpy as np

from phrasefeat.errors import quoted
from phrasefeat.jit import Bytes, Flags, Ints, inlined, kernel, wide
from phrasefeat.moses.numbers import NOT_NUMBERS, count_numbers
from phrasefeat.moses.tokens import Segments, without_cr
from phrasefeat.stream.blocks import BLOCK, find, lowest_bit, positions, same
from phrasefeat.stream.chunk import LF, SPACE, TAB, Chunk

BAR: Final = ord("|")
DELIMITER: Final = b"|||"
DELIMITER_SIZE: Final = len(DELIMITER)


class Rows(NamedTuple):
    """Offsets in a chunk, one a row. A field ends where its delimiter starts; the scores, at their last digit."""

    start: Ints
    source_end: Ints
    target_end: Ints
    scores_end: Ints
    end: Ints

    def lines(self) -> Segments:
        """The whole rows, without their line ends."""
        return Segments(self.start, self.end)

    def sources(self) -> Segments:
        """The source phrases."""
        return Segments(self.start, self.source_end)

    def targets(self) -> Segments:
        """The target phrases."""
        return Segments(self.source_end + DELIMITER_SIZE, self.target_end)


def split_rows(chunk: Chunk, scores: int) -> Rows:
    """Find the fields of every row, each of which must have ``scores`` numbers in its third."""
    rows = Rows(*np.empty((5, chunk.lines), np.int32))
    good = _split(chunk.data, chunk.size, scores, rows)
    if good < chunk.lines:
        _refuse(chunk, int(rows.start[good]), scores)
    return rows


def scores_in_first_row(chunk: Chunk) -> int:
    """The width of a table, which its first row sets."""
    fields = _fields(chunk, 0)
    scores = _count(fields[2]) if len(fields) > 2 else NOT_NUMBERS
    if scores < 1:
        _refuse(chunk, 0, scores)
    return scores


def without_repeats(chunk: Chunk, phrases: Segments) -> tuple[Segments, Ints]:
    """The phrases that differ from the one before, and for each of ``phrases`` its index among those."""
    fresh = np.empty(len(phrases.start), np.bool_)
    _mark_fresh(chunk.data, phrases, fresh)
    kept = np.flatnonzero(fresh)
    return Segments(phrases.start[kept], phrases.end[kept]), np.cumsum(fresh, dtype=np.int32) - 1


@inlined
def find_delimiter(data: Bytes, start: int, end: int) -> int:
    """Where ``|||`` first is in ``data[start:end]``, or ``end``, which is a line's end."""
    stride = BLOCK - DELIMITER_SIZE + 1
    while start < end:
        bars = positions(data, start, BAR)
        found = bars & bars >> 1 & bars >> 2 & ~(-1 << stride)
        if found:
            return min(start + lowest_bit(found), end)
        start += stride
    return end


@kernel
def _split(data: Bytes, size: int, scores: int, rows: Rows) -> int:
    """Fill ``rows`` up to the first bad one, and return the number of good ones."""
    start = wide(0)
    for row in range(len(rows.start)):
        rows.start[row] = start
        line_feed = find(data, start, size, LF)
        end = rows.end[row] = without_cr(data, start, line_feed)
        source_end = find_delimiter(data, start, end)
        target_end = find_delimiter(data, source_end + DELIMITER_SIZE, end)
        if target_end == end:
            return row
        scores_end = find_delimiter(data, target_end + DELIMITER_SIZE, end)
        if count_numbers(data, target_end + DELIMITER_SIZE, scores_end) != scores:
            return row
        while data[scores_end - 1] == SPACE or data[scores_end - 1] == TAB:
            scores_end -= 1
        rows.source_end[row], rows.target_end[row], rows.scores_end[row] = source_end, target_end, scores_end
        start = line_feed + 1
    return len(rows.start)


@kernel
def _mark_fresh(data: Bytes, phrases: Segments, fresh: Flags) -> None:
    last_start, last_length = wide(0), -1
    for index in range(len(fresh)):
        start, end = wide(phrases.start[index]), wide(phrases.end[index])
        fresh[index] = end - start != last_length or not same(data, start, end, data, last_start)
        last_start, last_length = start, end - start


@kernel
def _count_in(data: Bytes, end: int) -> int:
    return count_numbers(data, wide(0), end)


def _count(field: bytes) -> int:
    return _count_in(Chunk.of(field).data, len(field))


def _fields(chunk: Chunk, start: int) -> list[bytes]:
    return chunk.text(start).partition(b"\n")[0].removesuffix(b"\r").split(DELIMITER)


def _refuse(chunk: Chunk, start: int, scores: int) -> NoReturn:
    raise chunk.error(start, _fault(_fields(chunk, start), scores))


def _fault(fields: list[bytes], scores: int) -> str:
    """Why a row was refused, in words."""
    row = DELIMITER.join(fields)
    if not row.strip():
        return "this line is blank, and Moses cannot load a table with one. Delete it"
    if len(fields) < 3:
        return f"expected 'source ||| target ||| scores', found {quoted(row)}. Mend or delete this row"
    found = _count(fields[2])
    if found == NOT_NUMBERS:
        items = fields[2].replace(b"\t", b" ").split(b" ")
        wrong = next(item for item in items if _count(item) == NOT_NUMBERS)
        return f"the scores field holds {quoted(wrong)}, which is no number. {_likely_cause(fields)}"
    if found == 0:
        return "the scores field is empty. Mend or delete this row"
    return (
        f"this row has {found} scores and the first row has {scores}. "
        "Were two tables put together, or is the row cut short?"
    )


def _likely_cause(fields: list[bytes]) -> str:
    if not any(_count(field) > 0 for field in fields[3:]) or any(
        _count(item) > 0 for item in fields[2].split()[:1]
    ):
        return "Mend or delete this row"
    return (
        "The scores must be the third field: a phrase may hold a stray '|||' (escape the corpus), "
        "or the table has Hiero's layout or an old one with alignments first"
    )
