import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from nltk.tokenize import MWETokenizer

from phrasefeat import DataError, Matching, Streaming, UsageError, annotate
from tests.support import plain_nouns_and_verbs, read, run, write

EXAMPLE = "invading {} is {} an easy task .\n"


@pytest.fixture
def annotated(tmp_path):
    def mark(condition, text, purpose="input", **options):
        options.setdefault("streaming", Streaming(force=True))
        annotate(condition, write(tmp_path / "in", text), tmp_path / "out", purpose=purpose, **options)
        return read(tmp_path / "out") if isinstance(text, bytes) else read(tmp_path / "out").decode()

    return mark


def unmarked(text):
    return text.replace("<zone> ", "").replace(" </zone>", "").replace("_", " ")


@pytest.mark.parametrize(
    ("arguments", "noun", "adverb"),
    [
        ("Baseline", "iraqis kurdistan", "no longer"),
        ("D_NE+NN", "iraqis kurdistan", "no longer"),
        ("S_VAA", "iraqis kurdistan", "no_longer"),
        ("S_NN", "iraqis_kurdistan", "no longer"),
        ("Z_VAA+NN --for input", "<zone> iraqis kurdistan </zone>", "<zone> no longer </zone>"),
        ("Z_VAA+NN --for train", "iraqis kurdistan", "no longer"),
        ("A_VAA-D_NE+NN --for train", "iraqis kurdistan", "no_longer"),
        ("A_VAA-D_NE+NN --for input", "iraqis kurdistan", "no longer"),
        ("S_NN-A_VAA --for train", "iraqis_kurdistan", "no_longer"),
        ("S_NN-A_VAA --for input", "iraqis_kurdistan", "no longer"),
        ("S_VAA-Z_VAA+NN --for input", "<zone> iraqis kurdistan </zone>", "no_longer"),
    ],
)
def test_the_example_of_ghoneim_and_diab(arguments, noun, adverb):
    done = run("annotate", *arguments.split(), stdin=EXAMPLE.format("iraqis kurdistan", "no longer").encode())
    assert done.stdout.decode() == EXAMPLE.format(noun, adverb)


@pytest.mark.parametrize("condition", ["A_VAA", "Z_NN", "S_V-Z_NN"])
def test_the_purpose_is_needed_where_it_matters(annotated, condition):
    with pytest.raises(UsageError, match="--for train or --for input"):
        annotated(condition, "", purpose=None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (b"", b""),
        (b"\n\n  It  Took \tPlace  \r\n\n", b"\n\n  It  Took_Place  \r\n\n"),
        (b"\xef\xbb\xbftook place", b"took_place\n"),
        (
            b"caf\xe9 \xc2\xa0 a\rb \xe2\x80\xa8 took place\n",
            b"caf\xe9 \xc2\xa0 a\rb \xe2\x80\xa8 took_place\n",
        ),
        (b"my_var _ a__b took_place\n", b"my_var _ a__b took_place\n"),
        (b"took|take|V place|place|N\n", b"took_place|take_place|V_N\n"),
        (b"took|V place\n", b"took|V place\n"),
        (b"well @-@ known\n", b"well_@-@_known\n"),
        (b'<n t="took place"> took place </n>\n', b'<n t="took place"> took_place </n>\n'),
        (b"mis@@ took place\n", b"mis@@ took place\n"),
    ],
)
def test_joining(annotated, text, expected):
    assert annotated("S_VAA", text) == expected


def test_another_factor_delimiter(annotated):
    assert (
        annotated("S_V", "took::V place::N\n", matching=Matching(factor_delimiter="::"))
        == "took_place::V_N\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("of course no  longer", "[of course] [no  longer]"),
        ("no <wall/> longer <b>of course</b> at once", "no <wall/> longer <b>of course</b> [at once]"),
        ("[of course it is] no longer", "[of course it is] [no longer]"),
        ("of course 1 < 2 no longer", "[of course] 1 < 2 no longer"),
        ("1 < 2 of course 3 > 2 no longer", "1 < 2 of course 3 > 2 [no longer]"),
        ("a <\nof course", "a <\n[of course]"),
        ("take south africa into account", "[take [south africa] into account]"),
    ],
)
def test_zones(annotated, text, expected):
    def tagged(line):
        return line.replace("[", "<zone> ").replace("]", " </zone>") + "\n"

    assert annotated("Z_VAA+NN", tagged(text), matching=Matching(max_gap=2)) == tagged(expected)


def test_joining_leaves_gaps_alone(annotated):
    text = "break it up , made up her mind\n"
    assert annotated("S_V", text, matching=Matching(max_gap=2)) == "break it up , made_up her mind\n"


