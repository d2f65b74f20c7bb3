"""Cuts a file or a pipe, compressed or not, into chunks of whole lines."""

import codecs
import fcntl
import os
import stat
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from phrasefeat.errors import DataError
from phrasefeat.stream.chunk import CR, LF, PADDING, Chunk
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath

MAX_LINE = 1 << 20
_LARGE_CHUNK = 900 << 10


def input_name(path: StrPath) -> str:
    """How messages call an input."""
    return "standard input" if path == STANDARD else os.fspath(path)


def read_chunks(
    path: StrPath, streaming: Streaming = DEFAULT_STREAMING, *, live: bool = False
) -> Generator[Chunk, None, None]:
    """Yield the lines of a plain, gzip, bz2, xz or zstd input in bounded chunks.

    A byte order mark is dropped and a missing last LF is added. Chunk boundaries depend on the content
    alone, unless ``live`` asks for the lines of a pipe as soon as they arrive.
    """
    name = input_name(path)
    with _opened(path) as (raw, stream):
        status = os.fstat(raw.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else None
        if stat.S_ISFIFO(status.st_mode):
            # Only Linux widens pipes. At 64 KiB, both ends mostly wait.
            with suppress(OSError, AttributeError):
                fcntl.fcntl(raw, fcntl.F_SETPIPE_SZ, MAX_LINE)
        chunks = _cut(stream, name, streaming.chunk_size, live and size is None)
        if streaming.progress and sys.stderr.isatty():
            chunks = _with_progress(chunks, name, raw, size)
        yield from chunks


def read_lines(path: StrPath, streaming: Streaming = DEFAULT_STREAMING) -> Iterator[bytes]:
    """Yield the lines of an input without their line ends."""
    for chunk in read_chunks(path, streaming):
        yield from chunk.split()


def read_whole(path: StrPath, what: str, mebibytes: int) -> bytes:
    """The content of an input that is used whole. ``what`` it should be goes into the refusal of a huge one."""
    content = bytearray()
    for chunk in read_chunks(path):
        content += chunk.text(0, chunk.size - chunk.completed)
        if len(content) > mebibytes << 20:
            raise DataError(
                chunk.file, None, f"this is over {mebibytes} MiB, the limit for {what}. Is it one?"
            )
    return bytes(content)


def decode(text: bytes, file: StrPath, first_line: int = 1) -> str:
    """Text that must be UTF-8."""
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        line = first_line + text.count(b"\n", 0, error.start)
        raise DataError(file, line, "this line is not UTF-8. Save the file as UTF-8") from None


def has_bom(path: StrPath) -> bool:
    """Whether a file's text starts with a byte order mark. We drop one, and Moses does not."""
    with _opened(path) as (_, stream):
        return stream.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8


@contextmanager
def _opened(path: StrPath) -> Iterator[tuple[BufferedReader, BufferedIOBase]]:
    """The stored bytes, and the text that they hold."""
    if path != STANDARD and Path(path).is_dir():
        raise DataError(path, None, "this is a folder, where a text file is needed")
    # A descriptor hides the file's name from xopen, which then goes by content: names can lie.
    descriptor = os.dup(0) if path == STANDARD else os.open(path, os.O_RDONLY)
    with os.fdopen(descriptor, "rb") as raw, xopen(raw, "rb", threads=0) as stream:
        yield raw, cast(BufferedIOBase, stream)


def _cut(stream: BufferedIOBase, name: str, chunk_size: int, live: bool) -> Iterator[Chunk]:
    read = stream.read1 if live else stream.read
    rest, line, several_crs = b"", 1, False
    while True:
        with _naming_damage(name, line):
            buffer = bytearray().join([rest, read(chunk_size), bytes(PADDING)])
        size = len(buffer) - PADDING
        if at_end := size == len(rest):
            # Where LF ends lines, a CR is part of a token. An editor may add one LF to a file of CR lines.
            if several_crs and line == (1 if rest else 2):
                raise DataError(name, 1, "the lines end in CR alone. Save the file with LF or CRLF line ends")
            if not rest:
                return
            buffer.insert(size, LF)
            size += 1
        if line == 1:
            size -= _drop_signature(buffer, size, name)
            several_crs = buffer.count(CR, 0, size) > 1
        end = buffer.rfind(LF, 0, size) + 1
        if (buffer.find(LF) if end else size) > MAX_LINE:
            raise DataError(name, line, "this line is over 1 MiB, the limit. Lines must end in LF or CRLF")
        rest = bytes(buffer[end:size])
        if end:
            data = np.frombuffer(buffer, np.uint8)
            lines = _count_lines(data, end)
            yield Chunk(data, end, lines, name, line, at_end)
            line += lines


def _count_lines(data: NDArray[np.uint8], end: int) -> int:
    """Loading numba takes half a second, which only a large input earns back."""
    if end < _LARGE_CHUNK:
        return int(np.count_nonzero(data[:end] == LF))
    from phrasefeat.stream.compare import count_lines

    return count_lines(data, end)


def _drop_signature(buffer: bytearray, size: int, name: str) -> int:
    """Refuse what does not begin like text; remove a byte order mark and return its length."""
    if buffer.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise DataError(name, 1, "this file is UTF-16. Convert it: iconv -f UTF-16 -t UTF-8")
    if 0 in buffer[: min(size, 16)]:
        raise DataError(name, 1, "this is a binary or UTF-16 file, where UTF-8 text is needed")
    if not buffer.startswith(codecs.BOM_UTF8):
        return 0
    del buffer[: len(codecs.BOM_UTF8)]
    return len(codecs.BOM_UTF8)


@contextmanager
def _naming_damage(name: str, line: int) -> Iterator[None]:
    try:
        yield
    except EOFError:
        cause = "the compressed data ends too early, after this line: the file is truncated. Copy it again"
        raise DataError(name, line, cause) from None
    except Exception as error:  # Each decompressor has an exception class of its own.
        raise DataError(name, line, f"the file is damaged after this line ({error})") from error


def _with_progress(
    chunks: Iterator[Chunk], name: str, raw: BufferedReader, size: int | None
) -> Iterator[Chunk]:
    """A file's progress is counted in stored bytes, whose total is known, so that there is an ETA."""
    from tqdm import tqdm

    with tqdm(desc=Path(name).name, total=size, unit="B", unit_scale=True, delay=0.5, leave=False) as bar:
        for chunk in chunks:
            bar.update(chunk.size if size is None else raw.tell() - bar.n)
            yield chunk
