import bz2
import gzip
import json
import math
import signal
import subprocess

import pytest

from phrasefeat.errors import DataError
from phrasefeat.lexicon.options import Matching
from phrasefeat.stream.options import Streaming
from phrasefeat.underscores.remove import remove_underscores
from tests.support import COMMAND, FIXTURES, read, run, write
from tests.underscores.training import keys, numbers

REORDERING = "reordering-table.wbe-msd-bidirectional-fe.gz"
ROW = "it took_place ||| det skete ||| 0.5 0.1 0.5 0.1 ||| 0-0 1-1 ||| 2 2 1 ||| |||\n"
SPLIT_ROW = "it took place ||| det skete ||| 0.5 0.1 0.5 0.1 ||| 0-0 1-1 2-1 ||| 2 2 1 ||| |||\n"


@pytest.fixture
def split(tmp_path, streaming):
    def split(text, scheme="VAA", name="table", **options):
        table = write(tmp_path / name, text)
        split.summary = remove_underscores(table, tmp_path / "out", scheme, streaming=streaming, **options)
        return read(tmp_path / "out" / name).decode(errors="surrogateescape")

    return split


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (ROW[:-1], SPLIT_ROW[:-1]),
        ("No_Longer ||| x_y ||| 1", "No Longer ||| x_y ||| 1"),
        ("would_be ||| x ||| 1 ||| ||| 3 ||| f 1", "would be ||| x ||| 1 ||| ||| 3 ||| f 1"),
        (
            "of_course a at_once b ||| w x ||| 1 ||| 0-0 3-0 2-1",
            "of course a at once b ||| w x ||| 1 ||| 0-0 1-0 5-0 3-1 4-1",
        ),
        (
            "took_place|take_place|V_N ||| x ||| 1 ||| 0-0 ",
            "took|take|V place|place|N ||| x ||| 1 ||| 0-0 1-0 ",
        ),
        ("took_place|VERB a|D_T ||| x ||| 1", "took|VERB place|VERB a|D_T ||| x ||| 1"),
        (
            "give_up [X][A_B] [X] ||| [X][A_B] op [X] ||| 1 ||| 1-0 0-1",
            "give up [X][A_B] [X] ||| [X][A_B] op [X] ||| 1 ||| 2-0 0-1 1-1",
        ),
        ("well_@-@_known \udce6 ||| x ||| 1 ||| 1-0", "well @-@ known \udce6 ||| x ||| 1 ||| 3-0"),
    ],
)
def test_a_row_is_split(split, row, expected):
    assert split(f"{row}\n".encode(errors="surrogateescape")) == f"{expected}\n"


def test_a_scheme_leaves_other_underscores_and_says_so(split):
    row = "my_var _ a__b _of_course new_york ||| x ||| 1 ||| 4-0\n"
    assert split(row) == row
    assert [token for token, _ in split.summary.left.commonest] == ["_of_course", "my_var", "new_york"]
    assert "no token was split" in split.summary.warnings[0]


def test_all_splits_every_inner_underscore(split):
    assert (
        split("my_var _ a__b _c_d_ ||| x ||| 1 ||| 1-0\n", None)
        == "my var _ a__b _c d_ ||| x ||| 1 ||| 2-0\n"
    )


def test_another_factor_delimiter(split):
    assert split("of_course::P_N ||| x ||| 1\n", matching=Matching(factor_delimiter="::")).startswith(
        "of::P course::N "
    )


def test_a_reordering_table_without_the_matched_factor_follows(tmp_path):
    lists = {"T": write(tmp_path / "list", "finde sted\n")}
    tables = [
        write(tmp_path / "phrase-table", "fandt_sted|finde_sted ||| x ||| 1\n"),
        write(tmp_path / "reordering-table", "fandt_sted ||| x ||| 0.6 0.2 0.2\n"),
    ]
    remove_underscores(tables, tmp_path / "out", "T", matching=Matching(lists=lists, match_factor=1))
    assert read(tmp_path / "out/reordering-table") == b"fandt sted ||| x ||| 0.6 0.2 0.2\n"


@pytest.mark.parametrize("saved", ["\ufeff" + ROW, ROW.replace("\n", "\r\n"), ROW[:-1]])
def test_a_table_as_users_save_it(split, saved):
    assert split(saved + "z ||| z ||| 1 1 1 1\r\n" * saved.endswith("\n")).startswith(SPLIT_ROW)
    assert "\r" not in read(split.summary.tables[0].output).decode()


