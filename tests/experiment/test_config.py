import pytest

from phrasefeat.errors import DataError
from phrasefeat.experiment.config import load_config
from phrasefeat.experiment.run import run_experiment
from tests.experiment.setups import conditions, configure
from tests.support import FIXTURES, ROOT, read, run, write

SMALLEST = """pair = "en-no"
conditions = "S_VAA"
train = {source = "a.en", target = "a.no"}
tune = {source = "b.en", target = "b.no"}
test.news = {source = "../c.en", target = "c.no"}
"""


def test_the_defaults_of_version_1_are_the_papers_protocol(tmp_path, monkeypatch):
    monkeypatch.setenv("MOSES_HOME", "/moses")
    config = load_config(write(tmp_path / "run.toml", SMALLEST))
    assert (config.train.max_phrase_length, config.lm.order, config.tune.runs) == (10, 5, 3)
    assert (config.casing, config.align.tool, config.mwe.names) == ("truecase", "thot", "corpus")
    assert (str(config.moses), config.work) == ("/moses", tmp_path / "run.work")
    assert config.test["news"].source == (tmp_path.parent / "c.en",)


def test_the_published_config_stays_readable(monkeypatch):
    monkeypatch.setenv("MOSES_HOME", "/moses")
    config = load_config(ROOT / "benchmarks/europarl.toml")
    assert [system.name for system in config.systems] == list(config.conditions)


def test_a_config_as_windows_saves_it_is_the_same(tmp_path):
    path = configure(tmp_path)
    clean = load_config(path)
    assert load_config(write(path, b"\xef\xbb\xbf" + read(path).replace(b"\n", b" \r\n"))) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_iterations", "max_iteration", "line 15: there is no setting tune.max_iteration"),
        ("conditions", "condition", "line 4: there is no setting condition"),
        ("order = 3", "order = 9", "line 22: lm.order: .* less than or equal to 6"),
        ('"lowercase"', '"upper"', "line 5: casing: .*'truecase'"),
        ('"lowercase"', "lowercase", "not TOML.*line 5"),
        ('pair = "en-da"', "version = 2", "line 3: this config has version 2"),
        ('pair = "en-da"', "", "pair is missing"),
        ("[test.small]", "[test]", r"as in \[test.news\]"),
        ("[test.small]", '[test."../x"]', "test.../x: use letters"),
        ("[mwe]", '[align]\ntool = "giza"\n[mwe]', "line 26: align: .*go together"),
        ("[mwe]", '[mwe]\nlists = {VAA = "x"}', "VAA stands for several lists"),
        (*conditions("S_VAA-A_VAA"), "line 4: S_VAA-A_VAA contradicts itself"),
        (*conditions("D_TERMS"), "line 4: D_TERMS needs a list TERMS"),
        (*conditions("DEF-DEF1"), "line 4: .*write one of DEF, DEF1"),
        ("casing", 'work = "my work"\ncasing', "line 5: Moses' scripts break on the ' '"),
        ("casing", 'work = "."\ncasing', "line 5: .* holds files that no experiment made"),
        ("compare/ref1.da", "model/corpus.da", "corpus.da: this file has 50 lines and .*source.en has 12"),
        ("compare/ref2.da", "compare/absent", "absent: there is no such file"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, old, new, message):
    with pytest.raises(DataError, match=message):
        run_experiment(configure(tmp_path, (old, new)))
    assert not (tmp_path / "tiny.work").exists()


def test_every_missing_program_is_named_at_once(tmp_path):
    path = configure(tmp_path, ("[mwe]", '[align]\ntool = "mgiza"\nfolder = "tools"\n[mwe]'))
    (tmp_path / "moses/bin/kbmira").unlink()
    (tmp_path / "moses/bin/lmplz").chmod(0o644)
    message = run("experiment", path, status=1).stderr.decode()
    missing = [line.rpartition("/")[2] for line in message.splitlines()[1:]]
    assert missing == ["kbmira", "lmplz", "merge_alignment.py", "mgiza", "mkcls"]


def test_a_tagger_that_cannot_run_is_found_before_any_work(tmp_path):
    path = configure(tmp_path, conditions("DEF"), ("en-da", "en-de"))
    with pytest.raises(DataError, match="en-de has no strategy"):
        run_experiment(path, dry_run=True)


def test_a_name_that_snakemake_would_misread_is_refused(tmp_path):
    odd = write(tmp_path / "{lm}", "text\n")
    with pytest.raises(DataError, match="for a wildcard"):
        run_experiment(configure(tmp_path, (f"{FIXTURES}/compare/ref2.da", str(odd))), dry_run=True)


def test_text_that_is_not_utf8_is_found_before_any_work(tmp_path):
    latin = write(tmp_path / "latin", read(FIXTURES / "compare/ref1.da").decode().encode("latin-1"))
    with pytest.raises(DataError, match="latin, line 1: this line is not UTF-8"):
        run_experiment(configure(tmp_path, (f"{FIXTURES}/compare/ref1.da", str(latin))), dry_run=True)
