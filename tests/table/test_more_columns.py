import math

import pytest

from phrasefeat import Counting, DataError, Matching, UsageError, add_cohesion, add_count
from tests.support import FIXTURES, counts_in, read, run, table_of, write

ROWS = (
    "took place in new york and south africa ||| fandt sted i New York ||| 1\n"
    "took place in new york and south africa ||| skete ||| 1\n"
    "break it up at the post office ||| på posthuset ||| 1\n"
)


@pytest.fixture
def counted(tmp_path, streaming):
    def count(schemes, columns=1, matching=None, **options):
        table, counting = write(tmp_path / "t", ROWS), Counting(**options)
        done = add_count(
            table, schemes, matching=matching or Matching(), counting=counting, streaming=streaming
        )
        assert done.scores == 1 + columns
        return counts_in(done.output, columns)

    return count


def test_per_type_splits_the_count(counted):
    assert counted("NE+V+NN", 3, per_type=True) == [[2, 1, 0], [2, 1, 0], [0, 0, 1]]


def test_binary(counted):
    assert counted("NE", binary=True) == [1, 1, 0]


def test_gaps(counted):
    assert counted("V", matching=Matching(max_gap=1)) == [1, 1, 1]


def test_the_target_side_with_the_same_lists(counted):
    assert counted("NE", side="target") == [1, 0, 0]


def test_both_sides_with_a_target_list(counted, tmp_path):
    danish = {"DA": write(tmp_path / "da", "fandt sted\npå posthuset")}
    assert counted("NE", 2, side="both", target_lists=danish) == [[2, 1], [2, 0], [0, 1]]


def test_a_target_list_needs_no_name_or_scheme(tmp_path):
    danish = write(tmp_path / "da", "fandt sted")
    run("add-count", write(tmp_path / "t", ROWS), "--side", "target", "--target-list", danish)
    assert counts_in(tmp_path / "t.D_TARGET") == [1, 0, 0]
    with pytest.raises(UsageError, match="--side target"):
        Counting(target_lists={"DA": danish})


def test_bilingual_pairs_need_both_halves(counted, tmp_path):
    pairs = write(
        tmp_path / "pairs",
        "\ufefftook place\tfandt sted\t0.9\r\nTook_Place ||| skete\n\nnew york\tnew york\nnew york\tnew york\n"
        "took place in\tforegik i\npost office\tposthuset\npost office\tskete\n",
    )
    assert counted("NE", 2, bilingual=pairs) == [[2, 2], [2, 1], [0, 1]]


def test_a_bilingual_line_without_a_tab(counted, tmp_path):
    with pytest.raises(DataError, match="line 2: expected a source phrase, a tab"):
        counted((), bilingual=write(tmp_path / "pairs", "a b\tc\na b c\n"))


def test_cohesion(tmp_path, streaming):
    kenlm = pytest.importorskip("kenlm")
    lm = FIXTURES / "model" / "lm.en.arpa.gz"
    model = kenlm.Model(str(write(tmp_path / "lm.arpa", read(lm))))

    def gain(run_of_words):
        apart = sum(model.score(word, bos=False, eos=False) for word in run_of_words.split())
        return (model.score(run_of_words, bos=False, eos=False) - apart) * math.log(10)

    expected = {
        "took place": gain("took place") / 2,
        "the|D prime|A minister|N": gain("the prime minister") / 3,
        "place": 0,
        "": 0,
        "zzz yyy": 0,
        "new york zzz took place": (gain("new york") + gain("took place")) / 5,
        "<s> new york [X][X] place [X]": gain("new york") / 3,
        "place the": gain("place the") / 2,
    }
    done = add_cohesion(write(tmp_path / "t", table_of(expected)), lm, streaming=streaming)
    assert counts_in(tmp_path / "t.cohesion") == pytest.approx(list(expected.values()), abs=1e-4)
    assert expected["took place"] > 0 > expected["place the"]
    assert not done.warnings


def test_cohesion_with_the_wrong_model(tmp_path):
    pytest.importorskip("kenlm")
    table = write(tmp_path / "t", read(FIXTURES / "model" / "phrase-table.gz"))
    assert b"knows only" in run("add-cohesion", table, "--lm", FIXTURES / "model" / "lm.da.arpa.gz").stderr
    assert b"KenLM cannot load" in run("add-cohesion", table, "--lm", table, "-o", "-", status=1).stderr


def test_a_gzipped_model_loads_where_kenlm_was_built_without_zlib(tmp_path, monkeypatch):
    kenlm = pytest.importorskip("kenlm")
    table, lm, real = FIXTURES / "model/phrase-table.gz", FIXTURES / "model/lm.en.arpa.gz", kenlm.Model

    def without_zlib(file, config):
        if file.endswith(".gz"):
            raise OSError("This looks like a gzip file but gzip support was not compiled in.")
        return real(file, config)

    expected = read(add_cohesion(table, write(tmp_path / "lm.arpa", read(lm)), tmp_path / "plain").output)
    monkeypatch.setattr(kenlm, "Model", without_zlib)
    assert read(add_cohesion(table, lm, tmp_path / "gzipped").output) == expected