def test_a_merge_never_renormalises_and_keeps_the_commoner_row(split):
    table = (
        "of course ||| jo ||| 0.1 0.11 0.1 0.12 2.718 ||| 1-0 ||| 10 10 1 ||| ||| {{Counts 10 10 1}}\n"
        "of course ||| klart ||| 0.5 0.3 0.2 0.3 2.718 ||| 1-0 ||| 4 10 2 ||| |||\n"
        "of_course ||| jo ||| 0.6 0.21 0.2 0.22 2.718 ||| 0-0 ||| 10 30 6 ||| ||| {{Counts 10 30 6}}\n"
    )
    assert split(table) == (
        "of course ||| jo ||| 0.7 0.21 0.175 0.22 2.718 ||| 0-0 1-0 ||| 10 40 7 ||| ||| {{Counts 10 40 7}}\n"
        "of course ||| klart ||| 0.5 0.3 0.05 0.3 2.718 ||| 1-0 ||| 4 40 2 ||| |||\n"
    )
    assert split.summary.tables[0].merged == 1


@pytest.mark.parametrize(
    "layout",
    [
        "{0} 0.3 {1} 0.3",
        "{0} 0.3 {1} 0.3 ||| 0-0 ||| {2}",
        "{0} {1}",
        "{0} 0.3 1 {1} 0.3 1 ||| 0-0 ||| {2}",
        "{1} 0.3 ||| 0-0 ||| {2}",
    ],
    ids=["no counts", "default", "NoLex", "UnalignedPenalty", "OnlyDirect"],
)
def test_the_probabilities_are_found_in_any_layout(split, layout):
    rows = [("of course", 0.05, 0.1, "20 10 1"), ("of_course", 0.3, 0.2, "20 30 6")]
    merged = split("".join(f"{source} ||| jo ||| {layout.format(*rest)}\n" for source, *rest in rows))
    expected = f"of course ||| jo ||| {layout.format(0.35, 0.175, '20 40 7')}\n"
    assert merged == expected.replace("0-0", "0-0 1-0")


def test_logged_scores(split):
    rows = [("of course", 0.05, 0.1), ("of_course", 0.3, 0.2)]
    merged = split(
        "".join(f"{row[0]} ||| jo ||| {math.log(row[1])} -1 {math.log(row[2])} -1\n" for row in rows)
    )
    assert numbers(merged.encode(), 2) == pytest.approx([math.log(0.35), -1, math.log(0.175), -1], rel=1e-5)


def test_without_counts_or_a_shared_target_the_rarest_row_gives_the_size(split):
    merged = split(
        "of course ||| a ||| 1 1 0.5 1\nof course ||| b ||| 1 1 0.5 1\nof_course ||| c ||| 1 1 0.125 1\n"
    )
    assert numbers(merged.encode(), 2, slice(2, 3)) == [0.1, 0.1, 0.1]


@pytest.mark.parametrize(
    ("once", "twice", "merged"),
    [
        ([3, 1], [1, 5], [3, 5]),
        ([3, 1, 1], [1, 5, 1], [3, 5, 1]),
        ([3, 1, 1, 1], [1, 5, 1, 1], [3, 5, 1, 1]),
    ],
)
@pytest.mark.parametrize("directions", [1, 2])
@pytest.mark.parametrize("target", ["||| jo ", ""], ids=["fe", "f"])
def test_every_kind_of_reordering_table_merges_without_counts(split, once, twice, merged, directions, target):
    def row(source, shares):
        return (
            f"{source} {target}||| {' '.join(f'{share / sum(shares):g}' for share in shares * directions)}\n"
        )

    table = row("of course", once) + row("of_course", twice) + row("z", once)
    assert split(table, name="reordering-table") == row("of course", merged) + row("z", once)


def test_rules_that_link_their_gaps_differently_stay_apart(split):
    rule = "[X][X] {} [X][X] [X] ||| [X][X] jo [X][X] [X] ||| 0.5 1 0.5 1 ||| {} ||| 2 2 1\n"
    table = rule.format("of_course", "0-0 1-1 2-2") + rule.format("of_course", "2-0 1-1 0-2")
    assert split(table) == rule.format("of course", "0-0 1-1 2-1 3-2") + rule.format(
        "of course", "3-0 1-1 2-1 0-2"
    )


