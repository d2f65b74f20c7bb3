"""What the matcher knows of each token type, worked out in Python when the type is first met."""

import itertools
from typing import Final, NamedTuple

import numpy as np

from phrasefeat.errors import quoted
from phrasefeat.jit import Bytes, Ints, kernel, wide
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.spelling import cut, fold, split
from phrasefeat.matching.openings import ANY_FAMILY
from phrasefeat.matching.trie import DASH, HYPHEN, UNKNOWN, FlatLexicon
from phrasefeat.moses.tokens import NO_WORD, Segments, Tokens, Vocabulary, extended
from phrasefeat.stream.blocks import find
from phrasefeat.stream.chunk import Chunk

_BPE_PIECE: Final = 1
_HAS_ANGLE: Final = 2
_RULE_SYMBOL: Final = 4
_LACKS_FACTOR: Final = 8
OPEN_ANGLE: Final = ord("<")
CLOSE_ANGLE: Final = ord(">")
_TAG_STARTS: Final = np.array([chr(byte) == "/" or bytes([byte]).isalpha() for byte in range(256)])
_END = "END"


class Types(NamedTuple):
    """By type number. Type ``t`` is the words ``atoms[first_atom[t]:first_atom[t + 1]]``."""

    first_atom: Ints
    atoms: Ints
    family: Ints


class TokenReader:
    """Turns text into tokens whose types are described for one lexicon. For one thread."""

    def __init__(self, lexicon: FlatLexicon, matching: Matching) -> None:
        self._lexicon = lexicon
        self._matching = matching
        self.vocabulary = Vocabulary()
        self._flags: Bytes = np.zeros(1, np.uint8)
        self._any_flags = False
        self.types = Types(np.array([0, 1], np.int32), *np.full((2, 1), UNKNOWN, np.int32))

    def read(self, chunk: Chunk, segments: Segments) -> Tokens:
        """Tokenise. What no match may cover (markup, BPE pieces, rule gaps) gets the type ``NO_WORD``."""
        tokens = self.vocabulary.tokenize(chunk, segments)
        if new := self.vocabulary.new_types():
            self._describe(new.decode(errors="surrogateescape"), self.vocabulary.first_new)
        if self._any_flags and (lacking := _hide(chunk.data, tokens, self._flags)) >= 0:
            token = quoted(chunk.text(tokens.start[lacking], tokens.end[lacking]))
            cause = f"{token} has no factor {self._matching.match_factor}. Factors count from 0"
            raise chunk.error(tokens.start[lacking], cause)
        return tokens

    def _describe(self, lines: str, first: int) -> None:
        forms, flags = self._forms_and_flags(lines)
        self._flags = extended(self._flags, first, flags)
        self._any_flags |= bool(flags.any())
        atoms = split(cut(fold(forms)).replace("\n", f" {_END} "))
        words = np.fromiter(map(self._lexicon.words.get, atoms, itertools.repeat(UNKNOWN)), np.int32)
        is_end = np.fromiter(map(_END.__eq__, atoms), np.bool_)
        words, ends = words[~is_end], np.flatnonzero(is_end) - np.arange(len(flags))
        starts = np.concatenate([[0], ends[:-1]])
        known = np.minimum.reduceat(words, starts) != UNKNOWN
        plain = (ends - starts == 1) & (words[starts] != HYPHEN) & (words[starts] != DASH)
        family = np.where(known, np.where(plain, self._lexicon.trie.family[words[starts]], ANY_FAMILY), UNKNOWN)
        base = self.types.first_atom[first]
        self.types = Types(
            extended(self.types.first_atom, first + 1, (base + ends).astype(np.int32)),
            extended(self.types.atoms, base, words),
            extended(self.types.family, first, family),
        )

    def _forms_and_flags(self, lines: str) -> tuple[str, Bytes]:
        """The factor to match of each type, never empty, and what sets the type apart."""
        delimiter, factor = self._matching.delimiter, self._matching.match_factor
        types = lines.split("\n")[:-1]
        flags = np.zeros(len(types), np.uint8)
        if not factor and not any(mark in lines for mark in (delimiter, "@@", "<", "[")):
            return lines, flags
        forms = []
        for index, token in enumerate(types):
            factors = token.split(delimiter)
            forms.append((factors[factor] if factor < len(factors) else "") or "_")
            flags[index] = (
                _BPE_PIECE * factors[0].endswith("@@")
                | _HAS_ANGLE * ("<" in token)
                | _RULE_SYMBOL * (token[0] == "[" and token[-1] == "]")
                | _LACKS_FACTOR * (factor >= len(factors))
            )
        return "\n".join(forms) + "\n", flags


@kernel
def _hide(data: Bytes, tokens: Tokens, flags: Bytes) -> int:
    """Make ``NO_WORD`` of the tokens that are not whole words. Return one that lacks its factor, or -1."""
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
