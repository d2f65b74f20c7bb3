"""A moses.ini as Moses reads it, which can be edited in place: every byte that is not edited stays."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

from phrasefeat.errors import DataError
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name, read_whole

_FIELD = re.compile(r"[^ \t\r\n]+")


@dataclass(eq=False)
class Line:
    """One line, with its line end. ``number`` is None if it was not in the file."""

    text: str
    section: str
    number: int | None = None

    @property
    def fields(self) -> list[str]:
        """What stands before any comment, split at blanks."""
        return [field.group() for field in self._fields()]

    def _fields(self) -> list[re.Match[str]]:
        return list(_FIELD.finditer(self.text.partition("#")[0]))

    def replace(self, index: int, value: str) -> None:
        """Change one field. An empty value deletes it."""
        start, end = self._fields()[index].span()
        self.text = (self.text[:start] + value if value else self.text[:start].rstrip()) + self.text[end:]

    def append(self, value: str) -> None:
        """Add fields after the last one."""
        self.replace(-1, f"{self.fields[-1]} {value}")

    @property
    def options(self) -> dict[str, str]:
        """The ``key=value`` fields of a feature line."""
        return {key: value for key, _, value in (field.partition("=") for field in self.fields[1:])}

    def set_option(self, key: str, value: str | None) -> None:
        """Change, add or, with None, delete a ``key=value`` field."""
        field = "" if value is None else f"{key}={value}"
        for index, present in enumerate(self.fields):
            if present.startswith(f"{key}="):
                return self.replace(index, field)
        if field:
            self.append(field)


class Ini:
    """The lines of a moses.ini, new style or old."""

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.lines: list[Line] = []
        self._newline = "\r\n" if "\r\n" in text else "\n"
        section = ""
        for number, content in enumerate(re.findall(r"[^\n]*\n|[^\n]+", text), 1):
            if header := re.match(r"\s*\[([^\]#]*)\]", content):
                section = header[1]
            self.lines.append(Line(content, section, number))

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Read a file. Bytes that are not UTF-8 survive."""
        return cls(read_whole(path, "a moses.ini", 16).decode(errors="surrogateescape"), input_name(path))

    def __bytes__(self) -> bytes:
        return "".join(line.text for line in self.lines).encode(errors="surrogateescape")

    def section(self, name: str) -> list[Line]:
        """The lines with content in all sections of one name."""
        lines = (line for line in self.lines if line.section == name)
        return [line for line in lines if line.fields and not line.fields[0].startswith("[")]

    def value(self, name: str) -> str | None:
        """The value of a setting such as ``[factor-delimiter]``."""
        return next((line.fields[0] for line in self.section(name)), None)

    def set_value(self, name: str, value: str) -> None:
        """Change or add such a setting."""
        if lines := self.section(name):
            lines[0].replace(0, value)
        else:
            self.add(name, value)

    def add(self, section: str, content: str) -> Line:
        """Add a line at the end of a section, which is made if need be."""
        if not any(line.section == section for line in self.lines):
            self.insert_after(self.insert_after(self.lines[-1], ""), f"[{section}]").section = section
        headers = [line for line in self.lines if line.section == section and line.fields]
        return self.insert_after(headers[-1], content)

    def insert_after(self, line: Line, content: str) -> Line:
        """Add a line after another."""
        if not line.text.endswith("\n"):
            line.text += self._newline
        new = Line(content + self._newline, line.section)
        self.lines.insert(self.lines.index(line) + 1, new)
        return new

    def feature_names(self) -> dict[Line, str]:
        """The name of each line of ``[feature]``. One without ``name=`` is numbered among those of its type."""
        names, unnamed = {}, Counter[str]()
        for line in self.section("feature"):
            kind = line.fields[0]
            names[line] = line.options.get("name") or f"{kind}{unnamed[kind]}"
            unnamed[kind] += "name" not in line.options
        return names

    def weight_lines(self, name: str, section: str = "weight") -> list[Line]:
        """The lines that give a feature's weights. Moses takes the last."""
        return [line for line in self.section(section) if line.fields[0] == f"{name}="]

    def error(self, line: Line | None, cause: str) -> DataError:
        """An error about a line, or about the whole file."""
        return DataError(self.file, line.number if line else None, cause)
