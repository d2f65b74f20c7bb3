"""The loop that every rewriting command shares: read, work and compress in threads, write in order."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import TypeVar

from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.output import Data, Output, Outputs, is_file
from phrasefeat.stream.reader import read_chunks
from phrasefeat.stream.workers import ordered_map

Item = TypeVar("Item")
Tally = TypeVar("Tally")


def rewrite(
    items: Iterable[Item], work: Callable[[Item], tuple[Data, Tally]], output: Output, streaming: Streaming
) -> Iterator[Tally]:
    """Write the text that ``work`` makes of each item, in order, and yield what it counted."""

    def work_and_pack(item: Item) -> tuple[Data, Tally]:
        text, tally = work(item)
        return output.pack(text), tally

    with closing(ordered_map(work_and_pack, items, streaming.workers)) as results:
        for packed, tally in results:
            output.write_packed(packed)
            yield tally


def rewrite_text(
    source: StrPath,
    destination: StrPath,
    work: Callable[[Chunk], tuple[Data, Tally]],
    streaming: Streaming,
    other_inputs: Iterable[StrPath | None] = (),
) -> Iterator[Tally]:
    """``rewrite`` from one path to another. From a pipe to a pipe, each line is answered as it arrives."""
    with Outputs([source, *other_inputs], streaming) as outputs:
        output = outputs.open(destination)
        chunks = read_chunks(source, streaming, live=not is_file(destination))
        yield from rewrite(chunks, work, output, streaming)
