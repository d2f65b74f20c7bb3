"""Reads TreeTagger's columns: a word, its tag and perhaps its lemma, with SGML tags on lines between."""

import itertools
import re
from collections.abc import Iterator

from phrasefeat.definite.reading import make_word
from phrasefeat.definite.sentence import Sentence
from phrasefeat.definite.strategies import Strategy
from phrasefeat.definite.words import Word
from phrasefeat.errors import DataError, quoted
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import as_moses_token, lines_in, text_in, to_bytes
from phrasefeat.tagging.vertical import BLANK_LINE, whole_sentences

_CLOSING_TAG = re.compile(r"</s>|<s(?: [^<>]*)?/>")
_BLANK_INSIDE = re.compile(r"\S[ \t]*\n[ \t]*\n\s*\S")
_LOOK_AHEAD = 1 << 16
_LAST_LINES = {
    "</s>": rb"[ \t]*(?:%s)[ \t\r]*" % _CLOSING_TAG.pattern.encode(),
    "blank": BLANK_LINE,
    "SENT": rb"[^\t\n]+\tSENT(?:\t[^\n]*|[ \r]*)",
}
_SENT_WARNING = (
    "lines were ended at each SENT tag, which may not be where the corpus' lines end. "
    "To stay parallel, put each line between <s> and </s> before tagging"
)


def with_ending(chunks: Iterator[Chunk], warnings: list[str]) -> tuple[str, Iterator[Chunk]]:
    """The surest kind of sentence end that the file begins with, and its chunks cut at those ends."""
    first, text = [], ""
    for chunk in chunks:
        first.append(chunk)
        text = (text + text_in(chunk))[:_LOOK_AHEAD]
        if len(text) == _LOOK_AHEAD or _CLOSING_TAG.search(text):
            break
    ending = "</s>" if _CLOSING_TAG.search(text) else "blank" if _BLANK_INSIDE.search(text) else "SENT"
    if ending == "SENT" and text.count("\tSENT") > 1:
        warnings.append(_SENT_WARNING)
    called = "</s>, a blank line or the tag SENT"
    return ending, whole_sentences(itertools.chain(first, chunks), _LAST_LINES[ending], called)


class TreeTaggerReader:
    """``<s></s>`` is an empty line; several blank lines are one sentence end."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self._item = by_type(self._new_item)

    def __call__(self, chunk: Chunk, ending: str) -> list[Sentence]:
        sentences: list[Sentence] = []
        words: list[Word] = []
        for number, item in enumerate(map(self._item, lines_in(chunk)), chunk.first_line):
            if isinstance(item, Word):
                words.append(item)
                if ending != "SENT" or item.tag != ending:
                    continue
            elif item and item[0] + item[-1] != "<>":
                cause = f"{quoted(to_bytes(item))} is not a word, its tag and perhaps its lemma, between tabs"
                raise DataError(chunk.file, number, cause)
            elif not (_CLOSING_TAG.fullmatch(item) or (words and not item and ending != "</s>")):
                continue
            sentences.append(Sentence(words))
            words = []
        return [*sentences, Sentence(words)] if words else sentences

    def _new_item(self, line: str) -> Word | str:
        """A word, or else the line without blanks around it."""
        fields = [field.strip(" ") for field in line.strip(" \t").split("\t")]
        if len(fields) in (2, 3) and fields[1]:
            return make_word(self._strategy, as_moses_token(fields[0]), fields[1])
        return line.strip(" \t")
