"""Appends scores to rows. Moses takes the logarithm of each, so a feature value x is written as exp(x)."""

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

import numpy as np

from phrasefeat.jit import Bytes, Ints, kernel, wide
from phrasefeat.moses.rows import Rows
from phrasefeat.stream.blocks import copy
from phrasefeat.stream.chunk import Chunk

MAX_VALUE = 88
"""exp(89) overflows the 32-bit floats of Moses."""
_WIDTH: Final = 16


class ScoreTexts(NamedTuple):
    """Ready-made scores, each after a space: number ``i`` starts at ``characters[i * _WIDTH]``."""

    characters: Bytes
    lengths: Ints


def score_texts(values: Iterable[float]) -> ScoreTexts:
    """The scores for some feature values, with six digits as Moses writes its own."""
    texts = [b" %g" % math.exp(value) for value in values]
    characters = np.array(texts, f"S{_WIDTH}").view(np.uint8)
    return ScoreTexts(characters, np.array([len(text) for text in texts], np.int32))


def append_scores(chunk: Chunk, rows: Rows, columns: Ints, texts: ScoreTexts) -> memoryview:
    """The chunk with ``texts`` number ``columns[c, r]`` as new score ``c`` of row ``r``."""
    out = np.empty(chunk.size + columns.size * _WIDTH, np.uint8)
    return out[: _append(chunk.data, chunk.size, rows.scores_end, columns, texts, out)].data


@kernel
def _append(data: Bytes, size: int, scores_end: Ints, columns: Ints, texts: ScoreTexts, out: Bytes) -> int:
    done, written = wide(0), wide(0)
    for row in range(len(scores_end)):
        written = copy(out, written, data, done, scores_end[row])
        done = wide(scores_end[row])
        for column in range(len(columns)):
            text = wide(columns[column, row])
            copy(out, written, texts.characters, text * _WIDTH, text * _WIDTH + _WIDTH)
            written += texts.lengths[text]
    return copy(out, written, data, done, size)
