"""Finds the text tables of a model that is to be rewritten."""

from collections.abc import Sequence
from pathlib import Path

from phrasefeat.errors import UsageError
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_paths import files_at, locate, text_file
from phrasefeat.moses.ini_reordering import IniReordering, reordering_tables
from phrasefeat.moses.ini_tables import IniTable
from phrasefeat.stream.options import StrPath


def phrase_file(entry: IniTable) -> Path:
    """The file or folder that an ini loads its phrase table from."""
    place = _existing(entry.ini, entry.line, entry.path)
    if entry.binarised:
        return next((file for file in files_at(place) if file.suffix == ".minphr"), place)
    return text_file(entry.ini, entry.path) or place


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
