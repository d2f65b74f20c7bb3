"""The text side of a condition: joins MWEs with ``_``, or wraps them in zones."""

import functools
import os
from collections.abc import Callable, Set
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from phrasefeat.corpus.choosing import ByMatcher, Marks, select
from phrasefeat.corpus.joining import Joiner
from phrasefeat.corpus.outside_spans import BySpans
from phrasefeat.corpus.seen import seen_joined
from phrasefeat.corpus.zones import can_wrap, wrap
from phrasefeat.errors import UsageError
from phrasefeat.jit import Longs
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.moses.tokens import Segments
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.engine import rewrite
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs, is_file
from phrasefeat.stream.parallel import with_parallel_lines
from phrasefeat.stream.reader import input_name, read_chunks
from phrasefeat.stream.texts import splice

Purpose: TypeAlias = Literal["train", "input"]


@dataclass(frozen=True)
class AnnotateSummary:
    """What ``annotate`` did.

    ``left_unjoined`` counts the MWEs that were not seen in training, and ``left_unzoned`` those in a zone
    already or after a raw ``<``.
    """

    output: str
    condition: str
    lines: int
    joined: int
    left_unjoined: int
    zones: int
    left_unzoned: int
    lists: list[ListInfo] = field(default_factory=list)


def annotate(
    condition: str,
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    purpose: Purpose | None = None,
    seen: StrPath | Set[bytes] | None = None,
    min_count: int = 1,
    spans: StrPath | None = None,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> AnnotateSummary:
    """Mark tokenised text as a condition wants it. Bytes outside the marks stay as they are.

    Args:
        condition: Such as ``S_VAA`` or ``A_VAA-D_NE+NN``. Pass the same one for every text.
        purpose: ``train`` for training text, ``input`` for tuning and test text. It may be left out where
            the condition treats them alike.
        seen: The training text, or a set of joined tokens. Only what it has joined is joined.
        min_count: How often the training text must have it.
        spans: A file like the output of ``find_spans``, to use in place of the matcher.
    """
    parsed = Condition.parse(condition)
    marks = _marks(parsed, purpose)
    training = None if isinstance(seen, Set) else seen
    if min_count < 1 or (min_count > 1 and training is None):
        raise UsageError("--min-count goes with --seen, and must be at least 1")
    if [source, training, spans].count(STANDARD) > 1:
        raise UsageError("only one of the inputs can be standard input")
    with Outputs([source, training, spans, *matching.files], streaming) as outputs:
        destination = outputs.open(output)
        by_matcher = ByMatcher(marks if spans is None else Marks(None, None, None), matching)
        delimiter = os.fsencode(matching.delimiter)
        known = seen if isinstance(seen, Set) else None
        if training is not None and marks.joined:
            join_all = functools.partial(_join_matches, by_matcher, Joiner(delimiter, None))
            known = seen_joined(training, join_all, min_count, streaming)
        joiner = Joiner(delimiter, known)
        chunks = read_chunks(source, streaming, live=not is_file(output))
        if spans is None:
            tallies = rewrite(
                chunks, functools.partial(_mark_matches, by_matcher, joiner), destination, streaming
            )
        else:
            work = functools.partial(
                _mark_spans, BySpans(marks, input_name(spans), matching.delimiter), joiner
            )
            tallies = rewrite(
                with_parallel_lines(chunks, input_name(source), spans), work, destination, streaming
            )
        totals = sum(tallies, np.zeros(5, np.int64))
    return AnnotateSummary(os.fspath(output), str(parsed), *totals.tolist(), lists=by_matcher.lists)  # type: ignore[misc]


def _marks(condition: Condition, purpose: Purpose | None) -> Marks:
    trained = condition.union("SA")
    by_purpose = {
        "train": Marks(trained, trained, None),
        "input": Marks(trained, condition.union("S"), condition.union("Z")),
    }
    if purpose in by_purpose:
        return by_purpose[purpose]
    if purpose is not None:
        raise UsageError(f"--for must be train or input, not {purpose!r}")
    if by_purpose["train"] != by_purpose["input"]:
        raise UsageError(
            f"{condition} marks training text and input differently. Say --for train or --for input"
        )
    return by_purpose["train"]


def _join_matches(chooser: ByMatcher, joiner: Joiner, chunk: Chunk) -> Chunk:
    return _join(joiner, chunk, chooser.to_join(chunk))[0]


def _mark_matches(chooser: ByMatcher, joiner: Joiner, chunk: Chunk) -> tuple[memoryview, Longs]:
    return _mark(joiner, chunk, chooser.to_join(chunk), lambda joined, _: chooser.to_zone(joined))


def _mark_spans(
    chooser: BySpans, joiner: Joiner, item: tuple[Chunk, list[bytes]]
) -> tuple[memoryview, Longs]:
    chunk, lines = item
    joins, zones = chooser.choose(chunk, lines)

    def moved_zones(_: Chunk, growth: Longs) -> Segments:
        shift = np.concatenate([[0], np.cumsum(growth)]).astype(np.int32)
        return Segments(
            *(places + shift[np.searchsorted(joins.end, places, side="right")] for places in zones)
        )

    return _mark(joiner, chunk, joins, moved_zones)


def _join(joiner: Joiner, chunk: Chunk, phrases: Segments) -> tuple[Chunk, Longs, int]:
    """The joined chunk, by how many bytes each phrase grew, and how many were joined."""
    numbers = joiner.number(chunk, phrases)
    growth = joiner.joined.texts.lengths(numbers) - (phrases.end - phrases.start)
    joined = splice(chunk, phrases.start, phrases.end, numbers, joiner.joined.texts)
    return joined, growth, int(np.count_nonzero(joiner.joined.changed[numbers]))


def _mark(
    joiner: Joiner, chunk: Chunk, phrases: Segments, find_zones: Callable[[Chunk, Longs], Segments]
) -> tuple[memoryview, Longs]:
    """Join, then zone. The tally has the counts of the summary, in its order."""
    joined, growth, joins = _join(joiner, chunk, phrases)
    wanted = find_zones(joined, growth)
    zones = select(wanted, can_wrap(joined, wanted)) if len(wanted.start) else wanted
    tally = [chunk.lines, joins, len(growth) - joins, len(zones.start), len(wanted.start) - len(zones.start)]
    return wrap(joined, zones).view(), np.array(tally)
