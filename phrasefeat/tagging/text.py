"""Tokenised text as the user has it, and as a tagger should see it."""

import re
from collections.abc import Iterable, Iterator

from phrasefeat.errors import DataError
from phrasefeat.moses.escapes import escape, unescape
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.by_type import by_type

MARKUP = re.compile(r"</?[A-Za-z][^<>]*>")
TOKEN = re.compile(rf"((?:{MARKUP.pattern}|@@ (?=[^ \t])|[^ \t])+)")
"""An XML tag stays in one piece, and so does a word that BPE has cut."""

_SPELLINGS = {"@-@": "-", "@/@": "/", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_TAGGED_LINES = {
    "conllu": re.compile(r"\d+(\t[^\t]+){9}$"),
    "iob": re.compile(r"(\S+[ \t]){1,3}(O|[BI]-[A-Z]+)([ \t]\S+){0,2}$"),
    "treetagger": re.compile(r"[^\t]+\t[A-Z$][^\t ]*(\t[^\t]+)?$"),
    "slash": re.compile(r"(\S+/(O|[A-Z_-]{3,})( |$))+$"),
    "factored": re.compile(r"([^ |]+\|[^ ]+( |$))+$"),
}


def text_in(chunk: Chunk) -> str:
    """The lines, each ending in LF. ``to_bytes`` gives back any bytes that are not UTF-8."""
    text = chunk.text().decode(errors="surrogateescape")
    return text.replace("\r\n", "\n") if "\r" in text else text


def lines_in(chunk: Chunk) -> list[str]:
    """The lines without their ends."""
    return text_in(chunk).split("\n")[:-1]


def to_bytes(text: str) -> bytes:
    """The inverse of the decoding in ``text_in``."""
    return text.encode(errors="surrogateescape")


def is_regular(line: str) -> bool:
    """Whether single spaces are all there is to the line's tokenisation."""
    if not line or line[0] == " " or line[-1] == " ":
        return False
    return not ("  " in line or "\t" in line or "<" in line or "@@" in line)


def tokens_in(line: str) -> list[str]:
    """Only spaces and tabs separate tokens."""
    return line.split(" ") if is_regular(line) else TOKEN.findall(line)


def as_moses_token(form: str) -> str:
    """A word from a tagged file, escaped once. A space inside it becomes a no-break space."""
    return escape(unescape(form)).replace(" ", "\N{NO-BREAK SPACE}")


@by_type
def readable(token: str) -> str:
    """The word that a token stands for, in valid Unicode and never empty."""
    if token.isalpha():
        return token
    if MARKUP.search(token):
        return "*"
    word = unescape(_SPELLINGS.get(token, token)).replace("@@ ", "").replace(" ", "").replace("’", "'")
    return to_bytes(word).decode(errors="replace") or "*"


def refusing_tagged(chunks: Iterable[Chunk], formats: Iterable[str]) -> Iterator[Chunk]:
    """The chunks of plain text, unless it begins like one of these tagged formats."""
    for chunk in chunks:
        if chunk.first_line == 1:
            lines = [line.strip() for line in lines_in(chunk)[:100] if line.strip() and line[0] not in "#<"]
            for name in formats:
                if 2 * sum(bool(_TAGGED_LINES[name].match(line)) for line in lines) > len(lines):
                    raise DataError(chunk.file, None, f"this text is tagged already. Add --format {name}")
        yield chunk
