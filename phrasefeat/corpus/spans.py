"""The matches of a text as JSON lines, for other tools."""

import json
import os
from dataclasses import dataclass
from typing import Final

import numpy as np

from phrasefeat.jit import Bytes, Ints, Longs, inlined, kernel, wide
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher
from phrasefeat.matching.searches import Matches
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite_text
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.texts import Texts, pack_texts, put

_PIECES = [b"[", b"]\n", b", ", b'{"tokens": [']
_OPEN, _CLOSE, _COMMA, _TOKENS = range(len(_PIECES))
_FIRST_LIST: Final = len(_PIECES)
_MOST_A_POSITION = len(b"1048576, ")
_MOST_A_MATCH = len(_PIECES[_COMMA] + _PIECES[_TOKENS])
_ZERO: Final = ord("0")


@dataclass(frozen=True)
class SpansSummary:
    """What ``find_spans`` did."""

    output: str
    lines: int
    matches: int
    lists: list[ListInfo]


def find_spans(
    scheme: str,
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> SpansSummary:
    """Write one JSON line for each sentence: ``[{"tokens": [3, 4], "list": "V", "entry": "take place"}]``.

    Positions count the tokens of the line from 0. They leave out a gap, and the pronoun in a placeholder.
    """
    matcher = Matcher([Scheme.parse(scheme)], Sources(matching))
    lists = [f'], "list": "{info.name}", "entry": '.encode() for info in matcher.lexicon.lists]
    pieces = pack_texts([*_PIECES, *lists])
    quote = json.JSONEncoder(ensure_ascii=False).encode
    entries = pack_texts([f"{quote(entry)}}}".encode() for entry in matcher.lexicon.entries])

    def work(chunk: Chunk) -> tuple[memoryview, Longs]:
        tokens = matcher.tokenize(chunk, lines_of(chunk))
        matches = matcher.find(tokens, matcher.scheme)
        sizes = entries.lengths(matches.entry) + pieces.lengths(matches.list + _FIRST_LIST) + _MOST_A_MATCH
        sizes += _MOST_A_POSITION * (matches.end - matches.start)
        out = np.empty(int(sizes.sum()) + chunk.lines * len(b"[]\n"), np.uint8)
        size = _write(tokens.first, matches, matcher.lexicon.trie.after_pronoun, pieces, entries, out)
        return out[:size].data, np.array([chunk.lines, len(matches.start)])

    tallies = rewrite_text(source, output, work, streaming, matching.files)
    lines, matches = sum(tallies, np.zeros(2, np.int64)).tolist()
    return SpansSummary(os.fspath(output), lines, matches, matcher.lexicon.lists)


@kernel
def _write(
    first: Ints, matches: Matches, after_pronoun: Ints, pieces: Texts, entries: Texts, out: Bytes
) -> int:
    at, match = wide(0), 0
    for line in range(len(first) - 1):
        at = put(out, at, pieces, wide(_OPEN))
        line_start = at
        while match < len(matches.start) and matches.start[match] < first[line + 1]:
            if at > line_start:
                at = put(out, at, pieces, wide(_COMMA))
            at = put(out, at, pieces, wide(_TOKENS))
            at = _put_number(out, at, wide(matches.start[match] - first[line]))
            pronoun = matches.end[match] - 1 - after_pronoun[matches.entry[match]]
            for token in range(matches.start[match] + 1 + matches.gap[match], matches.end[match]):
                if token != pronoun:
                    at = _put_number(out, put(out, at, pieces, wide(_COMMA)), token - first[line])
            at = put(out, at, pieces, _FIRST_LIST + matches.list[match])
            at = put(out, at, entries, wide(matches.entry[match]))
            match += 1
        at = put(out, at, pieces, wide(_CLOSE))
    return at


@inlined
def _put_number(out: Bytes, at: int, number: int) -> int:
    power = 1
    while power * 10 <= number:
        power *= 10
    while power:
        out[at] = _ZERO + number // power % 10
        at, power = at + 1, power // 10
    return at
