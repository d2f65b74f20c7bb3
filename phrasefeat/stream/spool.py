"""Temporary storage for what does not fit in memory."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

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
    """Where a block is in its spool."""

    offset: int
    size: int


class Spool(AbstractContextManager["Spool"]):
    """Blocks of bytes in a file that has no name, and so is gone however the process ends."""

    def __init__(self, folder: StrPath | None) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None
        self._size = 0

    def put(self, block: bytes | memoryview) -> Place:
        """Store a block. For one thread at a time."""
        place, rest = Place(self._size, len(block)), memoryview(block)
        try:
            while rest:
                self._file = self._file or tempfile.TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            cause = f"a temporary file cannot be written here ({error.strerror}). Give another --temp-dir"
            raise DataError(self._folder or tempfile.gettempdir(), None, cause) from error
        self._size += place.size
        return place

    def get(self, place: Place) -> bytes:
        """A block that was stored."""
        return os.pread(self._file.fileno(), place.size, place.offset) if self._file else b""

    def lines(self, places: Iterable[Place], size: int) -> Iterator[memoryview]:
        """Stored blocks of whole lines, cut anew into blocks of about ``size`` bytes."""
        rest = b""
        for start, length in places:
            for done in range(0, length, size):
                text = rest + self.get(Place(start + done, min(size, length - done)))
                if end := text.rfind(b"\n") + 1:
                    yield memoryview(text)[:end]
                rest = text[end:]

    def close(self) -> None:
        """Give the space back."""
        if self._file:
            self._file.close()

    def __exit__(self, *failure: object) -> None:
        self.close()
