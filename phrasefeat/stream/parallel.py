"""Reads a second file line for line beside a first."""

import itertools
from collections.abc import Iterator

from phrasefeat.errors import DataError
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name, read_lines


def with_parallel_lines(
    chunks: Iterator[Chunk], name: str, path: StrPath
) -> Iterator[tuple[Chunk, list[bytes]]]:
    """Each chunk of the input called ``name``, with as many lines of ``path``. The two must end together."""
    lines = read_lines(path)
    ours = theirs = 0
    for chunk in chunks:
        beside = list(itertools.islice(lines, chunk.lines))
        ours, theirs = ours + chunk.lines, theirs + len(beside)
        if ours == theirs:
            yield chunk, beside
    theirs += sum(1 for _ in lines)
    if ours != theirs:
        cause = f"this has {theirs:,} lines and {name} has {ours:,}. They must be parallel, line for line"
        raise DataError(input_name(path), None, cause)
