"""The second pass over a table: the moved rows are merged into the rest, a range of sources at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from phrasefeat.moses.any_table import Table
from phrasefeat.moses.order import chunk_of, gather, in_order, pick, source_key
from phrasefeat.moses.probabilities import detect_layout
from phrasefeat.moses.tokens import Segments, lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.reader import input_name
from phrasefeat.stream.windows import Blocks, windows
from phrasefeat.underscores.clashes import find_clashes
from phrasefeat.underscores.first_pass import FirstPass
from phrasefeat.underscores.moved import MARK_SIZE, without_marks
from phrasefeat.underscores.phrase_merge import Marked, Merged, merge_phrases
from phrasefeat.underscores.reordering_merge import Counts, merge_reordering, read_counts


class Finished(NamedTuple):
    """The final rows of one window. ``repeats`` and ``counts`` are as in ``Merged``."""

    chunk: Chunk
    repeats: int
    counts: bytes


def table_windows(first: FirstPass, counts: Blocks) -> Iterator[list[memoryview]]:
    """The rows that stay, those that move and the counts for merging them, in step."""
    return (
        window for window in windows([first.kept(), first.moved(), counts], source_key) if any(window[:2])
    )


class Merger:
    """Finishes the windows of one table. Any number of threads may share one."""

    def __init__(self, table: Table) -> None:
        self._name = input_name(table.path)
        self._layout = None if table.reordering else detect_layout(table.sample, table.scores)

    def finish(self, window: list[memoryview]) -> Finished:
        """Sort a window's rows, and merge those that clash."""
        kept, moved, count_lines = window
        chunk = chunk_of([kept, moved], self._name)
        lines = lines_of(chunk)
        rows = without_marks(chunk, lines, len(kept))
        order = in_order(chunk, rows)
        rows, line_ends = pick(rows, order), lines.end.take(order)
        clashes = find_clashes(chunk, rows, line_ends)
        if not clashes:
            return Finished(gather(chunk, rows), 0, b"")
        text, counts = chunk.text(), read_counts(bytes(count_lines))
        parts: list[bytes | memoryview] = []
        merges, done = [], 0
        for first, end in clashes:
            places = zip(*(column[first:end].tolist() for column in (*rows, line_ends)), strict=True)
            marked = [(text[start:mark], text[mark + MARK_SIZE : last]) for start, mark, last in places]
            merges.append(self._merge(marked, counts))
            parts.append(gather(chunk, Segments(rows.start[done:first], rows.end[done:first])).view())
            parts.append(b"\n".join(sorted(merges[-1].rows)) + b"\n")
            done = end
        parts.append(gather(chunk, Segments(rows.start[done:], rows.end[done:])).view())
        return Finished(
            chunk_of(parts, self._name),
            sum(merge.repeats for merge in merges),
            b"".join(line for merge in merges for line in merge.counts),
        )

    def _merge(self, marked: list[Marked], counts: Counts) -> Merged:
        return merge_phrases(marked, self._layout) if self._layout else merge_reordering(marked, counts)
