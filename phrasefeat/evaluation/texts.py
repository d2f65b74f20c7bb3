"""Reads the files of a comparison, and notices those that would be scored unfairly."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from phrasefeat.errors import DataError
from phrasefeat.moses.escapes import unescape
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import decode, input_name, read_lines

_LEFTOVERS = {
    "the marks of `definite mark`: run `definite unmark` first": re.compile(r"(?:^|[ -])DEF\b|\w-def\b"),
    "<zone> tags: decode with -xml-input exclusive": re.compile("</?zone>"),
    "phrase boundaries such as |0-1|: decode without -t": re.compile(r"\|\d+-\d+\|"),
    "BPE pieces: join them first": re.compile(r"@@ "),
    "fields, as an n-best list has: give one translation a line": re.compile(r" \|\|\| "),
}
_TRAITS = {
    "is tokenised": lambda line: line.endswith(" ."),
    "has capitals": lambda line: line != line.lower(),
}


def read_parallel(paths: Sequence[StrPath]) -> list[list[bytes]]:
    """The lines of files that must have the same number of them."""
    texts = [list(read_lines(path)) for path in paths]
    first = input_name(paths[0])
    if not any(line.strip() for line in texts[0]):
        raise DataError(first, None, "this reference is empty")
    for path, lines in zip(paths, texts, strict=True):
        if len(lines) != len(texts[0]):
            cause = (
                f"this file has {len(lines):,} lines and {first} has {len(texts[0]):,}. They must be parallel"
            )
            if not max(lines, texts[0], key=len)[-1].strip():
                cause += ", and a blank line at the end counts"
            raise DataError(input_name(path), None, cause)
    return texts


def plain_text(lines: Sequence[bytes], path: StrPath) -> list[str]:
    """Lines in NFC, without Moses' escapes, each of which would count as three tokens."""
    text = unicodedata.normalize("NFC", decode(b"\n".join(lines), input_name(path)))
    return [" ".join(line.split()).replace(" @-@ ", "-") for line in unescape(text).split("\n")]


def mismatches(systems: Mapping[str, Sequence[str]], reference: Sequence[str], cased: bool) -> Iterator[str]:
    """Warnings about systems that were not brought into the form of the reference."""
    for name, lines in systems.items():
        for leftover, pattern in _LEFTOVERS.items():
            if any(map(pattern.search, lines)) and not any(map(pattern.search, reference)):
                yield f"{name} holds {leftover}"
        for trait, has in list(_TRAITS.items())[: 2 if cased else 1]:
            ours, theirs = sum(map(has, lines)), sum(map(has, reference))
            if max(ours, theirs) > len(lines) / 3 and min(ours, theirs) < max(ours, theirs) / 10:
                one, other = (name, "the reference") if ours > theirs else ("the reference", name)
                yield f"{one} {trait}, unlike {other}, which lowers the scores. Prepare both alike"
