"""The one matcher, for tables and for text."""

import threading
from collections.abc import Sequence

import numpy as np

from phrasefeat.jit import Ints
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.store import load_lexicon
from phrasefeat.matching.token_types import TokenReader
from phrasefeat.matching.walk import Matches, find_matches
from phrasefeat.moses.tokens import Segments, Tokens
from phrasefeat.stream.chunk import Chunk


class Matcher:
    """Finds the MWEs of some schemes. Any number of threads may share one.

    A match names its entry by an index into ``lexicon.entries``, and its list by one into ``lexicon.lists``.
    """

    def __init__(self, schemes: Sequence[Scheme], sources: Sources) -> None:
        self._all = Scheme.of(name for scheme in schemes for name in scheme.lists)
        self._matching = sources.matching
        self._thread = threading.local()
        self.lexicon = load_lexicon(self._all, sources)

    @property
    def reader(self) -> TokenReader:
        """This thread's reader."""
        if not hasattr(self._thread, "reader"):
            self._thread.reader = TokenReader(self.lexicon, self._matching)
            # A frontier holds a node at most twice: with a -DEF passed over, and without.
            self._thread.frontiers = np.empty((2, 2 * len(self.lexicon.trie.entry), 2), np.int32)
        reader: TokenReader = self._thread.reader
        return reader

    def mask(self, lists: Sequence[str]) -> int:
        """The integer whose bits are the indexes of some lists."""
        return sum(1 << self._all.lists.index(name) for name in lists)

    def tokenize(self, chunk: Chunk, segments: Segments) -> Tokens:
        """Tokens for ``find``, good in this thread until its next call."""
        return self.reader.read(chunk, segments)

    def find(self, tokens: Tokens, scheme: Scheme) -> Matches:
        """The matches of one scheme, in the order of their first tokens."""
        lists = self.mask(scheme.lists)
        columns = np.empty((len(Matches._fields), len(tokens.type) // 2), np.int32)
        count = find_matches(
            self.lexicon.trie,
            self.reader.types,
            tokens.type,
            lists,
            self._thread.frontiers,
            Matches(*columns),
        )
        return Matches(*columns[:, :count])


def segment_of(tokens: Tokens, matches: Matches) -> Ints:
    """The index of the segment that holds each match."""
    return (np.searchsorted(tokens.first, matches.start, side="right") - 1).astype(np.int32)
