"""The one matcher, for tables and for text."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from phrasefeat.jit import Flags, Ints, Longs
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching import searches
from phrasefeat.matching.searches import Matches
from phrasefeat.matching.store import load_lexicon
from phrasefeat.matching.token_types import no_types, with_new_types
from phrasefeat.matching.walk import Ground
from phrasefeat.moses.tokens import Segments, Tokens, lines_of
from phrasefeat.moses.words import WordReader
from phrasefeat.stream.chunk import Chunk


class _PerThread(threading.local):
    def __init__(self, delimiter: str, factor: int, nodes: int) -> None:
        self.reader = WordReader(delimiter, factor)
        self.types = no_types()
        # A frontier holds a node at most twice: with a -DEF passed over, and without.
        self.frontiers = np.empty((2, 2 * nodes, 2), np.int32)


class Matcher:
    """Finds the MWEs of some schemes. Any number of threads may share one.

    A match names its entry by an index into ``lexicon.entries``, and its list by one into ``lexicon.lists``.
    """

    def __init__(self, schemes: Sequence[Scheme], sources: Sources) -> None:
        self.scheme = Scheme.of(name for scheme in schemes for name in scheme.lists)
        """All the schemes as one."""
        self.lexicon = load_lexicon(self.scheme, sources)
        matching = sources.matching
        self._max_gap = matching.max_gap if "V" in self.scheme.lists else 0
        self._thread = _PerThread(matching.delimiter, matching.match_factor, len(self.lexicon.trie.entry))

    def mask(self, lists: Sequence[str]) -> int:
        """The integer whose bits are the indexes of some lists."""
        return sum(1 << self.scheme.lists.index(name) for name in lists)

    def tokenize(self, chunk: Chunk, segments: Segments) -> Tokens:
        """Tokens to search, good in this thread until its next call."""
        own = self._thread
        tokens = own.reader.read(chunk, segments)
        if forms := own.reader.new_forms:
            first = own.reader.vocabulary.first_new
            own.types = with_new_types(own.types, first, forms, self.lexicon)
        return tokens

    def find(self, tokens: Tokens, scheme: Scheme) -> Matches:
        """The matches of one scheme, in the order of their first tokens."""
        return self.find_each(tokens, [scheme])[0]

    def find_each(self, tokens: Tokens, schemes: Sequence[Scheme]) -> list[Matches]:
        """``find`` for several schemes, which share a part of the work."""
        openings = self._openings(tokens, self._max_gap)
        found = []
        for scheme in schemes:
            ground = self._ground(tokens, scheme)
            matches = _collect(len(openings[0]), searches.forward_maximum, ground, openings[0])
            found.append(_with_gaps(ground, matches, openings[1:]) if self._max_gap else matches)
        return found

    def find_all(self, tokens: Tokens) -> Matches:
        """Every surface match of every list, even of one token or inside another."""
        ground, (starts,) = self._ground(tokens, self.scheme), self._openings(tokens, 0)
        room = len(tokens.type) + 1
        while len((matches := _collect(room, searches.every_match, ground, starts)).start) == room:
            room *= 4
        return matches

    def entries_of(self, phrases: Sequence[bytes]) -> Ints:
        """For each phrase the entry that it is as a whole, or -1."""
        chunk = Chunk.of(b"".join(phrase + b"\n" for phrase in phrases))
        tokens = self.tokenize(chunk, lines_of(chunk))
        matches = _collect(
            len(phrases), searches.whole_segments, self._ground(tokens, self.scheme), tokens.first
        )
        entries = np.full(len(phrases), -1, np.int32)
        entries[segment_of(tokens, matches)] = matches.entry
        return entries

    def _ground(self, tokens: Tokens, scheme: Scheme) -> Ground:
        own = self._thread
        return Ground(
            self.lexicon.trie,
            own.types,
            tokens.type,
            tokens.start,
            tokens.end,
            self.mask(scheme.lists),
            own.frontiers,
        )

    def _openings(self, tokens: Tokens, max_gap: int) -> list[Ints]:
        """For each gap from 0, where a match may start."""
        cells, families = self.lexicon.trie.openings, self._thread.types.family.take(tokens.type)
        rooms = np.empty((max_gap + 1, len(families)), np.int32)
        return [
            starts[: searches.find_openings(cells, families, gap, starts)] for gap, starts in enumerate(rooms)
        ]


def segment_of(tokens: Tokens, matches: Matches) -> Ints:
    """The index of the segment that holds each match."""
    return (np.searchsorted(tokens.first, matches.start, side="right") - 1).astype(np.int32)


def covered(count: int, starts: Ints | Longs, ends: Ints | Longs) -> Flags:
    """Which of ``count`` tokens lie in one of some stretches that do not overlap."""
    edges = np.zeros(count + 1, np.bool_)
    edges[starts] = True
    edges[ends] ^= True
    inside: Flags = np.logical_xor.accumulate(edges)[:count]
    return inside


def _collect(room: int, search: Callable[..., int], *arguments: object) -> Matches:
    columns = np.empty((len(Matches._fields), room), np.int32)
    return Matches(*columns[:, : search(*arguments, Matches(*columns))])


def _with_gaps(ground: Ground, contiguous: Matches, openings: list[Ints]) -> Matches:
    """A second pass over the tokens that contiguous matches left free. ``openings[g]`` is for gap ``g + 1``."""
    starts = np.concatenate(openings)
    gaps = np.repeat(np.arange(1, len(openings) + 1, dtype=np.int32), [len(each) for each in openings])
    order = np.argsort(starts, kind="stable")
    taken = covered(len(ground.tokens), contiguous.start, contiguous.end)
    gappy = _collect(len(starts), searches.with_gaps, ground, starts[order], gaps[order], taken)
    both = np.concatenate([contiguous, gappy], axis=1)
    return Matches(*both.take(np.argsort(both[0], kind="stable"), axis=1))
