"""Opens a text table that may be a phrase table, a rule table or a reordering table."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.moses.rows import DELIMITER, scores_in_first_row
from phrasefeat.moses.table_file import binary_kind, is_reordering, other_kind
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import input_name, read_chunks

_SAMPLE_ROWS = 1000
_EMPTY_TARGET = b"||| |||"


@dataclass(frozen=True)
class Table:
    """A table being read. ``sample`` is its first rows, and ``chunks`` is all of them.

    Attributes:
        by_source: It is an ``f`` reordering table, ``source ||| scores``. Its rows are read with an empty
            target, so that they have the fields of all others.
    """

    path: StrPath
    reordering: bool
    by_source: bool
    scores: int
    sample: list[bytes]
    chunks: Iterator[Chunk]

    @property
    def rules(self) -> bool:
        """Whether it is a hierarchical rule table, whose phrases end in a left-hand side."""
        sides = (side.split() for row in self.sample for side in row.split(DELIMITER)[:2])
        return all(tokens and is_symbol(tokens[-1]) for tokens in sides)

    def again(self, streaming: Streaming) -> Iterator[Chunk]:
        """The same chunks once more, from a table that is a file."""
        chunks = read_chunks(self.path, streaming)
        return map(_with_target, chunks) if self.by_source else chunks

    def stored(self, chunk: Chunk) -> bytes | memoryview:
        """Rows in the form that the file has them in."""
        return chunk.text().replace(_EMPTY_TARGET, DELIMITER) if self.by_source else chunk.view()


def is_symbol(token: bytes) -> bool:
    """Whether a token is a rule's gap or its left-hand side."""
    return token.startswith(b"[") and token.endswith(b"]")


def paths_of(paths: StrPath | Sequence[StrPath]) -> list[StrPath]:
    """One path or several, as a list."""
    return list(paths) if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]


def open_table(path: StrPath, streaming: Streaming, *, reordering: bool | None = None) -> Table:
    """Start reading a table. Its content tells whether it is a reordering table, unless the caller knows."""
    name = input_name(path)
    if kind := binary_kind(Path(path)):
        raise DataError(name, None, f"this is a {kind}, which only Moses can read. Give the text table")
    sample, chunks = _sample(read_chunks(path, streaming))
    if not sample:
        raise DataError(name, None, "this file is empty. Did the step that makes the table fail?")
    if DELIMITER not in sample[0]:
        _refuse_other_kind(sample, name)
    found = _looks_like_reordering(sample, name)
    if found and reordering is False:
        raise DataError(
            name, None, "this is a reordering table, whose scores sum to 1. Give the phrase table"
        )
    by_source = (found or bool(reordering)) and sample[0].count(DELIMITER) == 1
    if reordering and sample[0].count(DELIMITER) > 2:
        raise DataError(name, 1, "a reordering table's rows end with their scores. Is this a phrase table?")
    first = Chunk.of(sample[0] + b"\n", name)
    scores = scores_in_first_row(_with_target(first) if by_source else first)
    chunks = map(_with_target, chunks) if by_source else chunks
    return Table(path, found or bool(reordering), by_source, scores, sample, chunks)


def _looks_like_reordering(sample: list[bytes], name: str) -> bool:
    """A faulty row must not make a phrase table of it, so the rows that are unlike the first do not count."""
    shape = _shape(sample[0])
    return is_reordering([row for row in sample if _shape(row) == shape], name)


def _shape(row: bytes) -> tuple[int, int]:
    return row.count(DELIMITER), len(row.rpartition(DELIMITER)[2].split())


def _sample(chunks: Iterator[Chunk]) -> tuple[list[bytes], Iterator[Chunk]]:
    read: list[Chunk] = []
    for chunk in chunks:
        read.append(chunk)
        if chunk.first_line + chunk.lines > _SAMPLE_ROWS:
            break
    rows = itertools.chain.from_iterable(chunk.split() for chunk in read)
    return list(itertools.islice(rows, _SAMPLE_ROWS)), itertools.chain(read, chunks)


def _refuse_other_kind(sample: list[bytes], name: str) -> None:
    if other := other_kind(sample, name):
        raise DataError(name, None, f"this is {other}. Give a phrase or reordering table")
    if is_reordering([DELIMITER + row for row in sample], name):
        cause = "these reordering scores have no phrases: Moses' scorer loses them for an 'f' model"
        raise DataError(name, 1, f"{cause}. Train an 'fe' model")


def _with_target(chunk: Chunk) -> Chunk:
    return Chunk.of(chunk.text().replace(DELIMITER, _EMPTY_TARGET), chunk.file, chunk.first_line)
