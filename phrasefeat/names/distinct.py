"""The distinct sentences of a corpus, kept on disk so that memory does not grow with it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from phrasefeat.errors import PhrasefeatError

Batch = list[tuple[bytes, int]]
"""Sentences, each with the number of times it occurs."""


class Distinct:
    """Counts sentences. One thread at a time may use it."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("CREATE TABLE sentences (text BLOB PRIMARY KEY, count INTEGER) WITHOUT ROWID")

    def add(self, sentences: Iterable[bytes]) -> None:
        """Count each once more."""
        upsert = "INSERT INTO sentences VALUES (?, 1) ON CONFLICT (text) DO UPDATE SET count = count + 1"
        self._database.executemany(upsert, zip(sentences))

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM sentences").fetchone()[0])

    def batches(self, size: int) -> Iterator[Batch]:
        """Every sentence once, about ``size`` bytes at a time."""
        batch, filled = [], 0
        for text, count in self._database.execute("SELECT text, count FROM sentences"):
            batch.append((text, count))
            filled += len(text)
            if filled >= size:
                yield batch
                batch, filled = [], 0
        if batch:
            yield batch


@contextmanager
def distinct_sentences() -> Iterator[Distinct]:
    """An empty store in a temporary file, which SQLite removes however the process ends."""
    try:
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            yield Distinct(database)
    except sqlite3.OperationalError as error:
        remedy = "Set TMPDIR to a folder with room for twice the corpus"
        raise PhrasefeatError(f"cannot keep the sentences in a temporary file ({error}). {remedy}") from error
