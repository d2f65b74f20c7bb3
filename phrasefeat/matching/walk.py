"""Forward maximum matching: the kernel that walks the trie. It knows numbers only, no language.

A token can be read in several ways, so a walk keeps a frontier: rows of a node and a mask of the lists
in which the tokens so far can lead there.
"""

from typing import Final, NamedTuple

from phrasefeat.jit import Ints, inlined, kernel, wide
from phrasefeat.lexicon.lexicon import DASHED, HYPHENED, SPACED
from phrasefeat.matching.openings import may_open
from phrasefeat.matching.token_types import Types
from phrasefeat.matching.trie import DASH, DEFINITE, HYPHEN, ONE_NOUN_PHRASE, ROOT, SURFACE, UNKNOWN, Trie
from phrasefeat.stream.blocks import lowest_bit

_NODE: Final = 0
_MASK: Final = 1


class Matches(NamedTuple):
    """Match ``m`` is the tokens from ``start[m]`` to before ``end[m]``, less ``gap[m]`` after the first."""

    start: Ints
    end: Ints
    gap: Ints
    entry: Ints
    list: Ints


@kernel
def find_matches(trie: Trie, types: Types, tokens: Ints, lists: int, frontiers: Ints, found: Matches) -> int:
    """Fill ``found`` from token types that end in ``NO_WORD``, and return the number of matches."""
    count, start = 0, wide(0)
    while start < len(tokens) - 2:
        first, second = types.family[tokens[start]], types.family[tokens[start + 1]]
        known = (first != UNKNOWN) & (second != UNKNOWN)
        if known & may_open(trie.openings, first, second, types.family[tokens[start + 2]]):
            end, node, accepted = longest(trie, types, tokens, start, lists, frontiers)
            if accepted:
                found.start[count], found.end[count], found.gap[count] = start, end, 0
                found.entry[count], found.list[count] = trie.entry[node], lowest_bit(accepted)
                count += 1
                start = end - 1
        start += 1
    return count


@inlined
def longest(
    trie: Trie, types: Types, tokens: Ints, start: int, lists: int, frontiers: Ints
) -> tuple[int, int, int]:
    """The end, node and lists of the longest surface match, or else of the longest by lemmas."""
    best_end, best_node, best_lists, best_surface = start, wide(ROOT), wide(0), False
    side, size, style = wide(0), wide(1), SPACED
    frontiers[side, 0, _NODE], frontiers[side, 0, _MASK] = ROOT, lists | SURFACE | ONE_NOUN_PHRASE
    for token in range(start, len(tokens)):
        word = wide(UNKNOWN)
        for atom in range(types.first_atom[tokens[token]], types.first_atom[tokens[token] + 1]):
            word = wide(types.atoms[atom])
            if word == HYPHEN or word == DASH:  # noqa: SIM109
                style = max(style, HYPHENED if word == HYPHEN else DASHED)
                size *= frontiers[side, 0, _NODE] != ROOT  # No match starts with one.
            else:
                size = _advance(trie, word, frontiers, side, size)
                side = 1 - side
        if not size:
            break
        if token == start or word == HYPHEN or word == DASH:  # noqa: SIM109
            continue
        for state in range(size):
            node, mask = wide(frontiers[side, state, _NODE]), wide(frontiers[side, state, _MASK])
            accepted, surface = trie.accepts[node, style] & mask, mask & SURFACE != 0
            better = best_end <= token or lowest_bit(accepted) < lowest_bit(best_lists)
            if accepted and (surface > best_surface or (surface == best_surface and better)):
                best_end, best_node, best_lists, best_surface = token + 1, node, accepted, surface
    return best_end, best_node, best_lists


@inlined
def _advance(trie: Trie, word: int, frontiers: Ints, side: int, size: int) -> int:
    """Move the frontier on one side over a word, into the other side. Return its new size."""
    moved, other = 0, 1 - side
    for state in range(size):
        node, mask = wide(frontiers[side, state, _NODE]), frontiers[side, state, _MASK]
        stays = word == DEFINITE and mask & ONE_NOUN_PHRASE
        if stays and moved < frontiers.shape[1]:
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
    edge = wide(trie.first_edge[node])
    count = trie.first_edge[node + 1] - edge
    while count > 1:  # A binary search without a branch to mispredict.
        half = count >> 1
        edge += half * (trie.edge_word[edge + half] <= word)
        count -= half
    return wide(trie.edge_child[edge]) if count and trie.edge_word[edge] == word else ROOT
