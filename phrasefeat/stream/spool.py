"""Temporary storage for what does not fit in memory."""

import os
import re
import tempfile
import threading
from array import array
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from isal import isal_zlib

from phrasefeat.errors import DataError, UsageError
from phrasefeat.stream.options import StrPath


@dataclass(frozen=True, kw_only=True)
class Spilling:
    """Options of every job that sorts.

    Attributes:
        memory: Bytes to sort in. The program itself and its lists come on top.
        temp_dir: Where the rest goes. None is the output's folder, or the system's if there is no output.
    """

    memory: int = 256 << 20
    temp_dir: StrPath | None = None

    def __post_init__(self) -> None:
        if self.memory < 1:
            raise UsageError("--memory must be above 0")
        if self.temp_dir is not None and not Path(self.temp_dir).is_dir():
            raise DataError(self.temp_dir, None, "--temp-dir must be a folder that exists")

    def near(self, folder: StrPath | None) -> "Spilling":
        """These options for a job that writes to ``folder``."""
        return Spilling(memory=self.memory, temp_dir=self.temp_dir or folder)


DEFAULT_SPILLING = Spilling()


def parse_size(text: str) -> int:
    """The bytes in a size such as ``500M``."""
    size = re.fullmatch(r"(\d+(?:\.\d+)?) ?([KMGT])(?:I?B)?", text.strip().upper())
    if not size:
        raise UsageError(f"--memory takes a number and K, M or G, as in 500M, not {text!r}")
    return int(float(size[1]) * (1024 << 10 * "KMGT".index(size[2])))


class Place(NamedTuple):
    """Where some blocks are in their spool.

    Attributes:
        sizes: Of each block, as it is stored.
        width: The length of the longest block, as it was given.
    """

    offset: int
    sizes: Sequence[int]
    width: int
    compressed: bool


class Spool(AbstractContextManager["Spool"]):
    """Blocks of bytes in a file that has no name, and so is gone however the process ends.

    Any number of threads may share one.
    """

    def __init__(self, folder: StrPath | None) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None
        self._size = 0
        self._writing = threading.Lock()

    def put(self, blocks: Sequence[bytes | memoryview], *, compress: bool) -> Place:
        """Store one block or more."""
        stored = [isal_zlib.compress(block, 1) for block in blocks] if compress else blocks
        sizes = array("I", map(len, stored))
        return Place(self._append(stored), sizes, max(map(len, blocks)), compress)

    def get(self, place: Place) -> Iterator[bytes]:
        """The blocks that were stored, read one at a time."""
        offset = place.offset
        for size in place.sizes:
            stored = os.pread(self._file.fileno(), size, offset) if self._file else b""
            # With a byte to spare, the buffer is never enlarged.
            yield isal_zlib.decompress(stored, bufsize=place.width + 1) if place.compressed else stored
            offset += size

    def close(self) -> None:
        """Give the space back."""
        if self._file:
            self._file.close()

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _append(self, blocks: Sequence[bytes | memoryview]) -> int:
        rest = np.concatenate([np.frombuffer(block, np.uint8) for block in blocks]).data  # Without the GIL.
        with self._writing:
            offset, self._size = self._size, self._size + len(rest)
            try:
                while rest:
                    self._file = self._file or tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
                    rest = rest[self._file.write(rest) :]
            except OSError as error:
                cause = f"a temporary file cannot be written here ({error.strerror}). Give another --temp-dir"
                raise DataError(self._folder or tempfile.gettempdir(), None, cause) from error
            return offset
