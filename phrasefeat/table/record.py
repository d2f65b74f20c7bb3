"""The JSON record beside a rewritten table. It says how the table was made, wherever tuning moves the ini."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from phrasefeat.errors import DataError
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.output import is_file

FORMAT = 1


@dataclass(frozen=True)
class Step:
    """One rewriting: its condition, the columns it added, and the options and lists behind them."""

    condition: str
    columns: list[str]
    options: dict[str, Any]
    lists: list[dict[str, Any]]


@dataclass(frozen=True)
class Record:
    """All that phrasefeat has done to a table, oldest step first."""

    steps: list[Step] = field(default_factory=list)

    @property
    def condition(self) -> str:
        """The conditions of the steps as one."""
        return "-".join(step.condition for step in self.steps)

    def refuse_repeats(self, columns: list[str], table: StrPath) -> None:
        """Two equal columns leave tuning nothing to choose between."""
        for column in columns:
            if any(column in step.columns for step in self.steps):
                cause = f"this table has the column {column} already, as {record_path(table).name} says"
                raise DataError(table, None, f"{cause}. Start from the original table")

    def dump(self, table_bytes: int) -> bytes:
        """The file's content. The table's size tells later whether the record is still about it."""
        head = {"format": FORMAT, "condition": self.condition, "table_bytes": table_bytes}
        return json.dumps(head | asdict(self), indent=2, default=str).encode() + b"\n"


def record_path(table: StrPath) -> Path:
    """Where a table's record is."""
    return Path(f"{table}.phrasefeat.json")


def read_record(table: StrPath) -> Record:
    """A table's record: empty if it has none, or if the table has been replaced since."""
    path = record_path(table)
    if not (is_file(table) and path.is_file()):
        return Record()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise DataError(path, None, "a later phrasefeat wrote this record. Upgrade phrasefeat")
        if stored["table_bytes"] != Path(table).stat().st_size:
            return Record()
        return Record([Step(**step) for step in stored["steps"]])
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(path, None, f"this record is damaged ({error}). Restore or delete it") from None
