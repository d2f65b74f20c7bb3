"""Takes the stretches to join and to zone from another tagger's spans."""

import threading

import numpy as np

from phrasefeat.corpus.choosing import Marks, stretches
from phrasefeat.corpus.spans_file import Spans, parse_spans
from phrasefeat.jit import Flags, Longs, kernel
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme, lists_called
from phrasefeat.matching.matcher import covered
from phrasefeat.moses.tokens import NO_WORD, Segments, lines_of
from phrasefeat.moses.words import WordReader
from phrasefeat.stream.chunk import Chunk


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
        spans, names = parse_spans(lines, tokens.first, self._file, chunk.first_line)
        hidden = np.flatnonzero(tokens.type == NO_WORD)
        words = np.flatnonzero(hidden[np.searchsorted(hidden, spans.first)] > spans.last)
        spans = _pick(spans, words[np.lexsort((-spans.last[words], spans.first[words]))])
        joins = _apart(spans, self._belong(self._marks.joined, names)[spans.list] & spans.contiguous)
        inner = covered(len(tokens.type), joins.first + 1, joins.last + 1)
        one_token = np.cumsum(~inner, dtype=np.int32)
        free = ~inner[spans.first] & ~inner[spans.last + 1] & (one_token[spans.first] < one_token[spans.last])
        zones = _apart(spans, self._belong(self._marks.zoned, names)[spans.list] & free)
        return stretches(tokens, joins.first, joins.last + 1), stretches(tokens, zones.first, zones.last + 1)

    def _belong(self, scheme: Scheme | None, names: list[str]) -> Flags:
        """For each name of a list, whether its spans go to a term with this scheme."""
        meant = (self._known.intersection(lists_called(name)) for name in names)
        return np.array(
            [scheme and (not lists or not lists.isdisjoint(scheme.lists)) for lists in meant], np.bool_
        )


def _pick(spans: Spans, indexes: Longs) -> Spans:
    return Spans(spans.first[indexes], spans.last[indexes], spans.contiguous[indexes], spans.list[indexes])


def _apart(spans: Spans, wanted: Flags) -> Spans:
    """Those wanted of some sorted spans, less each that crosses or repeats an earlier one."""
    _drop_crossing(spans, wanted, np.empty(len(wanted), np.int64))
    return _pick(spans, np.flatnonzero(wanted))


@kernel
def _drop_crossing(spans: Spans, wanted: Flags, around: Longs) -> None:
    """A gap may hold another span. ``around`` is room for a stack of the spans that are still open."""
    depth = 0
    for span in range(len(wanted)):
        while depth and spans.last[around[depth - 1]] < spans.first[span]:
            depth -= 1
        if depth:
            outer = around[depth - 1]
            inside = spans.first[outer] < spans.first[span] and spans.last[span] < spans.last[outer]
            wanted[span] &= inside and not spans.contiguous[outer]
        if wanted[span]:
            around[depth] = span
            depth += 1
