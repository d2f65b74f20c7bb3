"""Tells the words among tokens from markup, BPE pieces and the symbols of rules, and picks their factor."""

from typing import Final

import numpy as np

from phrasefeat.errors import quoted
from phrasefeat.jit import Bytes, kernel, wide
from phrasefeat.moses.tokens import NO_WORD, Segments, Tokens, Vocabulary, extended
from phrasefeat.stream.blocks import find
from phrasefeat.stream.chunk import Chunk

OPEN_ANGLE: Final = ord("<")
CLOSE_ANGLE: Final = ord(">")
_TAG_STARTS: Final = np.array([chr(byte) == "/" or bytes([byte]).isalpha() for byte in range(256)])
_BPE_PIECE: Final = 1
_HAS_ANGLE: Final = 2
_RULE_SYMBOL: Final = 4
_LACKS_FACTOR: Final = 8


class WordReader:
    """Tokenises, giving the type ``NO_WORD`` to every token that is not a whole word. For one thread."""

    def __init__(self, delimiter: str, factor: int = 0) -> None:
        self._delimiter = delimiter
        self._factor = factor
        self._flags: Bytes = np.zeros(1, np.uint8)
        self._any_flags = False
        self.vocabulary = Vocabulary()
        self.new_forms = ""
        """The chosen factor of each type that the last ``read`` added, one a line and never empty."""

    def read(self, chunk: Chunk, segments: Segments) -> Tokens:
        """The tokens of some segments."""
        tokens = self.vocabulary.tokenize(chunk, segments)
        self.new_forms, flags = self._forms(self.vocabulary.new_types().decode(errors="surrogateescape"))
        self._flags = extended(self._flags, self.vocabulary.first_new, flags)
        self._any_flags |= bool(flags.any())
        if self._any_flags and (lacking := _hide(chunk.data, tokens, self._flags)) >= 0:
            token = quoted(chunk.text(tokens.start[lacking], tokens.end[lacking]))
            raise chunk.error(
                tokens.start[lacking], f"{token} has no factor {self._factor}. Factors count from 0"
            )
        return tokens

    def _forms(self, lines: str) -> tuple[str, Bytes]:
        """The chosen factor of each type, and flags for what sets the type apart."""
        flags = np.zeros(lines.count("\n"), np.uint8)
        if not self._factor and not any(mark in lines for mark in (self._delimiter, "@@", "<", "[")):
            return lines, flags
        forms = []
        for index, token in enumerate(lines.split("\n")[:-1]):
            factors = token.split(self._delimiter)
            present = self._factor < len(factors)
            forms.append(f"{(present and factors[self._factor]) or '_'}\n")
            flags[index] = (
                _BPE_PIECE * factors[0].endswith("@@")
                | _HAS_ANGLE * ("<" in token)
                | _RULE_SYMBOL * (token[0] == "[" and token[-1] == "]")
                | _LACKS_FACTOR * (not present)
            )
        return "".join(forms), flags


@kernel
def _hide(data: Bytes, tokens: Tokens, flags: Bytes) -> int:
    """Make ``NO_WORD`` of the tokens that are not whole words. Return one that lacks its factor, or -1.

    As in Moses, a tag runs from ``<`` and a letter or ``/`` to the next ``>``, over any spaces.
    """
    for segment in range(len(tokens.first) - 1):
        last = tokens.first[segment + 1] - 1
        limit = wide(tokens.end[last])
        tag_end, close, after_piece = wide(0), wide(-1), False
        for token in range(tokens.first[segment], last):
            kind = flags[tokens.type[token]]
            start, end = wide(tokens.start[token]), wide(tokens.end[token])
            while kind & _HAS_ANGLE and tag_end < end:
                angle = find(data, max(start, tag_end), end, OPEN_ANGLE)
                if close < angle:
                    close = find(data, angle, limit, CLOSE_ANGLE)
                if angle == end or close == limit or not _TAG_STARTS[data[angle + 1]]:
                    break
                tag_end = close + 1
            if start < tag_end or after_piece or kind & (_BPE_PIECE | _RULE_SYMBOL):
                tokens.type[token] = NO_WORD
            elif kind & _LACKS_FACTOR:
                return token
            after_piece = kind & _BPE_PIECE != 0
    return -1
