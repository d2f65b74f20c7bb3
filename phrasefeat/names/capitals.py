"""Finds names with no model: runs of capitalised words.

A capital that opens a sentence proves nothing, so such a word counts only if the rest of the corpus does
not prefer it in lower case. That is known at the end, and runs are kept whole until then.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from phrasefeat.names.entities import as_name
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import readable

_LINK = re.compile(r"&|af|al|av|bin|da|de|del|della|den|der|des|di|do|dos|du|el|ibn|la|le|of|van|von|y")
_TITLE = re.compile(r"(mrs?|ms|miss|madame?|dr|prof|sir|herr|hr|frau|fru|mme|monsieur|signora?|sra?)\.?")
_RUN = re.compile(r"[Cc](?:l{0,2}C)+")
"""Over a letter a token: C capitalised, c the same at an opening, l a link, . an opening mark, x other."""
_OPENING = re.compile(r"(?:^|(?<=\.))C")
_OPENERS = frozenset([*'.!?:"“«(¿¡•*', "``", "..."])


@dataclass
class Capitals:
    """What some sentences show. Parts of a corpus add up."""

    inside: Counter[str] = field(default_factory=Counter)
    """Runs inside a sentence."""
    opening: Counter[str] = field(default_factory=Counter)
    """Runs that open one."""
    words: Counter[str] = field(default_factory=Counter)
    """All tokens but capitalised ones at an opening."""

    def read(self, tokens: Sequence[str]) -> None:
        """Take in a sentence."""
        shapes = _OPENING.sub("c", "".join(map(_shape, tokens)))
        self.words.update(token for token, shape in zip(tokens, shapes, strict=True) if shape != "c")
        for run in _RUN.finditer(shapes):
            counts = self.opening if run[0][0] == "c" else self.inside
            counts["\n".join(tokens[run.start() : run.end()])] += 1

    def __iadd__(self, other: "Capitals") -> "Capitals":
        self.inside.update(other.inside)
        self.opening.update(other.opening)
        self.words.update(other.words)
        return self

    def names(self) -> Counter[str]:
        """The names and their counts."""
        names: Counter[str] = Counter()
        for tokens, count in self._runs():
            if name := as_name(tokens):
                names[name] += count
        return names

    def _runs(self) -> Iterator[tuple[list[str], int]]:
        for run, count in self.inside.items():
            yield run.split("\n"), count
        for run, count in self.opening.items():
            tokens = run.split("\n")
            if run not in self.inside and self.words[tokens[0].lower()] > self.words[tokens[0]]:
                tokens = tokens[1:]
                while _shape(tokens[0]) == "l":
                    tokens = tokens[1:]
            yield tokens, count


@by_type
def _shape(token: str) -> str:
    word = readable(token)
    if word[0].istitle():
        return "x" if word == "I" or _TITLE.fullmatch(word.lower()) else "C"
    return "l" if _LINK.fullmatch(word) or token == "@-@" else "." if word in _OPENERS else "x"
