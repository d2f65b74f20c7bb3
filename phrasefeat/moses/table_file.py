"""Opens a text phrase table, or says what else the file is."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phrasefeat.errors import DataError
from phrasefeat.moses.rows import DELIMITER, scores_in_first_row
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import input_name, read_chunks

_BINARY_SUFFIXES = {
    ".minphr": "compact phrase table",
    ".minlexr": "compact reordering table",
    ".binphr": "binary phrase table",
    ".binlexr": "binary reordering table",
}
_BINARY_FOLDERS = {"probing_hash.dat": "probing phrase table", "Source.dat": "on-disk phrase table"}
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class PhraseTable:
    """A table being read: the number of scores in its rows, and its chunks from the first."""

    scores: int
    chunks: Iterator[Chunk]


def open_phrase_table(path: StrPath, streaming: Streaming) -> PhraseTable:
    """Start reading a phrase or rule table. Only the first row is validated here."""
    name = input_name(path)
    if kind := binary_kind(Path(path)):
        raise DataError(
            name, None, f"this is a {kind}, which cannot be rewritten. Give the text phrase table"
        )
    chunks = read_chunks(path, streaming)
    first = next(chunks, None)
    if first is None:
        raise DataError(name, None, "this file is empty. Did the step that makes the table fail?")
    sample = first.text().split(b"\n", _SAMPLE_ROWS)[:-1]
    if other := other_kind(sample, name):
        raise DataError(name, None, f"this is {other}. Give the phrase table")
    return PhraseTable(scores_in_first_row(first), itertools.chain([first], chunks))


def binary_kind(path: Path) -> str | None:
    """What kind of binarised table a path is, if it is one."""
    kinds = [_BINARY_SUFFIXES.get(suffix) for suffix in path.suffixes[-3:] if suffix.startswith(".bin")]
    kinds.append(_BINARY_SUFFIXES.get(path.suffix))
    kinds += [kind for name, kind in _BINARY_FOLDERS.items() if (path / name).exists()]
    return next(filter(None, kinds), None)


def other_kind(sample: list[bytes], name: str) -> str | None:
    """What a file with these first lines is, if it is clearly no phrase table."""
    if DELIMITER in sample[0]:
        return "a reordering table, whose scores sum to 1" if is_reordering(sample, name) else None
    if any(line.startswith(b"\\data\\") for line in sample):
        return "a language model"
    if any(re.match(rb"\s*\[[a-z-]+\]\s*(#|$)", line) for line in sample):
        return "a moses.ini"
    return None


def is_reordering(sample: list[bytes], name: str) -> bool:
    """Whether the scores come last, and sum to 1 in each direction.

    A few rows of up to four scores can do so by chance, and then the file's name decides.
    """
    rows = [line.split(DELIMITER) for line in sample]
    if any(len(fields) not in (2, 3) for fields in rows):
        return False
    try:
        scores = np.array([fields[-1].split() for fields in rows], float)
    except ValueError:
        return False
    width = scores.shape[1]
    sums_to_one = any(
        np.allclose(scores.reshape(-1, block).sum(axis=1), 1, atol=1e-3)
        for block in (2, 3, 4)
        if width in (block, 2 * block)
    )
    telling = width > 4 or len(np.unique(scores, axis=0)) >= 5 or "reordering" in Path(name).name
    return sums_to_one and telling
