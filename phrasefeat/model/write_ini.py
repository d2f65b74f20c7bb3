"""A whole moses.ini, from the files of a model."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from phrasefeat.errors import DataError, UsageError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.model.describe import factors_of, lm_order, reordering_type
from phrasefeat.model.fit import refuse_joined
from phrasefeat.model.inspection import inspect_table
from phrasefeat.moses.any_table import Table, open_table, paths_of
from phrasefeat.moses.ini import Ini
from phrasefeat.moses.ini_paths import for_moses
from phrasefeat.moses.ini_reordering import weights_of_type
from phrasefeat.moses.ini_settings import allow_length, allow_zones
from phrasefeat.moses.probabilities import numbers_in
from phrasefeat.moses.row_faults import Factors
from phrasefeat.moses.rows import DELIMITER
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs, is_file
from phrasefeat.table.record import read_record

_CHART_SETTINGS = {
    "search-algorithm": "3",
    "inputtype": "3",
    "cube-pruning-pop-limit": "1000",
    "non-terminals": "X",
}


@dataclass(frozen=True)
class IniSummary:
    """What ``write_ini`` read from the files. ``count_columns`` of the ``scores`` start at the weight 0."""

    output: str
    scores: int
    count_columns: int
    reordering_types: list[str]
    lm_orders: list[int]
    notes: list[str] = field(default_factory=list)


def write_ini(
    table: StrPath,
    lm: StrPath | Sequence[StrPath],
    output: StrPath = STANDARD,
    *,
    reordering: StrPath | Sequence[StrPath] = (),
    reordering_types: Sequence[str] = (),
    glue: StrPath | None = None,
    condition: str | None = None,
    factor_delimiter: str = "|",
    streaming: Streaming = DEFAULT_STREAMING,
) -> IniSummary:
    """Write a moses.ini with absolute paths and the untuned weights of Moses' own training.

    Args:
        table: A text phrase or rule table.
        lm: One language model or several, ARPA or binary.
        reordering: Text reordering tables.
        reordering_types: Their types, in order, where neither their names nor their rows tell.
        glue: The glue grammar of a rule table. None is ``glue-grammar`` beside the table.
        condition: Gives ``[xml-input]`` for a ``Z`` term, and a last column for each ``D`` term. None is
            what the table's record says.

    Raises:
        DataError: A file is not what it is given as, or the output exists.
    """
    models, reorderings = paths_of(lm), paths_of(reordering)
    inputs = [table, *models, *reorderings, *([glue] if glue else [])]
    if not all(map(is_file, inputs)):
        raise UsageError("an ini can name only files, not - or a pipe")
    if reordering_types and len(reordering_types) != len(reorderings):
        raise UsageError("give one --reordering-type for each --reordering, or none")
    with Outputs(inputs, streaming) as outputs:
        destination, draft = outputs.open(output), _Draft(factor_delimiter, streaming)
        phrases = open_table(table, streaming, reordering=False)
        columns, zones = _what_condition_needs(phrases, condition)
        if condition is not None:
            _refuse_unsplit(table, Condition.parse(condition), factor_delimiter, streaming)
        draft.add_phrases(phrases, columns, glue)
        kinds: Sequence[str | None] = reordering_types or [None] * len(reorderings)
        types = [
            draft.add_reordering(number, *pair)
            for number, pair in enumerate(zip(reorderings, kinds, strict=True))
        ]
        orders = [draft.add_lm(number, path) for number, path in enumerate(models)]
        draft.add_settings(phrases, zones)
        destination.write(bytes(draft.ini))
    return IniSummary(os.fspath(output), phrases.scores, columns, types, orders, draft.notes)


def _what_condition_needs(table: Table, condition: str | None) -> tuple[int, bool]:
    """The number of count columns, and whether the input has zones."""
    record = read_record(table.path)
    parsed = Condition(tuple(record.terms("SADZ"))) if condition is None else Condition.parse(condition)
    recorded = sum(len(step.columns) for step in record.steps)
    columns = recorded or len(parsed.schemes("D"))
    if columns > recorded and not _ends_in_counts(table, columns):
        cause = f"{parsed} needs a table with count columns, and this has none"
        raise DataError(
            table.path, None, f"{cause}. Run add-count first, or apply on an ini without --condition"
        )
    return columns, bool(parsed.union("Z"))


def _refuse_unsplit(table: StrPath, condition: Condition, delimiter: str, streaming: Streaming) -> None:
    if condition.union("A") and not condition.union("S") and not read_record(table).terms("A"):
        refuse_joined(
            table,
            delimiter,
            "Run remove-underscores first, or apply on an ini without --condition",
            streaming,
        )


def _ends_in_counts(table: Table, columns: int) -> bool:
    """A count is written as exp(count), so it is never below 1, unlike most probabilities."""
    rows = (numbers_in(field) for row in table.sample for field in row.split(DELIMITER)[2:3])
    return columns < table.scores and all(min(scores[-columns:], default=1) >= 1 for scores in rows)


class _Draft:
    """An ini being put together."""

    def __init__(self, delimiter: str, streaming: Streaming) -> None:
        self.ini = Ini("[input-factors]\n\n[mapping]\n0 T 0\n\n[feature]\n\n[weight]\n", "moses.ini")
        self.notes: list[str] = []
        self._delimiter = delimiter
        self._streaming = streaming
        for kind, weight in ("UnknownWordPenalty", 1), ("WordPenalty", -1), ("PhrasePenalty", 0.2):
            self._add(kind, f"{kind}0", [weight])

    def add_phrases(self, table: Table, columns: int, glue: StrPath | None) -> None:
        self._add_table(
            "PhraseDictionaryMemory",
            "TranslationModel0",
            table,
            [0.2] * (table.scores - columns) + [0] * columns,
        )
        last_factor = max(map(int, factors_of(table, self._delimiter)[0].split(",")))
        for factor in range(last_factor + 1):
            self.ini.add("input-factors", str(factor))
        if glue and not table.rules:
            raise UsageError("--glue goes with a rule table, and this is a phrase table")
        if table.rules:
            glue = glue or Path(table.path).with_name("glue-grammar")
            if not Path(glue).exists():
                raise DataError(
                    glue, None, "a rule table needs its glue grammar, which is not here. Give --glue"
                )
            rules = open_table(glue, self._streaming, reordering=False)
            self._add_table("PhraseDictionaryMemory", "TranslationModel1", rules, [1] * rules.scores)
            self.ini.add("mapping", "1 T 1")

    def add_reordering(self, number: int, path: StrPath, given: str | None) -> str:
        table = open_table(path, self._streaming, reordering=True)
        kind, assumed = reordering_type(table, given)
        if assumed:
            self.notes.append(f"{path} is taken for {kind}. If it is hier or phrase, give --reordering-type.")
        weights = [0.3] * (weights_of_type(kind) or 0)
        self._add_table("LexicalReordering", f"LexicalReordering{number}", table, weights, f"type={kind}")
        return kind

    def add_lm(self, number: int, path: StrPath) -> int:
        order = lm_order(path)
        self._add("KENLM", f"LM{number}", [0.5], "factor=0", f"path={for_moses(path)}", f"order={order}")
        return order

    def add_settings(self, table: Table, zones: bool) -> None:
        if self._delimiter != "|":
            self.ini.add("factor-delimiter", self._delimiter)
        if table.rules:
            for name, value in [
                *_CHART_SETTINGS.items(),
                ("max-chart-span", "20"),
                ("max-chart-span", "1000"),
            ]:
                self.ini.add(name, value)
            return
        self._add("Distortion", "Distortion0", [0.3])
        self.ini.add("distortion-limit", "6")
        self.notes += allow_length(self.ini, max(inspect_table(table, Factors.of(), self._streaming).lengths))
        self.notes += allow_zones(self.ini) if zones else []

    def _add_table(self, kind: str, name: str, table: Table, weights: Sequence[float], *options: str) -> None:
        source, target = factors_of(table, self._delimiter)
        place = f"path={for_moses(table.path)} input-factor={source} output-factor={target}"
        self._add(kind, name, weights, f"num-features={len(weights)}", *options, place)

    def _add(self, kind: str, name: str, weights: Sequence[float], *options: str) -> None:
        self.ini.add("feature", " ".join([kind, f"name={name}", *options]) if options else kind)
        self.ini.add("weight", " ".join([f"{name}=", *map(str, weights)]))
