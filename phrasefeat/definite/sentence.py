"""A tagged sentence, and how it is written with some words changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.definite.words import Word
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import MARKUP


@dataclass(slots=True)
class Sentence:
    """``blanks`` is what stands before each word and after the last, unless that is just single spaces."""

    words: list[Word]
    blanks: Sequence[str] = ()


@dataclass(slots=True)
class Change:
    """What is done to one phrase: the words that take each position, and the names to count it under."""

    words: dict[int, Sequence[Word]]
    counts_as: tuple[str, ...]


def written(sentence: Sentence, changes: Sequence[Change] = (), factors: bool = False) -> str:
    """The line. Where two changes name a position, the later one holds."""
    words, blanks = sentence.words, sentence.blanks
    slots = list(map(_with_tag, words)) if factors else [word.text for word in words]
    for change in changes:
        for position, new in change.words.items():
            if factors or len(new) > 1:
                slots[position] = " ".join(map(_with_tag, new) if factors else [word.text for word in new])
            else:
                slots[position] = new[0].text if new else ""
    if not blanks:
        return " ".join(filter(None, slots) if changes else slots)
    return blanks[0] + "".join(slot + blank for slot, blank in zip(slots, blanks[1:], strict=True) if slot)


@by_type
def _with_tag(word: Word) -> str:
    """XML tags take no factor, and each BPE piece takes one."""
    pieces = MARKUP.split(word.text)
    tagged = [
        " ".join(part and f"{part.replace('|', '&#124;')}|{word.tag}" for part in piece.split(" "))
        for piece in pieces
    ]
    return "".join(text + tag for text, tag in zip(tagged, [*MARKUP.findall(word.text), ""], strict=True))
