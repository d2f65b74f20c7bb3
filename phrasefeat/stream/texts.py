"""Byte strings by number, for kernels to write."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Bytes, Ints, Longs, inlined, kernel, wide
from phrasefeat.stream.blocks import copy
from phrasefeat.stream.chunk import Chunk


class Texts(NamedTuple):
    """Text ``i`` is ``characters[offsets[i]:offsets[i + 1]]``."""

    characters: Bytes
    offsets: Longs

    def lengths(self, numbers: Ints) -> Longs:
        """The length of each of some texts."""
        return self.offsets[numbers + 1] - self.offsets[numbers]


def pack_texts(texts: Sequence[bytes]) -> Texts:
    """Number some texts from 0."""
    offsets = np.cumsum(np.fromiter(map(len, [b"", *texts]), np.int64))
    return Texts(np.frombuffer(bytearray().join(texts), np.uint8), offsets)


@inlined
def put(out: Bytes, at: int, texts: Texts, number: int) -> int:
    """Write a text at ``out[at:]``, and return where it ends."""
    return copy(out, at, texts.characters, texts.offsets[number], texts.offsets[number + 1])


def splice(chunk: Chunk, starts: Ints, ends: Ints, numbers: Ints, texts: Texts) -> Chunk:
    """The chunk with text ``numbers[i]`` in place of the bytes from ``starts[i]`` to before ``ends[i]``.

    The stretches are in order, and neither they nor the texts hold an LF.
    """
    if not len(numbers):
        return chunk
    out = np.empty(len(chunk.data) + int(texts.lengths(numbers).sum()), np.uint8)
    size = _splice(chunk.data, chunk.size, starts, ends, numbers, texts, out)
    return Chunk(out, size, chunk.lines, chunk.file, chunk.first_line)


def gather(numbers: Ints, texts: Texts) -> bytes:
    """Some texts in a row."""
    nowhere = np.zeros(len(numbers), np.int32)
    return splice(Chunk.of(b""), nowhere, nowhere, numbers, texts).text()


@kernel
def _splice(data: Bytes, size: int, starts: Ints, ends: Ints, numbers: Ints, texts: Texts, out: Bytes) -> int:
    done, written = wide(0), wide(0)
    for edit in range(len(numbers)):
        written = copy(out, written, data, done, starts[edit])
        written = put(out, written, texts, wide(numbers[edit]))
        done = wide(ends[edit])
    return copy(out, written, data, done, size)