PIECES = (
    "take|took place|come in|at all|new york|it|up|the|break|into account|well|@-@|known|<b>|x@@|my_var|.||\n"
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(PIECES.split("|")), min_size=10, max_size=60).map(
        lambda words: " ".join(words) + "\n"
    ),
    st.sampled_from(["S_VAA+NN", "Z_VAA+NN", "S_VAA-Z_NN"]),
    st.integers(1, 80),
)
def test_marks_can_be_removed_and_a_second_run_adds_none(annotated, text, condition, chunk_size):
    options = {
        "matching": Matching(max_gap=2),
        "streaming": Streaming(force=True, threads=2, chunk_size=chunk_size),
    }
    once = annotated(condition, text, **options)
    assert re.sub(" +", " ", unmarked(once)) == re.sub(" +", " ", unmarked(text))
    assert once.count("<zone>") == once.count("</zone>")
    assert annotated(condition, once, **options) == once


@pytest.mark.parametrize(
    "training", ["no_longer took_place\nno_longer\n", "no longer took place\nno longer\n"]
)
def test_seen(annotated, tmp_path, training):
    seen, text = write(tmp_path / "train.gz", training), "no longer , No longer , took place , takes place\n"
    assert annotated("S_VAA", text, seen=seen) == "no_longer , No longer , took_place , takes place\n"
    assert (
        annotated("S_VAA", text, seen=seen, min_count=2)
        == "no_longer , No longer , took place , takes place\n"
    )


def test_seen_by_a_model_with_fewer_factors(annotated):
    assert annotated("S_VAA", "no|A longer|B\n", seen={b"no_longer"}) == "no_longer|A_B\n"


def test_our_own_spans_give_the_same_marks(annotated, tmp_path):
    text = "of course they took south africa into account\n\nno  longer a post office\n"
    spans = write(
        tmp_path / "spans", run("spans", "--scheme", "VAA+NN", "--max-gap", 2, stdin=text.encode()).stdout
    )
    for condition in ("S_VAA", "Z_VAA+NN", "S_AV-Z_V+NN"):
        assert annotated(condition, text, spans=spans) == annotated(
            condition, text, matching=Matching(max_gap=2)
        )


def test_another_taggers_spans(annotated, tmp_path, streaming):
    spans = [
        [{"tokens": [1, 2]}, {"tokens": [0, 1], "list": "VPC"}, {"tokens": [3, 5]}],
        [{"tokens": [0, 1, 2]}],
    ]
    path = write(tmp_path / "spans", "".join(json.dumps(line) + "\r\n" for line in spans))
    text, options = "a b c d e f\na <b> c\n", {"spans": path, "streaming": streaming}
    assert annotated("S_V-Z_V", text, **options) == "a_b c <zone> d e f </zone>\na <b> c\n"


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ("[]\n", "has 1 lines and .* has 2"),
        ("[]\n[]\n[]\n", "has 3 lines and .* has 2"),
        ('[]\n[{"tokens": [1, 2]}]\n', "line 2: the sentence has 2 tokens"),
        ('[]\n[{"tokens": [0, true]}]\n', "line 2: .*Expected `int`, got `bool`"),
        ("[]\n[[0, 1]]\n", "line 2: expected a JSON list"),
        ("[]\n0 1\n", "line 2: expected a JSON list"),
    ],
)
def test_bad_spans(annotated, tmp_path, spans, message):
    with pytest.raises(DataError, match=message):
        annotated("S_V", "a b\nc d\n", spans=write(tmp_path / "spans", spans))
    assert not (tmp_path / "out").exists()


def test_europarl(annotated, real_data, tmp_path):
    text, entries = (
        read(real_data / "europarl-en-da" / "train.60k.tok.en.gz").decode(),
        plain_nouns_and_verbs(),
    )
    matching = Matching(lists={"MINE": write(tmp_path / "list", "\n".join(entries))}, lemmas=False)
    tokenizer = MWETokenizer([entry.split() for entry in entries])
    lines = [line for line in text.lower().split("\n")[:-1] if not re.search(r"-|'|’|&apos;|\.\S", line)]
    expected = "".join(" ".join(tokenizer.tokenize(line.split(" "))) + "\n" for line in lines)
    assert annotated("S_MINE", "\n".join(lines) + "\n", matching=matching) == expected
    text += "my_var  is well @-@ known\n"
    for condition in ("S_NE+VAA+NN", "Z_NE+VAA+NN", "S_VAA-Z_NE+NN"):
        once = annotated(condition, text)
        assert once != text
        assert unmarked(once) == unmarked(text)
        assert annotated(condition, once) == once


def test_the_list_of_a_span_may_have_any_of_its_names(tmp_path):
    spans = "".join(
        f'[{{"tokens": [0, 1], "list": "{name}"}}]\n' for name in ("NN", "ne", "vaa", "av", "idiom")
    )
    text = write(tmp_path / "text", "a b\n" * 5)
    annotate("S_VAA", text, tmp_path / "out", spans=write(tmp_path / "spans", spans))
    assert read(tmp_path / "out") == b"a b\na b\na_b\na_b\na_b\n"
