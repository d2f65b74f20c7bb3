"""Files with a token a line, whose chunks must end where a sentence does."""

import re
from collections.abc import Iterable, Iterator

from phrasefeat.errors import DataError
from phrasefeat.stream.chunk import Chunk

BLANK_LINE = rb"[ \t\r]*"
_LONGEST_SENTENCE = 8 << 20


def whole_sentences(chunks: Iterable[Chunk], last_line: bytes, called: str) -> Iterator[Chunk]:
    """Cut the chunks anew, each after a line that the pattern ``last_line`` matches whole."""
    through_last = re.compile(rb"(?s:.*)^(?:%s)\n" % last_line, re.MULTILINE)
    rest, file, line = bytearray(), "", 1
    for chunk in chunks:
        text, file = chunk.text(), chunk.file
        if found := through_last.match(text):
            whole = Chunk.of(bytes(rest) + text[: found.end()], file, line)
            rest, line = bytearray(text[found.end() :]), line + whole.lines
            yield whole
        else:
            rest += text
        if len(rest) > _LONGEST_SENTENCE:
            raise DataError(file, line, f"no sentence ends within 8 MiB of here. Each must end in {called}")
    if rest:
        yield Chunk.of(bytes(rest), file, line)
