"""Finds the few sorted rows that cannot simply be written out."""

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.moses.order import shared
from phrasefeat.moses.rows import DELIMITER_SIZE, find_delimiter
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.blocks import same
from phrasefeat.stream.chunk import Chunk


def find_clashes(chunk: Chunk, rows: Segments, line_ends: Ints) -> list[list[int]]:
    """The first and the end index of each source that has several variants, and of each other repeated pair.

    A row's mark lies between its end and that of its line.
    """
    clashes = np.empty((len(line_ends) // 2, 2), np.int32)
    found: list[list[int]] = clashes[: _find(chunk.data, rows, line_ends, clashes)].tolist()
    return found


@kernel
def _find(data: Bytes, rows: Segments, line_ends: Ints, clashes: Ints) -> int:
    count, group, count_before_group, mixed = wide(0), wide(0), wide(0), False
    for row in range(1, len(line_ends)):
        start, end = wide(rows.start[row]), wide(rows.end[row])
        differs = start + shared(data, rows, row - 1, row)
        target = find_delimiter(data, start, end) + DELIMITER_SIZE
        if differs < target:
            group, count_before_group, mixed = row, count, False
        elif mixed or not _same_mark(data, rows, line_ends, row):
            clashes[count_before_group, 0], clashes[count_before_group, 1] = group, row + 1
            count, mixed = count_before_group + 1, True
        elif differs >= find_delimiter(data, target, end) + DELIMITER_SIZE:
            if not count or clashes[count - 1, 1] != row:
                clashes[count, 0] = row - 1
                count += 1
            clashes[count - 1, 1] = row + 1
    return count


@inlined
def _same_mark(data: Bytes, rows: Segments, line_ends: Ints, row: int) -> bool:
    start, end, other = wide(rows.end[row]), wide(line_ends[row]), wide(rows.end[row - 1])
    return bool(end - start == line_ends[row - 1] - other) and same(data, start, end, data, other)
