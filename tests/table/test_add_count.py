import gzip
import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasefeat import DataError, Streaming, UsageError, add_count
from phrasefeat.moses.rows import scores_in_first_row
from phrasefeat.stream.chunk import Chunk
from tests.support import FIXTURES, counts_in, read, run, table_of, write

MODEL = FIXTURES / "model"


@pytest.fixture
def table(tmp_path):
    return shutil.copy(MODEL / "phrase-table.gz", tmp_path)


def test_the_main_job_as_typed(tmp_path, table):
    done = run("add-count", "--scheme", "NE+NN", "phrase-table.gz", cwd=tmp_path)
    rows = read(tmp_path / "phrase-table.D_NE+NN.gz").decode().splitlines()
    counts = dict(
        zip(
            (row.split(" ||| ")[0] for row in rows),
            counts_in(tmp_path / "phrase-table.D_NE+NN.gz"),
            strict=True,
        )
    )
    assert [
        counts[source]
        for source in ("the", "the heads of state", "the european union and the united nations")
    ] == [0, 1, 2]
    assert done.stdout == b""
    for fact in (b"651 rows", b"MB/s", b"south africa (", b"built-in names", b"find-names"):
        assert fact in done.stderr


@pytest.mark.parametrize(
    "row",
    [
        b"new york ||| x ||| 1@",
        b"new york ||| x ||| -0.5 +1e-05@ ||| 0-0",
        b"new york ||| x ||| 0.1 0.2 0.3 0.4@ ||| 0-0 1-0 ||| 8 4 2 ||| |||",
        b"new york ||| x ||| 1 .5 5. 1E3 2.718@ ||| ||| ||| so 8 ||| {{Counts 1}}",
        b"new york ||| x ||| 1 1 1 1 1 1 1 1 1 1 1 1@ ||| |||  ",
        b"new york |||  ||| 1\t1@ \t",
        b"new  york|||x|||0.5 0.5 0.5 0.5@|||",
        b"new|N york|N ||| x|y ||| 1@\r",
        b"caf\xe9 new york \xc2\xa0 a\rb \xe2\x80\xa8\xc2\x85 ||| \xff ||| 1@",
        b"[X][X] new york [X] ||| [X][X] x [X] ||| 1@ ||| 0-0",
        b"w" * 51 + b" new york ||| " + b"x" * 59 + b" ||| 1@",
    ],
)
def test_all_other_bytes_stay(tmp_path, row, streaming):
    text = row + b"\n" + row + b" ||| more" * (b"\r" not in row) + b"\n" + row
    add_count(write(tmp_path / "t", b"\xef\xbb\xbf" + text.replace(b"@", b"")), "NE", streaming=streaming)
    assert read(tmp_path / "t.D_NE") == text.replace(b"@", b" 2.71828") + b"\n"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a ||| b", "expected 'source"),
        ("", "this line is blank"),
        ("a ||| b ||| 0.5", "this row has 1 scores and the first row has 2"),
        ("a ||| b ||| 0.5 nan", "the scores field holds 'nan'"),
        ("a ||| b ||| 0.5 --", "the scores field holds '--'"),
        ("a ||| b ||| 0,5 1", "the scores field holds '0,5'"),
        ("a ||| b |||", "the scores field is empty"),
        ("a ||| ||| b ||| 0.5 0.5", "the scores field holds 'b'.*stray"),
        ("a ||| b ||| 0-0 ||| 0.5 0.5", "the scores field holds '0-0'.*alignments first"),
        ("new york " * 89 + "||| b ||| 1 1", "this row holds 89 MWEs"),
    ],
)
def test_a_bad_row_deep_in_the_table(tmp_path, row, message):
    table = write(tmp_path / "t.gz", table_of(["a"] * 100_000) + row + "\n" + table_of(["b"]))
    with pytest.raises(DataError, match=f"t.gz, line 100001: {message}"):
        add_count(table, "NE")
    assert list(tmp_path.iterdir()) == [table]


@given(st.text("01.eE+- \t", max_size=9))
def test_a_score_is_what_python_takes_for_a_number(field):
    try:
        expected = len([float(item) for item in field.split()])
    except ValueError:
        expected = 0
    chunk = Chunk.of(f"a ||| b |||{field}\n".encode())
    if expected:
        assert scores_in_first_row(chunk) == expected
    else:
        with pytest.raises(DataError):
            scores_in_first_row(chunk)


def test_the_largest_count(tmp_path):
    add_count(write(tmp_path / "t", table_of(["new york " * 88])), "NE")
    assert counts_in(tmp_path / "t.D_NE") == [88]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t", read(MODEL / "reordering-table.wbe-msd-bidirectional-fe.gz"), "a reordering table"),
        ("t", read(MODEL / "moses.ini"), "a moses.ini"),
        ("t", read(MODEL / "lm.da.arpa.gz"), "a language model"),
        ("t.minphr", b"\2\0\0\0", "a compact phrase table"),
        ("t", b"\2\0\0\0", "a binary"),
        ("t", table_of(["a"]).encode("utf-16"), "UTF-16"),
        ("t", b"", "empty"),
        ("t", gzip.compress(b""), "empty"),
        ("t", (MODEL / "phrase-table.gz").read_bytes()[:-9], "truncated"),
    ],
    ids=range(9),
)
def test_other_files_are_named(tmp_path, name, content, message):
    with pytest.raises(DataError, match=message):
        add_count(write(tmp_path / name, content), "NE")
    assert len(list(tmp_path.iterdir())) == 1


