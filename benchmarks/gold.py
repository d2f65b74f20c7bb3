"""Reads corpora with MWEs marked by people: STREUSLE (Schneider et al.) and PARSEME (Walsh et al.)."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from phrasefeat.stream.reader import read_lines

_STRONG_MWE = 10
"""The column of both .conllulex and .cupt files."""


class Sentence(NamedTuple):
    """Tokens, and the positions of each MWE."""

    tokens: list[str]
    mwes: set[tuple[int, ...]]


def read_gold(path: Path) -> list[Sentence]:
    """The sentences of a .conllulex, .cupt or .vis file, with their strong MWEs."""
    lines = (line.decode() for line in read_lines(path))
    return list(map(_inline, lines) if ".vis" in path.suffixes else _columns(lines))


def _columns(lines: Iterator[str]) -> Iterator[Sentence]:
    for filled, block in itertools.groupby(lines, bool):
        rows = [row for row in (line.split("\t") for line in block) if row[0].isdigit()]
        mwes = defaultdict(list)
        for position, row in enumerate(rows):
            for number in re.findall(r"(?:^|;)(\d+)", row[_STRONG_MWE]):
                mwes[number].append(position)
        if filled:
            yield _sentence([row[1] for row in rows], list(mwes.values()))


def _inline(line: str) -> Sentence:
    """``turned_ it|PRON _over|V``: ``_`` joins words, across a gap if a space is beside it. ``~`` is a weak link."""
    tokens: list[str] = []
    mwes: list[list[int]] = []
    waiting: list[list[int]] = []
    for piece in re.sub(r"\|[^ ~_]*|~", " ", re.sub(r"\|[^ ~_]*(?=_)", "", line.split("\t")[1])).split():
        resumes = len(piece) > 1 and piece.startswith("_") and bool(waiting)
        mwe = waiting.pop() if resumes else []
        for word in [word for word in piece.split("_") if word] or [piece]:
            mwe.append(len(tokens))
            tokens.append(word)
        (waiting if len(piece) > 1 and piece.endswith("_") else mwes).append(mwe)
    return _sentence(tokens, mwes)


def _sentence(tokens: list[str], mwes: list[list[int]]) -> Sentence:
    return Sentence(
        [token.replace(" ", "\xa0") for token in tokens], {tuple(mwe) for mwe in mwes if len(mwe) > 1}
    )
