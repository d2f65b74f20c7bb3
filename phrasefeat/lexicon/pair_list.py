"""Reads a bilingual list: ``source<TAB>target`` or ``source ||| target``, then any further columns."""

import itertools
import re

from phrasefeat.errors import DataError
from phrasefeat.lexicon.user_list import folded_lines, readings

_SEPARATOR = re.compile(r"\t+|\|\|\|")


def parse_pairs(content: bytes, file: str) -> list[tuple[str, str]]:
    """The pairs, folded. Either half may be one word: many an MWE translates to a compound."""
    pairs: list[tuple[str, str]] = []
    for number, line in folded_lines(content, file):
        halves = [readings(half, file, number) for half in _SEPARATOR.split(line)[:2]]
        if len(halves) < 2 or not all(halves):
            raise DataError(file, number, "expected a source phrase, a tab or '|||', and a target phrase")
        pairs += itertools.product(halves[0], halves[1])
    if not pairs:
        raise DataError(file, None, "this bilingual list is empty")
    return pairs
