"""The findings about one text table."""

from collections.abc import Iterator
from pathlib import Path

from phrasefeat.model.findings import Finding, Severity
from phrasefeat.model.inspection import NO_LAST_LF, REPEATED, UNKNOWN_PROPERTY, UNSORTED, Seen
from phrasefeat.model.pairs import Inspected, Pairs
from phrasefeat.moses import row_faults as faults
from phrasefeat.stream.output import is_file
from phrasefeat.stream.reader import has_bom, input_name
from phrasefeat.underscores.job import FILTER_LIMIT

_MEND = "Mend or delete such rows"
_EITHER: dict[int, tuple[Severity, str]] = {
    faults.EMPTY_SOURCE: ("error", f"the source is empty, so Moses skips the row. {_MEND}"),
    faults.NEGATIVE_SCORE: (
        "error",
        "a score is negative. Moses takes its logarithm, and then never uses the row. Write x as exp(x)",
    ),
    faults.FEW_FACTORS: (
        "error",
        "a token has fewer factors than the ini names. Correct the one or the other",
    ),
    faults.ENDS_IN_CR: ("warning", "the line ends in CRLF, and Moses' tools expect LF. Use dos2unix"),
    UNSORTED: (
        "warning",
        "this row belongs further up, and Moses' binarisers need the order. Use LC_ALL=C sort",
    ),
}
_PHRASES: dict[int, tuple[Severity, str]] = _EITHER | {
    faults.MALFORMED_ALIGNMENT: ("error", f"the fourth field is no alignment such as '0-0 1-2'. {_MEND}"),
    faults.POINT_OUTSIDE: (
        "error",
        f"an alignment point lies outside its phrase, and Moses would read beyond it. Points count from 0. {_MEND}",
    ),
    faults.ODD_SPARSE: ("error", f"the sixth field is not pairs of a name and a value. {_MEND}"),
    UNKNOWN_PROPERTY: ("error", "Moses' text loader does not know this {{property}}. Delete it, or binarise"),
    faults.NO_ALIGNMENT: ("warning", "no alignment is given, so processPhraseTableMin needs -encoding None"),
    faults.ODD_BLANKS: ("warning", "a tab or a doubled space breaks a probing table. Write single spaces"),
    REPEATED: ("warning", "this pair is in the table already, which crashes processPhraseTableMin. Keep one"),
    NO_LAST_LF: ("warning", "the last line has no line end. Is the file cut short?"),
}
_REORDERING: dict[int, tuple[Severity, str]] = _EITHER | {
    faults.EXTRA_FIELDS: ("error", f"a reordering row must end with its scores. {_MEND}"),
    faults.ODD_BLANKS: (
        "warning",
        "Moses never finds a phrase with a tab or a doubled space. Write single spaces",
    ),
    REPEATED: ("error", "this pair is in the table already. Moses loses the earlier row: keep one"),
    NO_LAST_LF: ("error", "the last line has no line end, so Moses drops it. Is the file cut short?"),
}
_COMPRESSIONS = {b"\x1f\x8b": ".gz", b"BZh": ".bz2", b"\xfd7zXZ": ".xz", b"\x28\xb5\x2f\xfd": ".zst"}


def table_findings(inspected: Inspected, pairs: Pairs, longest_used: int | None) -> Iterator[Finding]:
    """What is amiss in a table that was read to its end. Moses looks up ``longest_used`` source words at most."""
    table, inspection = inspected
    name, found = input_name(table.path), dict(inspection.faults)
    if is_file(table.path):
        yield from _storage_findings(Path(table.path))
        if UNSORTED in found and not table.rules and (repeats := pairs.repeated(inspected)):
            found[REPEATED] = repeats
    if table.rules:
        found.pop(faults.NO_ALIGNMENT, None)  # A rule without gaps needs none.
    for fault, (severity, message) in (_REORDERING if table.reordering else _PHRASES).items():
        if seen := found.get(fault):
            yield counted(severity, name, Seen(1, seen.line) if fault == UNSORTED else seen, message)
    if table.reordering or table.rules:
        return
    if longest_used and (seen := inspection.longer_than(longest_used)):
        message = (
            f"the source has over {longest_used} words, so Moses never uses it. Raise [max-phrase-length]"
        )
        yield counted("warning", name, seen, message)
    if seen := inspection.longer_than(FILTER_LIMIT):
        message = f"the source has over {FILTER_LIMIT} words, so filter-model-given-input.pl drops the row"
        yield counted("warning", name, seen, f"{message}. Use binarize-model.perl to keep it")


def counted(severity: Severity, file: str, seen: Seen, message: str) -> Finding:
    """One finding for all rows with the same fault."""
    return Finding(severity, file, seen.line, message + f" ({seen.rows:,} rows in all)" * (seen.rows > 1))


def _storage_findings(path: Path) -> Iterator[Finding]:
    with path.open("rb") as file:
        head = file.peek(8)
        stored = next((suffix for magic, suffix in _COMPRESSIONS.items() if head.startswith(magic)), None)
    if stored and not stored == path.suffix == ".gz":
        severity: Severity = "warning" if stored == path.suffix == ".bz2" else "error"
        message = f"this file is compressed as {stored}, and Moses relies on plain text, or gzip named *.gz"
        yield Finding(severity, str(path), None, f"{message}. Rename or recompress it")
    if has_bom(path):
        message = "Moses takes the byte order mark for a part of the first word. Save the file without one"
        yield Finding("warning", str(path), 1, message)
