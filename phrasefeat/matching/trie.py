"""A lexicon as flat arrays, for kernels to walk."""

import functools
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np

from phrasefeat.jit import Flags, Ints, Longs
from phrasefeat.lexicon import spelling
from phrasefeat.lexicon.grammar import FUNCTION_WORDS
from phrasefeat.lexicon.lexicon import MAX_LISTS, Lexicon, ListInfo, unpack
from phrasefeat.lexicon.styles import STYLES
from phrasefeat.matching.openings import NO_THIRD, UNKNOWN, families, opening_filter

ROOT: Final = 0
"""As a child, it means that there is none."""

# The word numbers after UNKNOWN. The others are the lexicon's atoms and their inflections.
HYPHEN: Final = 1
DASH: Final = 2
DEFINITE: Final = 3
_RESERVED = ["UNKNOWN", spelling.HYPHEN, spelling.DASH, spelling.DEFINITE]

# A walk keeps a mask of the lists that are still possible, and above those these two bits.
SURFACE: Final = 1 << MAX_LISTS
"""No token has stood for a lemma."""
ONE_NOUN_PHRASE: Final = SURFACE << 1
"""There has been no function word, so the article that a ``-DEF`` replaces stood before the match."""


class Trie(NamedTuple):
    """Nodes, edges and words, each by number.

    Node ``n`` has the edges from ``first_edge[n]`` to before ``first_edge[n + 1]``, sorted by word. The
    root's are also in ``root_child``, by word. Word ``w`` can be read as ``reading_word[r]``, for ``r``
    from ``first_reading[w]`` to before ``first_reading[w + 1]``: first as itself, then as its lemmas.
    """

    root_child: Ints
    first_edge: Ints
    edge_word: Ints
    edge_child: Ints
    accepts: Ints
    """By node and style, a mask of lists. See the module ``styles``."""
    entry: Ints
    after_pronoun: Ints
    """By entry, as in the lexicon."""
    first_reading: Ints
    reading_word: Ints
    reading_mask: Ints
    """What a walk's mask keeps when it takes this reading."""
    nominal: Ints
    """One element: what a walk's mask keeps when it passes a ``-DEF``."""
    family: Ints
    openings: Longs
    """See the module ``openings``."""


@dataclass(frozen=True)
class FlatLexicon:
    """All that matching needs of a lexicon. Words and entries are stored one a line."""

    trie: Trie
    word_lines: str
    entry_lines: str
    lists: list[ListInfo]

    @functools.cached_property
    def words(self) -> dict[str, int]:
        """The number of each word."""
        words = self.word_lines.split("\n")
        return dict(zip(words, range(len(words)), strict=True))

    @functools.cached_property
    def entries(self) -> list[str]:
        """The text of each entry."""
        return self.entry_lines.split("\n")


def commonest(entries: Sequence[str], counts: Longs) -> list[tuple[str, int]]:
    """The entries that occur, most frequent first, given a count for each entry number."""
    totals = Counter[str]()
    for entry in np.flatnonzero(counts).tolist():  # An entry's variants have numbers of their own.
        totals[entries[entry]] += int(counts[entry])
    return sorted(totals.items(), key=lambda item: (-item[1], item[0]))


def flatten(lexicon: Lexicon) -> FlatLexicon:
    """Number the lexicon's nodes and words."""
    words = {word: number for number, word in enumerate(_RESERVED)}
    parent, word, values = _number_nodes(lexicon, words)
    form, reading, mask = _readings(lexicon, words)
    child = (np.lexsort((word[1:], parent[1:])) + 1).astype(np.int32)
    root_child = np.zeros(len(words), np.int32)
    root_child[word[child[parent[child] == ROOT]]] = child[parent[child] == ROOT]
    other_lists = sum(1 << bit for bit, info in enumerate(lexicon.lists) if info.name in ("V", "AJ", "AV"))
    family = families(form, reading, len(words))
    trie = Trie(
        root_child=root_child,
        first_edge=_starts(parent[child], len(parent)),
        edge_word=word[child],
        edge_child=child,
        accepts=np.ascontiguousarray(values[:, :STYLES]),
        entry=values[:, STYLES].copy(),
        after_pronoun=np.array(lexicon.after_pronoun, np.int32),
        first_reading=_starts(form, len(words)),
        reading_word=reading,
        reading_mask=mask,
        nominal=np.array([~other_lists], np.int32),
        family=family,
        openings=opening_filter(_openings(parent, family[word], values[:, :STYLES].max(axis=1) > 0)),
    )
    return FlatLexicon(trie, "\n".join(words), "\n".join(lexicon.entries), lexicon.lists)


def _number_nodes(lexicon: Lexicon, words: dict[str, int]) -> tuple[Ints, Ints, Ints]:
    """Each node's parent, the word that leads to it, and its unpacked value."""
    parents, steps, values = array("i"), array("i"), array("i")
    ancestors = [ROOT]
    nothing = unpack(0)

    def visit(_: Callable[..., Any], path: tuple[str, ...], children: Iterable[None], value: int = 0) -> None:
        parents.append(ancestors[-1])
        steps.append(words.setdefault(path[-1], len(words)) if path else UNKNOWN)
        values.extend(unpack(value) if value else nothing)
        ancestors.append(len(parents) - 1)
        list(children)
        ancestors.pop()

    lexicon.trie.traverse(visit)
    return np.array(parents, np.int32), np.array(steps, np.int32), np.array(values).reshape(-1, STYLES + 1)


def _readings(lexicon: Lexicon, words: dict[str, int]) -> tuple[Ints, Ints, Ints]:
    """The form, word and mask of every reading, sorted by form. New forms are added to ``words``."""
    lemmas = [
        (words.setdefault(form, len(words)), words[lemma], lists | ONE_NOUN_PHRASE)
        for (form, lemma), lists in lexicon.inflections.items()
    ]
    own = np.stack([np.arange(len(words)), np.arange(len(words)), np.full(len(words), -1)], axis=1)
    own[[words[word] for word in FUNCTION_WORDS & words.keys()], 2] = ~ONE_NOUN_PHRASE
    readings = np.concatenate([own, np.array(lemmas, np.int64).reshape(-1, 3)]).astype(np.int32)
    form, word, mask = readings[np.argsort(readings[:, 0], kind="stable")].T.copy()
    return form, word, mask


def _starts(owners: Ints, count: int) -> Ints:
    return np.searchsorted(owners, np.arange(count + 1)).astype(np.int32)


def _openings(parent: Ints, family: Ints, is_entry: Flags) -> Longs:
    """The families on the way to each entry of two words and to each node three deep. All are by node."""
    deep = parent != ROOT
    twos = np.flatnonzero(deep & ~deep[parent] & is_entry)
    threes = np.flatnonzero(deep[parent] & ~deep[parent[parent]])
    ends = np.concatenate([np.full(len(twos), NO_THIRD), family[threes]])
    seconds = np.concatenate([twos, parent[threes]])
    return np.stack([family[parent[seconds]], family[seconds], ends]).astype(np.int64)
