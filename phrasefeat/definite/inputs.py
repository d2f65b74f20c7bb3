"""Chooses how an input becomes tagged sentences."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from phrasefeat.definite.read_conllu import ConlluReader
from phrasefeat.definite.read_lines import FactoredReader, Tagger, TextReader
from phrasefeat.definite.read_treetagger import TreeTaggerReader, with_ending
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.words import Language
from phrasefeat.errors import UsageError
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.processes import on_all_cores
from phrasefeat.stream.reader import read_chunks
from phrasefeat.tagging.apertium import ApertiumTagger
from phrasefeat.tagging.spacy_models import SpacyTagger
from phrasefeat.tagging.text import refusing_tagged
from phrasefeat.tagging.vertical import BLANK_LINE, whole_sentences

_TAGGED = ("conllu", "factored", "treetagger")
_TAGGERS: dict[str, Callable[[str], Tagger]] = {"spacy": SpacyTagger, "apertium": ApertiumTagger}

Piece = tuple[Chunk] | tuple[Chunk, str]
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
        self._chunk_size = 1 << 20
        self.warnings: list[str] = []
        self._read: Callable[..., list[Sentence]]
        if options.format == "conllu":
            self._read = ConlluReader(strategy)
        elif options.format == "treetagger":
            self._read = TreeTaggerReader(strategy)
        elif options.format == "factored":
            self._read = FactoredReader(strategy, options.tag_factor, options.factor_delimiter)
        else:
            tagger = _load_tagger(strategy.language, options)
            self._read, self._chunk_size = TextReader(strategy, tagger), tagger.chunk_size

    def pieces(self, source: StrPath, streaming: Streaming, live: bool) -> Iterator[Piece]:
        """The input, cut between sentences."""
        streaming = on_all_cores(streaming, self._chunk_size)
        chunks: Iterator[Chunk] = read_chunks(source, streaming, live=live)
        if self._format == "treetagger":
            ending, chunks = with_ending(chunks, self.warnings)
            yield from ((chunk, ending) for chunk in chunks)
        elif self._format == "conllu":
            yield from zip(whole_sentences(chunks, BLANK_LINE, "a blank line"))
        else:
            yield from zip(refusing_tagged(chunks, _TAGGED) if self._format == "text" else chunks)

    def sentences(self, piece: Piece) -> list[Sentence]:
        """The sentences of one piece."""
        return self._read(*piece)


def _load_tagger(language: Language, options: InputOptions) -> Tagger:
    name = options.tagger or language.tagger
    model = str(options.model or language.models[name])
    tagger = _TAGGERS[name](model)
    if tagger.language not in (language.code, "xx"):
        raise UsageError(
            f"{model} is a model for {tagger.language!r}, but the text to mark is {language.name}"
        )
    return tagger
