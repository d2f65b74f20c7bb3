"""The phrase tables of a moses.ini, in either style: finding one, and pointing it at a wider table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_paths import files_at, locate, text_file
from phrasefeat.moses.probabilities import numbers_in
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import read_lines

_MEMORY = "PhraseDictionaryMemory"
_TEXT_TYPES = (_MEMORY, "PhraseDictionaryScope3", "RuleTable")
_BINARY_TYPES = ("PhraseDictionaryCompact", "PhraseDictionaryOnDisk", "PhraseDictionaryBinary", "ProbingPT")
_OLD_TYPES = {
    "0": _MEMORY,
    "6": _MEMORY,
    "1": _BINARY_TYPES[2],
    "2": _BINARY_TYPES[1],
    "12": _BINARY_TYPES[0],
}
_BINARY_OPTIONS = ("in-memory", "load")


@dataclass(frozen=True)
class IniTable(ABC):
    """A line that loads a phrase or rule table from a file."""

    ini: Ini
    line: Line
    name: str
    type: str
    path: str
    scores: int

    @property
    def binarised(self) -> bool:
        """Whether the line names a binary table."""
        return self.type in _BINARY_TYPES

    def is_at(self, path: StrPath) -> bool:
        """Whether this is the table in ``path``, or a binarised one with its name."""
        place = locate(self.ini, self.path)
        return place is not None and Path(path).exists() and any(map(Path(path).samefile, files_at(place)))

    def is_glue(self) -> bool:
        """Whether this is the glue grammar of a hierarchical model, whose first rule starts a sentence."""
        file = text_file(self.ini, self.path)
        if file is None or self.binarised:
            return "glue" in Path(self.path).name
        return self.scores == 1 and next(read_lines(file), b"").startswith(b"<s> [")

    @abstractmethod
    def retarget(self, path: str, new_weights: Sequence[float] = ()) -> None:
        """Load the text table in ``path`` instead, which has one more score for each new weight."""


class _FeatureTable(IniTable):
    """A line of ``[feature]``."""

    def retarget(self, path: str, new_weights: Sequence[float] = ()) -> None:
        if new_weights:
            self._widen(new_weights)
        self.line.set_option("path", path)
        if self.binarised:
            for line, name in self.ini.feature_names().items():  # A change of type would renumber them.
                if line.fields[0] in (self.type, _MEMORY):
                    line.set_option("name", name)
            self.line.replace(0, _MEMORY)
            for option in _BINARY_OPTIONS:
                self.line.set_option(option, None)

    def _widen(self, weights: Sequence[float]) -> None:
        for line in self.ini.section("feature"):
            if self.name in line.options.get("components", line.options.get("members", "")).split(","):
                cause = f"{self.name} is a part of this table, so it cannot get a score by itself"
                raise self.ini.error(line, f"{cause}. Rewrite each part without --ini, then edit the ini")
        self.line.set_option("num-features", str(self.scores + len(weights)))
        if tuneable := self.line.options.get("tuneable-components"):
            self.line.set_option("tuneable-components", tuneable + ",1" * len(weights))
        # With no line of weights, Moses takes 1 for each score.
        lines = self.ini.weight_lines(self.name) or [
            self.ini.add("weight", f"{self.name}=" + " 1" * self.scores)
        ]
        for line in [lines[-1], *self.ini.weight_lines(self.name, "alternate-weight-setting")]:
            if len(line.fields) - 1 != self.scores:
                cause = f"{self.name} has {len(line.fields) - 1} weights for {self.scores} scores"
                raise self.ini.error(line, f"{cause}, which Moses refuses. Give one for each")
            if not numbers_in(" ".join(line.fields[1:]).encode(errors="replace")):
                raise self.ini.error(line, "these weights are not all numbers. Write them as in 0.2 -1e-05")
            line.append(" ".join(map(_weight, weights)))


class _OldTable(IniTable):
    """A line of ``[ttable-file]``: type, input factors, output factors, number of scores, path."""

    def retarget(self, path: str, new_weights: Sequence[float] = ()) -> None:
        if new_weights:
            self._widen(new_weights)
        self.line.replace(4, path)
        if self.binarised:
            self.line.replace(0, "0")

    def _widen(self, weights: Sequence[float]) -> None:
        """``[weight-t]`` lists the weights of all tables, one a line."""
        tables, lines = self.ini.section("ttable-file"), self.ini.section("weight-t")
        widths = [_score_count(self.ini, line, line.fields[3]) for line in tables]
        if len(lines) < sum(widths):
            cause = f"[weight-t] has {len(lines)} weights for {sum(widths)} scores, which Moses refuses"
            raise self.ini.error(self.line, f"{cause}. Give one a line")
        for weight in reversed(weights):
            self.ini.insert_after(lines[sum(widths[: tables.index(self.line) + 1]) - 1], _weight(weight))
        self.line.replace(3, str(self.scores + len(weights)))


def phrase_tables(ini: Ini) -> list[IniTable]:
    """The tables that an ini loads from files, in order."""
    tables: list[IniTable] = []
    for line, name in ini.feature_names().items():
        if line.fields[0] in (*_TEXT_TYPES, *_BINARY_TYPES):
            scores = _score_count(ini, line, line.options.get("num-features", ""))
            tables.append(
                _FeatureTable(ini, line, name, line.fields[0], line.options.get("path", ""), scores)
            )
    for line in ini.section("ttable-file"):
        if len(line.fields) < 5:
            raise ini.error(line, "Moses wants five fields here. Put the table's type first: 0 for text")
        if kind := _OLD_TYPES.get(line.fields[0]):
            name = f"{kind}{sum(table.type == kind for table in tables)}"
            tables.append(
                _OldTable(ini, line, name, kind, line.fields[4], _score_count(ini, line, line.fields[3]))
            )
    return tables


def choose_table(ini: Ini, path: StrPath | None, name: str | None) -> IniTable:
    """The table that ``name`` names, or else the one in ``path``, or else the only one but a glue grammar."""
    tables = phrase_tables(ini)
    if not tables:
        raise ini.error(None, "no phrase table is loaded from a file here. Is this a moses.ini?")
    if name is None:
        chosen = [table for table in tables if path and table.is_at(path)]
        chosen = chosen or [table for table in tables if not table.is_glue()] or tables
    else:
        chosen = [table for table in tables if table.name == name]
    if len(chosen) != 1:
        choices = ", ".join(f"{table.name} ({table.path})" for table in chosen or tables)
        raise ini.error(None, f"which table is meant? Give --feature with one of these names: {choices}")
    return chosen[0]


def _score_count(ini: Ini, line: Line, text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10_000:
        raise ini.error(line, f"this table needs its number of scores, not {text!r}")
    return int(text)


def _weight(weight: float) -> str:
    return repr(float(weight)).removesuffix(".0")
