"""Merges the rows of source variants that splitting has made one phrase.

With variants f1 ... fk of F, and nothing from a variant that lacks the target e::

    c(F,e) = sum c(fi,e)     c(F) = sum c(fi)     p(F|e) = sum p(fi|e)     p(e|F) = sum c(fi) p(e|fi) / c(F)

Nothing is renormalised, since pruned rows still count in c(f). All else comes from the variant that was
seen most often with e, as Moses keeps a pair's commonest alignment.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from phrasefeat.moses.any_table import is_symbol
from phrasefeat.moses.probabilities import Layout, numbers_in
from phrasefeat.moses.rows import DELIMITER

Marked: TypeAlias = tuple[bytes, bytes]
"""A row, and the variant of its source that it came from."""
_SCORES, _ALIGNMENT, _COUNTS, _PROPERTIES = 2, 3, 4, 6
_TINY = 1e-30


class Merged(NamedTuple):
    """What some clashing rows become.

    ``repeats`` rows were dropped because the input itself had their pair again. ``counts`` has a line
    ``source ||| target ||| count ||| variant`` for each count that a reordering table may need.
    """

    rows: list[bytes]
    repeats: int
    counts: Sequence[bytes] = ()


class _Row:
    def __init__(self, row: bytes, variant: bytes, layout: Layout) -> None:
        self.variant = variant
        self.fields = row.split(DELIMITER)
        self.scores = self.fields[_SCORES].split()
        self.direct = max(layout.read(self.scores[layout.direct]), _TINY)
        self.inverse = 0.0 if layout.inverse is None else layout.read(self.scores[layout.inverse])
        counts = numbers_in(self.fields[_COUNTS]) if len(self.fields) > _COUNTS else []
        self.counts = counts if len(counts) >= 2 and counts[1] > 0 else []

    @property
    def key(self) -> tuple[bytes, ...]:
        """Rules that link their gaps differently are different rules."""
        gaps = {b"%d" % place for place, token in enumerate(self.fields[0].split()[:-1]) if is_symbol(token)}
        points = self.fields[_ALIGNMENT].split() if gaps and len(self.fields) > _ALIGNMENT else []
        return self.fields[1], *sorted(point for point in points if point.partition(b"-")[0] in gaps)

    def joint(self, source_count: float) -> float:
        return self.counts[2] if len(self.counts) > 2 else self.direct * source_count


def merge_phrases(marked: Sequence[Marked], layout: Layout) -> Merged:
    """Merge rows of one source: all its rows if it has several variants."""
    rows = sorted((_Row(*row, layout) for row in marked), key=lambda row: row.direct)
    pairs: defaultdict[tuple[bytes, ...], dict[bytes, _Row]] = defaultdict(dict)
    for row in rows:
        pairs[row.key][row.variant] = row  # Of a repeated pair, the likeliest row stays.
    groups = [list(variants.values()) for variants in pairs.values()]
    repeats = len(rows) - sum(map(len, groups))
    if len({row.variant for row in rows}) == 1:
        return Merged([DELIMITER.join(row.fields) for (row,) in groups], repeats)
    counted = {row.variant: row.counts[1] for row in rows if row.counts}
    sizes = counted if all(row.variant in counted for row in rows) else _estimate_sizes(groups)
    counts = [_count_line(row, row.fields[1], row.joint(row.counts[1])) for row in rows if row.counts]
    counts += {_count_line(row, b" ", row.counts[1]) for row in rows if row.counts}
    return Merged([_merge_pair(group, sizes, layout) for group in groups], repeats, counts)


def _count_line(row: _Row, target: bytes, count: float) -> bytes:
    return DELIMITER.join([row.fields[0], target, b" %r " % count, b" " + row.variant]) + b"\n"


def _estimate_sizes(groups: list[list[_Row]]) -> dict[bytes, float]:
    """c(f) of each variant, without counts.

    A variant was seen at least 1 / p(e|f) times. Two that share a target stand in an exact ratio, since
    p(f|e) / p(e|f) is c(f) / c(e).
    """
    least: dict[bytes, float] = defaultdict(float)
    for row in (row for group in groups for row in group):
        least[row.variant] = max(least[row.variant], 1 / row.direct)
    ratios = [{row.variant: row.inverse / row.direct for row in group if row.inverse > 0} for group in groups]
    sizes: dict[bytes, float] = {}
    for first in least:
        if first not in sizes:
            relative = _linked(first, [ratio for ratio in ratios if len(ratio) > 1])
            scale = max(least[variant] / size for variant, size in relative.items())
            sizes |= {variant: scale * size for variant, size in relative.items()}
    return sizes


def _linked(first: bytes, ratios: list[dict[bytes, float]]) -> dict[bytes, float]:
    """The sizes, relative to one variant, of all that a chain of shared targets ties to it."""
    sizes, reached = {first: 1.0}, [first]
    for known in reached:
        for ratio in (ratio for ratio in ratios if known in ratio):
            for variant in sorted(ratio.keys() - sizes.keys()):
                sizes[variant] = sizes[known] * ratio[variant] / ratio[known]
                reached.append(variant)
    return sizes


def _merge_pair(rows: list[_Row], sizes: dict[bytes, float], layout: Layout) -> bytes:
    """On a tie the variant that was never joined wins: its lexical weights are true to the words."""
    best = max(rows, key=lambda row: (float(f"{row.joint(sizes[row.variant]):.4g}"), not row.variant))
    total = sum(sizes.values())
    fields, scores = list(best.fields), list(best.scores)
    scores[layout.direct] = layout.write(sum(sizes[row.variant] * row.direct for row in rows) / total)
    if layout.inverse is not None and len(rows) > 1:
        scores[layout.inverse] = layout.write(sum(row.inverse for row in rows))
    fields[_SCORES] = _refill(fields[_SCORES], scores)
    if best.counts:
        counts = fields[_COUNTS].split()
        counts[1] = b"%g" % total
        if len(counts) > 2:
            counts[2] = b"%g" % sum(row.joint(sizes[row.variant]) for row in rows)
        fields[_COUNTS] = _refill(fields[_COUNTS], counts)
        restated = b"{{Counts %s}}" % b" ".join(counts)
        fields[_PROPERTIES:] = [
            re.sub(rb"\{\{Counts [^}]*}}", restated, text) for text in fields[_PROPERTIES:]
        ]
    return DELIMITER.join(fields)


def _refill(field: bytes, items: list[bytes]) -> bytes:
    return b" " + b" ".join(items) + b" " * field.endswith(b" ")
