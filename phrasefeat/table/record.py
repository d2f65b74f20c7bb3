"""The JSON record beside a rewritten table. It says how the table was made, wherever tuning moves the ini."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from phrasefeat.errors import DataError
from phrasefeat.lexicon.conditions import Condition, Term
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.stream.options import STANDARD, StrPath

FORMAT = 1
_SUFFIX = ".phrasefeat.json"
EVERY_TOKEN = Scheme(("ALL",))
"""The scheme that stands for ``remove-underscores --all``."""


@dataclass(frozen=True)
class Step:
    """One rewriting: its condition, the columns it added, and the options and lists behind them.

    The step for ``S`` and ``Z`` terms rewrites nothing. Its ``input`` is what marking input text needs.
    """

    condition: str
    columns: list[str]
    options: dict[str, Any]
    lists: list[dict[str, Any]]
    input: dict[str, Any] | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms of its condition."""
        return Condition.parse(self.condition).terms


@dataclass(frozen=True)
class Record:
    """All that phrasefeat has done to a table, oldest step first."""

    steps: list[Step] = field(default_factory=list)

    @property
    def condition(self) -> str:
        """The conditions of the steps as one."""
        return "-".join(step.condition for step in self.steps if step.terms) or "Baseline"

    def terms(self, methods: str) -> list[Term]:
        """The terms of all steps whose method is one of the given letters."""
        return [term for step in self.steps for term in step.terms if term.method in methods]

    def refuse_split(self, scheme: Scheme, table: StrPath) -> None:
        """Lists are split once, and before anything is counted."""
        says = f"as {record_path(table).name} says. Start from the table as it was trained"
        if counted := self.terms("D"):
            cause = f"this table has the column {counted[0]}, whose counts splitting would make wrong"
            raise DataError(table, None, f"{cause}, {says}")
        if {name for term in self.terms("A") for name in term.scheme.lists} >= set(scheme.lists):
            raise DataError(table, None, f"this table has been through A_{scheme} already, {says}")

    def after_split(self, scheme: Scheme) -> "Record":
        """This record for a table in which some lists are no longer joined."""
        steps = []
        for step in self.steps:
            terms = [_after_split(term, scheme) for term in step.terms]
            if left := tuple(term for term in terms if term.scheme.lists):
                steps.append(replace(step, condition=str(Condition(left))))
        return Record(steps)

    def refuse_repeats(self, columns: list[str], table: StrPath) -> None:
        """Two equal columns leave tuning nothing to choose between."""
        for column in columns:
            if any(column in step.columns for step in self.steps):
                cause = f"this table has the column {column} already, as {record_path(table).name} says"
                raise DataError(table, None, f"{cause}. Start from the original table")

    def dump(self, table_bytes: int) -> bytes:
        """The file's content. The table's size tells later whether the record is still about it."""
        head = {"format": FORMAT, "condition": self.condition, "table_bytes": table_bytes}
        steps = [
            {key: value for key, value in asdict(step).items() if value is not None} for step in self.steps
        ]
        return json.dumps(head | {"steps": steps}, indent=2, default=str).encode() + b"\n"


def _after_split(term: Term, scheme: Scheme) -> Term:
    if term.method != "S":
        return term
    return Term("S", Scheme.of(() if scheme == EVERY_TOKEN else set(term.scheme.lists) - set(scheme.lists)))


def stored_size(table: StrPath) -> int:
    """The bytes of a table, which may be a folder of binary files."""
    path = Path(table)
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


def record_path(table: StrPath) -> Path:
    """Where a table's record is."""
    return Path(f"{table}{_SUFFIX}")


def table_of(record: Path) -> Path:
    """The table that a record is about."""
    return record.with_name(record.name.removesuffix(_SUFFIX))


def read_record(table: StrPath) -> Record:
    """A table's record: empty if it has none, or if the table has been replaced since."""
    path = record_path(table)
    if table == STANDARD or not (Path(table).exists() and path.is_file()):
        return Record()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise DataError(path, None, "a later phrasefeat wrote this record. Upgrade phrasefeat")
        if stored["table_bytes"] != stored_size(table):
            return Record()
        return Record([Step(**step) for step in stored["steps"]])
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(path, None, f"this record is damaged ({error}). Restore or delete it") from None
