import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasefeat.stream.options import Streaming
from tests.support import read
from tests.tagging.support import needs_apertium

PIECES = st.sampled_from(["DEF", "def", "-DEF", "-def", "~", "-", "_", "a", "å", ","])
WORDS = st.lists(PIECES, min_size=1, max_size=4).map("".join)
LINES = st.lists(st.lists(st.tuples(WORDS, st.sampled_from(["NN.DEF", "VB"])), max_size=5), max_size=5)


@given(LINES, st.sampled_from([" ", "  ", "\t"]))
def test_look_alikes_survive_the_round_trip_and_lower_casing(mark, unmark, lines, blank):
    text = "".join(blank.join(word for word, _ in line) + "\n" for line in lines)
    tagged = "".join(blank.join(map("|".join, line)) + "\n" for line in lines)
    marked = mark(tagged, pair="en-sv", side="target")
    assert unmark(marked) == text
    assert unmark(marked.lower()) == text.lower()
    assert unmark.summary.markers == mark.summary.phrases


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("et chaos-def og Chaos-DEF .", "et chaos og Chaos ."),
        ("chaos-def, heads-DEF_of_state chaos-DEF|NN", "chaos, heads_of_state chaos|NN"),
        ("DEF def a DEF", "a"),
        ("self-defence default -DEF", "self-defence default -DEF"),
    ],
)
def test_leaks_are_stripped(unmark, output, expected):
    assert unmark(output) == expected + "\n"


def test_a_source_word_that_looks_marked_survives_leaking(mark, unmark):
    marked = mark("the|DT hi-def|NN is|VBZ hi-def|JJ")
    assert marked == "hi-def~-DEF is hi-def~\n"
    assert unmark(marked) == "hi-def is hi-def\n"
    assert "marked already" in mark.summary.warnings[0]


def test_strategy_2_needs_no_unmarking(mark):
    assert mark("the|DT DEF|NN hi-def|NN", pair="en-sv") == "DEF hi-def\n"


def test_def_is_a_word_where_the_target_was_not_marked(unmark):
    assert unmark("ABC DEF kaos-def", side="source") == "ABC DEF kaos\n"


@needs_apertium
def test_round_trip_on_europarl(mark, unmark, real_data):
    text = read(real_data / "parallel" / "en-sv.sv.gz")
    marked = mark(text, Streaming(), pair="en-sv", side="target", format="text")
    assert mark.summary.phrases > 10_000
    assert unmark(marked) == text.decode()
    assert unmark(marked.lower()) == text.decode().lower()
