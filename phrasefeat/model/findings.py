"""What ``check`` finds."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from phrasefeat.errors import DataError
from phrasefeat.moses.ini import Ini, Line

Severity: TypeAlias = Literal["error", "warning"]
"""An error is what Moses would reject or lose when it loads the model as it is."""


@dataclass(frozen=True)
class Finding:
    """One fault, at its first place. ``message`` has the cause and the remedy."""

    severity: Severity
    file: str
    line: int | None
    message: str

    @classmethod
    def of(cls, error: DataError) -> "Finding":
        """The finding for what a reader refused."""
        return cls("error", error.file, error.line, error.cause)

    def __str__(self) -> str:
        return f"{self.severity}: {DataError(self.file, self.line, self.message)}"


def in_ini(severity: Severity, ini: Ini, line: Line | None, message: str) -> Finding:
    """A finding about a line of an ini, or about all of it."""
    return Finding(severity, ini.file, line.number if line else None, message)
