"""Zone integration: wraps MWEs in the tags that keep Moses from reordering across them."""

from typing import Final

import numpy as np

from phrasefeat.jit import Bytes, Flags, kernel, wide
from phrasefeat.moses.tokens import Segments
from phrasefeat.moses.words import CLOSE_ANGLE, OPEN_ANGLE
from phrasefeat.stream.blocks import find, word_at
from phrasefeat.stream.chunk import LF, Chunk
from phrasefeat.stream.texts import pack_texts, splice

_TAGS = pack_texts([b" </zone>", b"<zone> "])
_OPENING: Final = int.from_bytes(b"<zone", "little")
_CLOSING: Final = int.from_bytes(b"</zone", "little")


def wrap(chunk: Chunk, zones: Segments) -> Chunk:
    """Put tags around some stretches, which may nest."""
    places = np.concatenate([zones.end, zones.start])
    order = np.argsort(places, kind="stable")
    return splice(chunk, places[order], places[order], (order >= len(zones.end)).astype(np.int32), _TAGS)


def can_wrap(chunk: Chunk, zones: Segments) -> Flags:
    """Which stretches are in no zone yet, and not after a ``<`` that is still open.

    Moses takes all from a ``<`` to the next ``>`` as one piece, so it would miss a ``<zone>`` there.
    """
    free = np.empty(len(zones.start), np.bool_)
    _mark_free(chunk.data, chunk.size, zones, free)
    return free


@kernel
def _mark_free(data: Bytes, size: int, zones: Segments, free: Flags) -> None:
    read, line_end, depth = wide(0), wide(-1), 0
    for zone in range(len(free)):
        while line_end < zones.start[zone]:
            read, depth = line_end + 1, 0
            line_end = find(data, read, size, LF)
        angle = find(data, read, wide(zones.end[zone]), OPEN_ANGLE)
        while angle < zones.end[zone]:
            opens, closes = (
                word_at(data, angle, angle + 5) == _OPENING,
                word_at(data, angle, angle + 6) == _CLOSING,
            )
            depth = max(depth + opens - closes, 0)
            read = find(data, angle, line_end, CLOSE_ANGLE) + 1
            angle = find(data, read, wide(zones.end[zone]), OPEN_ANGLE)
        free[zone] = depth == 0 and read <= zones.start[zone]
        read = max(read, wide(zones.start[zone]))
