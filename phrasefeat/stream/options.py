"""How a job runs, as opposed to what it computes."""

import os
from dataclasses import dataclass
from typing import TypeAlias

from phrasefeat.errors import UsageError

StrPath: TypeAlias = str | os.PathLike[str]
STANDARD = "-"
"""The path that means standard input or standard output."""


def usable_cores() -> int:
    """The cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Streaming:
    """Options of every job that streams a file.

    Attributes:
        threads: Workers. None takes one a core, up to four: inflating one gzip stream is serial.
        level: gzip level of outputs named ``*.gz``, 1 (fastest) to 9.
        force: Replace outputs that exist.
        progress: Show a progress bar if standard error is a terminal.
        chunk_size: Bytes that a worker takes at a time.
    """

    threads: int | None = None
    level: int = 1
    force: bool = False
    progress: bool = False
    chunk_size: int = 1 << 20

    def __post_init__(self) -> None:
        if self.threads is not None and not 1 <= self.threads <= 256:
            raise UsageError(f"--threads must be from 1 to 256, not {self.threads}")
        if not 1 <= self.level <= 9:
            raise UsageError(f"--level must be from 1 to 9, not {self.level}")
        if not 1 <= self.chunk_size <= 1 << 20:
            raise UsageError(f"chunk_size must be from 1 byte to 1 MiB, not {self.chunk_size}")

    @property
    def workers(self) -> int:
        """The number of threads to start."""
        return self.threads or min(usable_cores(), 4)


DEFAULT_STREAMING = Streaming()
