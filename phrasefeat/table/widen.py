"""What every job that adds columns shares: names, the loop over rows, the record and the ini."""

import os
import shlex
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from phrasefeat.errors import UsageError
from phrasefeat.moses.ini import Ini
from phrasefeat.moses.ini_paths import anchor_paths, for_moses, locate
from phrasefeat.moses.ini_tables import IniTable, choose_table
from phrasefeat.moses.rows import Rows, split_rows
from phrasefeat.moses.table_file import open_phrase_table
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite
from phrasefeat.stream.options import STANDARD, Streaming, StrPath
from phrasefeat.stream.output import READ_ONLY_SUFFIXES, Data, Outputs, is_file
from phrasefeat.stream.reader import input_name
from phrasefeat.table.options import IniUpdate
from phrasefeat.table.record import Record, Step, read_record, record_path

Tally = TypeVar("Tally")
_BINARISERS = {
    "PhraseDictionaryCompact": "processPhraseTableMin -in {table} -out {stem} -nscores {scores}",
    "ProbingPT": "CreateProbingPT --input-pt {table} --output-dir {stem}.probing --num-scores {scores}",
    "PhraseDictionaryOnDisk": "CreateOnDiskPt 1 1 {scores} 100 2 {table} {stem}.ondisk",
}


class Columns(Protocol[Tally]):
    """Some new columns, and running totals of what went into them."""

    @property
    def step(self) -> Step:
        """The columns as the record describes them."""

    def append(self, chunk: Chunk, rows: Rows) -> tuple[Data, Tally]:
        """The rows with their new scores. Called from any thread."""

    def add(self, tally: Tally) -> None:
        """Add a chunk's tally to the totals. Called from one thread."""


@dataclass(frozen=True, kw_only=True)
class TableSummary:
    """What was written. ``scores`` is the new number of scores, and ``bytes`` the size of the input's text."""

    input: str
    output: str
    record: str | None
    ini: str | None
    condition: str
    rows: int
    scores: int
    bytes: int
    seconds: float
    megabytes_per_second: float
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Widening:
    """A job that adds columns to a table. Making one reads the ini, so that its faults show at once."""

    def __init__(self, table: StrPath, output: StrPath | None, ini: IniUpdate | None, condition: str) -> None:
        self._started = time.perf_counter()
        self._table = table
        self._output = output or (labelled(table, condition) if is_file(table) else STANDARD)
        self._ini = ini
        self._ini_output = ini and (ini.output or labelled(ini.path, condition))
        self.ini_table = ini and choose_table(Ini.read(ini.path), table, ini.feature)
        if ini and not is_file(self._output):
            raise UsageError("--ini needs the table written to a file, for the ini to name. Give one with -o")
        if ini and not (ini.output or is_file(ini.path)):
            raise UsageError("an ini from a pipe has no name to build the new one on. Give --ini-output")

    def run(self, columns: Columns[Tally], inputs: list[StrPath], streaming: Streaming) -> TableSummary:
        """Write the table, its record and, last, the ini. ``inputs`` are the other files that the job reads."""
        with Outputs([self._table, self._ini.path if self._ini else None, *inputs], streaming) as outputs:
            table = open_phrase_table(self._table, streaming)
            output = outputs.open(self._output)
            record = (
                outputs.open(record_path(self._output), companion=True) if is_file(self._output) else None
            )
            ini = outputs.open(self._ini_output) if self._ini_output else None
            earlier = self._earlier_record()
            earlier.refuse_repeats(columns.step.columns, self._table)
            added = len(columns.step.columns)
            notes, warnings = self._edit_ini(table.scores, added)

            def work(chunk: Chunk) -> tuple[Data, tuple[int, int, Tally]]:
                text, tally = columns.append(chunk, split_rows(chunk, table.scores))
                return text, (chunk.lines, chunk.size, tally)

            rows = size = 0
            for chunk_rows, chunk_size, tally in rewrite(table.chunks, work, output, streaming):
                rows, size = rows + chunk_rows, size + chunk_size
                columns.add(tally)
            if record:
                record.write(Record([*earlier.steps, columns.step]).dump(output.size))
            if ini and self.ini_table:
                ini.write(bytes(self.ini_table.ini))
        seconds = time.perf_counter() - self._started
        return TableSummary(
            input=input_name(self._table),
            output=os.fspath(self._output),
            record=record.name if record else None,
            ini=ini.name if ini else None,
            condition=columns.step.condition,
            rows=rows,
            scores=table.scores + added,
            bytes=size,
            seconds=round(seconds, 3),
            megabytes_per_second=round(size / seconds / 1e6, 1),
            notes=notes,
            warnings=warnings,
        )

    def _earlier_record(self) -> Record:
        """The ini may name the table through a link of ``apply``, which has a fuller record."""
        entry = self.ini_table
        link = locate(entry.ini, entry.path) if entry and entry.is_at(self._table) else None
        return linked if link and (linked := read_record(link)).steps else read_record(self._table)

    def _edit_ini(self, scores: int, added: int) -> tuple[list[str], list[str]]:
        if not (self._ini and self.ini_table):
            return [], []
        notes, warnings = point_ini_at(self.ini_table, self._output, scores, [self._ini.weight] * added)
        if not self.ini_table.is_at(self._table):
            notes.insert(
                0, f"The new table takes the place of {self.ini_table.name} ({self.ini_table.path})."
            )
        return notes, warnings


def point_ini_at(
    entry: IniTable, table: StrPath, scores: int, weights: list[float]
) -> tuple[list[str], list[str]]:
    """Edit an ini for a table that had ``scores`` scores and gets one more a weight. Return notes and warnings."""
    if entry.scores != scores:
        cause = f"{entry.name} has {entry.scores} scores here, but the table has {scores}"
        raise entry.ini.error(entry.line, f"{cause}. Give the ini that belongs to this table")
    path = for_moses(table)
    entry.retarget(path, weights)
    warnings = anchor_ini(entry.ini)
    notes = []
    if weights:
        notes.append(f"New weights start at {weights[0]:g}. The model now wants tuning, in a fresh folder.")
    if entry.binarised:
        command = _BINARISERS.get(entry.type, _BINARISERS["PhraseDictionaryCompact"]).format(
            table=shlex.quote(path), stem=shlex.quote(path.removesuffix(".gz")), scores=scores + len(weights)
        )
        notes.append(f"The new ini loads the text table. To binarise it: {command}")
    return notes, warnings


def anchor_ini(ini: Ini) -> list[str]:
    """Make an ini's paths absolute, and return a warning for each that cannot be."""
    return [f"the ini names {lost}, which was not found. It stays relative." for lost in anchor_paths(ini)]


def labelled(path: StrPath, label: str) -> Path:
    """A name beside ``path`` with ``label`` in it: ``phrase-table.LABEL.gz``, ``moses.LABEL.ini``."""
    path = Path(path)
    if path.suffix in (".gz", *READ_ONLY_SUFFIXES):
        return path.with_suffix(f".{label}.gz")
    if path.suffix in (".ini", ".txt", ".pt"):
        return path.with_suffix(f".{label}{path.suffix}")
    return Path(f"{path}.{label}")
