"""Outputs that appear whole or not at all."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType
from typing import Self, TypeAlias

import deflate
from isal import isal_zlib

from phrasefeat.errors import DataError, UsageError
from phrasefeat.stream.options import STANDARD, Streaming, StrPath

Data: TypeAlias = bytes | bytearray | memoryview
READ_ONLY_SUFFIXES = (".bz2", ".xz", ".zst")
_GZIP_FRAMING = 16 + isal_zlib.MAX_WBITS


def is_file(path: StrPath) -> bool:
    """Whether a path names a file, present or future, and not a standard stream, a FIFO or a device."""
    return path != STANDARD and (Path(path).is_file() or not Path(path).exists())


class Output:
    """One destination, gzipped if its name ends in ``.gz``. Made by ``Outputs.open``."""

    def __init__(self, path: StrPath, level: int) -> None:
        self.name = "standard output" if path == STANDARD else os.fspath(path)
        self.compressed = self.name.endswith(".gz")
        self.size = 0
        """Bytes stored so far."""
        self._level = level
        self._final = Path(path).resolve()
        self._temporary = None
        with self._naming_failure():
            if is_file(path):
                self._temporary = self._final.with_name(f".phrasefeat-{secrets.token_hex(6)}.part")
                self._descriptor = os.open(self._temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666)
            else:
                self._descriptor = os.dup(1) if path == STANDARD else os.open(path, os.O_WRONLY)

    def pack(self, data: Data) -> Data:
        """The stored form of some content: itself, or one gzip member. Workers call this in parallel."""
        if not self.compressed:
            return data
        if self._level == 1:
            return isal_zlib.compress(data, 1, _GZIP_FRAMING)
        member: Data = deflate.gzip_compress(data, self._level)
        return member

    def write_packed(self, packed: Data) -> None:
        """Append what ``pack`` returned."""
        rest = memoryview(packed)
        self.size += len(rest)
        with self._naming_failure():
            while rest:
                rest = rest[os.write(self._descriptor, rest) :]

    def write(self, data: Data) -> None:
        """Append some content. There is no buffer: pass many lines at a time."""
        self.write_packed(self.pack(data))

    def _close(self) -> None:
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor >= 0:
            with self._naming_failure():
                os.close(descriptor)

    @contextmanager
    def _naming_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            error.filename = self.name
            raise


class Outputs:
    """All outputs of one job. If the ``with`` block ends well, they appear in the order they were opened."""

    def __init__(self, inputs: Iterable[StrPath | None], streaming: Streaming) -> None:
        self._inputs = {_identity(path, 0) for path in inputs if path is not None} - {None}
        self._streaming = streaming
        self._opened: list[Output] = []
        self._companions: set[str] = set()

    def open(self, path: StrPath, *, companion: bool = False) -> Output:
        """Claim a destination. Open all before the work starts, so that a refusal costs no time.

        A ``companion`` only describes another output, so a left-over one is replaced without ``--force``.
        """
        if os.fspath(path).endswith(READ_ONLY_SUFFIXES):
            raise UsageError(f"{path}: Moses reads plain and gzip files only. End the name in .gz")
        if _identity(path, 1) in self._inputs:
            raise DataError(path, None, "this output is also an input. Choose another name")
        if is_file(path):
            if any(Path(path).resolve() == other._final for other in self._opened):
                raise UsageError(f"{path}: two outputs have this name. Choose another for one of them")
            if companion:
                self._companions.add(os.fspath(path))
            self._refuse_existing(path)
        self._opened.append(Output(path, self._streaming.level))
        return self._opened[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        try:
            if error is None:
                self._publish()
        finally:
            for output in self._opened:
                if output._temporary:
                    output._temporary.unlink(missing_ok=True)
                output._close()

    def _publish(self) -> None:
        for output in self._opened:
            if not output.size:
                output.write(b"")  # No bytes at all would be a broken gzip file.
            output._close()
            if output._temporary:
                self._refuse_existing(output.name)  # Another run may have finished meanwhile.
        for output in self._opened:
            if output._temporary:
                output._temporary.replace(output._final)

    def _refuse_existing(self, path: StrPath) -> None:
        if Path(path).exists() and not (self._streaming.force or os.fspath(path) in self._companions):
            raise DataError(path, None, "this output exists already. Use --force to replace it")


def _identity(path: StrPath, standard: int) -> tuple[int, int] | None:
    """What tells one existing regular file from another, under any of its names."""
    target = standard if path == STANDARD else path
    if not os.path.isfile(target):  # noqa: PTH113 (a Path cannot hold a descriptor)
        return None
    status = os.stat(target)  # noqa: PTH116
    return status.st_dev, status.st_ino