def test_a_pair_that_the_input_repeats_is_kept_once(split):
    assert (
        split("a ||| x ||| 1 1 0.2 1\na ||| x ||| 1 1 0.7 1\n" + ROW * 2)
        == "a ||| x ||| 1 1 0.7 1\n" + SPLIT_ROW
    )
    assert "repeats a pair in 2 rows" in split.summary.warnings[0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (ROW * 3 + ROW.replace("1-1", "2-1"), r"line 4: '0-0 2-1' is no alignment of 2 source tokens"),
        (ROW + ROW.replace("1-1", "1-"), "line 2: .* is no alignment"),
        (ROW + "a ||| b\n", "line 2: expected"),
        (ROW + "a ||| b ||| nan 1 1 1\n", "line 2: .*'nan'"),
        ("", "is empty"),
        ("[feature]\nDistortion\n", "a moses.ini"),
        ("0.6 0.2 0.2 0.6 0.2 0.2\n" * 2, "have no phrases"),
        (gzip.compress(ROW.encode() * 9000)[:-30], "truncated"),
    ],
    ids=range(8),
)
def test_bad_input_is_named_and_nothing_is_left(split, tmp_path, table, message):
    with pytest.raises(DataError, match=message):
        split(table)
    assert [*tmp_path.iterdir()] == [tmp_path / "table"]


def test_outputs_never_replace_inputs_or_hide_behind_a_binary(tmp_path):
    table = write(tmp_path / "reordering-table", "of_course ||| x ||| 0.6 0.2 0.2\n")
    with pytest.raises(DataError, match="also an input"):
        remove_underscores(table, tmp_path, "VAA", streaming=Streaming(force=True))
    (tmp_path / "out").mkdir()
    write(tmp_path / "out/reordering-table.minlexr", "stale")
    with pytest.raises(DataError, match="would load this in place of"):
        remove_underscores(table, tmp_path / "out", "VAA")


def test_the_command_keeps_a_record_and_names_a_forgotten_reordering_table(tmp_path):
    write(tmp_path / "phrase-table.bz2", bz2.compress(ROW.encode()))
    write(tmp_path / REORDERING, "")
    done = run(
        "remove-underscores",
        "--scheme",
        "vaa",
        "phrase-table.bz2",
        "-o",
        "out",
        "--memory",
        "1K",
        cwd=tmp_path,
    )
    assert b"took_place (1)" in done.stderr
    assert f"{REORDERING} was not split".encode() in done.stderr
    assert json.loads(read(tmp_path / "out/phrase-table.gz.phrasefeat.json"))["condition"] == "A_VAA"
    again = run(
        "remove-underscores", "--scheme", "VAA", "out/phrase-table.gz", "-o", "more", cwd=tmp_path, status=1
    )
    assert b"A_VAA already" in again.stderr
    run("remove-underscores", "out/phrase-table.gz", "-o", "more", cwd=tmp_path, status=2)


def test_from_a_pipe_to_a_pipe():
    table = read(FIXTURES / "model/phrase-table.gz")
    done = run("remove-underscores", "--all", "-", "-o", "-", "--memory", "9K", stdin=table + ROW.encode())
    assert done.stdout.splitlines() == sorted((table + SPLIT_ROW.encode()).splitlines())


def test_sigterm_leaves_nothing(tmp_path):
    command = [*COMMAND, "remove-underscores", "--all", "-", "-o", tmp_path / "out", "--memory", "1K"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(ROW.encode() * 100_000)  # More than it reads before it opens its outputs.
        assert any((tmp_path / "out").iterdir())
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 128 + signal.SIGTERM
    assert not any(tmp_path.iterdir())


def test_real_collisions_equal_what_moses_scores(real_data, tmp_path):
    folder, names = real_data / "models/collisions", ["phrase-table.gz", REORDERING]
    done = remove_underscores([folder / "joined" / name for name in names], tmp_path, "VAA")
    assert done.tables[0].merged > 0
    ours, moses = ([read(place / name) for name in names] for place in (tmp_path, folder / "rescored"))
    assert keys(ours[0]) == keys(moses[0]) == keys(ours[1]) == keys(moses[1])
    assert numbers(ours[0], 4) == numbers(moses[0], 4)
    probabilities = slice(0, 3, 2)
    assert numbers(ours[0], 2, probabilities) == pytest.approx(numbers(moses[0], 2, probabilities), rel=1e-5)
    assert ours[1] == moses[1]


def test_a_real_table_is_sorted_and_its_other_rows_are_untouched(real_data, tmp_path):
    table = real_data / "models/S_VAA/phrase-table.gz"
    remove_underscores(table, tmp_path, "VAA")
    before, after = read(table).splitlines(), read(tmp_path / table.name).splitlines()
    assert after == sorted(after)
    assert len(after) == len(before)
    assert {row for row in before if b"_" not in row} <= set(after)
