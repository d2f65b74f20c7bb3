"""The options that decide what counts as a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from phrasefeat.errors import UsageError
from phrasefeat.stream.options import StrPath

MAX_GAP = 10


@dataclass(frozen=True, kw_only=True)
class Matching:
    """Where the lists come from, and how text is compared with them.

    Attributes:
        ne: Files that together are the list ``NE``. With none, WordNet's names are used.
        lists: The user's lists by name. A built-in name replaces that list.
        exclude: Files of entries to drop from every list.
        wordnet: A WordNet ``dict`` folder to use in place of the built-in WordNet 3.0.
        lemmas: Let ``took place`` match ``take place``.
        literal: Use the paper's algorithm on the paper's lists, with none of our corrections.
        max_gap: How many tokens may stand between a verb and the rest of its MWE.
        match_factor: Which factor of ``word|lemma|tag`` tokens to compare, from 0.
        factor_delimiter: What separates factors. None is the ini's, if there is one, or else ``|``.
    """

    ne: Sequence[StrPath] = ()
    lists: Mapping[str, StrPath] = field(default_factory=dict)
    exclude: Sequence[StrPath] = ()
    wordnet: StrPath | None = None
    lemmas: bool = True
    literal: bool = False
    max_gap: int = 0
    match_factor: int = 0
    factor_delimiter: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.ne, str) or isinstance(self.exclude, str):
            raise UsageError("ne and exclude each take a list of paths, not one string")
        if not 0 <= self.max_gap <= MAX_GAP:
            raise UsageError(f"--max-gap must be from 0 to {MAX_GAP}, not {self.max_gap}")
        if self.match_factor < 0:
            raise UsageError(f"--match-factor counts from 0, so it cannot be {self.match_factor}")
        if self.delimiter.split() != [self.delimiter]:
            raise UsageError("--factor-delimiter must not be empty or hold a space")

    @property
    def delimiter(self) -> str:
        """The factor delimiter in force."""
        return "|" if self.factor_delimiter is None else self.factor_delimiter

    @property
    def files(self) -> list[StrPath]:
        """The lists that a job reads, and so must not write."""
        return [*self.ne, *self.lists.values(), *self.exclude]


DEFAULT_MATCHING = Matching()
