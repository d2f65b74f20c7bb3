"""Appends scores to rows. Moses takes the logarithm of each, so a feature value x is written as exp(x)."""

import math
from collections.abc import Iterable

import numpy as np

from phrasefeat.jit import Ints
from phrasefeat.moses.rows import Rows
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.texts import Texts, pack_texts, splice

MAX_VALUE = 88
"""exp(89) overflows the 32-bit floats of Moses."""


def score_texts(values: Iterable[float]) -> Texts:
    """The scores for some feature values, each after a space and with six digits, as Moses writes its own."""
    return pack_texts([b" %g" % math.exp(value) for value in values])


def append_scores(chunk: Chunk, rows: Rows, columns: Ints, texts: Texts) -> memoryview:
    """The chunk with ``texts`` number ``columns[c, r]`` as new score ``c`` of row ``r``."""
    places = np.repeat(rows.scores_end, len(columns)) if len(columns) > 1 else rows.scores_end
    return splice(chunk, places, places, columns.T.ravel(), texts).view()
