"""Schemes: the names of lists, joined by ``+``."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from phrasefeat.errors import UsageError

BUILT_IN = ("NE", "V", "AJ", "AV", "N")
"""In the order of the paper's scheme names. An entry in several lists counts for the first."""
PAPER_SCHEMES = ("NN", "VAA", "VAA+NN", "NE", "NE+NN", "NE+VAA", "NE+VAA+NN")
_ALIASES = {"NN": ("N",), "VAA": ("V", "AJ", "AV")}


@dataclass(frozen=True)
class Scheme:
    """Lists that are matched together, in a fixed order however the user wrote them."""

    lists: tuple[str, ...]

    @classmethod
    def of(cls, lists: Iterable[str]) -> "Scheme":
        """The scheme of some lists, given by their ``list_name``."""
        names = set(lists)
        return cls((*(name for name in BUILT_IN if name in names), *sorted(names - set(BUILT_IN))))

    @classmethod
    def parse(cls, text: str) -> "Scheme":
        """Read ``NE+NN``, in any order and letter case."""
        parts = [part.strip() for part in text.split("+")]
        if not all(map(_is_name, parts)):
            raise UsageError(f"{text!r} is no scheme. Join the names of lists with +, as in NE+NN")
        return cls.of(name for part in parts for name in lists_called(part))

    def __str__(self) -> str:
        text = "+".join("NN" if name == "N" else name for name in self.lists)
        return re.sub(r"\bV\+AJ\+AV\b", "VAA", text)


def lists_called(name: str) -> tuple[str, ...]:
    """The lists that a name stands for, in any letter case."""
    return _ALIASES.get(name.upper(), (name.upper(),))


def list_name(text: str) -> str:
    """The one spelling of a single list's name."""
    if not _is_name(text):
        raise UsageError(f"{text!r} cannot name a list: use letters and digits only")
    name, *others = Scheme.parse(text).lists
    if others:
        raise UsageError(f"{text} stands for several lists: name one of {', '.join([name, *others])}")
    return name


def _is_name(text: str) -> bool:
    return text.isascii() and text.isalnum()
