"""Brings the user's text into the experiment: the sentences that are used, as Moses' tools expect them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.moses.escapes import escape, unescape
from phrasefeat.stream.reader import decode, read_lines

LEMMAS = "lemmas"
_MAX_RATIO = 9  # As in clean-corpus-n.perl: GIZA++ cannot align more.

Sentence = list[str]


def clean(
    sources: Sequence[str],
    targets: Sequence[str],
    *,
    name: str = "source",
    sentences: int | None = None,
    max_length: int | None = None,
    training: bool = False,
    lemmas: str | None = None,
) -> None:
    """Write the sources one after another to ``name``, and beside each the targets.

    The targets go to ``target``, ``target1`` and so on. A sentence is kept or dropped in all files at once.
    """
    names = [
        name,
        *(f"target{number or ''}" for number in range(len(targets))),
        *([LEMMAS] if lemmas else []),
    ]
    kept = 0
    with ExitStack() as stack:
        outputs = [stack.enter_context(Path(each).open("w", encoding="utf-8")) for each in names]
        for turn, source in enumerate(sources):
            # Parallel sources are read together, so that each copy of a reversed set has the same sentences.
            group, own = (sources, turn) if targets else ([source], 0)
            rows = _rows([*group, *targets], lemmas)
            usable = (row for row in rows if _is_usable(row, max_length, training))
            for row in islice(usable, sentences):
                for output, words in zip(outputs, [row[own], *row[len(group) :]], strict=True):
                    output.write(escape(" ".join(words)) + "\n")
                kept += 1
    if not kept:
        raise DataError(sources[0], None, "no sentence is left after cleaning. Is max_length too low?")
    print(f"Kept {kept:,} sentences")


def _rows(files: Sequence[str], lemmas: str | None) -> Iterator[tuple[Sentence, ...]]:
    columns = map(_sentences, [*files, *([lemmas] if lemmas else [])])
    for number, row in enumerate(zip(*columns, strict=True), 1):
        if lemmas and len(row[-1]) != len(row[-2]):
            cause = f"{len(row[-1])} lemmas for the {len(row[-2])} tokens in {files[-1]}. Give one for each"
            raise DataError(lemmas, number, cause)
        yield row


def _sentences(path: str) -> Iterator[Sentence]:
    """Moses' Perl scripts split at every Unicode space, so lemmas and alignments must count the same way."""
    for number, line in enumerate(read_lines(path), 1):
        text = decode(line, path, number)
        words = text.split()
        if "|" in text and len(words) > 2 and all("|" in word[1:-1] for word in words):
            raise DataError(path, number, "this text has factors. An experiment takes the surface words only")
        yield unescape(text).split()


def _is_usable(row: Sequence[Sentence], max_length: int | None, training: bool) -> bool:
    shortest, longest = min(map(len, row)), max(map(len, row))
    if training and not 0 < longest <= _MAX_RATIO * shortest:
        return False
    return max_length is None or longest <= max_length
