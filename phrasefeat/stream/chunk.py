"""The unit of work: some whole lines, and where they came from."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from phrasefeat.errors import DataError

TAB: Final = 9
LF: Final = 10
CR: Final = 13
SPACE: Final = 32
PADDING: Final = 64
"""Spare bytes after a buffer's content, so that kernels may read and write whole blocks."""


@dataclass(frozen=True)
class Chunk:
    """``data[:size]`` is ``lines`` lines, each ending in LF. At least ``PADDING`` bytes follow."""

    data: NDArray[np.uint8]
    size: int
    lines: int
    file: str
    first_line: int
    completed: bool = False
    """Whether the last LF was missing in the file."""

    @classmethod
    def of(cls, text: bytes, file: str = "text", first_line: int = 1) -> "Chunk":
        """A chunk of lines that are already in memory."""
        data = np.frombuffer(bytearray(text + bytes(PADDING)), np.uint8)
        return cls(data, len(text), text.count(b"\n"), file, first_line)

    def text(self, start: int = 0, end: int | None = None) -> bytes:
        """The content, or a part of it."""
        return self.data[start : self.size if end is None else end].tobytes()

    def view(self) -> memoryview:
        """The content, without a copy."""
        return self.data[: self.size].data

    def split(self) -> list[bytes]:
        """The lines, without their LF or CRLF."""
        return self.text().replace(b"\r\n", b"\n").split(b"\n")[:-1]

    def line_at(self, offset: int) -> int:
        """The number in the file of the line that holds a byte."""
        return self.first_line + int(np.count_nonzero(self.data[:offset] == LF))

    def error(self, offset: int, cause: str) -> DataError:
        """An error about the line that holds a byte."""
        return DataError(self.file, self.line_at(offset), cause)
