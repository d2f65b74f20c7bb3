"""Alignment-only integration, table by table."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path

from phrasefeat.errors import DataError, UsageError
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.moses.any_table import Table, open_table, paths_of
from phrasefeat.moses.ini_reordering import BINARY_SUFFIXES
from phrasefeat.stream.folder import output_folder
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import READ_ONLY_SUFFIXES, Output, Outputs, is_file
from phrasefeat.stream.spool import DEFAULT_SPILLING, Spilling
from phrasefeat.table.record import EVERY_TOKEN, Record, Step, read_record, record_path
from phrasefeat.underscores.job import SplitJob, SplitTable
from phrasefeat.underscores.joined import choice_of
from phrasefeat.underscores.splitter import Joins, Splitter, TokenCounts


@dataclass(frozen=True, kw_only=True)
class RemovalSummary:
    """What ``remove_underscores`` did. ``split`` and ``left`` count the tokens of the phrase tables."""

    tables: list[SplitTable]
    split: TokenCounts
    left: TokenCounts
    lists: list[ListInfo]
    seconds: float
    warnings: list[str]


def remove_underscores(
    tables: StrPath | Sequence[StrPath],
    folder: StrPath,
    scheme: str | None,
    *,
    matching: Matching = DEFAULT_MATCHING,
    spilling: Spilling = DEFAULT_SPILLING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> RemovalSummary:
    """Split the joined MWEs in the source phrases of a model's tables.

    Each result is sorted and has unique pairs. Rows that become one are merged, by their counts.

    Args:
        tables: Text phrase, rule and reordering tables, in any order. Give those of a model together.
        folder: Where the new tables go, under the names of the old. With one table, ``-`` is standard output.
        scheme: Split the tokens whose words are an entry of this scheme. None splits every inner underscore.

    Raises:
        UsageError: The options contradict each other.
        DataError: An input is malformed, or an output exists. Nothing is written.
    """
    started = time.perf_counter()
    paths = paths_of(tables)
    if not paths:
        raise UsageError("name the tables to split")
    choice, lists = choice_of(scheme, matching)
    lists_split = EVERY_TOKEN if scheme is None else Scheme.parse(scheme)
    step = split_step(lists_split, matching, lists)
    opened = sorted((open_table(path, streaming) for path in paths), key=lambda table: table.reordering)
    joins, written = Joins(), []
    with (
        nullcontext() if folder == STANDARD and len(paths) == 1 else output_folder(folder) as place,
        Outputs([*paths, *matching.files], streaming) as outputs,
        SplitJob(Splitter(choice, matching.delimiter), streaming, spilling.near(place)) as job,
    ):
        for table, output, record in [_claim(table, place, outputs, lists_split) for table in opened]:
            with job.read(table) as first:
                if table.reordering == opened[0].reordering:  # The others would count the same phrases again.
                    joins.add(first.joins)
                written.append(job.write(first, output))
            if record:
                steps = read_record(table.path).after_split(lists_split).steps
                record.write(Record([*steps, step]).dump(output.size))
    return RemovalSummary(
        tables=written,
        split=TokenCounts.of(joins.split),
        left=TokenCounts.of(joins.left),
        lists=lists,
        seconds=round(time.perf_counter() - started, 3),
        warnings=_warnings(opened, written),
    )


def split_step(scheme: Scheme, matching: Matching, lists: list[ListInfo]) -> Step:
    """Splitting, as the record describes it."""
    return Step(f"A_{scheme}", [], asdict(matching), [asdict(info) for info in lists])


def destination(table: Table, folder: Path) -> Path:
    """Where a table's new form goes: under its old name, unless Moses could not read that."""
    default = "reordering-table.gz" if table.reordering else "phrase-table.gz"
    path = folder / (Path(table.path).name if is_file(table.path) else default)
    path = path.with_suffix(".gz") if path.suffix in READ_ONLY_SUFFIXES else path
    for binary in (Path(f"{path}{suffix}") for suffix in BINARY_SUFFIXES):
        if table.reordering and binary.exists():
            raise DataError(binary, None, f"Moses would load this in place of the new {path.name}. Delete it")
    return path


def _claim(
    table: Table, folder: Path | None, outputs: Outputs, scheme: Scheme
) -> tuple[Table, Output, Output | None]:
    """A table with its output and its record's."""
    read_record(table.path).refuse_split(scheme, table.path)
    path = destination(table, folder) if folder else STANDARD
    output = outputs.open(path)
    record = outputs.open(record_path(path), companion=True) if folder and not table.reordering else None
    return table, output, record


def _warnings(tables: list[Table], written: list[SplitTable]) -> list[str]:
    warnings = [warning for table in written for warning in table.warnings]
    if not any(table.split for table in written):
        warnings.append("no token was split. Was the training text joined, and with these lists?")
    elif not any(table.reordering for table in tables):
        files = (Path(table.path).parent.glob("reordering-table*") for table in tables if is_file(table.path))
        if beside := min((file for found in files for file in found), default=None):
            warnings.append(
                f"{beside} was not split. Give it in the same command: Moses scores a pair that is missing "
                "from the reordering table as the best possible, and says nothing."
            )
    return warnings