def test_six_scores_in_three_fields_can_be_a_phrase_table(tmp_path):
    assert add_count(write(tmp_path / "t", "a ||| b ||| 0.2 0.2 0.6 0.5 0.1 2.718\n"), "NE").scores == 7


def test_one_column_a_scheme_and_the_summary(tmp_path):
    table = write(
        tmp_path / "t", table_of(["took place in new york", "took place in new york", "post office", "a"])
    )
    summary = json.loads(run("add-count", table, "--scheme", "vaa", "--scheme", "nn+ne", "--json").stdout)
    assert counts_in(tmp_path / "t.D_VAA-D_NE+NN", 2) == [[1, 1], [1, 1], [0, 1], [0, 0]]
    assert (summary["rows"], summary["rows_with_match"], summary["scores"]) == (4, 3, 4)
    assert summary["columns"][1]["by_list"] == {"NE": 2, "N": 1}
    assert summary["columns"][1]["commonest"] == [["new york", 2], ["post office", 1]]
    assert [info["name"] for info in summary["lists"]] == ["NE", "V", "AJ", "AV", "N"]


def test_a_scheme_that_hardly_matches(tmp_path):
    done = run(
        "add-count", write(tmp_path / "t", table_of(["ingen"] * 1001 + ["new york"])), "--scheme", "NE", "-q"
    )
    assert re.fullmatch(rb"Warning: .*under 0\.1%.*other side.*language.*\n", done.stderr)


def test_a_summary_never_looks_like_a_crash_to_ems(tmp_path):
    done = run("add-count", write(tmp_path / "t", table_of(["trial and error"])), "--scheme", "NN", "-o", "-")
    assert b"1 rows with a match" in done.stderr
    assert b"error" not in done.stderr


def test_the_bytes_do_not_depend_on_the_threads(tmp_path):
    table = write(tmp_path / "t", read(MODEL / "phrase-table.gz") * 60)
    for threads in (1, 3):
        add_count(table, "NN", tmp_path / f"{threads}.gz", streaming=Streaming(threads=threads))
    assert (tmp_path / "1.gz").read_bytes() == (tmp_path / "3.gz").read_bytes()


def test_level_6_is_as_small_as_gzip(tmp_path, table):
    add_count(table, "NN", tmp_path / "6.gz", streaming=Streaming(level=6))
    assert (tmp_path / "6.gz").stat().st_size < 1.03 * len(gzip.compress(read(tmp_path / "6.gz"), 6))


def test_nothing_is_overwritten_unasked(tmp_path, table):
    output = write(tmp_path / "out", "precious")
    with pytest.raises(DataError, match="--force"):
        add_count(table, "NN", output)
    assert output.read_text() == "precious"
    add_count(table, "NN", output, streaming=Streaming(force=True))
    assert len(counts_in(output)) == 651


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_never_an_output(tmp_path, table, link):
    getattr(tmp_path / "other.gz", link)(table)
    with pytest.raises(DataError, match="also an input"):
        add_count(table, "NN", tmp_path / "other.gz", streaming=Streaming(force=True))


def test_the_record_stops_a_second_equal_column(tmp_path, table):
    once = add_count(table, "NN").output
    twice = add_count(once, "VAA")
    record = json.loads(read(twice.record))
    assert (record["format"], record["condition"]) == (1, "D_NN-D_VAA")
    assert re.fullmatch("[0-9a-f]{64}", record["steps"][0]["lists"][0]["sha256"])
    with pytest.raises(DataError, match="has the column D_NN already"):
        add_count(twice.output, "N")
    shutil.copy(table, twice.output)
    assert add_count(twice.output, "N").scores == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--scheme"),
        (["--scheme", "NX"], "no list NX"),
        (["--scheme", "NN", "--scheme", "n"], "twice"),
        (["--scheme", "NN", "-o", "out.xz"], "plain and gzip"),
        (["--scheme", "NN", "--level", "10"], "--level"),
        (["--scheme", "NN", "--threads", "0"], "--threads"),
        (["--scheme", "NN", "--list", "names.txt"], "NAME=FILE"),
        (["--scheme", "NN", "--list", "a_b=x"], "letters and digits"),
        (["--scheme", "NN", "--weight", "1"], "need --ini"),
        (["--scheme", "NN", "--side", "left"], "--side"),
    ],
)
def test_usage(table, options, message):
    assert message in run("add-count", table, *options, status=2).stderr.decode()


def test_missing_files(tmp_path, table):
    assert (
        b"absent.gz: No such file"
        in run("add-count", "--scheme", "NN", tmp_path / "absent.gz", status=1).stderr
    )
    assert (
        b"no/out: No such file"
        in run("add-count", "--scheme", "NN", table, "-o", tmp_path / "no/out", status=1).stderr
    )
    with pytest.raises(UsageError):
        add_count(table, "")


def test_deleting_the_table_is_enough_to_run_again(tmp_path):
    table = write(tmp_path / "table", table_of(["post office"]))
    for scheme, count in ("VAA", 0), ("NN", 1):
        add_count(table, scheme, tmp_path / "out")
        assert counts_in(tmp_path / "out") == [count]
        (tmp_path / "out").unlink()
