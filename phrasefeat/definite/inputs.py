"""Chooses how an input becomes tagged sentences."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from phrasefeat.definite.formats import SENTENCE_TAG, Reader, Tagger
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.words import Language
from phrasefeat.errors import UsageError
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import read_chunks
from phrasefeat.tagging.apertium import ApertiumTagger
from phrasefeat.tagging.spacy_models import SpacyTagger
from phrasefeat.tagging.text import refusing_tagged, text_in
from phrasefeat.tagging.vertical import BLANK_LINE, whole_sentences

_TAGGED = ("conllu", "factored", "treetagger")
_TAGGERS: dict[str, Callable[[str], Tagger]] = {"spacy": SpacyTagger, "apertium": ApertiumTagger}
_LAST_LINES = {
    "</s>": rb"[ \t]*(?:%s)[ \t\r]*" % SENTENCE_TAG.pattern.encode(),
    "blank": BLANK_LINE,
    "SENT": rb"[^\t\n]+\tSENT(?:\t[^\n]*|\r?)",
}
_BLANK_INSIDE = re.compile(r"\S[ \t]*\n[ \t]*\n\s*\S")
_LOOK_AHEAD = 1 << 16

Piece = tuple[Chunk, str]
"""Whole sentences, and for TreeTagger's format what ends each."""


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """The arguments of ``mark_definite`` that say what the input is."""

    format: str
    tagger: str | None
    model: StrPath | None
    tag_factor: int | None
    factor_delimiter: str

    def __post_init__(self) -> None:
        if self.format not in (*_TAGGED, "text"):
            raise UsageError(f"--format must be {', '.join(_TAGGED)} or text, not {self.format!r}")
        if self.tagger not in (None, *_TAGGERS):
            raise UsageError(
                f"--tagger must be spacy or apertium, not {self.tagger!r}. A model goes in --model"
            )
        if self.format != "text" and (self.tagger or self.model):
            raise UsageError(f"--format {self.format} is tagged already, so it takes no --tagger or --model")
        if self.format != "factored" and (self.tag_factor is not None or self.factor_delimiter != "|"):
            raise UsageError("--tag-factor and --factor-delimiter need --format factored")
        if self.tag_factor is not None and self.tag_factor < 1:
            raise UsageError(f"--tag-factor must be 1 or more, not {self.tag_factor}: factor 0 is the word")
        if self.factor_delimiter.split() != [self.factor_delimiter]:
            raise UsageError("--factor-delimiter must not be empty or hold a space")


class Input:
    """``pieces`` runs in the main process, and ``sentences`` in the workers."""

    def __init__(self, strategy: Strategy, options: InputOptions) -> None:
        self._format = options.format
        self._reader = Reader(strategy)
        self._read: Callable[[Chunk], Iterable[Sentence]] = self._reader.conllu
        self.chunk_size = 1 << 20
        self.warnings: list[str] = []
        if options.format == "factored":
            self._read = self._reader.factored(options.tag_factor, options.factor_delimiter)
        elif options.format == "text":
            tagger = _load_tagger(strategy.language, options)
            self._read, self.chunk_size = partial(self._reader.text, tagger), tagger.chunk_size

    def pieces(self, source: StrPath, streaming: Streaming, live: bool) -> Iterator[Piece]:
        """The input, cut between sentences."""
        chunks: Iterator[Chunk] = read_chunks(source, streaming, live=live)
        ending = ""
        if self._format == "text":
            chunks = refusing_tagged(chunks, _TAGGED)
        elif self._format == "conllu":
            chunks = whole_sentences(chunks, BLANK_LINE, "a blank line")
        elif self._format == "treetagger":
            ending, chunks = self._sentence_ending(chunks)
            chunks = whole_sentences(chunks, _LAST_LINES[ending], "</s>, a blank line or the tag SENT")
        for chunk in chunks:
            yield chunk, ending

    def sentences(self, piece: Piece) -> list[Sentence]:
        """The sentences of one piece."""
        chunk, ending = piece
        return list(self._reader.treetagger(ending, chunk) if ending else self._read(chunk))

    def _sentence_ending(self, chunks: Iterator[Chunk]) -> tuple[str, Iterator[Chunk]]:
        """The surest kind of ending that the file begins with, and the chunks again."""
        first, text = [], ""
        for chunk in chunks:
            first.append(chunk)
            text = (text + text_in(chunk))[:_LOOK_AHEAD]
            if len(text) == _LOOK_AHEAD or SENTENCE_TAG.search(text):
                break
        ending = "</s>" if SENTENCE_TAG.search(text) else "blank" if _BLANK_INSIDE.search(text) else "SENT"
        if ending == "SENT" and text.count("\tSENT") > 1:
            self.warnings.append(
                "lines were ended at each SENT tag, which may not be where the corpus' lines end. "
                "To stay parallel, put each line between <s> and </s> before tagging"
            )
        return ending, itertools.chain(first, chunks)


def _load_tagger(language: Language, options: InputOptions) -> Tagger:
    name = options.tagger or language.tagger
    model = str(options.model or language.models[name])
    tagger = _TAGGERS[name](model)
    if tagger.language not in (language.code, "xx"):
        raise UsageError(
            f"{model} is a model for {tagger.language!r}, but the text to mark is {language.name}"
        )
    return tagger
