"""The findings about where the paths of a moses.ini lead."""

from collections.abc import Iterator
from pathlib import Path

from phrasefeat.model.findings import Finding, in_ini
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.moses.ini_paths import files_at, locate, named_files, text_file
from phrasefeat.moses.ini_reordering import BINARY_SUFFIXES, IniReordering
from phrasefeat.moses.ini_tables import IniTable
from phrasefeat.moses.table_file import binary_kind

_COPY_SECONDS = 2
"""Files that were copied together differ this much in age, in any order."""
_LM_SECTIONS_AND_TYPES = ("lmodel-file", "KENLM")


def path_findings(ini: Ini) -> Iterator[Finding]:
    """The files that are missing or empty, or that Moses finds only when started in the ini's folder."""
    relative = []
    for named in named_files(ini):
        place = locate(ini, named.path) if named.path else None
        exact = {named.line.section, named.line.fields[0]} & set(_LM_SECTIONS_AND_TYPES)
        if place is None or (exact and not place.exists()):
            yield in_ini(
                "error", ini, named.line, f"{named.path or 'the path'} does not exist. Correct the path"
            )
        elif exact and not place.stat().st_size:
            yield in_ini("error", ini, named.line, f"{named.path} is empty. Build the language model again")
        elif not Path(named.path).is_absolute():
            relative.append(named)
    if relative:
        message = f"Moses looks for {relative[0].path} from wherever it is started. Make the paths absolute"
        yield in_ini("warning", ini, relative[0].line, message)


def phrase_file_findings(entry: IniTable) -> Iterator[Finding]:
    """Whether Moses would load the file that is meant."""
    ini, line, place = entry.ini, entry.line, locate(entry.ini, entry.path)
    if "path" not in line.options and line.section == "feature":
        yield in_ini("error", ini, line, f"{entry.name} has no path=. Give one")
    if place is None or not entry.path:
        return
    if entry.binarised:
        binary = next(filter(binary_kind, files_at(place)), None)
        text = text_file(ini, entry.path.removesuffix(".minphr"))
        if binary is None:
            message = f"{entry.type} needs a binarised table, and {entry.path} is none"
            yield in_ini("error", ini, line, f"{message}. Binarise it, or write PhraseDictionaryMemory")
        elif text and _is_older(binary, text):
            yield in_ini("warning", ini, line, f"{binary.name} is older than {text.name}. Binarise it again")
    elif not place.exists():
        yield in_ini("error", ini, line, f"{entry.type} adds nothing to its path. Write {files_at(place)[0]}")
    else:
        yield from _twin_findings(ini, line, place)


def reordering_binary(ini: Ini, entry: IniReordering) -> Path | None:
    """The binarised table that Moses would take before any text."""
    place = locate(ini, entry.path)
    return next(
        (file for suffix in BINARY_SUFFIXES if place and (file := Path(f"{place}{suffix}")).exists()), None
    )


def reordering_file_findings(ini: Ini, entry: IniReordering) -> Iterator[Finding]:
    """Whether a binarised table hides the text that is meant."""
    binary, text = reordering_binary(ini, entry), text_file(ini, entry.path)
    if text and binary:
        message = f"Moses loads {binary.name} in place of {text.name}"
        if _is_older(binary, text):
            yield in_ini("error", ini, entry.line, f"{message}, which is newer. Delete it, or binarise again")
        elif text.name == Path(entry.path).name:
            yield in_ini("warning", ini, entry.line, f"{message}. Delete it if it is of an earlier table")
    elif text and binary_kind(text):
        yield in_ini("error", ini, entry.line, f"Moses adds {text.suffix} itself. Take it off the path")
    elif text:
        yield from _twin_findings(ini, entry.line, text)


def _twin_findings(ini: Ini, line: Line, text: Path) -> Iterator[Finding]:
    if Path(f"{text}.gz").exists():
        message = f"Moses loads {text.name}, but its filter script takes {text.name}.gz. Keep one"
        yield in_ini("warning", ini, line, message)


def _is_older(binary: Path, text: Path) -> bool:
    return binary.stat().st_mtime + _COPY_SECONDS < text.stat().st_mtime
