"""The options of jobs on a whole model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.errors import UsageError
from phrasefeat.stream.options import StrPath


@dataclass(frozen=True, kw_only=True)
class Applying:
    """Which files of a model ``apply`` works on, and how.

    Attributes:
        feature: The phrase table's name in the ini, where it has several.
        table: A text table to stand in for the ini's, which may be binarised.
        reordering: Text tables to stand in for the ini's reordering tables, in their order.
        weight: The weight of each new column. At 0 the model translates as before.
        own_underscores: Take the joined tokens that the condition does not cover for words of the corpus,
            even where they look like MWEs.
    """

    feature: str | None = None
    table: StrPath | None = None
    reordering: Sequence[StrPath] = ()
    weight: float = 0.0
    own_underscores: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.reordering, str):
            raise UsageError("reordering takes a list of paths, not one string")
        if not math.isfinite(self.weight):
            raise UsageError(f"--weight must be a number, not {self.weight}")


DEFAULT_APPLYING = Applying()
