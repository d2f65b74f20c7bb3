"""The steps that take a model through a condition: claim the outputs, edit the ini, do the tables."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from phrasefeat.errors import UsageError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.sources import Sources
from phrasefeat.model.files import phrase_file, reordering_files
from phrasefeat.model.fit import Fit, Verdict, refuse_history
from phrasefeat.model.input_rules import input_step
from phrasefeat.model.options import Applying
from phrasefeat.model.survey import survey
from phrasefeat.moses.any_table import Table, open_table
from phrasefeat.moses.ini_paths import set_path
from phrasefeat.moses.ini_settings import allow_length, allow_zones
from phrasefeat.moses.ini_tables import IniTable
from phrasefeat.stream.folder import link
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.output import Output, Outputs, is_file
from phrasefeat.stream.spool import Spilling
from phrasefeat.table.counts import CountColumns
from phrasefeat.table.options import DEFAULT_COUNTING, Counting
from phrasefeat.table.plan import plan_searches
from phrasefeat.table.record import Record, read_record, record_path, stored_size
from phrasefeat.table.widen import anchor_ini, point_ini_at
from phrasefeat.underscores.job import SplitJob, SplitTable
from phrasefeat.underscores.remove import destination, split_step
from phrasefeat.underscores.splitter import Splitter


class Conversion:
    """One run of ``apply``. Making one reads the lists and the starts of the tables, and writes nothing."""

    def __init__(
        self,
        condition: Condition,
        entry: IniTable,
        applying: Applying,
        matching: Matching,
        counting: Counting,
        streaming: Streaming,
    ) -> None:
        self.condition, self.entry = condition, entry
        self._applying, self._streaming = applying, streaming
        self._aligned = condition.union("A")
        self._source = applying.table or phrase_file(entry)
        self._earlier = read_record(self._source)
        refuse_history(condition, self._earlier, self._source)
        self.columns = _count_columns(condition, matching, counting)
        if self.columns:
            self._earlier.refuse_repeats(self.columns.step.columns, self._source)
        self._table = self._open_phrase_table()
        if applying.reordering and not self._aligned:
            raise UsageError("--reordering is for conditions with an A term: no other changes that table")
        files = reordering_files(entry.ini, applying.reordering) if self._aligned else []
        self._reordering = [(named, open_table(file, streaming, reordering=True)) for named, file in files]
        self._sources = Sources(matching)
        self.fit = Fit(condition, self._sources)
        self._inputs = [
            entry.ini.file,
            self._source,
            *(file for _, file in files),
            *matching.files,
            *counting.files,
        ]
        self.rows: int | None = None
        self.split: list[SplitTable] = []
        self.split_tokens = Counter[bytes]()
        self.verdict = Verdict(Counter(), Counter(), set())
        self.notes: list[str] = []
        self.warnings: list[str] = []

    @property
    def rewrites(self) -> bool:
        """Whether the phrase table changes."""
        return bool(self._aligned or self.columns)

    def run(self, folder: Path, spilling: Spilling) -> Path:
        """Write the model, its ini last, and return the path of its phrase table."""
        path = destination(self._table, folder) if self._table and self.rewrites else self._link_name(folder)
        with ExitStack() as links, Outputs(self._inputs, self._streaming) as outputs:
            output = outputs.open(path) if self.rewrites else None
            others = [outputs.open(destination(table, folder)) for _, table in self._reordering]
            record, ini = outputs.open(record_path(path), companion=True), outputs.open(folder / "moses.ini")
            self._point_ini(path, others)
            if self._table and output and self._aligned:
                self._split(self._table, output, others, spilling)
            elif self._table:
                self._survey(self._table, output)
            if not output:
                links.enter_context(link(path, Path(self._source), self._streaming.force))
            record.write(self._record().dump(output.size if output else stored_size(path)))
            ini.write(bytes(self.entry.ini))
        return path

    def _open_phrase_table(self) -> Table | None:
        """None stands for a binarised table that the condition has no need to read."""
        entry = self.entry
        if entry.binarised and not self._applying.table:
            if self.columns or self.condition.union("SA") or entry.type == "PhraseDictionaryBinary":
                cause = (
                    f"{entry.name} is binarised, and {self.condition} needs its text. Give that with --table"
                )
                raise entry.ini.error(entry.line, cause)
            return None
        if not (self.rewrites or is_file(self._source)):
            raise UsageError(f"{self.condition} leaves the table as it is, so --table must be a file")
        table = open_table(self._source, self._streaming, reordering=False)
        if table.rules and self.condition.union("Z"):
            raise entry.ini.error(
                entry.line, "this is a rule table, and only phrase-based decoding obeys zones"
            )
        return table

    def _link_name(self, folder: Path) -> Path:
        """Never the name of a rewritten table, so that a later run cannot write through the link."""
        source = Path(self._source)
        suffix = source.suffix if source.suffix in (".gz", ".bz2", ".minphr") else ""
        return folder / f"{source.name.removesuffix(suffix)}.{self.condition}.link{suffix}"

    def _point_ini(self, path: Path, others: list[Output]) -> None:
        ini = self.entry.ini
        for (named, _), output in zip(self._reordering, others, strict=True):
            set_path(ini, named.line, output.name)
        if self._table:
            weights = [self._applying.weight] * len(self.columns.step.columns) if self.columns else []
            self.notes, self.warnings = point_ini_at(self.entry, path, self._table.scores, weights)
        else:
            set_path(ini, self.entry.line, path)
            self.warnings = anchor_ini(ini)
            self.notes = ["The binarised table was not searched for joined MWEs. --table would do that."]
        if self.condition.union("Z"):
            self.notes += allow_zones(ini)

    def _splitter(self) -> Splitter:
        return Splitter(self.fit.splits, self._sources.matching.delimiter)

    def _split(self, table: Table, output: Output, others: list[Output], spilling: Spilling) -> None:
        with SplitJob(self._splitter(), self._streaming, spilling) as job:
            with job.read(table) as first:
                self.verdict = self.fit.judge(first.joins, self._source, self._applying.own_underscores)
                self.split_tokens = first.joins.split
                self.split.append(job.write(first, output, self.columns))
            for (_, other), other_output in zip(self._reordering, others, strict=True):
                with job.read(other) as first:
                    self.split.append(job.write(first, other_output))
        self.rows = self.split[0].rows
        self.warnings += [warning for table in self.split for warning in table.warnings]
        if not table.rules:
            self.notes += allow_length(self.entry.ini, self.split[0].longest)

    def _survey(self, table: Table, output: Output | None) -> None:
        widen = (self.columns, output) if self.columns and output else None
        self.rows, joins = survey(table, self._splitter(), self._streaming, widen)
        self.verdict = self.fit.judge(joins, self._source, self._applying.own_underscores)

    def _record(self) -> Record:
        """What was done to the rows stays in it. What the input needs is said anew."""
        steps = [step for step in self._earlier.steps if step.input is None]
        steps.append(input_step(self.condition, self._sources, self.verdict.seen))
        if self._aligned:
            steps.append(split_step(self._aligned, self._sources.matching, self.fit.split_lists))
        if self.columns:
            asked = "-".join(f"D_{scheme}" for scheme in self.condition.schemes("D"))
            steps.append(replace(self.columns.step, condition=asked or self.columns.step.condition))
        return Record(steps)


def _count_columns(condition: Condition, matching: Matching, counting: Counting) -> CountColumns | None:
    if condition.schemes("D") or counting.bilingual:
        return CountColumns(plan_searches(condition.schemes("D"), matching, counting), matching, counting)
    if counting != DEFAULT_COUNTING:
        raise UsageError(f"{condition} has no D term, so it takes no options for count columns")
    return None
