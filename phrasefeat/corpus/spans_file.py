"""Reads lines like the output of ``spans``."""

import itertools
import operator
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from phrasefeat.errors import DataError, quoted
from phrasefeat.jit import Flags, Ints, Longs
from phrasefeat.stream.reader import MAX_LINE

_Positions = list[Annotated[int, msgspec.Meta(ge=0, lt=MAX_LINE)]]


class _Span(msgspec.Struct, gc=False):
    tokens: _Positions
    list: str | None = None


_decode = msgspec.json.Decoder(list[_Span]).decode


class Spans(NamedTuple):
    """For each span its first and last token, counted through the chunk, and the number of its list's name."""

    first: Longs
    last: Longs
    contiguous: Flags
    list: Longs


def parse_spans(lines: list[bytes], starts: Ints, file: str, line: int) -> tuple[Spans, list[str]]:
    """The spans of two tokens or more, and the names of their lists.

    ``starts`` is ``Tokens.first``, and ``line`` the number of the first line.
    """
    by_line = _decoded(lines, file, line)
    spans = list(itertools.chain.from_iterable(by_line))
    sentence = np.repeat(np.arange(len(lines)), np.fromiter(map(len, by_line), np.int64))
    positions = list(map(operator.attrgetter("tokens"), spans))
    owner = np.repeat(np.arange(len(spans)), np.fromiter(map(len, positions), np.int64))
    keys = np.sort(
        owner * MAX_LINE + np.fromiter(itertools.chain.from_iterable(positions), np.int64), kind="stable"
    )
    owner, at = np.divmod(keys[np.diff(keys, prepend=-1) > 0], MAX_LINE)
    lengths = np.diff(starts) - 1
    for span in owner[at >= lengths[sentence[owner]]][:1].tolist():
        cause = (
            f"the sentence has {lengths[sentence[span]]} tokens, counted from 0, so {positions[span]} are not"
        )
        raise DataError(
            file, line + int(sentence[span]), f"{cause} among them. Were the spans made from this text?"
        )
    sizes = np.bincount(owner, minlength=len(spans))
    kept = np.flatnonzero(sizes > 1)
    ends, sizes = np.cumsum(sizes)[kept], sizes[kept]
    first, last = (starts[sentence[kept]].astype(np.int64) + at[index] for index in (ends - sizes, ends - 1))
    names = list(map(operator.attrgetter("list"), spans))
    number_of = {name: number for number, name in enumerate(set(names))}
    numbers = np.fromiter(map(number_of.__getitem__, names), np.int64)
    return Spans(first, last, last - first < sizes, numbers[kept]), [name or "" for name in number_of]


def _decoded(lines: list[bytes], file: str, first_line: int) -> list[list[_Span]]:
    decoded: list[list[_Span]] = []
    try:
        decoded.extend(map(_decode, [line.strip() or b"[]" for line in lines]))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        cause = (
            f'expected a JSON list like [{{"tokens": [3, 4]}}], found {quoted(lines[len(decoded)])} ({error})'
        )
        raise DataError(file, first_line + len(decoded), cause) from None
    return decoded
