"""Merges lists into one trie of atoms."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import pygtrie

from phrasefeat.errors import DataError, UsageError
from phrasefeat.lexicon.corrections import Corrections, needs_hyphen, takes_no_of
from phrasefeat.lexicon.morphology import INFLECTED, Morphology
from phrasefeat.lexicon.roles import can_split, may_end_in_preposition
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.lexicon.spelling import DASH, HYPHEN, cut, plain, split
from phrasefeat.lexicon.styles import (
    DASHED,
    HYPHENED,
    NO_NOUN_AFTER,
    NO_NOUN_AFTER_SPLIT,
    NO_OF_AFTER,
    SPACED,
    SPLIT,
    STYLES,
)
from phrasefeat.lexicon.variants import NO_PRONOUN, Atoms, filled, variants

MAX_LISTS: Final = 24


@dataclass(frozen=True)
class ListInfo:
    """A list as summaries and records describe it. ``skipped`` counts its one-word lines."""

    name: str
    origin: str
    sha256: str
    entries: int
    skipped: int


class Lexicon:
    """Some lists as one trie, keyed by atoms without hyphens.

    List ``i`` of ``lists`` is bit ``i`` of a mask. A value in the trie is one integer: for each style a
    mask of the lists that accept the key in that style, and above those an index into ``entries``.
    """

    def __init__(self, scheme: Scheme, sources: Sources) -> None:
        if len(scheme.lists) > MAX_LISTS:
            raise UsageError(f"at most {MAX_LISTS} lists can be used at once")
        self.trie = pygtrie.Trie()
        self.entries: list[str] = []
        self.after_pronoun: list[int] = []
        """By entry, how many words follow the pronoun that fills its placeholder."""
        self.lists: list[ListInfo] = []
        self.inflections: dict[tuple[str, str], int] = {}
        """For a form and its lemma, the lists in which the one may stand for the other."""
        self._sources = sources
        self._atoms: dict[str, str] = {}
        excluded, _ = sources.entries(sources.excluded)
        self._excluded = set(_keys(excluded))
        for index, name in enumerate(scheme.lists):
            self._add_list(name, 1 << index)

    def _add_list(self, name: str, bit: int) -> None:
        source = self._sources[name]
        entries, skipped = self._sources.entries(source)
        if source.files and not entries:
            cause = f"the list {name} has no entry of two or more words. Separate words by spaces or _"
            raise DataError(source.origin, None, cause)
        self.lists.append(
            ListInfo(name, source.origin, source.sha256, len(set(map(plain, entries))), skipped)
        )
        matching = self._sources.matching
        rules = None if matching.literal or source.files else Corrections(self._sources.wordnet)
        if rules:
            entries = rules.corrected(entries, name)
        kept = [
            (entry, key, self._styles(entry, name, rules) * bit)
            for entry, key in zip(entries, _keys(entries), strict=True)
            if key not in self._excluded
        ]
        for entry, key, masks in kept:
            self._add(key, entry, masks)
        for entry, key, masks in kept:
            for variant in variants(key):
                self._add(variant, entry, masks)
            for variant, after_pronoun in filled(key) if name == "V" and matching.max_gap else ():
                self._add(variant, entry, masks, after_pronoun)
        if name in INFLECTED and matching.lemmas:
            self._add_inflections(name, bit, [key for _, key, _ in kept])

    def _styles(self, entry: str, name: str, rules: Corrections | None) -> int:
        """The packed masks of an entry of the first list."""
        styles = [HYPHENED, DASHED] if "-" in entry else [HYPHENED]
        if self._sources.matching.literal or not needs_hyphen(entry, name):
            styles.append(SPACED)
        if rules and rules.takes_no_noun(entry, name):
            styles.append(NO_NOUN_AFTER)
        if rules and takes_no_of(entry, name):
            styles.append(NO_OF_AFTER)
        if name == "V" and can_split(entry) and not (rules and rules.takes_no_object(entry)):
            styles += [SPLIT, NO_NOUN_AFTER_SPLIT] if may_end_in_preposition(entry) else [SPLIT]
        return sum(1 << MAX_LISTS * style for style in styles)

    def _add(self, key: Atoms, entry: str, masks: int, after_pronoun: int = NO_PRONOUN) -> None:
        key = tuple(map(self._atoms.setdefault, key, key))  # One string an atom saves memory.
        fresh = len(self.entries) << MAX_LISTS * STYLES | masks
        value = self.trie.setdefault(key, fresh)
        if value == fresh:
            self.entries.append(plain(entry))
            self.after_pronoun.append(after_pronoun)
        else:
            self.trie[key] = value | masks

    def _add_inflections(self, name: str, bit: int, keys: list[Atoms]) -> None:
        heads = {key[0] if name == "V" else key[-1] for key in keys if key}
        morphology = Morphology(self._sources.wordnet, name, heads)
        for pair in morphology.inflections({atom for key in keys for atom in key}):
            self.inflections[pair] = self.inflections.get(pair, 0) | bit


def unpack(value: int) -> tuple[int, ...]:
    """A value of the trie as its mask for each style, then its entry."""
    masks = (value >> MAX_LISTS * style & (1 << MAX_LISTS) - 1 for style in range(STYLES))
    return (*masks, value >> MAX_LISTS * STYLES)


def _keys(entries: list[str]) -> Iterator[Atoms]:
    text = cut("".join(f"{entry}\n" for entry in entries)).replace(HYPHEN, "").replace(DASH, "")
    return (tuple(split(line)) for line in text.split("\n")[:-1])
