"""Reads tagged sentences: CoNLL-U, Moses factors, TreeTagger's columns, or text through a tagger."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Protocol

from phrasefeat.definite.marks import protect
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.tagsets import as_universal
from phrasefeat.definite.words import HYPHEN, OTHER, Word
from phrasefeat.errors import DataError, quoted
from phrasefeat.moses.escapes import unescape
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.text import (
    MARKUP,
    TOKEN,
    TYPES_KEPT,
    as_moses_token,
    is_regular,
    lines_in,
    readable,
    to_bytes,
)

SENTENCE_TAG = re.compile(r"</s>|<s(?: [^<>]*)?/>")
"""What closes a sentence in TreeTagger's output."""
_RANGE = re.compile(r"(\d+)-(\d+)")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_OPENS_SENTENCE = re.compile(r"# *(sent_id|text) *=")


class Tagger(Protocol):
    """What ``phrasefeat.tagging`` offers."""

    chunk_size: int
    language: str

    def tag(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[tuple[str, str]]]:
        """Each token's tag and features."""


class Reader:
    """Makes sentences of chunks. Each token type is classified once."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._token = lru_cache(TYPES_KEPT)(self._word_of_token)
        self._form = lru_cache(TYPES_KEPT)(self._word_of_form)

    def _word_of_token(self, token: str, tag: str, features: str = "") -> Word:
        if token == "@-@" or MARKUP.search(token):
            kind = HYPHEN if token == "@-@" else OTHER
        else:
            kind = self._strategy.language.kind(readable(token), *as_universal(unescape(tag), features))
        return Word(protect(token) if self._strategy.writes_marks else token, as_moses_token(tag), kind)

    def _word_of_form(self, form: str, tag: str, own_tag: str = "_", features: str = "") -> Word:
        """``own_tag`` is CoNLL-U's XPOS."""
        return self._word_of_token(
            as_moses_token(form), own_tag if tag == "_" else tag, f"{features}|{own_tag}"
        )

    def text(self, tagger: Tagger, chunk: Chunk) -> list[Sentence]:
        """Plain text, tagged here."""
        lines = [_cut(line, self._strategy.language.token) for line in lines_in(chunk)]
        tags = tagger.tag([tokens for tokens, _ in lines])
        word = self._token
        return [
            Sentence([word(token, *tag) for token, tag in zip(tokens, tagged, strict=True)], blanks)
            for (tokens, blanks), tagged in zip(lines, tags, strict=True)
        ]

    def factored(self, factor: int | None, delimiter: str) -> Callable[[Chunk], Iterator[Sentence]]:
        """A reader of ``word|TAG``. The tag is the last factor, unless ``factor`` says which."""

        @lru_cache(TYPES_KEPT)
        def word(token: str) -> Word:
            opening, bare, closing = _AROUND.split(token, 1)[1:4] if "<" in token else ("", token, "")
            if not bare:
                return Word(token, "", OTHER)
            pieces = bare.split(delimiter)
            if len(pieces) < max(2, (factor or 0) + 1) or not all(pieces):
                raise ValueError(token)
            return self._word_of_token(opening + pieces[0] + closing, pieces[factor or -1])

        def read(chunk: Chunk) -> Iterator[Sentence]:
            for number, line in enumerate(lines_in(chunk), chunk.first_line):
                tokens, blanks = _cut(line)
                try:
                    yield Sentence(list(map(word, tokens)), blanks)
                except ValueError as error:
                    token = quoted(to_bytes(error.args[0]))
                    cause = f"{token} lacks its word or its tag, factor {factor or 1}. Expected word{delimiter}TAG"
                    raise DataError(chunk.file, number, cause) from None

        return read

    def conllu(self, chunk: Chunk) -> Iterator[Sentence]:
        """A sentence with comments but no words is an empty line."""
        words: list[Word] = []
        fused: list[tuple[int, int, str]] = []
        opened, word = False, self._form
        for number, line in enumerate([*lines_in(chunk), ""], chunk.first_line):
            fields = line.split("\t")
            if len(fields) == 10 and fields[0] == str(len(words) + 1) and fields[1]:
                words.append(word(fields[1], fields[3], fields[4], fields[5]))
            elif line[:1] == "#":
                opened = opened or bool(_OPENS_SENTENCE.match(line))
            elif not line.strip(" \t"):
                if fused and fused[-1][1] > len(words):
                    raise DataError(chunk.file, number, "the sentence ends inside a multiword token")
                if words or opened:
                    yield Sentence(self._fuse(words, fused))
                words, fused, opened = [], [], False
            elif len(fields) == 10 and (span := _RANGE.fullmatch(fields[0])) and _opens(span, len(words)):
                fused.append((len(words), int(span[2]), fields[1]))
            elif len(fields) != 10 or not _EMPTY_NODE.fullmatch(fields[0]):
                raise DataError(chunk.file, number, _conllu_fault(fields, len(words) + 1))

    def _fuse(self, words: list[Word], fused: list[tuple[int, int, str]]) -> list[Word]:
        for start, end, form in reversed(fused) if self._strategy.language.fused else ():
            words[start:end] = [self._form(form, "+".join(word.tag for word in words[start:end]))]
        return words

    def treetagger(self, ending: str, chunk: Chunk) -> Iterator[Sentence]:
        """``ending`` is what closes a sentence in this file: ``</s>``, ``blank`` or ``SENT``."""
        words: list[Word] = []
        for number, line in enumerate(lines_in(chunk), chunk.first_line):
            fields = line.strip(" \t").split("\t")
            if len(fields) in (2, 3) and fields[0].strip(" ") and fields[1]:
                words.append(self._form(fields[0].strip(" "), fields[1].strip(" ")))
                closes = ending == "SENT" == words[-1].tag
            elif len(fields) == 1 and (not fields[0] or fields[0][0] + fields[0][-1] == "<>"):
                closes = bool(
                    SENTENCE_TAG.fullmatch(fields[0]) or (ending != "</s>" and words and not fields[0])
                )
            else:
                cause = f"{quoted(to_bytes(line))} is not a word, its tag and perhaps its lemma, between tabs"
                raise DataError(chunk.file, number, cause)
            if closes:
                yield Sentence(words)
                words = []
        if words:
            yield Sentence(words)


_AROUND = re.compile(rf"^((?:{MARKUP.pattern})*)(.*?)((?:{MARKUP.pattern})*)$")


def _cut(line: str, token: re.Pattern[str] = TOKEN) -> tuple[list[str], Sequence[str]]:
    """The tokens, and the blanks that a ``Sentence`` must keep."""
    if token is TOKEN and is_regular(line):
        return line.split(" "), ()
    pieces = token.split(line)
    return pieces[1::2], pieces[::2]


def _opens(span: re.Match[str], words: int) -> bool:
    return words + 1 == int(span[1]) < int(span[2])


def _conllu_fault(fields: list[str], expected: int) -> str:
    if len(fields) != 10:
        return f"CoNLL-U has 10 columns between tabs, and this line has {len(fields)}"
    if not fields[1]:
        return "the word is empty"
    found = quoted(to_bytes(fields[0]))
    return f"word {expected} should come here, not {found}. Is a word, or the blank line after a sentence, missing?"
