"""The files that a moses.ini names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.moses.ini import Ini, Line
from phrasefeat.stream.options import StrPath

_SUFFIXES = ("", ".gz", ".minphr", ".minlexr", ".binphr.idx", ".binlexr.idx")
"""What Moses or its filter script may add to a path."""
_PATH_OPTION = re.compile(r"((\w+-)?path|sparse-(words|clusters)-[^=]+)=")
_PATH_FIELD = {
    "ttable-file": 4,
    "distortion-file": 3,
    "generation-file": 3,
    "lmodel-file": 3,
    "global-lexical-file": 1,
    "weight-file": 0,
}


@dataclass(frozen=True)
class NamedFile:
    """A field of a line that holds a path, after ``prefix``."""

    line: Line
    index: int
    prefix: str

    @property
    def path(self) -> str:
        return self.line.fields[self.index].removeprefix(self.prefix)


def named_files(ini: Ini) -> Iterator[NamedFile]:
    """Every path in an ini."""
    for line in ini.section("feature"):
        for index, field in enumerate(line.fields):
            if option := _PATH_OPTION.match(field):
                yield NamedFile(line, index, option.group())
    for section, index in _PATH_FIELD.items():
        yield from (NamedFile(line, index, "") for line in ini.section(section) if index < len(line.fields))


def locate(ini: Ini, path: str) -> Path | None:
    """Where a path of the ini leads: from the working directory, as for Moses, or else from beside the ini."""
    return next((place for place in (Path(path), Path(ini.file).parent / path) if files_at(place)), None)


def files_at(path: Path) -> list[Path]:
    """The existing files that a path in an ini can stand for."""
    return [file for suffix in _SUFFIXES if (file := Path(f"{path}{suffix}")).exists()]


def text_file(ini: Ini, path: str) -> Path | None:
    """The file at a path of the ini, or else the one with ``.gz`` added."""
    place = locate(ini, path)
    return next((file for file in (place, Path(f"{place}.gz")) if place and file and file.is_file()), None)


def set_path(ini: Ini, line: Line, path: StrPath) -> None:
    """Point the line of a table at another file."""
    named = next(named for named in named_files(ini) if named.line is line and named.prefix in ("", "path="))
    line.replace(named.index, named.prefix + for_moses(path))


def for_moses(path: StrPath) -> str:
    """A path that Moses can read in an ini, wherever it is started."""
    absolute = str(Path(path).parent.resolve() / Path(path).name)
    if re.search(r"[ \t\r\n#]", absolute):
        raise DataError(absolute, None, "a moses.ini cannot hold a path with a space or #. Move or rename it")
    return absolute


def anchor_paths(ini: Ini) -> list[str]:
    """Make the relative paths absolute. Return those that lead nowhere, which stay as they are."""
    lost = []
    for named in named_files(ini):
        if not Path(named.path).is_absolute():
            if found := locate(ini, named.path):
                named.line.replace(named.index, named.prefix + for_moses(found))
            else:
                lost.append(named.path)
    return lost
