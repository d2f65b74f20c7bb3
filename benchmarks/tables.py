"""Grows large inputs from a small real table, and keeps them for the next run."""

import argparse
import random
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from isal import igzip

from phrasefeat.stream.reader import read_lines

FIXTURES = Path(__file__).parent.parent / "fixtures" / "model"
Fields = list[bytes]
_COPY = b"\2 "


def add_arguments(parser: argparse.ArgumentParser, gigabytes: float) -> None:
    """The options that benchmarks on tables share."""
    parser.add_argument(
        "--table", type=Path, default=FIXTURES / "phrase-table.gz", help="the table to repeat"
    )
    parser.add_argument("--gigabytes", type=float, default=gigabytes, help="size of the text to make of it")
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "bench"), help="for big files"
    )
    parser.add_argument("--runs", type=int, default=3)


def keep(path: Path, blocks: Iterable[bytes]) -> Path:
    """Write a file, as one gzip stream if its name says so, unless it is there."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        with (
            igzip.open(unfinished, "wb", compresslevel=2)
            if path.suffix == ".gz"
            else unfinished.open("wb") as file
        ):
            file.writelines(blocks)
        unfinished.rename(path)
    return path


def name_for(seed: Path, *traits: object) -> str:
    """A file name that differs for each seed file and each set of traits."""
    return "-".join([f"{zlib.crc32(str(seed.resolve()).encode()):08x}", *map(str, traits)])


def grown_table(seed: Path, gigabytes: float, folder: Path, shape: str = "plain") -> Path:
    """About so much text: a table's rows in one of ``SHAPES``, repeated with a new first word each time."""
    return keep(
        folder / f"{name_for(seed, shape, gigabytes)}.gz",
        _copies(seed, gigabytes * 1e9, (SHAPES | JOINED_SHAPES)[shape]),
    )


def _copies(seed: Path, size: float, reshape: Callable[[int, Fields], Fields]) -> Iterator[bytes]:
    """``\\1`` in a reshaped row stands for the number of the copy. ``_COPY`` comes first, unless it is placed."""
    text = bytearray()
    for number, row in enumerate(read_lines(seed)):
        line = b" ||| ".join(reshape(number, row.split(b" ||| "))) + b"\n"
        text += line if _COPY in line else _COPY + line
        if len(text) >= size:
            break
    text = text.replace(_COPY, b"w\1 ")
    copies = round(size / len(text))
    for copy in range(copies):
        yield bytes(text).replace(b"\1", b"%0*d" % (max(3, len(str(copies))), copy))


def _each_word(fields: Fields, change: Callable[[bytes], bytes]) -> Fields:
    return [b" ".join(map(change, fields[0].split(b" "))), *fields[1:]]


def _cased(_: int, fields: Fields) -> Fields:
    """A word in five is capitalised, and not the same ones in every phrase."""
    return _each_word(fields, lambda word: word if zlib.crc32(word + fields[0]) % 5 else word.capitalize())


def _new_words(_: int, fields: Fields) -> Fields:
    """Each copy has its own long words, so the vocabulary grows with the table."""
    return _each_word(fields, lambda word: word + b"\1" if len(word) > 7 else word)


def _factored(_: int, fields: Fields) -> Fields:
    return _each_word(fields, lambda word: b"%s|%s|T%d" % (word, word[:5], zlib.crc32(word) % 40))


def _hierarchical(_: int, fields: Fields) -> Fields:
    return [*(re.sub(rb" \S+ ", b" [X][X] ", side, count=1) + b" [X]" for side in fields[:2]), *fields[2:]]


SHAPES: dict[str, Callable[[int, Fields], Fields]] = {
    "plain": lambda _, fields: fields,
    "cased": _cased,
    "new-words": _new_words,
    "factored": _factored,
    "hierarchical": _hierarchical,
    "all-match": lambda _, fields: [b"heads of state " + fields[0], *fields[1:]],
    "all-differ": lambda number, fields: [b"%s n%d" % (fields[0], number % 1000), *fields[1:]],
}
JOINED_SHAPES: dict[str, Callable[[int, Fields], Fields]] = {
    "all-joined": lambda _, fields: [b"took_place " + fields[0], *fields[1:]],
    "unsorted": lambda _, fields: [b"%x %s" % (zlib.crc32(fields[0]) % 16, fields[0]), *fields[1:]],
    "shuffled": lambda _, fields: [b"%x " % (zlib.crc32(fields[0]) % 4096) + _COPY + fields[0], *fields[1:]],
}


def short_rows(seed: Path) -> list[Fields]:
    """Source and target of a table's first million rows, where the source has two or three words."""
    rows = (row.split(b" ||| ")[:2] for _, row in zip(range(1_000_000), read_lines(seed), strict=False))
    return [fields for fields in rows if 1 <= fields[0].count(b" ") <= 2]


def made_up_list(seed: Path, entries: int, folder: Path, side: int = 0) -> Path:
    """A list of names: a twentieth at most are phrases of the table, the rest mix its words with new ones."""

    def lines() -> Iterator[bytes]:
        chance = random.Random(0)
        real = sorted({fields[side] for fields in short_rows(seed)})
        words = sorted({word for phrase in real for word in phrase.split()})
        words += [
            bytes(chance.choices(b"aeioubdklmnrst", k=chance.randint(4, 9))) for _ in range(entries // 2)
        ]
        chosen = set(chance.sample(real, min(len(real), entries) // 20))
        while len(chosen) < entries:
            chosen.add(b" ".join(chance.choices(words, k=chance.randint(2, 4))))
        yield b"\n".join(sorted(chosen)) + b"\n"

    return keep(folder / f"{name_for(seed, 'names', entries, side)}.txt", lines())
