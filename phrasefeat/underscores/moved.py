"""The rows that move when their source is split.

Until it is merged, a moved row ends in one more field: its source as it was. That tells the variants of a
phrase apart, since ``a_b c``, ``a b_c`` and ``a b c`` each have counts of their own.
"""

from typing import Final

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.moses.alignments import MALFORMED, unfit
from phrasefeat.moses.order import pick
from phrasefeat.moses.rows import BAR, DELIMITER, DELIMITER_SIZE, find_delimiter
from phrasefeat.moses.tokens import Segments, Tokens
from phrasefeat.stream.blocks import copy
from phrasefeat.stream.chunk import LF, SPACE, Chunk
from phrasefeat.underscores.expand import positions_for, room_for, write_alignment, write_words
from phrasefeat.underscores.splitter import Found, Splits

MARK: Final = DELIMITER + b" "
MARK_SIZE: Final = len(MARK)


def moved_rows(chunk: Chunk, lines: Segments, found: Found) -> memoryview:
    """The rows of a chunk that have a token to split, rewritten and marked."""
    rows = pick(lines, found.phrases)
    out = room_for(found, rows.end - rows.start)
    size = _rewrite(chunk.data, rows, found.tokens, found.extra, found.splits, positions_for(found), out)
    if size < 0:
        row = ~size
        alignment = chunk.text(rows.start[row], rows.end[row]).split(DELIMITER)[3]
        cause = unfit(alignment, int(np.diff(found.tokens.first)[row]) - 1)
        raise chunk.error(rows.start[row], f"{cause}. Mend or delete this row")
    return out[:size].data


def without_marks(chunk: Chunk, lines: Segments, first_moved: int) -> Segments:
    """The rows proper of some lines, of which those from the byte ``first_moved`` on are marked."""
    rows = Segments(lines.start, lines.end.copy())
    _cut_marks(chunk.data, rows, int(np.searchsorted(lines.start, np.int32(first_moved))))
    return rows


@kernel
def _rewrite(
    data: Bytes, rows: Segments, tokens: Tokens, extra: Ints, splits: Splits, positions: Ints, out: Bytes
) -> int:
    """Return the size of the text, or the complement of the index of a row with a bad alignment."""
    at = wide(0)
    for row in range(len(extra)):
        if not extra[row]:
            continue
        start, end = wide(rows.start[row]), wide(rows.end[row])
        source_end = done = wide(tokens.end[tokens.first[row + 1] - 1])
        at, count = write_words(out, at, data, start, tokens, row, splits, positions)
        target_end = find_delimiter(data, source_end + DELIMITER_SIZE, end)
        points = find_delimiter(data, target_end + DELIMITER_SIZE, end) + DELIMITER_SIZE
        if points < end:
            done = find_delimiter(data, points, end)
            points += points < done - 1 and data[points] == SPACE  # The blanks at both ends stay.
            at = copy(out, at, data, source_end, points)
            at = write_alignment(out, at, data, points, done, positions, count)
            if at == MALFORMED:
                return ~row
            done -= data[done - 1] == SPACE
        at = _write_mark(out, copy(out, at, data, done, end), data, start, source_end)
    return at


@inlined
def _write_mark(out: Bytes, at: int, data: Bytes, start: int, source_end: int) -> int:
    for place in range(at, at + DELIMITER_SIZE):
        out[place] = BAR
    out[at + DELIMITER_SIZE] = SPACE
    at = copy(out, at + MARK_SIZE, data, start, source_end)
    out[at] = LF
    return at + 1


@kernel
def _cut_marks(data: Bytes, rows: Segments, first: int) -> None:
    for row in range(first, len(rows.end)):
        mark = rows.end[row] - MARK_SIZE
        while not (data[mark] == BAR and data[mark + 1] == BAR and data[mark + 2] == BAR):
            mark -= 1
        rows.end[row] = mark
