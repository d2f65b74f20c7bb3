"""Reads CoNLL-U. A kernel checks the lines and keeps the columns that matter, so Python runs once a type."""

from typing import Final, NamedTuple

import numpy as np

from phrasefeat.definite.reading import make_word
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.words import Word
from phrasefeat.jit import Bytes, Ints, inlined, kernel, wide
from phrasefeat.stream.blocks import copy, find, word_at
from phrasefeat.stream.chunk import CR, LF, PADDING, SPACE, TAB, Chunk
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import as_moses_token

_HASH: Final = ord("#")
_DASH: Final = ord("-")
_DOT: Final = ord(".")
_PLUS: Final = ord("+")
_ZERO: Final = ord("0")
_SENT_ID: Final = int.from_bytes(b"# sent_i", "little")
_TEXT: Final = int.from_bytes(b"# text =", "little")
_TABS: Final = 9
_BAD_COLUMNS: Final = -1
_BAD_NUMBER: Final = -2
_BAD_END: Final = -3
_FAULTS = {
    _BAD_COLUMNS: "CoNLL-U has 10 columns between tabs, none empty, and this line does not",
    _BAD_NUMBER: "this word's number is out of turn. Is a word missing, or the blank line after a sentence?",
    _BAD_END: "the sentence ends inside a multiword token",
}


class _Records(NamedTuple):
    """``text`` has a line for each token: FORM, UPOS, XPOS and FEATS. ``ends`` counts them by sentence.

    ``tabs`` is room for the positions of a line's tabs.
    """

    text: Bytes
    ends: Ints
    tabs: Ints


class ConlluReader:
    """A sentence with a ``sent_id`` or ``text`` but no words is an empty line."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._word = by_type(self._new_word)
        self(Chunk.of(b""))  # Loads the kernel once, before any worker is forked.

    def __call__(self, chunk: Chunk) -> list[Sentence]:
        text, ends = np.empty(chunk.size + PADDING, np.uint8), np.empty(chunk.lines + 1, np.int32)
        records = _Records(text, ends, np.empty(_TABS, np.int32))
        sentences, size = _scan(chunk.data, chunk.size, self._strategy.language.fused, records)
        if sentences in _FAULTS:
            raise chunk.error(min(size, chunk.size - 1), _FAULTS[sentences])
        words = list(map(self._word, text[:size].tobytes().decode(errors="surrogateescape").split("\n")[:-1]))
        bounds = ends[:sentences].tolist()
        return [Sentence(words[start:end]) for start, end in zip([0, *bounds], bounds, strict=False)]

    def _new_word(self, record: str) -> Word:
        form, tag, own_tag, features = [*record.split("\t"), "_", "_"][:4]
        token = as_moses_token(form)
        return make_word(self._strategy, token, own_tag if tag == "_" else tag, f"{features}|{own_tag}")


@kernel
def _scan(data: Bytes, size: int, fused: bool, records: _Records) -> tuple[int, int]:
    """Return the number of sentences and the size of the text; or a fault and where its line starts.

    With ``fused``, a multiword token is one record: its form, and its words' tags joined by ``+``.
    """
    text, tabs = records.text, records.tabs
    start, at, tokens, sentences = wide(0), wide(0), 0, 0
    words, last_part, opened = wide(0), wide(0), False
    while start <= size:  # One turn more, as if a blank line followed.
        end = find(data, start, size, LF)
        if _is_blank(data, start, end):
            if words < last_part:
                return _BAD_END, start
            if words or opened:
                records.ends[sentences] = tokens
                sentences += 1
            words, last_part, opened = wide(0), wide(0), False
        elif data[start] == _HASH:
            opened = opened or _names_sentence(data, start, end)
        elif not _find_tabs(data, start, end, tabs):
            return _BAD_COLUMNS, start
        else:
            number, after = _number(data, start)
            if after == tabs[0] and number == words + 1:
                words += 1
                if fused and words <= last_part:
                    at = copy(text, at, data, tabs[2] + 1, tabs[3]) + 1
                    text[at - 1] = LF if words == last_part else _PLUS
                else:
                    at = copy(text, at, data, tabs[0] + 1, tabs[1])
                    at = copy(text, at, data, tabs[2], tabs[5]) + 1
                    text[at - 1] = LF
                    tokens += 1
            elif data[after] == _DASH and last_part < number == words + 1 < _number(data, after + 1)[0]:
                last_part = _number(data, after + 1)[0]
                if fused:
                    at = copy(text, at, data, tabs[0] + 1, tabs[1] + 1)
                    tokens += 1
            elif data[after] != _DOT:  # Empty nodes are not text.
                return _BAD_NUMBER, start
        start = end + 1
    return sentences, at


@inlined
def _is_blank(data: Bytes, start: int, end: int) -> bool:
    while start < end and data[start] in (SPACE, TAB, CR):
        start += 1
    return start >= end


@inlined
def _names_sentence(data: Bytes, start: int, end: int) -> bool:
    """Whether a comment is ``# sent_id = ...`` or ``# text = ...``, and not about the file."""
    return word_at(data, start, end) in (_SENT_ID, _TEXT)


@inlined
def _find_tabs(data: Bytes, start: int, end: int, tabs: Ints) -> bool:
    for column in range(_TABS):
        tab = find(data, start, end, TAB)
        if tab in (start, end):
            return False
        tabs[column], start = tab, tab + 1
    return _is_blank(data, find(data, start, end, TAB), end)


@inlined
def _number(data: Bytes, at: int) -> tuple[int, int]:
    """The number that starts at a position, and where it ends."""
    number = wide(0)
    while _ZERO <= data[at] <= _ZERO + 9:
        number = 10 * number + wide(data[at]) - _ZERO
        at += 1
    return number, at
