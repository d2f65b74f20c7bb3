"""Finds the test sentences that hold an MWE, since that is where an effect must be."""

from collections.abc import Sequence

import numpy as np

from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk


def split_by_mwe(
    source: Sequence[bytes], name: str, scheme: str, matching: Matching
) -> dict[str, list[bool]]:
    """Which of the source's lines are in each of the two subsets."""
    lists = Scheme.parse(scheme)
    matcher = Matcher([lists], Sources(matching))
    chunk = Chunk.of(b"\n".join(source) + b"\n", name)
    tokens = matcher.tokenize(chunk, lines_of(chunk))
    holds = np.bincount(segment_of(tokens, matcher.find(tokens, lists)), minlength=len(source)) > 0
    return {"with MWE": holds.tolist(), "without MWE": (~holds).tolist()}
