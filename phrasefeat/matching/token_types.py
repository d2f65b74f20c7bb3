"""What the matcher knows of each token type, worked out in Python when the type is first met."""

import itertools
from typing import NamedTuple

import numpy as np

from phrasefeat.jit import Bytes, Ints
from phrasefeat.lexicon.roles import BOUNDARY, role
from phrasefeat.lexicon.spelling import cut, fold, split
from phrasefeat.matching.openings import ANY_FAMILY, UNKNOWN
from phrasefeat.matching.trie import DASH, HYPHEN, FlatLexicon
from phrasefeat.moses.tokens import extended

_END = "END"


class Types(NamedTuple):
    """By type number. Type ``t`` is the words ``atoms[first_atom[t]:first_atom[t + 1]]``."""

    first_atom: Ints
    atoms: Ints
    family: Ints
    """For the filter of openings."""
    role: Bytes


def no_types() -> Types:
    """The description of ``NO_WORD`` alone."""
    atoms, family = np.full((2, 1), UNKNOWN, np.int32)
    return Types(np.array([0, 1], np.int32), atoms, family, np.array([BOUNDARY], np.uint8))


def with_new_types(types: Types, first: int, forms: str, lexicon: FlatLexicon) -> Types:
    """Describe some forms, one a line, as the types from number ``first``."""
    folded = fold(forms)
    atoms = split(cut(folded).replace("\n", f" {_END} "))
    words = np.fromiter(map(lexicon.words.get, atoms, itertools.repeat(UNKNOWN)), np.int32)
    ends = np.flatnonzero(np.fromiter(map(_END.__eq__, atoms), np.bool_))
    words, ends = np.delete(words, ends), ends - np.arange(len(ends))
    starts = np.concatenate([[0], ends[:-1]])
    one_word = (ends - starts == 1) & (words[starts] != HYPHEN) & (words[starts] != DASH)
    family = np.where(one_word, lexicon.trie.family[words[starts]], ANY_FAMILY)
    family[np.minimum.reduceat(words, starts) == UNKNOWN] = UNKNOWN
    base = types.first_atom[first]
    return Types(
        extended(types.first_atom, first + 1, (base + ends).astype(np.int32)),
        extended(types.atoms, base, words),
        extended(types.family, first, family),
        extended(types.role, first, np.fromiter(map(role, folded.split("\n")), np.uint8)),
    )
