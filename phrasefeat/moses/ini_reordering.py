"""The lexicalised reordering tables of a moses.ini, in either style, and their types."""

from dataclasses import dataclass

from phrasefeat.moses.ini import Ini, Line

ORIENTATIONS = {"msd": 3, "mslr": 4, "monotonicity": 2, "leftright": 2}
BINARY_SUFFIXES = (".minlexr", ".binlexr.idx")
"""Moses adds these to the path, and takes such a file before any text."""


@dataclass(frozen=True)
class IniReordering:
    """A line that loads a reordering table."""

    line: Line
    type: str
    path: str


def reordering_tables(ini: Ini) -> list[IniReordering]:
    """The reordering tables that an ini loads from files, in order."""
    tables = [
        IniReordering(line, line.options.get("type", ""), line.options["path"])
        for line in ini.section("feature")
        if line.fields[0] == "LexicalReordering" and "path" in line.options
    ]
    for line in ini.section("distortion-file"):
        if len(line.fields) < 4:
            raise ini.error(line, "Moses wants four fields here: factors, type, number of scores, path")
        tables.append(IniReordering(line, line.fields[1], line.fields[3]))
    return tables


def scores_of_type(kind: str) -> int | None:
    """The scores in a row of a type such as ``wbe-msd-bidirectional-fe``, if it names its orientations."""
    parts = kind.split("-")
    size = next((ORIENTATIONS[part] for part in parts if part in ORIENTATIONS), None)
    return size and size * (2 if "bidirectional" in parts else 1)


def weights_of_type(kind: str) -> int | None:
    """Its weights: one a score, or with ``collapseff`` one a direction. Moses goes by this, not ``num-features``."""
    parts = kind.split("-")
    return (2 if "bidirectional" in parts else 1) if "collapseff" in parts else scores_of_type(kind)
