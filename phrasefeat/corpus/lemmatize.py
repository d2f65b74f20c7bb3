"""English lemma text for the word aligner, token for token."""

import os
import threading
from dataclasses import dataclass, replace

import numpy as np

from phrasefeat.jit import Longs
from phrasefeat.lexicon.lemmas import Lemmatizer
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher
from phrasefeat.moses.escapes import escape
from phrasefeat.moses.substitution import Rewrite, Substitution
from phrasefeat.moses.tokens import lines_of
from phrasefeat.moses.words import WordReader
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite_text
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.texts import splice


@dataclass(frozen=True)
class LemmatizeSummary:
    """What ``lemmatize`` did."""

    output: str
    lines: int
    tokens: int
    changed: int


class _PerThread(threading.local):
    def __init__(self, delimiter: str, rewrite: Rewrite) -> None:
        self.reader = WordReader(delimiter)
        self.lemmas = Substitution(self.reader.vocabulary, rewrite)


def lemmatize(
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    scheme: str | None = None,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> LemmatizeSummary:
    """Replace each word by its likeliest lemma, in lower case. Markup, BPE pieces and further factors stay.

    A joined token becomes its entry in ``scheme``, which by default has all lists: ``took_place`` becomes
    ``take_place``.
    """
    # The literal lists, since a token may have been joined without our corrections.
    sources = Sources(replace(matching, literal=True, max_gap=0, match_factor=0))
    matcher = Matcher([Scheme.parse(scheme) if scheme else Scheme.of([*BUILT_IN, *sources.paths])], sources)
    lemma, delimiter = Lemmatizer(sources.wordnet), os.fsencode(matching.delimiter)

    def rewrite(tokens: list[bytes]) -> list[bytes]:
        parts = [token.partition(delimiter) for token in tokens]
        joined = [surface for surface, _, _ in parts if b"_" in surface.strip(b"_") and b"__" not in surface]
        numbers = (
            matcher.entries_of([surface.replace(b"_", b" ") for surface in joined]).tolist() if joined else []
        )
        entries = {
            word: matcher.lexicon.entries[at] for word, at in zip(joined, numbers, strict=True) if at >= 0
        }

        def lemma_of(surface: bytes) -> bytes:
            if surface in entries:
                return escape(entries[surface]).replace(" ", "_").encode()
            return lemma(surface.decode(errors="surrogateescape")).encode(errors="surrogateescape")

        return [lemma_of(surface) + mark + factors for surface, mark, factors in parts]

    own = _PerThread(matching.delimiter, rewrite)

    def work(chunk: Chunk) -> tuple[memoryview, Longs]:
        tokens = own.reader.read(chunk, lines_of(chunk))
        own.lemmas.update()
        changed = np.flatnonzero(own.lemmas.changed.take(tokens.type))
        text = splice(
            chunk, tokens.start[changed], tokens.end[changed], tokens.type[changed], own.lemmas.texts
        )
        return text.view(), np.array([chunk.lines, len(tokens.type) - chunk.lines, len(changed)])

    totals = sum(rewrite_text(source, output, work, streaming, matching.files), np.zeros(3, np.int64))
    return LemmatizeSummary(os.fspath(output), *totals.tolist())
