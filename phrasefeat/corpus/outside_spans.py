"""Takes the stretches to join and to zone from another tagger's spans."""

import json
import threading
from typing import NamedTuple

import numpy as np

from phrasefeat.corpus.choosing import Marks, stretches
from phrasefeat.errors import DataError, quoted
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme
from phrasefeat.moses.tokens import NO_WORD, Segments, Tokens, lines_of
from phrasefeat.moses.words import WordReader
from phrasefeat.stream.chunk import Chunk


class _Span(NamedTuple):
    first: int
    last: int
    contiguous: bool
    list: str


class BySpans(threading.local):
    """Chooses the spans of a file like the output of ``spans``.

    A span whose ``list`` is one that phrasefeat knows goes to the terms that have that list, any other to
    all terms. Of two that cross, the one that starts first wins, then the longer.
    """

    def __init__(self, marks: Marks, file: str, delimiter: str) -> None:
        self._marks = marks
        self._file = file
        self._known = {*BUILT_IN, *(name for scheme in marks if scheme for name in scheme.lists)}
        self._reader = WordReader(delimiter)

    def choose(self, chunk: Chunk, lines: list[bytes]) -> tuple[Segments, Segments]:
        """What to join and what to zone, given the chunk's lines of the file."""
        tokens = self._reader.read(chunk, lines_of(chunk))
        first = tokens.first.tolist()
        spans = [
            span
            for index, line in enumerate(lines)
            for span in self._parse(line, chunk.first_line + index, first[index], first[index + 1] - 1)
        ]
        hidden = np.cumsum(np.concatenate([[0], tokens.type == NO_WORD])).tolist()
        spans = [span for span in spans if hidden[span.first] == hidden[span.last + 1]]
        spans.sort(key=lambda span: (span.first, -span.last))
        joins = _apart([span for span in self._of(self._marks.joined, spans) if span.contiguous])
        inner = {token for span in joins for token in range(span.first + 1, span.last + 1)}
        whole = {span[:2] for span in joins}
        free = [s for s in spans if s.first not in inner and s.last + 1 not in inner and s[:2] not in whole]
        return _bytes(tokens, joins), _bytes(tokens, _apart(self._of(self._marks.zoned, free)))

    def _of(self, scheme: Scheme | None, spans: list[_Span]) -> list[_Span]:
        if scheme is None:
            return []
        return [span for span in spans if span.list in scheme.lists or span.list not in self._known]

    def _parse(self, line: bytes, number: int, first: int, end: int) -> list[_Span]:
        """The spans of one sentence, whose tokens are those from ``first`` to before ``end``."""
        try:
            found = [
                (sorted({*item["tokens"]}), str(item.get("list")))
                for item in json.loads(line.strip() or b"[]")
            ]
        except (ValueError, TypeError, KeyError, RecursionError):
            cause = f'expected a JSON list like [{{"tokens": [3, 4]}}], found {quoted(line)}'
            raise DataError(self._file, number, cause) from None
        for positions, _ in found:
            if any(type(position) is not int for position in positions):
                raise DataError(self._file, number, f"token positions are whole numbers, unlike {positions}")
            if not all(0 <= position < end - first for position in positions):
                cause = f"the sentence has {end - first} tokens, counted from 0, so {positions} are not among them"
                raise DataError(self._file, number, f"{cause}. Were the spans made from this text?")
        return [
            _Span(first + at[0], first + at[-1], at[-1] - at[0] < len(at), name)
            for at, name in found
            if len(at) > 1
        ]


def _apart(spans: list[_Span]) -> list[_Span]:
    """Drop each of some sorted spans that crosses or repeats an earlier one. A gap may hold another span."""
    kept: list[_Span] = []
    around: list[_Span] = []
    for span in spans:
        while around and around[-1].last < span.first:
            around.pop()
        if not around or (
            not around[-1].contiguous and around[-1].first < span.first and span.last < around[-1].last
        ):
            kept.append(span)
            around.append(span)
    return kept


def _bytes(tokens: Tokens, spans: list[_Span]) -> Segments:
    first, last = np.array([span[:2] for span in spans], np.int32).reshape(-1, 2).T
    return stretches(tokens, first, last + 1)
