"""The conditions of an experiment: MWE terms, and at most one term for definiteness."""

from dataclasses import dataclass, replace
from typing import Self

from phrasefeat.errors import UsageError
from phrasefeat.lexicon.conditions import Condition, Term

TARGET_SIDE = "DEF_TARGET"
DEFINITE_OPTIONS = {
    "DEF": (),
    "DEF1": ("--strategy", "1"),
    "DEF2": ("--strategy", "2"),
    TARGET_SIDE: ("--side", "target"),
}
_PLAIN = Condition(())


@dataclass(frozen=True)
class System:
    """One row of the results. With no arguments, the baseline."""

    condition: Condition = _PLAIN
    definite: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a condition such as ``DEF-A_VAA-D_NE+NN``."""
        terms = [term.strip() for term in text.split("-")]
        definite = [term.upper() for term in terms if term.upper().startswith("DEF")]
        if len(definite) > 1 or not set(definite) <= set(DEFINITE_OPTIONS):
            raise UsageError(f"{text}: for definiteness, write one of {', '.join(DEFINITE_OPTIONS)}")
        others = [term for term in terms if term.upper() not in definite]
        return cls(Condition.parse("-".join(others)) if others else _PLAIN, next(iter(definite), None))

    @property
    def name(self) -> str:
        """The one spelling of its condition."""
        return "-".join(filter(None, [self.definite, *map(str, self.condition.terms)])) or str(_PLAIN)

    @property
    def lists(self) -> frozenset[str]:
        """The lists of all its terms."""
        return frozenset(name for term in self.condition.terms for name in term.scheme.lists)

    @property
    def trained(self) -> Self:
        """The system whose trained model this one starts from."""
        joined = self.condition.union("SA")
        return replace(self, condition=Condition((Term("S", joined),)) if joined else _PLAIN)

    @property
    def tuned(self) -> Self:
        """The system whose weights this one takes: zones are for test text only."""
        terms = tuple(term for term in self.condition.terms if term.method != "Z")
        return replace(self, condition=Condition(terms))

    def uses(self, methods: str) -> bool:
        """Whether it has a term whose method is one of these letters."""
        return bool(self.condition.schemes(methods))

    def definite_on(self, side: str) -> str | None:
        """Its term for definiteness, if that changes this side: ``source`` or ``target``."""
        return self.definite if (self.definite == TARGET_SIDE) == (side == "target") else None
