"""The statistics of a corpus, and their table."""

from dataclasses import dataclass

from phrasefeat.lexicon.lexicon import ListInfo

HEAD = ("Scheme", "Lemma types", "Token types", "Tokens", "Tokens/type", "Covered")
ALIGN = "<>>>>>"


@dataclass(frozen=True)
class Context:
    """A match in its line."""

    line: int
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Frequent:
    """An entry and its matches. The first few are given in context if a page was asked for."""

    entry: str
    count: int
    contexts: list[Context]


@dataclass(frozen=True)
class SchemeStats:
    """One row of the paper's Table 3.

    ``tokens`` is the number of matches, ``lemma_types`` that of their entries, and ``token_types`` that of
    their spellings, letter case aside. ``coverage`` is the share of the corpus' tokens that are in one.
    """

    scheme: str
    lemma_types: int
    token_types: int
    tokens: int
    tokens_per_type: float
    coverage: float
    commonest: list[Frequent]

    def cells(self) -> list[str]:
        """The row under ``HEAD``."""
        counts = (f"{count:,}" for count in (self.lemma_types, self.token_types, self.tokens))
        return [self.scheme, *counts, f"{self.tokens_per_type:.2f}", f"{self.coverage:.1%}"]


@dataclass(frozen=True)
class CorpusStats:
    """What ``corpus_stats`` found. ``tokens`` are those of the corpus."""

    input: str
    lines: int
    tokens: int
    schemes: list[SchemeStats]
    lists: list[ListInfo]
