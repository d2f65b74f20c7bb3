import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasefeat.stream.options import Streaming
from phrasefeat.stream.spool import Spilling
from phrasefeat.underscores.remove import remove_underscores
from tests.support import read, write
from tests.underscores.training import keys, numbers, train

WORDS = ["a", "b", "a_b", "b_a", "a_b_a", "é", "a!", "_", "a__b", "x" * 70 + "_b"]
EXTRACTS = st.lists(
    st.tuples(
        st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join),
        st.sampled_from(["x", "y", "x y", "x_y", "ø"]),
        st.integers(0, 2),
        st.integers(0, 2),
    ),
    min_size=1,
    max_size=60,
)
STREAMING = st.builds(Streaming, threads=st.integers(1, 3), chunk_size=st.sampled_from([29, 300, 1 << 20]))
SPILLING = st.builds(Spilling, memory=st.sampled_from([1, 3000, 1 << 20]))


def plain(source):
    return " ".join(word if word in ("_", "a__b") else word.replace("_", " ") for word in source.split())


def split(tables, **options):
    with tempfile.TemporaryDirectory() as folder:
        names = ["phrase-table.gz", "reordering-table"]
        paths = [write(Path(folder, name), text) for name, text in zip(names, tables, strict=True)]
        remove_underscores(paths[::-1], Path(folder, "out"), None, **options)
        return [read(Path(folder, "out", name)) for name in names]


@given(EXTRACTS, STREAMING, SPILLING, st.sampled_from([2, 3]), st.sampled_from([0.5, 0.5, 2]))
def test_splitting_equals_retraining(extracts, streaming, spilling, counts, smoothing):
    tables = train(extracts, counts=counts, smoothing=smoothing)
    phrases, reordering = split(tables, streaming=streaming, spilling=spilling)
    extracts = [(plain(source), *rest) for source, *rest in extracts]
    true_phrases, true_reordering = train(extracts, counts=counts, smoothing=smoothing)
    assert keys(phrases) == keys(reordering) == keys(true_phrases)
    assert numbers(phrases, 2) == pytest.approx(numbers(true_phrases, 2), rel=2e-5)
    assert numbers(phrases, 4) == numbers(true_phrases, 4)
    assert numbers(reordering, 2) == pytest.approx(numbers(true_reordering, 2), rel=1e-4)


@given(EXTRACTS, STREAMING, SPILLING, st.randoms(use_true_random=False))
def test_the_order_of_the_input_and_the_way_of_running_change_nothing(extracts, streaming, spilling, chance):
    tables = train(extracts)
    rows = [table.splitlines(keepends=True) for table in tables]
    shuffled = [b"".join(chance.sample(some, len(some))) for some in rows]
    assert split(shuffled, streaming=streaming, spilling=spilling) == split(tables)


@given(EXTRACTS, STREAMING, SPILLING, st.integers(0, 60))
def test_a_pipe_gives_what_a_file_does_wherever_its_order_ends(extracts, streaming, spilling, in_order):
    tables = train(extracts)
    rows = tables[0].splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as writer:
        os.mkfifo(pipe := Path(folder, "table"))
        writer.submit(pipe.write_bytes, b"".join(rows[:in_order] + rows[in_order:][::-1]))
        remove_underscores(pipe, Path(folder, "out"), None, streaming=streaming, spilling=spilling)
        assert read(Path(folder, "out/phrase-table.gz")) == split(tables)[0]
