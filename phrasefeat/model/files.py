"""Finds the files of a model from its ini: its tables, and the record beside them."""

from collections.abc import Sequence
from pathlib import Path

from phrasefeat.errors import UsageError
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_paths import files_at, locate, text_file
from phrasefeat.moses.ini_reordering import IniReordering, reordering_tables
from phrasefeat.moses.ini_tables import IniTable, choose_table, phrase_tables
from phrasefeat.stream.options import StrPath
from phrasefeat.table.record import Record, read_record, record_path

_BINARISED_AS = (".minphr", ".probing", ".ondisk")


def phrase_file(entry: IniTable) -> Path:
    """The file or folder that an ini loads its phrase table from."""
    place = _existing(entry.ini, entry.line, entry.path)
    if entry.binarised:
        return next((file for file in files_at(place) if file.suffix == ".minphr"), place)
    return text_file(entry.ini, entry.path) or place


def record_of(entry: IniTable) -> tuple[Path, Record] | None:
    """The record of a table and its place. A binarised table shares that of the text beside it."""
    place = locate(entry.ini, entry.path)
    if place is None:
        return None
    stem = place.with_suffix("") if place.suffix in _BINARISED_AS else place
    for table in (phrase_file(entry), Path(f"{stem}.gz"), stem):
        if (record := read_record(table)).steps:
            return record_path(table), record
    return None


def find_record(ini: Ini, feature: str | None) -> tuple[Path, Record]:
    """The record of the table called ``feature``, or else of the only table that has one."""
    found = [record for entry in phrase_tables(ini) if (record := record_of(entry))]
    if feature is None and len(found) == 1:
        return found[0]
    entry = choose_table(ini, None, feature)
    if record := record_of(entry):
        return record
    cause = f"{phrase_file(entry)} has no record of a condition, or has changed since"
    raise ini.error(
        entry.line, f"{cause}. Give an ini that apply wrote, tuned or not, but not a filtered one"
    )


def reordering_files(ini: Ini, given: Sequence[StrPath]) -> list[tuple[IniReordering, StrPath]]:
    """Each reordering table of an ini with its text. ``given`` stand in for them, in order."""
    entries = reordering_tables(ini)
    if given and len(given) != len(entries):
        raise UsageError(f"{ini.file} has {len(entries)} reordering tables. Give one --reordering for each")
    return list(zip(entries, given or [_reordering_text(ini, entry) for entry in entries], strict=True))


def _reordering_text(ini: Ini, entry: IniReordering) -> Path:
    _existing(ini, entry.line, entry.path)
    if file := text_file(ini, entry.path):
        return file
    cause = "this reordering table is binarised, and cannot be rewritten. Give its text with --reordering"
    raise ini.error(entry.line, cause)


def _existing(ini: Ini, line: Line, path: str) -> Path:
    if path and (place := locate(ini, path)):
        return place
    raise ini.error(line, f"{path or 'the table'} was not found, here or beside the ini. Correct the path")
