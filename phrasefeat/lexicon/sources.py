"""Finds the content of each list: the user's files, or WordNet."""

import copy
import functools
import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.errors import UsageError
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import BUILT_IN, list_name
from phrasefeat.lexicon.user_list import parse_list
from phrasefeat.lexicon.wordnet import WordNet, load_wordnet, wordnet_files
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name, read_whole


@dataclass(frozen=True)
class Source:
    """A list that is read but not parsed, which is enough to find it in the cache."""

    name: str
    origin: str
    sha256: str
    files: tuple[tuple[str, bytes], ...]
    """The name and content of each of the user's files; none if the list is WordNet's."""
    supplied: Sequence[str] = ()
    """Entries that come from no file of their own."""


class Sources:
    """The lists that some options offer. Each file is read once, so it may be a pipe."""

    def __init__(self, matching: Matching) -> None:
        self.matching = matching
        self.paths: dict[str, list[StrPath]] = {"NE": list(matching.ne)} if matching.ne else {}
        """The user's files, by list name."""
        for name, path in matching.lists.items():
            self.paths.setdefault(list_name(name), []).append(path)
        self.excluded = _from_files("exclude", matching.exclude)
        self._read: dict[str, Source] = {}

    @functools.cached_property
    def wordnet(self) -> WordNet:
        return load_wordnet(self.matching.wordnet)

    @functools.cached_property
    def wordnet_sha256(self) -> str:
        return _sha256([path.read_bytes() for path in wordnet_files(self.matching.wordnet)])

    def with_rules(self, matching: Matching) -> "Sources":
        """The same lists, still read only once, under options that differ in how they match."""
        other = copy.copy(self)
        other.matching = matching
        return other

    def supply(self, name: str, entries: list[str]) -> None:
        """Offer a list that is parsed and folded already."""
        self._read[name] = Source(name, name, _sha256(["\n".join(entries).encode()]), (), entries)

    def __getitem__(self, name: str) -> Source:
        if name not in self._read:
            self._read[name] = self._find(name)
        return self._read[name]

    def entries(self, source: Source) -> tuple[list[str], int]:
        """A list's entries, folded and with their hyphens, and how many one-word lines it had."""
        if source.supplied:
            return list(source.supplied), 0
        if not source.files:
            return self.wordnet.entries.get(source.name, []), 0
        parsed = [parse_list(content, file) for file, content in source.files]
        return [entry for entries, _ in parsed for entry in entries], sum(skipped for _, skipped in parsed)

    def _find(self, name: str) -> Source:
        if name in self.paths:
            return _from_files(name, self.paths[name])
        if name not in BUILT_IN:
            known = ", ".join(dict.fromkeys([*BUILT_IN, "NN", "VAA", *self.paths]))
            raise UsageError(f"there is no list {name}. Choose from {known}, or add --list {name}=FILE")
        wordnet = "WordNet 3.0" if self.matching.wordnet is None else os.fspath(self.matching.wordnet)
        origin = f"the built-in names of {wordnet}" if name == "NE" else wordnet
        return Source(name, origin, _sha256([name.encode(), self.wordnet_sha256.encode()]), ())


def _from_files(name: str, paths: Sequence[StrPath]) -> Source:
    files = tuple((input_name(path), read_list_file(path)) for path in paths)
    return Source(name, ", ".join(file for file, _ in files), _sha256([text for _, text in files]), files)


def read_list_file(path: StrPath) -> bytes:
    """The content of a list, ending in one LF."""
    return read_whole(path, "a list", 256).removesuffix(b"\n") + b"\n"


def _sha256(parts: list[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()
