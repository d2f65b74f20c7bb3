"""The options of jobs that add columns to a table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from phrasefeat.errors import UsageError
from phrasefeat.stream.options import StrPath

Side: TypeAlias = Literal["source", "target", "both"]


@dataclass(frozen=True, kw_only=True)
class Counting:
    """Which count columns a scheme gives.

    Attributes:
        per_type: One column for each list of the scheme. Together they sum to its count.
        binary: Write 1 for any count above 0.
        side: Which phrase of a row to match. ``both`` gives the source's columns, then the target's.
        target_lists: Lists for the target side, by name. With none, the scheme's own lists serve.
        bilingual: A file of ``source<TAB>target`` pairs, for one last column that counts those in a row.
    """

    per_type: bool = False
    binary: bool = False
    side: Side = "source"
    target_lists: Mapping[str, StrPath] = field(default_factory=dict)
    bilingual: StrPath | None = None

    def __post_init__(self) -> None:
        if self.side not in get_args(Side):
            raise UsageError(f"--side must be source, target or both, not {self.side!r}")
        if self.target_lists and self.side == "source":
            raise UsageError("--target-list needs --side target or --side both")

    @property
    def files(self) -> list[StrPath]:
        """The lists that a job reads, and so must not write."""
        return [*self.target_lists.values(), *([self.bilingual] if self.bilingual else [])]


@dataclass(frozen=True)
class IniUpdate:
    """A moses.ini to write anew for a rewritten table.

    Attributes:
        path: The model's ini, which stays as it is.
        output: The new ini. None puts the condition into the old name: ``moses.D_NE+NN.ini``.
        feature: The table's name in the ini, where its path does not tell.
        weight: The weight of each new column. At 0 the model translates as before.
    """

    path: StrPath
    output: StrPath | None = None
    feature: str | None = None
    weight: float = 0.0

    def __post_init__(self) -> None:
        if not math.isfinite(self.weight):
            raise UsageError(f"--weight must be a number, not {self.weight}")

    @classmethod
    def of(cls, ini: "StrPath | IniUpdate | None") -> "IniUpdate | None":
        """A bare path stands for an update with the defaults."""
        return ini if ini is None or isinstance(ini, IniUpdate) else cls(ini)


DEFAULT_COUNTING = Counting()
