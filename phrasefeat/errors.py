"""The errors that a user can mend. The command line turns each into one message and an exit status."""

import importlib
from os import PathLike
from types import ModuleType


class PhrasefeatError(Exception):
    """Base of the errors raised on purpose."""


class UsageError(PhrasefeatError):
    """The request itself is wrong, whatever the files hold."""


class DataError(PhrasefeatError):
    """A file cannot be used as it is. ``cause`` says why, and what to do about it."""

    def __init__(self, file: str | PathLike[str], line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = str(file)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise PhrasefeatError(
            f"this needs {module} ({error}). In the phrasefeat checkout, run: pip install '.[{extra}]'"
        ) from error


def quoted(text: bytes, limit: int = 60) -> str:
    """A piece of a user's file, short enough and safe to print in a message."""
    return repr(text[:limit].decode(errors="replace") + ("..." if len(text) > limit else ""))
