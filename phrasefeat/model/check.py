"""Finds, without Moses, what would make it crash or silently go wrong."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.model import check_files
from phrasefeat.model.check_ini import ini_findings
from phrasefeat.model.check_table import counted, table_findings
from phrasefeat.model.describe import verify_arpa
from phrasefeat.model.files import record_of
from phrasefeat.model.findings import Finding, in_ini
from phrasefeat.model.inspection import inspect_table
from phrasefeat.model.pairs import Inspected, Pairs
from phrasefeat.moses.any_table import open_table, paths_of
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_paths import locate, text_file
from phrasefeat.moses.ini_reordering import IniReordering, reordering_tables, scores_of_type
from phrasefeat.moses.ini_settings import max_phrase_length, reads_markup, table_factors
from phrasefeat.moses.ini_tables import IniTable, phrase_tables
from phrasefeat.moses.row_faults import Factors
from phrasefeat.moses.table_file import binary_kind, other_kind
from phrasefeat.stream.options import DEFAULT_STREAMING, Streaming, StrPath
from phrasefeat.stream.output import is_file
from phrasefeat.stream.reader import input_name, read_chunks
from phrasefeat.stream.spool import DEFAULT_SPILLING, Spilling


@dataclass(frozen=True)
class CheckSummary:
    """What ``check`` found. ``tables`` has the number of rows of each text table that was read to its end."""

    findings: list[Finding]
    tables: dict[str, int]
    errors: int


def check(
    paths: StrPath | Sequence[StrPath],
    *,
    spilling: Spilling = DEFAULT_SPILLING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> CheckSummary:
    """Validate text tables, or a moses.ini with all that it names. A fault is a finding, not an exception.

    A phrase table and a reordering table that are given together are also compared.
    """
    checker = _Checker(streaming, spilling)
    tables = []
    for path in paths_of(paths):
        with checker.noting(path):
            if _is_ini(path):
                checker.check_model(Ini.read(path))
            else:
                tables.append(checker.check_table(path))
    for phrases, reordering in itertools.product(tables, repeat=2):
        if reordering.table.reordering and not (phrases.table.reordering or phrases.table.rules):
            checker.compare(phrases, reordering)
    findings = list(dict.fromkeys(checker.findings))
    return CheckSummary(findings, checker.rows, sum(finding.severity == "error" for finding in findings))


def _is_ini(path: StrPath) -> bool:
    if Path(path).suffix == ".ini":
        return True
    if not is_file(path) or binary_kind(Path(path)):
        return False
    with closing(read_chunks(path)) as chunks:
        first = next(chunks, None)
    return first is not None and other_kind(first.split()[:200], "") == "a moses.ini"


class _Checker:
    def __init__(self, streaming: Streaming, spilling: Spilling) -> None:
        self.findings: list[Finding] = []
        self.rows: dict[str, int] = {}
        self._streaming = streaming
        self._pairs = Pairs(streaming, spilling)

    @contextmanager
    def noting(self, path: StrPath) -> Iterator[None]:
        """What stops the reading of one file is a finding, and the others are still read."""
        try:
            yield
        except DataError as error:
            self.findings.append(Finding.of(error))
        except OSError as error:
            self.findings.append(
                Finding("error", error.filename or input_name(path), None, error.strerror or str(error))
            )

    def check_table(
        self, path: StrPath, named: tuple[Ini, Line] | None = None, reordering: bool | None = None
    ) -> Inspected:
        factors, longest = Factors.of(), None
        if named:
            source, target = table_factors(named[1])
            factors = Factors.of(len(source), len(target), named[0].value("factor-delimiter") or "|")
            longest = max_phrase_length(named[0])
        table = open_table(path, self._streaming, reordering=reordering)
        inspected = Inspected(table, inspect_table(table, factors, self._streaming))
        self.rows[input_name(path)] = inspected.inspection.rows
        self.findings += table_findings(inspected, self._pairs, longest)
        return inspected

    def compare(self, phrases: Inspected, reordering: Inspected) -> None:
        paths = phrases.table.path, reordering.table.path
        if all(map(is_file, paths)) and (seen := self._pairs.missing(phrases, reordering)):
            message = (
                f"{Path(paths[1]).name} lacks this pair, and Moses silently gives it the best score there is"
            )
            remedy = "Rewrite the two tables together"
            self.findings.append(counted("warning", input_name(paths[0]), seen, f"{message}. {remedy}"))

    def check_model(self, ini: Ini) -> None:
        self.findings += [*ini_findings(ini), *check_files.path_findings(ini)]
        phrase_texts = []
        for entry in phrase_tables(ini):
            with self.noting(ini.file):
                phrase_texts += self._check_phrases(entry)
        for named in reordering_tables(ini):
            with self.noting(ini.file):
                self._check_reordering(ini, named, phrase_texts)
        for line in ini.section("feature"):
            file = locate(ini, line.options.get("path", "")) if line.fields[0] == "KENLM" else None
            if file and file.is_file() and file.stat().st_size:
                with self.noting(file):
                    verify_arpa(file, self._streaming)

    def _check_phrases(self, entry: IniTable) -> list[tuple[Line, Inspected]]:
        ini = entry.ini
        self.findings += check_files.phrase_file_findings(entry)
        if (found := record_of(entry)) and found[1].terms("Z") and not reads_markup(ini):
            message = f"this model is for {found[1].condition}, but Moses would translate <zone> as a word"
            self.findings.append(in_ini("warning", ini, None, f"{message}. Set [xml-input] to exclusive"))
        if entry.binarised or not (file := text_file(ini, entry.path)):
            return []
        inspected = self.check_table(file, (ini, entry.line), reordering=False)
        if inspected.table.scores != entry.scores:
            message = (
                f"{entry.name} has {entry.scores} scores here, but {file.name} has {inspected.table.scores}"
            )
            self.findings.append(in_ini("error", ini, entry.line, f"{message}. Correct this and the weights"))
        return [(entry.line, inspected)]

    def _check_reordering(
        self, ini: Ini, entry: IniReordering, phrases: list[tuple[Line, Inspected]]
    ) -> None:
        self.findings += check_files.reordering_file_findings(ini, entry)
        file = text_file(ini, entry.path)
        if not file or binary_kind(file) or check_files.reordering_binary(ini, entry):
            return
        inspected = self.check_table(file, (ini, entry.line), reordering=True)
        table = inspected.table
        if scores_of_type(entry.type) != table.scores or table.by_source != ("f" in entry.type.split("-")):
            rows = f"{table.scores} scores for each {'source' if table.by_source else 'pair'}"
            message = f"{file.name} has {rows}, which is not the type {entry.type!r}. Correct the type"
            self.findings.append(in_ini("error", ini, entry.line, message))
        sides = 1 if table.by_source else 2
        for line, phrase_table in phrases:
            if table_factors(line)[:sides] == table_factors(entry.line)[:sides]:
                self.compare(phrase_table, inspected)
