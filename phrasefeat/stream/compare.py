"""Lets kernels compare two stretches of bytes, and count bits and lines, a block at a time."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from phrasefeat.jit import Bytes, inlined, kernel, wide
from phrasefeat.stream.blocks import BLOCK, load_bytes, positions
from phrasefeat.stream.chunk import LF


def _differences(typer: Any, data: Any, one: Any, other: Any) -> Any:
    """Bit ``i`` of the result says whether ``data[one + i] != data[other + i]``, for one block."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = [load_bytes(context, builder, data, values[0], start, BLOCK) for start in values[1:]]
        return builder.bitcast(builder.icmp_unsigned("!=", *blocks), ir.IntType(BLOCK))

    return types.int64(data, types.int64, types.int64), emit


differences: Callable[[Bytes, int, int], int] = intrinsic(_differences)


@inlined
def count_bits(bits: int) -> int:
    """How many bits are set. LLVM makes one instruction of the loop."""
    count = wide(0)
    while bits:
        bits &= bits - 1
        count += 1
    return count


@kernel
def count_lines(data: Bytes, size: int) -> int:
    """The LFs in a padded buffer that has none after ``size``."""
    count = wide(0)
    for block in range(0, size, BLOCK):
        count += count_bits(positions(data, block, LF))
    return count
