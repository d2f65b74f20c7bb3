"""Reads a user's list: one entry a line, words separated by spaces or ``_``, then any columns after a tab."""

import re

from phrasefeat.errors import DataError
from phrasefeat.lexicon.spelling import fold, plain, split
from phrasefeat.stream.reader import decode

MAX_ENTRY_LENGTH = 400
_LOOSE_HYPHEN = re.compile(" (?:@-@|-) ")
_CSV_ROW = re.compile(r"[^ ][,;](?! )")
_QUOTED_CELL = re.compile(r'"((?! )(?:[^"]|"")+)"')
"""As spreadsheets write it. A tokenised quotation has spaces inside its marks."""


def parse_list(content: bytes, file: str) -> tuple[list[str], int]:
    """The entries, folded, and the number of lines that were skipped for holding one word."""
    entries, skipped = [], 0
    for number, line in folded_lines(content, file):
        written = readings(line.partition("\t")[0], file, number)
        multiword = [entry for entry in written if " " in plain(entry)]
        entries += multiword
        skipped += bool(written) and not multiword
    return entries, skipped


def folded_lines(content: bytes, file: str) -> list[tuple[int, str]]:
    """The lines that are not blank, trimmed, with their numbers."""
    text = fold(decode(content, file).replace("\ufeff", ""))  # Lists are often several files put together.
    lines = [(number, line) for number, line in enumerate(map(str.strip, text.split("\n")), 1) if line]
    for number, line in lines:
        if "\r" in line:
            raise DataError(
                file, number, "this line holds a lone CR. Save the list with LF or CRLF line ends"
            )
    if len(lines) > 1 and "\t" not in text and all(_CSV_ROW.search(line) for _, line in lines):
        raise DataError(file, lines[0][0], "this list looks like CSV. Save it with tabs between the columns")
    return lines


def readings(cell: str, file: str, line: int) -> list[str]:
    """The entry in a folded cell, with single spaces between its words and its hyphens closed up.

    A no-break space may be part of a token, or come with text that was pasted. It gives both readings.
    """
    if "|||" in cell:
        raise DataError(file, line, "this line holds '|||', like a table row. A list has one entry a line")
    if len(cell) > MAX_ENTRY_LENGTH:
        raise DataError(file, line, f"this entry is over {MAX_ENTRY_LENGTH} characters, the limit. Delete it")
    if '"' in cell and (inner := _QUOTED_CELL.fullmatch(cell.strip())):
        cell = inner[1].replace('""', '"')
    cell = cell.replace("_", " ")
    entries = filter(None, dict.fromkeys([" ".join(split(cell)), " ".join(cell.split())]))
    return [_LOOSE_HYPHEN.sub("-", entry) if "-" in entry else entry for entry in entries]
