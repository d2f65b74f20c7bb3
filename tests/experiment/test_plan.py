import pytest

from phrasefeat import DataError, run_experiment
from phrasefeat.experiment.config import load_config
from phrasefeat.experiment.decoding import make_plan
from phrasefeat.lexicon.schemes import PAPER_SCHEMES
from tests.experiment.setups import conditions, configure
from tests.support import run, write

CORPUS_NAMES = ('names = "wordnet"', "")


def planned(folder, *changes):
    return {step.label: step for step in make_plan(load_config(configure(folder, *changes))).in_order()}


def names(steps, kind):
    return {step.name for step in steps.values() if step.kind == kind}


def needs(steps, label):
    """The labels of all that a step rests on, itself included."""
    inputs = {file.parent for file in steps[label].inputs}
    return {label}.union(*(needs(steps, other) for other, step in steps.items() if step.folder in inputs))


def test_the_papers_29_conditions_share_eight_models(tmp_path):
    single = [f"{method}_{scheme}" for method in "SDZ" for scheme in PAPER_SCHEMES]
    hybrids = [f"{method}_VAA-D_{scheme}" for method in "AS" for scheme in ("NE", "NE+NN", "NN")]
    steps = planned(tmp_path, conditions(*single, "A_VAA", *hybrids))
    assert len(names(steps, "decode")) == 29
    assert names(steps, "train") == {"Baseline", *(f"S_{scheme}" for scheme in PAPER_SCHEMES)}
    assert len(names(steps, "tune")) == 3 * (29 - 7)
    assert len(names(steps, "lm")) == 1


def test_spellings_of_one_condition_are_one_system(tmp_path):
    steps = planned(tmp_path, conditions("d_nn+ne-a_v+aj+av", "A_VAA-D_NE+NN", "baseline"))
    assert names(steps, "median") == {"Baseline", "A_VAA-D_NE+NN"}


def test_zones_take_the_weights_of_the_system_without_them(tmp_path):
    steps = planned(tmp_path, conditions("Z_NN", "S_VAA-Z_NN"))
    assert "median/Baseline" in needs(steps, "decode/test-small.Z_NN")
    assert "median/S_VAA" in needs(steps, "decode/test-small.S_VAA-Z_NN")
    assert names(steps, "median") == {"Baseline", "S_VAA"}


def test_each_mert_run_has_its_own_seed(tmp_path):
    steps = planned(tmp_path, ("max_iterations", "seed = 7\nmax_iterations"))
    for run_number, seed in [(1, 7), (2, 8), (3, 9)]:
        assert f"--mertargs '-r {seed}'" in "".join(steps[f"tune/Baseline.{run_number}"].script)


def test_only_conditions_with_names_wait_for_them(tmp_path):
    steps = planned(tmp_path, CORPUS_NAMES)
    assert "names/train" in needs(steps, "apply/A_VAA-D_NE+NN")
    assert "names/train" not in needs(steps, "decode/test-small.S_VAA")
    assert not any(label.startswith("lowercase") for label in needs(steps, "names/train"))


def test_another_source_language_gets_no_english_tools(tmp_path):
    steps = planned(tmp_path, CORPUS_NAMES, ("en-da", "it-da"))
    assert "--tagger capitals" in steps["names/train"].script[0]
    assert not names(steps, "lemmatize")


def test_text_is_truecased_then_marked_then_lowered_then_joined(tmp_path):
    steps = planned(tmp_path, conditions("DEF-S_VAA"))
    wanted = needs(steps, "annotate/train.DEF-S_VAA")
    kinds = [step.kind for label, step in steps.items() if label in wanted]
    assert kinds == ["clean", "truecaser", "truecase", "definite", "lowercase", "annotate"]


def test_the_target_side_is_marked_in_all_but_the_test_references(tmp_path):
    steps = planned(tmp_path, conditions("DEF_target"), ("en-da", "en-sv"))
    assert names(steps, "definite") == {f"{part}.target.DEF_TARGET" for part in ("train", "tune", "lm")}
    assert "definite/lm.target.DEF_TARGET" in needs(steps, "ini/DEF_TARGET")
    assert "definite/tune.target.DEF_TARGET" in needs(steps, "tune/DEF_TARGET.1")
    assert "unmark" in steps["decode/test-small.DEF_TARGET"].script[-1]


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("order = 3", "order = 4", {"lm", "ini"}),
        ("max_iterations = 2", "max_iterations = 3", {"tune"}),
        ("[tune]", "max_phrase_length = 5\n[tune]", {"train"}),
        ("[mwe]", "[mwe]\nseen = false", {"annotate"}),
        ("[mwe]", '[options]\ndecoder = ["-s", "50"]\n[mwe]', {"tune", "decode"}),
        ("[mwe]", '[options]\napply = ["--per-type"]\n[mwe]', {"apply"}),
        ("50M", "1G", set()),
        ("casing", "threads = 16\ncasing", set()),
    ],
)
def test_a_setting_is_in_the_scripts_of_only_the_steps_it_shapes(tmp_path, old, new, kinds):
    before, after = planned(tmp_path), planned(tmp_path, (old, new))
    assert {step.kind for label, step in after.items() if step.script != before[label].script} == kinds


def test_a_dry_run_shows_the_plan_and_writes_nothing(tmp_path):
    *rows, total = run("experiment", configure(tmp_path), "--dry-run").stdout.decode().splitlines()
    assert [row.split() for row in rows] == [["run", label] for label in planned(tmp_path)]
    assert total.startswith(f"{len(rows)} of {len(rows)} steps to run")
    assert not (tmp_path / "tiny.work").exists()


def test_giza_aligns_lemmas_and_is_given_a_user_name(tmp_path):
    steps = planned(tmp_path, ("[mwe]", '[align]\ntool = "giza"\nfolder = "tools"\n[mwe]'))
    *_, user, command = steps["align/S_VAA"].script
    assert user.startswith("export USER=")
    assert "-do-steps 1-3" in command
    assert f"-external-bin-dir {tmp_path}/tools" in command
    assert "lemmatize/S_VAA" in needs(steps, "align/S_VAA")


def test_bad_lists_and_options_show_before_any_work(tmp_path):
    names = write(tmp_path / "names.csv", "New York,3\nSouth Africa,2\n")
    with pytest.raises(DataError, match="looks like CSV"):
        run_experiment(configure(tmp_path, ("[mwe]", f'[mwe]\nlists.NE = "{names}"')), dry_run=True)
    with pytest.raises(DataError, match="--bogus"):
        run_experiment(configure(tmp_path, ("[mwe]", '[options]\napply = ["--bogus"]\n[mwe]')), dry_run=True)
