import pytest
import sacrebleu
from sacrebleu.significance import PairedTest

from phrasefeat.evaluation.comparison import compare
from phrasefeat.evaluation.options import Scoring
from tests.evaluation.samples import BASELINE, BETTER, REFERENCES, damaged, lines, save

TESTS = pytest.mark.parametrize("test", ["ar", "bootstrap"])
TEXT = [line for reference in REFERENCES for line in lines(reference)]


def differences(systems, references, **options):
    return compare(systems, references, scoring=Scoring(**options)).tables[0].rows[1].differences


def equally_good(folder, seed, text=TEXT, copies=1):
    """Two systems that differ by chance alone, and their reference."""
    systems = [save(folder / str(n), damaged(text, 0.3, 2 * seed + n) * copies) for n in range(2)]
    return systems, [save(folder / "ref", text * copies)]


@TESTS
def test_marks_follow_quality_and_so_a_lower_ter_is_a_plus(test):
    better = differences([BASELINE, BETTER], REFERENCES[:1], test=test)
    worse = differences([BETTER, BASELINE], REFERENCES[:1], test=test)
    assert {each.mark for each in better.values()} == {"+"}
    assert {each.mark for each in worse.values()} == {"-"}
    assert better["TER"].high < 0 < better["BLEU"].low < better["BLEU"].value < better["BLEU"].high


@TESTS
def test_a_system_does_not_differ_from_itself(test):
    found = differences([BASELINE, BASELINE], REFERENCES, test=test)
    assert {(each.value, each.low, each.high, each.p, each.mark) for each in found.values()} == {
        (0, 0, 0, 1, "")
    }


@TESTS
def test_one_changed_sentence_is_not_significant(tmp_path, test):
    """As with zones, which seldom change a translation."""
    nearly = save(tmp_path / "nearly", [lines(BETTER)[0], *lines(BASELINE)[1:]])
    assert not any(each.mark for each in differences([BASELINE, nearly], REFERENCES, test=test).values())


def test_randomisation_gives_sacrebleus_p_values(tmp_path, monkeypatch):
    monkeypatch.setenv("SACREBLEU_SEED", "7")
    systems, references = equally_good(tmp_path, 0)
    named = [(path.name, lines(path)) for path in systems]
    metrics = {"BLEU": sacrebleu.BLEU(), "chrF2": sacrebleu.CHRF()}
    _, theirs = PairedTest(named, metrics, [TEXT], test_type="ar", n_samples=2500)()
    ours = differences(systems, references, metrics=("BLEU", "chrF"), resamples=2500, seed=7)
    assert [ours["BLEU"].p, ours["chrF"].p] == [theirs["BLEU"][1].p_value, theirs["chrF2"][1].p_value]


@TESTS
def test_chance_is_marked_about_as_often_as_alpha(tmp_path, test):
    options = {"metrics": ("BLEU",), "test": test, "resamples": 99, "alpha": 0.2}
    marks = [differences(*equally_good(tmp_path, seed), **options)["BLEU"].mark for seed in range(150)]
    assert 18 <= sum(map(bool, marks)) <= 42


@TESTS
def test_the_seed_decides_the_result(tmp_path, test):
    files = equally_good(tmp_path, 1)
    first, again, other = (differences(*files, metrics=("BLEU",), test=test, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@TESTS
def test_copies_of_a_text_are_no_more_evidence_than_the_text(tmp_path, test):
    options = {"metrics": ("chrF",), "test": test}
    once = differences(*equally_good(tmp_path, 3), **options)["chrF"]
    fourfold = equally_good(tmp_path, 3, copies=4)
    assert differences(*fourfold, copies=4, **options)["chrF"].p == once.p
    assert differences(*fourfold, **options)["chrF"].p < once.p
