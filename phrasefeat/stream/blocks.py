"""Lets kernels search, compare and copy bytes a block at a time.

The intrinsics emit portable LLVM vector code for little-endian machines. They touch whole blocks, which
is why buffers end in ``PADDING`` spare bytes, and they obey ``NUMBA_BOUNDSCHECK``.
"""

from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from phrasefeat.jit import Bytes, inlined

BLOCK: Final = 64
WORD: Final = 8
_BYTE, _LONG = ir.IntType(8), ir.IntType(64)


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any, length: Any) -> Any:
    view = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        limit = builder.add(view.nitems, _LONG(1))
        for index in (start, builder.add(start, length)):
            cgutils.do_boundscheck(context, builder, index, limit)
    return builder.gep(view.data, [start])


def load_bytes(context: Any, builder: Any, kind: Any, array: Any, start: Any, width: int) -> Any:
    """For intrinsics: emit a load of ``width`` bytes as a vector."""
    vector = ir.VectorType(_BYTE, width)
    address = _address(context, builder, kind, array, start, _LONG(width))
    return builder.load(builder.bitcast(address, vector.as_pointer()), align=1, typ=vector)


def _positions(typer: Any, data: Any, start: Any, byte: Any) -> Any:
    """Bit ``i`` of the result says whether ``data[start + i] == byte``, for one block."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = load_bytes(context, builder, data, values[0], values[1], BLOCK)
        lanes = ir.VectorType(ir.IntType(32), BLOCK)
        first = builder.insert_element(block.type(None), values[2], ir.IntType(32)(0))
        repeated = builder.shuffle_vector(first, first, lanes(None))
        return builder.bitcast(builder.icmp_unsigned("==", block, repeated), _LONG)

    return types.int64(data, types.int64, types.uint8), emit


def _load_word(typer: Any, data: Any, start: Any) -> Any:
    """Eight bytes as one integer."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(load_bytes(context, builder, data, values[0], values[1], WORD), _LONG)

    return types.int64(data, types.int64), emit


def _copy(typer: Any, out: Any, at: Any, data: Any, start: Any, end: Any) -> Any:
    """Copy ``data[start:end]`` to ``out[at:]``, and return where it ends there."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        length = builder.sub(values[4], values[3])
        target = _address(context, builder, out, values[0], values[1], length)
        source = _address(context, builder, data, values[2], values[3], length)
        cgutils.raw_memcpy(builder, target, source, length, 1)
        return builder.add(values[1], length)

    return types.int64(out, types.int64, data, types.int64, types.int64), emit


positions: Callable[[Bytes, int, int], int] = intrinsic(_positions)
load_word: Callable[[Bytes, int], int] = intrinsic(_load_word)
copy: Callable[[Bytes, int, Bytes, int, int], int] = intrinsic(_copy)
lowest_bit: Callable[[int], int] = trailing_zeros
"""The index of the lowest set bit; 64 if there is none."""


@inlined
def find(data: Bytes, start: int, end: int, byte: int) -> int:
    """Where ``byte`` first is in ``data[start:end]``, or ``end``."""
    while start < end:
        found = positions(data, start, byte)
        if found:
            return min(start + lowest_bit(found), end)
        start += BLOCK
    return end


@inlined
def word_at(data: Bytes, start: int, end: int) -> int:
    """Up to eight bytes of ``data[start:end]`` as one integer, the missing ones zero."""
    half = 4 * min(max(end - start, 0), WORD)
    return load_word(data, start) & ~(-1 << half << half)  # One shift by 64 would be undefined.


@inlined
def same(data: Bytes, start: int, end: int, other: Bytes, other_start: int) -> bool:
    """Whether ``other`` holds ``data[start:end]`` at ``other_start``."""
    while start < end:
        if word_at(data, start, end) != word_at(other, other_start, other_start + end - start):
            return False
        start += WORD
        other_start += WORD
    return True
