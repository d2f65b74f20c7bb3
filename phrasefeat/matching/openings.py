"""A Bloom filter of the first three words of all entries. It spares the walk at most tokens.

Words are grouped into families, which hold a form with all its lemmas, so one test serves every reading.
The first two families choose a cell of 64 bits, and all three choose two bits in it.
"""

from typing import Any, Final, cast

import numpy as np

from phrasefeat.jit import Ints, Longs, inlined

UNKNOWN: Final = 0
"""The word, and the family, of whatever no entry holds."""
ANY_FAMILY: Final = -1
"""Passes the filter beside any other."""
NO_THIRD: Final = -2
"""The third family of an entry of two words."""
_FIRST_MIX: Final = 0x9E3779B1
_SECOND_MIX: Final = 0x85EBCA77
_THIRD_MIX: Final = 0xC2B2AE3D


def families(form: Ints, reading: Ints, words: int) -> Ints:
    """For each word, the lowest word that a chain of readings links it to."""
    family = np.arange(words, dtype=np.int32)
    while (family[form] != family[reading]).any():
        lowest = np.minimum(family[form], family[reading])
        np.minimum.at(family, form, lowest)
        np.minimum.at(family, reading, lowest)
    return family


def opening_filter(openings: Longs) -> Longs:
    """The filter that lets some openings pass: three rows, of their first, second and third families."""
    first, second, third = openings
    cells = np.zeros(1 << (len(first) // 3).bit_length(), np.int64)
    pair = cast(Any, _pair).py_func(first, second)
    np.bitwise_or.at(cells, pair % len(cells), cast(Any, _bits).py_func(pair, third))
    return cells


@inlined
def may_open(cells: Longs, first: int, second: int, third: int) -> bool:
    """Whether an entry may start with words of these families."""
    pair = _pair(first, second)
    absent = ~cells[np.uint64(pair & len(cells) - 1)]
    # Arithmetic, since a chain of conditions would be compiled into branches that no processor can predict.
    missing = min(np.uint64(absent & _bits(pair, NO_THIRD)), np.uint64(absent & _bits(pair, third)))
    missing &= np.uint64(~((first | second | third) >> 31))
    return bool((missing | np.uint64(first == UNKNOWN) | np.uint64(second == UNKNOWN)) == 0)


@inlined
def _pair(first: int, second: int) -> int:
    return (first * _FIRST_MIX + second * _SECOND_MIX) >> 9


@inlined
def _bits(pair: int, third: int) -> int:
    mixed = pair + third * _THIRD_MIX
    return 1 << (mixed >> 20 & 63) | 1 << (mixed >> 26 & 63)
