"""Reads a sentence a line: Moses factors, or plain text through a tagger."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from phrasefeat.definite.reading import make_word
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.words import OTHER, Word
from phrasefeat.errors import DataError, quoted
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import MARKUP, TOKEN, is_regular, lines_in, to_bytes

_TAGS_AROUND = re.compile(rf"^((?:{MARKUP.pattern})*)(.*?)((?:{MARKUP.pattern})*)$")


class Tagger(Protocol):
    """What ``phrasefeat.tagging`` offers."""

    chunk_size: int
    language: str

    def tag(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[tuple[str, str]]]:
        """Each token's tag and features."""


class TextReader:
    """Plain tokenised text."""

    def __init__(self, strategy: Strategy, tagger: Tagger) -> None:
        self._token = strategy.language.token
        self._tagger = tagger
        self._word: Callable[[tuple[str, tuple[str, str]]], Word] = by_type(
            lambda pair: make_word(strategy, pair[0], *pair[1])
        )

    def __call__(self, chunk: Chunk) -> list[Sentence]:
        lines = [_cut(line, self._token) for line in lines_in(chunk)]
        tags = self._tagger.tag([tokens for tokens, _ in lines])
        return [
            Sentence(list(map(self._word, zip(tokens, tagged, strict=True))), blanks)
            for (tokens, blanks), tagged in zip(lines, tags, strict=True)
        ]


class FactoredReader:
    """``word|TAG``. The tag is the last factor, unless ``factor`` says which."""

    def __init__(self, strategy: Strategy, factor: int | None, delimiter: str) -> None:
        self._strategy = strategy
        self._factor = factor
        self._delimiter = delimiter
        self._word = by_type(self._new_word)

    def __call__(self, chunk: Chunk) -> list[Sentence]:
        sentences: list[Sentence] = []
        try:
            for line in lines_in(chunk):
                tokens, blanks = _cut(line, TOKEN)
                sentences.append(Sentence(list(map(self._word, tokens)), blanks))
        except ValueError as error:
            raise DataError(chunk.file, chunk.first_line + len(sentences), str(error)) from None
        return sentences

    def _new_word(self, token: str) -> Word:
        _, opening, bare, closing, _ = _TAGS_AROUND.split(token, maxsplit=1)
        if not bare:
            return Word(token, "", OTHER)
        factors, needed = bare.split(self._delimiter), self._factor or 1
        if len(factors) <= needed or not factors[0] or not factors[self._factor or -1]:
            expected = self._delimiter.join(["word", *["..."] * (needed - 1), "TAG"])
            raise ValueError(f"{quoted(to_bytes(token))} is not {expected}. Is --format factored right?")
        return make_word(self._strategy, opening + factors[0] + closing, factors[self._factor or -1])


def _cut(line: str, token: re.Pattern[str]) -> tuple[list[str], Sequence[str]]:
    """The tokens, and the blanks that a ``Sentence`` must keep."""
    if token is TOKEN and is_regular(line):
        return line.split(" "), ()
    pieces = token.split(line)
    return pieces[1::2], pieces[::2]
