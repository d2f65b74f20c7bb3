"""Reads a user's list: one entry a line, words separated by spaces or ``_``, then any columns after a tab."""

import re
from collections.abc import Iterator

from phrasefeat.errors import DataError
from phrasefeat.lexicon.spelling import fold, plain, split
from phrasefeat.stream.reader import decode

MAX_ENTRY_LENGTH = 400
_LOOSE_HYPHEN = re.compile(" (?:@-@|-) ")
_FAULTS = {
    "\r": "this line holds a lone CR. Save the list with LF or CRLF line ends",
    "|||": "this line holds '|||', like a table row. A list has one entry a line",
}


def parse_list(content: bytes, file: str) -> tuple[list[str], int]:
    """The entries, folded, and the number of lines that were skipped for holding one word."""
    entries, skipped = [], 0
    for number, line in folded_lines(content, file):
        entry = parse_entry(line.partition("\t")[0], file, number)
        if " " in plain(entry):
            entries.append(entry)
        elif entry:
            skipped += 1
    return entries, skipped


def folded_lines(content: bytes, file: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, trimmed, with their numbers."""
    text = decode(content, file).replace("\ufeff", "")  # Lists are often several files put together.
    lines = enumerate(map(str.strip, fold(text).split("\n")), 1)
    return ((number, line) for number, line in lines if line)


def parse_entry(folded: str, file: str, line: int) -> str:
    """One entry with single spaces between its words, and its hyphens closed up."""
    for mark, cause in _FAULTS.items():
        if mark in folded:
            raise DataError(file, line, cause)
    if len(folded) > MAX_ENTRY_LENGTH:
        raise DataError(file, line, f"this entry is over {MAX_ENTRY_LENGTH} characters, the limit. Delete it")
    entry = " ".join(split(folded.replace("_", " ")))
    return _LOOSE_HYPHEN.sub("-", entry) if "-" in entry else entry
