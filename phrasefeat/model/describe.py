"""Reads from a model's files what its moses.ini must say about them."""

import itertools
import re
from collections import deque
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.moses.any_table import Table, is_symbol
from phrasefeat.moses.ini_reordering import scores_of_type
from phrasefeat.moses.lm import load_language_model
from phrasefeat.moses.rows import DELIMITER
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import read_chunks, read_lines

_FACTORS_IN_NAME = re.compile(r"\.(\d(?:,\d)*)-(\d(?:,\d)*)(?=\.|$)")
_TYPE_IN_NAME = re.compile(
    r"(?:(?:wbe|phrase|hier)-)?(?:msd|mslr|monotonicity|leftright)-(?:bidirectional-|backward-|forward-)?fe?\b"
)
_UNMISTAKABLE = {6: "msd-bidirectional", 8: "mslr-bidirectional"}
_ARPA_HEAD = 200


def factors_of(table: Table, delimiter: str) -> tuple[str, str]:
    """The source and target factors: those in the file's name if the tokens have as many, or else the first."""
    counts = [_factor_count(table, side, delimiter.encode()) for side in (0, 1)]
    named = _FACTORS_IN_NAME.search(Path(table.path).name)
    if named and [side.count(",") + 1 for side in named.groups()] == counts:
        return named[1], named[2]
    source, target = (",".join(map(str, range(count))) for count in counts)
    return source, target


def _factor_count(table: Table, side: int, delimiter: bytes) -> int:
    if side and table.by_source:
        return 1
    phrases = (row.split(DELIMITER)[side : side + 1] for row in table.sample)
    tokens = (token for phrase in itertools.chain.from_iterable(phrases) for token in phrase.split())
    return min((token.count(delimiter) + 1 for token in tokens if not is_symbol(token)), default=1)


def reordering_type(table: Table, given: str | None) -> tuple[str, bool]:
    """The type of a reordering table, and whether its first part is only the likeliest: rows do not show it."""
    named = _TYPE_IN_NAME.search(Path(table.path).name)
    kind = given or (named and named.group())
    assumed = not kind
    if not kind and table.scores in _UNMISTAKABLE:
        kind = f"wbe-{_UNMISTAKABLE[table.scores]}-{'f' if table.by_source else 'fe'}"
    if not kind:
        cause = f"{table.scores} scores fit several reordering types, and the file's name does not tell"
        raise DataError(table.path, None, f"{cause}. Give --reordering-type, such as wbe-msd-backward-fe")
    if scores_of_type(kind) != table.scores or table.by_source != ("f" in kind.split("-")):
        cause = f"these rows, with {table.scores} scores, are not of the type {kind}"
        raise DataError(table.path, None, f"{cause}. Give the right one with --reordering-type")
    return kind if kind.endswith("ff") else f"{kind}-allff", assumed


def lm_order(path: StrPath) -> int:
    """The order of a language model: ARPA text says it, and kenlm reads it from a binary one."""
    if _is_binary_lm(path):
        return int(load_language_model(path).order)
    head = list(itertools.islice(read_lines(path), _ARPA_HEAD))
    orders = [int(found[1]) for line in head if (found := re.match(rb"\s*ngram +(\d+) *=", line))]
    if not orders:
        raise DataError(path, None, "this is no language model. Give an ARPA file or a KenLM binary")
    return max(orders)


def verify_arpa(path: StrPath, streaming: Streaming) -> None:
    """Refuse a language model that is neither binary nor whole ARPA text."""
    if not _is_binary_lm(path):
        lm_order(path)
        if not any(b"\\end\\" in chunk.text() for chunk in deque(read_chunks(path, streaming), 2)):
            raise DataError(
                path, None, "this language model has no \\end\\ line: it is cut short. Build it again"
            )


def _is_binary_lm(path: StrPath) -> bool:
    with Path(path).open("rb") as file:
        return file.read(8) == b"mmap lm "
