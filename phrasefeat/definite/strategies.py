"""The paper's Table 3: which operators apply to which phrases. A new pair is a new row."""

from typing import NamedTuple

from phrasefeat.definite.english import ENGLISH
from phrasefeat.definite.italian import ITALIAN
from phrasefeat.definite.swedish import SWEDISH
from phrasefeat.definite.words import Language
from phrasefeat.errors import UsageError

REMOVE_DEF = "remove-DEF"
ADD_SUFFIX = "add-DEFSUFFIX"
MOVE_ADJ = "move-ADJ"
ADD_DEF = "add-DEF"


class Strategy(NamedTuple):
    """The operators for phrases without modifiers, and for those with."""

    pairs: tuple[str, ...]
    side: str
    number: int
    language: Language
    bare: tuple[str, ...]
    modified: tuple[str, ...]

    @property
    def operators(self) -> tuple[str, ...]:
        """Each operator once."""
        return tuple(dict.fromkeys(self.bare + self.modified))

    @property
    def writes_marks(self) -> bool:
        """Whether ``unmark`` has anything to do afterwards."""
        return ADD_SUFFIX in self.operators or ADD_DEF in self.operators


_DOUBLE_DEFINITE = ("en-sv", "en-no", "en-nb")
STRATEGIES = (
    Strategy(("en-da",), "source", 1, ENGLISH, (REMOVE_DEF, ADD_SUFFIX), ()),
    Strategy(("it-da",), "source", 1, ITALIAN, (REMOVE_DEF, ADD_SUFFIX), (MOVE_ADJ,)),
    Strategy(_DOUBLE_DEFINITE, "source", 2, ENGLISH, (REMOVE_DEF,), ()),
    Strategy(_DOUBLE_DEFINITE, "source", 1, ENGLISH, (REMOVE_DEF, ADD_SUFFIX), (ADD_SUFFIX,)),
    Strategy(("en-sv",), "target", 1, SWEDISH, (ADD_DEF,), ()),
)
"""The first row of a pair and side is its default."""


def check_side(side: str) -> None:
    """Refuse what is not a side."""
    if side not in ("source", "target"):
        raise UsageError(f"--side must be source or target, not {side!r}")


def choose_strategy(pair: str, side: str = "source", number: int | None = None) -> Strategy:
    """The row that the options name."""
    check_side(side)
    on_side = [row for row in STRATEGIES if row.side == side]
    rows = [row for row in on_side if pair.lower() in row.pairs]
    if not rows:
        pairs = ", ".join(dict.fromkeys(name for row in on_side for name in row.pairs))
        raise UsageError(f"--pair {pair} has no strategy for the {side} side. Choose from {pairs}")
    for row in rows:
        if number in (None, row.number):
            return row
    numbers = " and ".join(sorted(str(row.number) for row in rows))
    raise UsageError(f"the {side} side of {pair} has no --strategy {number}, only {numbers}")
