"""Conditions: ``Baseline``, or ``METHOD_SCHEME`` terms joined by ``-``, as in ``A_VAA-D_NE+NN``."""

from dataclasses import dataclass
from typing import NamedTuple

from phrasefeat.errors import UsageError
from phrasefeat.lexicon.schemes import Scheme

_METHODS = ("S", "A", "D", "Z")


class Term(NamedTuple):
    """One way to integrate one scheme: static, alignment only, dynamic or zone."""

    method: str
    scheme: Scheme

    def __str__(self) -> str:
        return f"{self.method}_{self.scheme}"


@dataclass(frozen=True)
class Condition:
    """The terms of a condition, in the order S, A, D, Z."""

    terms: tuple[Term, ...]

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Read a condition, in any order and letter case, and refuse one that contradicts itself."""
        if text.strip().lower() == "baseline":
            return cls(())
        terms = sorted(map(_term, text.split("-")), key=lambda term: _METHODS.index(term.method))
        if len(set(terms)) < len(terms):
            raise UsageError(f"{text} has the same term twice")
        condition = cls(tuple(terms))
        static, aligned = condition.union("S"), condition.union("A")
        if static and aligned and (both := set(static.lists) & set(aligned.lists)):
            raise UsageError(
                f"{text} contradicts itself: S keeps the MWEs of {Scheme.of(both)} joined in the model, "
                "and A splits them again. Choose one"
            )
        return condition

    def schemes(self, methods: str) -> list[Scheme]:
        """The schemes of the terms whose method is one of the given letters."""
        return [term.scheme for term in self.terms if term.method in methods]

    def union(self, methods: str) -> Scheme | None:
        """Those schemes as one, if there are any."""
        lists = [name for scheme in self.schemes(methods) for name in scheme.lists]
        return Scheme.of(lists) if lists else None

    def __str__(self) -> str:
        return "-".join(map(str, self.terms)) or "Baseline"


def _term(text: str) -> Term:
    method, _, scheme = text.strip().partition("_")
    if method.upper() not in _METHODS or not scheme:
        raise UsageError(
            f"{text!r} is no term of a condition. Write Baseline, or S, A, D or Z, then _ and a scheme: "
            "A_VAA-D_NE+NN"
        )
    return Term(method.upper(), Scheme.parse(scheme))
