"""Whether a condition fits a model: which of the table's tokens it splits, keeps, or would strand."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from phrasefeat.errors import DataError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.model.survey import survey
from phrasefeat.moses.any_table import open_table
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.table.record import Record, record_path
from phrasefeat.underscores.joined import Entries, none, words_of
from phrasefeat.underscores.splitter import Joins, Splitter, TokenCounts

_MWE_SHARE = 0.25
"""Underscores that a language or a domain has of its own make a listed MWE only now and then."""
_NAME_SHARE = 0.02
_HEAD_BYTES = 100 << 20
_OWN = "If the underscores are the corpus' own, give --own-underscores"


@dataclass(frozen=True)
class Verdict:
    """The tokens that stay whole: ``joined`` by the input too, and the table's ``own``.

    ``seen`` are those of the first that are a whole source phrase.
    """

    joined: Counter[bytes]
    own: Counter[bytes]
    seen: set[bytes]


class Fit:
    """The lists of a condition's ``S`` and ``A`` terms, as tests of tokens."""

    def __init__(self, condition: Condition, sources: Sources) -> None:
        self._condition = condition
        self._sources = sources
        static, aligned = condition.union("S"), condition.union("A")
        self._static = Entries(static, sources, literal_too=False) if static else None
        self._aligned = Entries(aligned, sources, literal_too=True) if aligned else None
        trained = condition.union("SA")
        self._both = Entries(trained, sources, literal_too=False) if trained and static and aligned else None
        self.static_lists = self._static.lists if self._static else []
        self.split_lists = self._aligned.lists if self._aligned else []

    def splits(self, tokens: Sequence[bytes]) -> list[bool]:
        """The choice of tokens to split. One that both terms list stays if the input joins it."""
        chosen = (self._aligned or none)(tokens)
        if tokens and self._both and (static := self._condition.union("S")):
            stays = self._both.counted_for(tokens, static)
            return [split and not kept for split, kept in zip(chosen, stays, strict=True)]
        return chosen

    def judge(self, joins: Joins, table: StrPath, own_underscores: bool) -> Verdict:
        """Refuse a table that the condition does not fit."""
        joined = _chosen(self._static, joins.left) if self._static else Counter[bytes]()
        own = joins.left - joined
        if own and not own_underscores:
            self._refuse_stranded(own, len(joins.left) + len(joins.split), table)
        for method, found in ("S", joined), ("A", joins.split):
            if (scheme := self._condition.union(method)) and not found:
                others = f" It has {_examples(own)}." if own else ""
                cause = f"{method}_{scheme} needs a model whose training text was joined, and this table has"
                remedy = f"Train on the text from: phrasefeat annotate {self._condition} --for train"
                raise DataError(table, None, f"{cause} no joined MWE of {scheme}.{others} {remedy}")
        return Verdict(joined, own, joins.alone & joined.keys())

    def _refuse_stranded(self, left: Counter[bytes], types: int, table: StrPath) -> None:
        matching = self._sources.matching
        scheme = self._condition.union("SA")
        never = f"which the input of {self._condition} never joins, so their rows could never be used"
        lenient = _lenient(matching)
        mwes = _mwes(left, lenient)
        if scheme and "NE" in scheme.lists and "NE" not in self._sources.paths:
            names = Counter({token: left[token] for token in left - mwes if self._could_be_name(token)})
            if len(names) >= _NAME_SHARE * types:
                cause = f"this table has joined tokens such as {_examples(names)}, {never}"
                raise DataError(table, None, f"{cause}. Give the --ne list of the training text. {_OWN}")
        if mwes.total() >= _MWE_SHARE * left.total():
            remedy = "Name the lists that the training text was joined with in an S or A term, with the same options"
            if scheme and _chosen(Entries(scheme, lenient, literal_too=False), mwes) == mwes:
                remedy = "Match as the training text was: with --literal, or with lemmas"
            cause = f"this table has joined MWEs such as {_examples(mwes)}, {never}"
            raise DataError(table, None, f"{cause}. {remedy}. {_OWN}")

    def _could_be_name(self, token: bytes) -> bool:
        delimiter = self._sources.matching.delimiter.encode()
        words = words_of(token.partition(delimiter)[0], delimiter)
        return all(word.decode(errors="replace")[0].isalpha() for word in (words[0], words[-1]))


def refuse_history(condition: Condition, earlier: Record, table: StrPath) -> None:
    """Refuse what the table's record says is done already, or cannot be done now."""
    says = f"as {record_path(table).name} says"
    if condition.terms and set(condition.terms) <= set(earlier.terms("SADZ")):
        cause = f"this model has been through {condition} already, {says}"
        raise DataError(table, None, f"{cause}. Start from the model as it was trained")
    if aligned := condition.union("A"):
        earlier.refuse_split(aligned, table)
    if (zoned := earlier.terms("Z")) and not condition.union("Z"):
        cause = f"this model's input has the zones of {zoned[0].scheme}, {says}"
        remedy = f"Add {zoned[0]} to the condition, or start from the trained model"
        raise DataError(table, None, f"{cause}. {remedy}")
    covered = {name for scheme in condition.schemes("SA") for name in scheme.lists}
    for term in earlier.terms("S"):
        if not covered.issuperset(term.scheme.lists):
            cause = f"this table holds the joined MWEs of {term.scheme}, {says}"
            raise DataError(table, None, f"{cause}. Add {term} or A_{term.scheme} to the condition")


def refuse_joined(table: StrPath, delimiter: str | None, remedy: str, streaming: Streaming) -> None:
    """Refuse a text table that is to get plain input if its MWEs are joined.

    Joined MWEs are all over a table, so the rest is read only if its head has one.
    """
    matching = Matching(factor_delimiter=delimiter)
    opened = open_table(table, streaming, reordering=False)
    splitter, lenient = Splitter(none, matching.delimiter), _lenient(matching)
    left, mwes = Counter[bytes](), Counter[bytes]()
    for chunks in itertools.islice(opened.chunks, _HEAD_BYTES // streaming.chunk_size), opened.chunks:
        left += survey(replace(opened, chunks=chunks), splitter, streaming, None)[1].left
        if not (left and (mwes := _mwes(left, lenient))):
            return
    if mwes.total() >= _MWE_SHARE * left.total():
        cause = f"this table has joined MWEs such as {_examples(mwes)}, which plain input can never use"
        raise DataError(table, None, f"{cause}. {remedy}")


def _lenient(matching: Matching) -> Sources:
    return Sources(replace(matching, literal=True, lemmas=True, exclude=()))


def _mwes(tokens: Counter[bytes], sources: Sources) -> Counter[bytes]:
    return _chosen(Entries(Scheme.of([*BUILT_IN, *sources.paths]), sources, literal_too=False), tokens)


def _chosen(entries: Entries, counts: Counter[bytes]) -> Counter[bytes]:
    return Counter(dict(itertools.compress(counts.items(), entries(list(counts)))))


def _examples(counts: Counter[bytes]) -> str:
    return ", ".join(token for token, _ in TokenCounts.of(counts).commonest[:5])
