"""The one walk over the trie. It knows numbers only, no words.

A token can be read in several ways, so a walk keeps a frontier: rows of a node and a mask of the lists
in which the tokens so far can lead there.
"""

from typing import Final, NamedTuple

from phrasefeat.jit import Ints, inlined, wide
from phrasefeat.lexicon.roles import DETERMINER, OF, WORD
from phrasefeat.lexicon.styles import (
    DASHED,
    HYPHENED,
    NO_NOUN_AFTER,
    NO_NOUN_AFTER_SPLIT,
    NO_OF_AFTER,
    SPACED,
    SPLIT,
)
from phrasefeat.matching.openings import UNKNOWN
from phrasefeat.matching.token_types import Types
from phrasefeat.matching.trie import DASH, DEFINITE, HYPHEN, ONE_NOUN_PHRASE, ROOT, SURFACE, Trie
from phrasefeat.moses.tokens import NO_WORD
from phrasefeat.stream.blocks import lowest_bit

_NODE: Final = 0
_MASK: Final = 1


class Ground(NamedTuple):
    """What walks go over: the type of each token, and the mask of the lists to look in."""

    trie: Trie
    types: Types
    tokens: Ints
    token_start: Ints
    token_end: Ints
    lists: int
    frontiers: Ints
    """Room for two frontiers."""


@inlined
def longest(ground: Ground, start: int, gap: int, min_end: int, max_end: int) -> tuple[int, int, int]:
    """The end, entry and lists of the longest surface match, or else of the longest by lemmas.

    It starts at token ``start``, leaves out the ``gap`` tokens after that, and ends within the bounds.
    Its lists are 0 if there is none.
    """
    types, tokens, frontiers = ground.types, ground.tokens, ground.frontiers
    best_end, best_node, best_lists, best_surface = start, wide(ROOT), wide(0), False
    end, side, size, style = start, wide(0), wide(1), SPLIT if gap else SPACED
    frontiers[side, 0, _NODE], frontiers[side, 0, _MASK] = ROOT, ground.lists | SURFACE | ONE_NOUN_PHRASE
    while size and end < max_end:
        word = wide(UNKNOWN)
        for atom in range(types.first_atom[tokens[end]], types.first_atom[tokens[end] + 1]):
            word = wide(types.atoms[atom])
            if not _is_joint(word):
                size = _advance(ground, word, side, size)
                side = 1 - side
            elif frontiers[side, 0, _NODE] == ROOT:
                size = 0
            else:
                style = max(style, HYPHENED if word == HYPHEN else DASHED)
        end += 1 + gap * (end == start)
        for state in range(0 if end < min_end or _is_joint(word) else size):
            node, mask = wide(frontiers[side, state, _NODE]), wide(frontiers[side, state, _MASK])
            lists, surface = ground.trie.accepts[node, style] & mask, mask & SURFACE != 0
            vetoed = lists & ground.trie.accepts[node, NO_NOUN_AFTER_SPLIT if gap else NO_NOUN_AFTER]
            if vetoed and _role_at(ground, end, DETERMINER, WORD):
                lists &= ~vetoed
            vetoed = lists & ground.trie.accepts[node, NO_OF_AFTER]
            if vetoed and _role_at(ground, end, OF, OF):
                lists &= ~vetoed
            better = end > best_end or lowest_bit(lists) < lowest_bit(best_lists)
            if lists and (surface > best_surface or (surface == best_surface and better)):
                best_end, best_node, best_lists, best_surface = end, node, lists, surface
    return best_end, wide(ground.trie.entry[best_node]), best_lists


@inlined
def _role_at(ground: Ground, token: int, lowest: int, highest: int) -> bool:
    """Markup and BPE pieces may hide any role. Otherwise a second run could mark what the first refused."""
    if ground.tokens[token] == NO_WORD:
        return bool(ground.token_start[token] < ground.token_end[token])
    return bool(lowest <= ground.types.role[ground.tokens[token]] <= highest)


@inlined
def _is_joint(word: int) -> bool:
    return (word == HYPHEN) | (word == DASH)


@inlined
def _advance(ground: Ground, word: int, side: int, size: int) -> int:
    """Move the frontier on one side over a word, into the other side. Return its new size."""
    trie, frontiers = ground.trie, ground.frontiers
    moved, other = 0, 1 - side
    for state in range(size):
        node, mask = wide(frontiers[side, state, _NODE]), frontiers[side, state, _MASK]
        if word == DEFINITE and mask & ONE_NOUN_PHRASE and moved < frontiers.shape[1]:
            frontiers[other, moved, _NODE] = node
            frontiers[other, moved, _MASK] = mask & trie.nominal[0] & ~ONE_NOUN_PHRASE
            moved += 1
        for reading in range(trie.first_reading[word], trie.first_reading[word + 1]):
            kept = mask & trie.reading_mask[reading]
            child = _child(trie, node, wide(trie.reading_word[reading])) if kept & SURFACE - 1 else ROOT
            if child != ROOT and moved < frontiers.shape[1]:
                frontiers[other, moved, _NODE], frontiers[other, moved, _MASK] = child, kept
                moved += 1
    return moved


@inlined
def _child(trie: Trie, node: int, word: int) -> int:
    if node == ROOT:
        return wide(trie.root_child[word])
    edge = find_sorted(trie.edge_word, wide(trie.first_edge[node]), wide(trie.first_edge[node + 1]), word)
    return wide(trie.edge_child[edge]) if edge >= 0 else ROOT


@inlined
def find_sorted(numbers: Ints, start: int, end: int, number: int) -> int:
    """Where a number is in the sorted ``numbers[start:end]``, or -1. The search has no branch to mispredict."""
    count = end - start
    while count > 1:
        half = count >> 1
        start += half * (numbers[start + half] <= number)
        count -= half
    return start if count and numbers[start] == number else -1
