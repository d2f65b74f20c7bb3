"""Table 3 of the MWE paper for a corpus: how many MWEs each scheme finds, and which."""

import threading
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from phrasefeat.corpus.choosing import stretches
from phrasefeat.corpus.stats_page import stats_page
from phrasefeat.corpus.stats_result import Context, CorpusStats, Frequent, SchemeStats
from phrasefeat.jit import Ints
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import PAPER_SCHEMES, Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.lexicon.spelling import fold, split
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.matching.searches import Matches
from phrasefeat.matching.trie import commonest
from phrasefeat.moses.escapes import unescape
from phrasefeat.moses.tokens import Tokens, Vocabulary, lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs
from phrasefeat.stream.reader import input_name, read_chunks
from phrasefeat.stream.workers import ordered_map

_COMMONEST = 25
_CONTEXTS = 3
_TOKENS_AROUND = 7


class _Found(NamedTuple):
    """One scheme's matches in one chunk."""

    entries: Ints
    covered: int
    new_forms: list[str]
    contexts: list[tuple[int, Context]]


class _Forms(threading.local):
    """Remembers which spellings of one scheme's matches this thread has reported."""

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()

    def new(self, chunk: Chunk, tokens: Tokens, matches: Matches, matching: Matching) -> list[str]:
        """The folded words of the matches that are spelled in a new way."""
        numbers = self._vocabulary.number(chunk, stretches(tokens, matches.start, matches.end))
        spellings = (
            self._vocabulary.new_types().decode(errors="surrogateescape").replace("\t", " ").split("\n")
        )
        gaps = np.zeros(len(spellings), np.int32)
        fresh = numbers >= self._vocabulary.first_new
        gaps[numbers[fresh] - self._vocabulary.first_new] = matches.gap[fresh]
        forms = []
        for spelling, gap in zip(spellings[:-1], gaps.tolist(), strict=False):
            words = split(spelling)
            del words[1 : 1 + gap]
            forms.append(" ".join(word.split(matching.delimiter)[matching.match_factor] for word in words))
        return fold("\n".join(forms)).split("\n") if forms else []


class _Totals:
    """One scheme's running totals."""

    def __init__(self, scheme: Scheme, matcher: Matcher, matching: Matching, contexts: int) -> None:
        self._scheme, self._entries, self._matching = scheme, matcher.lexicon.entries, matching
        self._counts = np.zeros(len(self._entries), np.int64)
        self._covered = 0
        self._forms: set[str] = set()
        self._reported = _Forms()
        self._wanted = contexts
        self._contexts: dict[str, list[Context]] = {}

    def look(self, chunk: Chunk, tokens: Tokens, matches: Matches) -> _Found:
        """Called from any thread. The counts are those of earlier chunks, so no first context is missed."""
        rare = np.flatnonzero(self._counts[matches.entry] < self._wanted)
        rare = rare[np.argsort(matches.entry[rare], kind="stable")]
        rank = np.arange(len(rare)) - np.searchsorted(matches.entry[rare], matches.entry[rare])
        shown = Matches(*(column[np.sort(rare[rank < self._wanted])] for column in matches))
        contexts = list(zip(shown.entry.tolist(), _contexts(chunk, tokens, shown), strict=True))
        forms = self._reported.new(chunk, tokens, matches, self._matching)
        return _Found(
            matches.entry.copy(), int((matches.end - matches.start - matches.gap).sum()), forms, contexts
        )

    def add(self, found: _Found) -> None:
        np.add.at(self._counts, found.entries, 1)
        self._covered += found.covered
        self._forms.update(found.new_forms)
        for entry, context in found.contexts:
            if len(kept := self._contexts.setdefault(self._entries[entry], [])) < self._wanted:
                kept.append(context)

    def result(self, corpus_tokens: int) -> SchemeStats:
        ranked, matches = commonest(self._entries, self._counts), int(self._counts.sum())
        return SchemeStats(
            scheme=str(self._scheme),
            lemma_types=len(ranked),
            token_types=len(self._forms),
            tokens=matches,
            tokens_per_type=matches / max(len(self._forms), 1),
            coverage=self._covered / max(corpus_tokens, 1),
            commonest=[
                Frequent(entry, count, self._contexts.get(entry, [])) for entry, count in ranked[:_COMMONEST]
            ],
        )


def _contexts(chunk: Chunk, tokens: Tokens, matches: Matches) -> list[Context]:
    line = segment_of(tokens, matches)
    left = tokens.start[np.maximum(matches.start - _TOKENS_AROUND, tokens.first[line])]
    right = tokens.end[np.minimum(matches.end + _TOKENS_AROUND, tokens.first[line + 1]) - 1]
    start, end = stretches(tokens, matches.start, matches.end)
    return [
        Context(
            number,
            *(unescape(chunk.text(*part).decode(errors="replace")) for part in ((a, b), (b, c), (c, d))),
        )
        for number, a, b, c, d in np.stack(
            [line + chunk.first_line, left, start, end, right], axis=1
        ).tolist()
    ]


def corpus_stats(
    source: StrPath = STANDARD,
    schemes: Sequence[str] = (),
    *,
    html: StrPath | None = None,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> CorpusStats:
    """Count the matches of some schemes, reading the corpus once.

    Args:
        schemes: By default the paper's seven, and each of the user's lists.
        html: Where to write a page with charts, and with the commonest matches in context.
    """
    sources = Sources(matching)
    names = [schemes] if isinstance(schemes, str) else schemes or [*PAPER_SCHEMES, *sources.paths]
    parsed = list(dict.fromkeys(map(Scheme.parse, names)))
    with Outputs([source, *matching.files], streaming) as outputs:
        page = outputs.open(html) if html else None
        matcher = Matcher(parsed, sources)
        totals = [_Totals(scheme, matcher, matching, _CONTEXTS if page else 0) for scheme in parsed]

        def work(chunk: Chunk) -> tuple[int, int, list[_Found]]:
            tokens = matcher.tokenize(chunk, lines_of(chunk))
            pairs = zip(totals, matcher.find_each(tokens, parsed), strict=True)
            return (
                chunk.lines,
                len(tokens.type) - chunk.lines,
                [one.look(chunk, tokens, found) for one, found in pairs],
            )

        lines = words = 0
        with closing(ordered_map(work, read_chunks(source, streaming), streaming.workers)) as results:
            for more_lines, more_words, found in results:
                lines, words = lines + more_lines, words + more_words
                for one, part in zip(totals, found, strict=True):
                    one.add(part)
        stats = CorpusStats(
            input_name(source), lines, words, [one.result(words) for one in totals], matcher.lexicon.lists
        )
        if page:
            page.write(stats_page(stats))
    return stats
