"""Prints what a job did: for people on standard error, or as JSON."""

import dataclasses
import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from phrasefeat.stream.options import STANDARD

_CRASH_WORDS = re.compile(
    "error|killed|abort|exception|core dumped|can't read|can't locate|died at|exit code|permission denied"
    "|segmentation fault|no such file|no space left|un(known|recognized) option",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Report:
    """The user's choice of ``--quiet`` and ``--json``."""

    quiet: bool
    as_json: bool

    def summary(self, result: Any, lines: Iterable[str], output: str | None = None) -> None:
        """Tell how a job went. ``result`` is its dataclass; its ``warnings`` show even with ``--quiet``.

        JSON goes to standard output, unless that is where ``output`` went.
        """
        if self.as_json:
            print(_as_json(result), file=sys.stderr if output == STANDARD else sys.stdout)
            return
        warnings = [f"Warning: {warning}" for warning in getattr(result, "warnings", ())]
        for line in warnings if self.quiet else [*lines, *warnings]:
            print(line, file=sys.stderr)

    def answer(self, result: Any, lines: Iterable[str]) -> None:
        """Print a result that is itself what the user asked for."""
        print(_as_json(result) if self.as_json else "\n".join(lines))


def _as_json(result: Any) -> str:
    return json.dumps(dataclasses.asdict(result), default=str)


def examples(items: Iterable[str], most: int = 10) -> str:
    """Some of the user's phrases for a summary.

    Moses' EMS takes a step for crashed if its log holds a word such as "error", so a phrase like
    "trial and error" is passed over.
    """
    return ", ".join([item for item in items if not _CRASH_WORDS.search(item)][:most])


def table(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """Rows of cells as lines. ``align`` has a ``<`` or ``>`` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
