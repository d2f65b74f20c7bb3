"""The files that the matrix needs, made when first asked for and then kept."""

import argparse
import itertools
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.options import pair_lists
from benchmarks.tables import FIXTURES, JOINED_SHAPES, SHAPES, grown_table, keep, made_up_list, name_for
from phrasefeat import Matching, annotate, apply, find_spans, write_ini
from phrasefeat.stream.reader import read_chunks, read_lines

_LONG_LINE = 20_000


class Inputs:
    """Inputs by name, with about so many gigabytes of text in each table or corpus."""

    def __init__(self, options: argparse.Namespace, gigabytes: float) -> None:
        self._options, self._gigabytes = options, round(gigabytes, 9)
        self._folder: Path = options.folder

    def __getitem__(self, name: str) -> Path:
        options, joined = self._options, self._options.joined / "phrase-table.gz"
        makers: dict[str, Callable[[], Path]] = {
            "lm": lambda: options.lm,
            "names": lambda: made_up_list(options.table, 65_000, self._folder),
            "million": lambda: made_up_list(options.table, 1_000_000, self._folder),
            "targets": lambda: made_up_list(options.table, 65_000, self._folder, side=1),
            "pairs": lambda: pair_lists(options.table, self._folder)[0],
            "joined": lambda: self._table(joined),
            "reordering": lambda: self._table(next(options.joined.glob("reordering-table*.gz"))),
            "unpacked": lambda: self._unpacked("plain"),
            "unpacked-text": lambda: self._unpacked("text"),
            "ini": lambda: self._ini(self["joined"]),
            "plain-ini": lambda: self._ini(self["plain"]),
            "static": lambda: self._made(joined, "static", self._static_model) / "moses.ini",
            "text": lambda: self._text(name, lambda text: text),
            "long-lines": lambda: self._text(name, _long_lines),
            "factored-text": lambda: self._text(name, lambda text: re.sub(rb"(\S+)", rb"\1|\1|T", text)),
            "new-text": lambda: self._text(name, lambda text: re.sub(rb"\w{11,}", b"\\g<0>\1", text)),
            "joined-text": lambda: self._made(self["text"], "joined.gz", _join),
            "spans": lambda: self._made(self["text"], "spans.gz", _spans),
            "alignment": lambda: self._made(self["joined-text"], "aligned.gz", _align),
        }
        seeds = dict.fromkeys(SHAPES, options.table) | dict.fromkeys(JOINED_SHAPES, joined)
        return (self._table(seeds[name], name) if name in seeds else makers[name]()).absolute()

    def _table(self, seed: Path, shape: str = "plain") -> Path:
        return grown_table(seed, self._gigabytes, self._folder, shape)

    def _text(self, name: str, reshape: Callable[[bytes], bytes]) -> Path:
        """Copies of the corpus. ``\\1`` in a reshaped one stands for the number of the copy."""
        corpus, size = self._options.corpus, round(self._gigabytes * 1e9)

        def copies() -> Iterator[bytes]:
            text = reshape(b"\n".join(read_lines(corpus)) + b"\n")
            text = text[: text.find(b"\n", size) + 1 or None]
            yield from (text.replace(b"\1", b"%d" % copy) for copy in range(round(size / len(text))))

        return keep(self._folder / f"{name_for(corpus, name, self._gigabytes)}.gz", copies())

    def _unpacked(self, name: str) -> Path:
        return keep(self[name].with_suffix(".txt"), (chunk.text() for chunk in read_chunks(self[name])))

    def _ini(self, table: Path) -> Path:
        return self._made(table, "ini", lambda table, ini: write_ini(table, FIXTURES / "lm.da.arpa.gz", ini))

    def _static_model(self, table: Path, folder: Path) -> None:
        apply("S_VAA", self._ini(table), folder, matching=Matching(literal=True))

    def _made(self, source: Path, suffix: str, make: Callable[[Path, Path], object]) -> Path:
        path = self._folder / f"{name_for(source)}.{suffix}"
        if not path.exists():
            make(source, path)
        return path


def _long_lines(text: bytes) -> bytes:
    words = text.split()
    return b"".join(b" ".join(words[at : at + _LONG_LINE]) + b"\n" for at in range(0, len(words), _LONG_LINE))


def _join(text: Path, output: Path) -> None:
    annotate("S_VAA", text, output)


def _spans(text: Path, output: Path) -> None:
    find_spans("NE+VAA+NN", text, output)


def _align(text: Path, output: Path) -> None:
    """Each word with the one at its own place."""
    lines = [
        b"\n",
        *(line[1:] + b"\n" for line in itertools.accumulate(b" %d-%d" % (n, n) for n in range(500))),
    ]
    lengths = ([min(len(line.split()), 500) for line in chunk.split()] for chunk in read_chunks(text))
    keep(output, (b"".join(map(lines.__getitem__, some)) for some in lengths))
