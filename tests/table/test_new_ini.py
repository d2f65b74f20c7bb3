import pytest

from phrasefeat import DataError, IniUpdate, add_count
from tests.support import counts_in, read, run, table_of, write

FEATURE = "PhraseDictionaryMemory name=TM num-features=2 path=pt"


@pytest.fixture
def rewritten(tmp_path):
    """The new ini for a table with two scores, with the folder's path as ``~``."""

    def rewrite(text, schemes="NN", **options):
        for name in ("pt", "other", "lm.gz"):
            write(tmp_path / name, table_of(["post office"]))
        summary = add_count(
            tmp_path / "pt", schemes, ini=IniUpdate(write(tmp_path / "moses.ini", text), **options)
        )
        return read(summary.ini).decode().replace(str(tmp_path.resolve()), "~")

    return rewrite


def test_only_what_must_change_does(rewritten):
    text = (
        "# ours\r\n[feature]\r\n{} # note\r\n#{}\r\nKENLM path={}lm.gz\r\n\r\n"
        "[weight]\r\nTM= 9 9\r\nTM=  2e-39\t-1{} # tuned\r\nLM0= 1"
    )
    new = FEATURE.replace("=2", "=3").replace("=pt", "=~/pt.D_NN")
    assert rewritten("\ufeff" + text.format(FEATURE, FEATURE, "", "")) == text.format(
        new, FEATURE, "~/", " 0"
    )


def test_several_columns_a_weight_and_frozen_components(rewritten):
    new = rewritten(
        f"[feature]\n{FEATURE} tuneable-components=1,0\n[weight]\nTM= 1 2\n", ["NN", "V"], weight=0.25
    )
    assert "num-features=4 path=~/pt.D_NN-D_V tuneable-components=1,0,1,1\n" in new
    assert new.endswith("TM= 1 2 0.25 0.25\n")


def test_absent_weights_are_one_each(rewritten):
    assert rewritten(f"[feature]\n{FEATURE}").endswith("\n[weight]\nTM= 1 1 0\n")


def test_the_table_is_found_among_several_by_its_path(rewritten):
    tables = "[feature]\n{0}other\n{0}pt\n".format("PhraseDictionaryMemory num-features=2 path=")
    new = rewritten(tables + "[weight]\nPhraseDictionaryMemory0= 1 2\nPhraseDictionaryMemory1= 3 4\n")
    assert "num-features=2 path=~/other\n" in new
    assert new.endswith("PhraseDictionaryMemory0= 1 2\nPhraseDictionaryMemory1= 3 4 0\n")


def test_ambiguity_lists_the_choices(rewritten):
    text = f"[feature]\n{FEATURE}\n{FEATURE.replace('TM', 'Second')}\n"
    with pytest.raises(DataError, match=r"--feature .*TM \(pt\), Second \(pt\)"):
        rewritten(text)
    assert "Second= 1 1 0" in rewritten(text, feature="Second")


def test_old_style(rewritten):
    text = (
        "[ttable-file]\n0 0 0 {}\n0 0 0 2 {}other\n[lmodel-file]\n8 0 3 {}lm.gz\n[weight-t]\n1\n2\n{}3\n4\n"
    )
    assert rewritten(text.format("2 pt", "", "", "")) == text.format("3 ~/pt.D_NN", "~/", "~/", "0\n")


def test_a_binarised_table_gives_way_to_the_text_one(tmp_path):
    ini = write(
        tmp_path / "moses.ini", "[feature]\nPhraseDictionaryCompact num-features=2 path=/no/pt in-memory=1\n"
    )
    done = run("add-count", "--scheme", "NN", write(tmp_path / "pt", table_of(["post office"])), "--ini", ini)
    line = read(tmp_path / "moses.D_NN.ini").decode().splitlines()[1]
    assert (
        line == f"PhraseDictionaryMemory num-features=3 path={tmp_path}/pt.D_NN name=PhraseDictionaryCompact0"
    )
    assert b"-nscores 3" in done.stderr
    assert b"wants tuning" in done.stderr


def test_the_factor_delimiter_comes_from_the_ini(tmp_path):
    ini = write(tmp_path / "moses.ini", f"[factor-delimiter]\n+\n[feature]\n{FEATURE}\n")
    assert counts_in(
        add_count(write(tmp_path / "pt", table_of(["post+N office+N"])), "NN", ini=ini).output
    ) == [1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[feature]\n{FEATURE}\n[weight]\nTM= 1\n", "line 4: TM has 1 weights for 2 scores"),
        (f"[feature]\n{FEATURE.replace('2', '4')}\n", "line 2: TM has 4 scores here, but the table has 2"),
        ("[ttable-file]\n0 0 0 2 pt\n[weight-t]\n1\n", r"line 2: \[weight-t\] has 1 weights"),
        ("[ttable-file]\n0 0 2 pt\n", "line 2: Moses wants five fields"),
        (f"[feature]\n{FEATURE}\nPhraseDictionaryMultiModel components=TM,X\n", "line 3: TM is a part"),
        ("a ||| b ||| 1\n", "Is this a moses.ini"),
    ],
)
def test_a_bad_ini_leaves_nothing(rewritten, tmp_path, text, message):
    with pytest.raises(DataError, match=message):
        rewritten(text)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lm.gz", "moses.ini", "other", "pt"]


def test_a_path_that_moses_cannot_read(tmp_path):
    ini = write(tmp_path / "moses.ini", f"[feature]\n{FEATURE}\n")
    with pytest.raises(DataError, match="space or #"):
        add_count(write(tmp_path / "pt", table_of(["a"])), "NN", tmp_path / "new table", ini=ini)
