"""The one decorator that compiles hot loops.

A kernel releases the GIL and counts no references, so it cannot allocate: its caller passes the arrays
to fill. It takes constants only from kernel files and from files that declare them ``Final``, since
those are the files whose hash names the cache.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from phrasefeat.cache import PACKAGE, cache_folder, digest

Bytes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., Any])
wide = cast(Callable[[Any], int], np.int64)
"""A 64-bit integer. numba compiles a function anew for each width, and each constant, that it is given."""


def _kernel_digest() -> str:
    """numba notices a change only in a kernel's own file, not in the files of what it calls."""
    sources = (path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    kernels = [source for source in sources if b"phrasefeat.jit" in source or b"Final" in source]
    return digest([*kernels, numba.__version__.encode(), str(numba.config.BOUNDSCHECK).encode()])


_FOLDER = cache_folder(f"kernels/{_kernel_digest()}")


def kernel(function: Function) -> Function:
    """Compile ``function`` on first use, and keep the result where a cache can be written."""
    programs_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
    try:
        compile_ = numba.njit(nogil=True, cache=bool(_FOLDER), _nrt=False, no_cfunc_wrapper=True)
        return cast(Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = programs_folder


def inlined(function: Function) -> Function:
    """Like ``kernel``, for a step that only kernels call: it becomes part of its caller."""
    compile_ = numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return cast(Function, compile_(function))


class _ExplainWait(event.Listener):  # type: ignore[misc]
    """Says once why the first run is slow."""

    said = False

    def on_start(self, happening: Any) -> None:
        if not self.said and happening.data["dispatcher"].py_func.__module__.startswith("phrasefeat."):
            self.said = True
            outlook = "Later runs skip this." if _FOLDER else "Set PHRASEFEAT_CACHE to a writable folder."
            logging.getLogger(__name__).info("Compiling the inner loops takes some seconds. %s", outlook)

    def on_end(self, happening: Any) -> None:
        """The end needs no word."""


event.register("numba:compile", _ExplainWait())
