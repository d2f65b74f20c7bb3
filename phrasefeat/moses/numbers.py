"""Checks and counts the decimal numbers of a scores field, at about a cycle a byte.

The automaton's states are multiples of six. ``_STEPS[byte]`` packs the next state for every present one
into an integer, so that a step is one shift.
"""

from typing import Final

import numpy as np

from phrasefeat.jit import Bytes, Longs, inlined

NOT_NUMBERS: Final = -1

_BLANK, _SIGN, _WHOLE, _POINT, _FRACTION, _E, _E_SIGN, _EXPONENT, _WRONG = range(0, 54, 6)
_DIGITS = b"0123456789"
_GRAMMAR = {
    _BLANK: {b" \t": _BLANK, b"+-": _SIGN, _DIGITS: _WHOLE, b".": _POINT},
    _SIGN: {_DIGITS: _WHOLE, b".": _POINT},
    _WHOLE: {_DIGITS: _WHOLE, b".": _FRACTION, b"eE": _E, b" \t": _BLANK},
    _POINT: {_DIGITS: _FRACTION},
    _FRACTION: {_DIGITS: _FRACTION, b"eE": _E, b" \t": _BLANK},
    _E: {b"+-": _E_SIGN, _DIGITS: _EXPONENT},
    _E_SIGN: {_DIGITS: _EXPONENT},
    _EXPONENT: {_DIGITS: _EXPONENT, b" \t": _BLANK},
    _WRONG: {},
}


def _pack_steps() -> Longs:
    steps = np.zeros(256, np.int64)
    for state, moves in _GRAMMAR.items():
        following = np.full(256, _WRONG, np.int64)
        for characters, target in moves.items():
            following[list(characters)] = target
        steps |= following << state
    return steps


_STEPS: Final = _pack_steps()
_BLANK_STEPS: Final = int(_STEPS[ord(" ")])


@inlined
def count_numbers(data: Bytes, start: int, end: int) -> int:
    """How many numbers ``data[start:end]`` holds, or ``NOT_NUMBERS`` if it holds anything else."""
    state, count, after_blank = _BLANK, 0, True
    for position in range(np.uint64(start), np.uint64(end)):  # Unsigned: no test for a negative index.
        steps = _STEPS[data[position]]
        state = steps >> (state & 63)
        blank = steps == _BLANK_STEPS
        count += after_blank & (not blank)
        after_blank = blank
    return count if _BLANK_STEPS >> (state & 63) & 63 == _BLANK else NOT_NUMBERS
