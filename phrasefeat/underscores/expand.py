"""The two steps of splitting, for table rows and for sentences: the words, and the alignment to them."""

import numpy as np

from phrasefeat.jit import Bytes, Ints, inlined, wide
from phrasefeat.moses.alignments import END, MALFORMED, next_point, write_point
from phrasefeat.moses.tokens import Tokens
from phrasefeat.stream.blocks import copy
from phrasefeat.stream.chunk import PADDING, SPACE
from phrasefeat.underscores.splitter import Found, Splits


def room_for(found: Found, sizes: Ints) -> Bytes:
    """A buffer for the split forms of some texts, one for each phrase found.

    A word can repeat all factors or all points of its token, and a position can gain digits.
    """
    return np.empty(int(np.dot(sizes, 4 * (found.extra.astype(np.int64) + 1))) + PADDING, np.uint8)


def positions_for(found: Found) -> Ints:
    """Room for ``write_words`` to note where each token of a phrase goes."""
    return np.empty(np.diff(found.tokens.first).max(initial=0), np.int32)


@inlined
def write_words(
    out: Bytes, at: int, data: Bytes, done: int, tokens: Tokens, phrase: int, splits: Splits, positions: Ints
) -> tuple[int, int]:
    """Write ``data`` from ``done`` to the end of a phrase, with its tokens split. Other bytes stay.

    Token ``i`` becomes the words from ``positions[i]`` to before ``positions[i + 1]``. Returns where the
    text ends in ``out``, and the number of tokens.
    """
    first, last = wide(tokens.first[phrase]), wide(tokens.first[phrase + 1] - 1)
    positions[0] = 0
    for token in range(first, last):
        kind = tokens.type[token]
        positions[token - first + 1] = positions[token - first] + 1 + splits.extra[kind]
        if splits.extra[kind]:
            at = copy(out, at, data, done, tokens.start[token])
            at = copy(out, at, splits.pool, splits.end[kind - 1], splits.end[kind])
            done = wide(tokens.end[token])
    return copy(out, at, data, done, tokens.end[last]), last - first


@inlined
def write_alignment(
    out: Bytes, at: int, data: Bytes, start: int, end: int, positions: Ints, count: int
) -> int:
    """Write an alignment in which each word has all links of its token.

    Returns where it ends in ``out``, or ``MALFORMED`` if it is no alignment of ``count`` tokens.
    """
    begin = at
    while True:
        source, target, start = next_point(data, start, end)
        if source == END:
            return at
        if source == MALFORMED or source >= count:
            return MALFORMED
        for word in range(wide(positions[source]), wide(positions[source + 1])):
            out[at] = SPACE
            at = write_point(out, at + (at > begin), word, target)
