"""Reads text in which another tool has tagged the names."""

import re
from collections.abc import Iterator, Sequence

from phrasefeat.errors import DataError, quoted
from phrasefeat.names.entities import Entity, is_name_label
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.text import as_moses_token, lines_in, to_bytes

Tagged = tuple[list[str], list[str]]
"""A sentence's tokens and their tags."""

_FIELD = re.compile(r"[^ \t]+")
_IOB_TAG = re.compile(r"O|[BIESLU]-[A-Za-z][\w-]*")
_SLASH_TAG = re.compile(r"[A-Z][A-Z_-]*")
_COMMENT = re.compile(r"# *(newdoc|newpar|[\w. -]+=)")


def read_slash(chunk: Chunk) -> Iterator[Tagged]:
    """Stanford NER's ``Ada/PERSON Lovelace/PERSON wrote/O``, a sentence a line."""
    for number, line in enumerate(lines_in(chunk), chunk.first_line):
        tokens, tags = [], []
        for field in _FIELD.findall(line):
            token, _, tag = field.rpartition("/")
            if not token or not _SLASH_TAG.fullmatch(tag):
                cause = f"{quoted(to_bytes(field))} is not word/TAG. Is --format slash right?"
                raise DataError(chunk.file, number, cause)
            tokens.append(as_moses_token(token))
            tags.append(tag)
        yield tokens, tags


def read_iob(chunk: Chunk) -> Iterator[Tagged]:
    """CoNLL columns: a token a line, after its number if it has one, and a blank line after a sentence."""
    rows: list[list[str]] = []
    tags: list[str] = []
    for number, line in enumerate([*lines_in(chunk), ""], chunk.first_line):
        fields = _FIELD.findall(line)
        if not fields and rows:
            numbered = all(len(row) > 2 and row[0].isdecimal() for row in rows) and rows[0][0] in ("0", "1")
            yield [as_moses_token(row[numbered]) for row in rows], tags
            rows, tags = [], []
        elif fields and fields[0] != "-DOCSTART-" and not _COMMENT.match(line):
            if found := list(filter(_IOB_TAG.fullmatch, fields[1:])):
                rows.append(fields)
                # Other columns may hold syntactic chunks, or later ones the names inside names.
                tags.append(next((tag for tag in found if is_name_label(tag[2:])), "O"))
            elif not line.startswith("#"):
                cause = f"{quoted(to_bytes(line))} has no tag such as O or B-PER. Is --format iob right?"
                raise DataError(chunk.file, number, cause)


def entities_of(tags: Sequence[str]) -> Iterator[Entity]:
    """Decode IO, IOB1, IOB2, BIOES or BILOU tags."""
    start, current, closed = 0, "O", False
    for index, tag in enumerate([*tags, "O"]):
        place, label = (tag[0], tag[2:]) if tag[1:2] == "-" else ("I", tag)
        if label != current or place in "BSU" or closed:
            if current != "O":
                yield start, index, current
            start, current = index, label
        closed = place in "ELSU"
