import functools
import json
import shutil
from pathlib import Path

import pytest

from phrasefeat.corpus.annotate import annotate
from phrasefeat.errors import DataError, UsageError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import PAPER_SCHEMES
from phrasefeat.model.annotate import annotate_for_model
from phrasefeat.model.apply import apply
from phrasefeat.model.check import check
from phrasefeat.model.options import Applying
from phrasefeat.moses.ini import Ini
from phrasefeat.stream.options import Streaming
from phrasefeat.table.add_count import add_count
from phrasefeat.table.options import Counting
from phrasefeat.underscores.remove import remove_underscores
from tests.model.models import MODEL, REORDERING, copy_model, edit, joined_model, model_of, weights
from tests.support import counts_in, read, run, write

HYBRIDS = [f"{method}_VAA-D_{scheme}" for method in "AS" for scheme in ("NE", "NE+NN", "NN")]
TABLE_4 = [
    "Baseline",
    *(f"{method}_{scheme}" for method in "SDZ" for scheme in PAPER_SCHEMES),
    "A_VAA",
    *HYBRIDS,
]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The ini of the model for each scheme. Tests leave these as they are."""
    folder = tmp_path_factory.mktemp("trained")
    joined = functools.cache(lambda name: joined_model(folder / name, name))
    return lambda scheme: joined(str(scheme)) if scheme else MODEL / "moses.ini"


def marked(ini, text, **options):
    source = write(ini.with_name("text"), text)
    annotate_for_model(ini, source, ini.with_name("marked"), streaming=Streaming(force=True), **options)
    return read(ini.with_name("marked")).decode()


def test_the_paper_has_29_conditions():
    assert len(set(TABLE_4)) == 29


@pytest.mark.parametrize("condition", TABLE_4)
def test_each_condition_of_the_paper_gives_a_model_that_fits_its_input(trained, tmp_path, condition):
    parsed = Condition.parse(condition)
    done = apply(condition, trained(parsed.union("SA")), tmp_path / "new")
    ini = tmp_path / "new/moses.ini"
    assert check(ini).findings == []
    assert weights(ini) == [0.2] * 4 + [0] * len(parsed.schemes("D"))
    assert Ini.read(ini).value("xml-input") == ("exclusive" if parsed.union("Z") else None)
    assert Path(done.table).is_symlink() == (not parsed.union("AD"))
    annotate(condition, MODEL / "corpus.en", tmp_path / "input", purpose="input")
    text = marked(ini, read(MODEL / "corpus.en"), condition=condition, seen=False)
    assert text == read(tmp_path / "input").decode()
    assert ("_" in text) == (b"_" in read(done.table)) == bool(parsed.union("S"))


def test_one_run_equals_the_two_commands(trained, tmp_path, streaming):
    ini, counting = trained("VAA"), Counting(per_type=True, side="both")
    done = apply("A_VAA-D_NE+NN", ini, tmp_path / "one", counting=counting, streaming=streaming)
    remove_underscores([ini.with_name("phrase-table.gz"), ini.with_name(REORDERING)], tmp_path / "two", "VAA")
    counted = add_count(tmp_path / "two/phrase-table.gz", "NE+NN", counting=counting)
    assert read(done.table) == read(counted.output)
    assert done.columns == counted.columns
    assert (
        read(tmp_path / "one" / REORDERING) == read(tmp_path / "two" / REORDERING) == read(MODEL / REORDERING)
    )


def test_splitting_comes_before_counting_and_a_joined_token_is_opaque(tmp_path):
    ini = model_of(tmp_path / "old", ["heads of_state", "of_state"])
    matching = Matching(lists={"T": write(tmp_path / "list", "of state\n")})
    assert counts_in(apply("A_T-D_NN", ini, tmp_path / "a", matching=matching).table) == [1, 0]
    assert counts_in(apply("S_T-D_NN", ini, tmp_path / "s", matching=matching).table) == [0, 0]


def test_the_ini_keeps_tuned_weights_and_allows_long_phrases(tmp_path):
    ini = model_of(tmp_path / "old", ["take_into_account " * 6 + "at_once a", "of_course"])
    edit(ini, "0.2 0.2 0.2 0.2", "0.01 -2e-39 0.3 0.4 # tuned")
    done = apply("A_VAA-D_NN", ini, tmp_path / "new", applying=Applying(weight=0.5))
    assert b"TranslationModel0= 0.01 -2e-39 0.3 0.4 0.5 # tuned\n" in read(done.ini)
    assert Ini.read(done.ini).value("max-phrase-length") == "21"
    assert "1 split rows have a source of over 10 tokens" in done.warnings[0]


def test_an_old_style_ini(trained, tmp_path):
    folder = trained("VAA").parent
    tables = f"[ttable-file]\n0 0 0 4 {folder}/phrase-table.gz\n"
    tables += f"[distortion-file]\n0-0 msd-bidirectional-fe 6 {folder}/{REORDERING}\n"
    ini = write(tmp_path / "old.ini", tables + "[weight-t]\n" + "0.2\n" * 4 + "[weight-d]\n" + "0.3\n" * 7)
    done = apply("A_VAA-D_NN", ini, tmp_path / "new")
    assert str(folder).encode() not in read(done.ini)
    assert check(done.ini).findings == []


@pytest.mark.parametrize(
    ("scheme", "condition", "message"),
    [
        (None, "S_VAA", "has no joined MWE of VAA"),
        (None, "A_VAA-D_NN", "has no joined MWE of VAA"),
        ("VAA", "D_NN", "joined MWEs such as .*no_longer.* never joins"),
        ("VAA", "Baseline", "never joins"),
        ("VAA", "S_NN", "never joins"),
        ("VAA+NN", "A_VAA", "railway_station"),
    ],
)
def test_a_condition_that_does_not_fit_is_refused(trained, tmp_path, scheme, condition, message):
    with pytest.raises(DataError, match=message):
        apply(condition, trained(scheme), tmp_path / "new/model")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("condition", ["S_NE", "A_NE+VAA"])
def test_a_forgotten_list_of_names_is_refused(tmp_path, condition):
    ini = model_of(tmp_path / "old", ["new_york", "signe_holm"])
    with pytest.raises(DataError, match=r"signe_holm.*--ne"):
        apply(condition, ini, tmp_path / "new")
    names = write(tmp_path / "names", "New York\nSigne Holm\n")
    assert apply(condition, ini, tmp_path / "new", matching=Matching(ne=[names])).own.types == 0


def test_text_that_was_joined_by_other_rules_needs_those(tmp_path):
    ini = model_of(tmp_path / "old", ["of_course", "would_be"])
    with pytest.raises(DataError, match=r"would_be.*--literal"):
        apply("S_VAA", ini, tmp_path / "new")
    assert apply("S_VAA", ini, tmp_path / "new", matching=Matching(literal=True)).seen == 2


def test_underscores_that_are_a_language_s_own_go_through(tmp_path):
    ini = model_of(
        tmp_path / "old", ["học_sinh", "học_sinh giỏi", "đại_học ở new_york", "Hà_Nội", "thành_phố"]
    )
    done = apply("D_NE", ini, tmp_path / "new")
    assert (done.rows, done.own.types) == (5, 5)
    code = model_of(tmp_path / "code", ["file_name"])
    assert apply("D_NN", code, tmp_path / "more", applying=Applying(own_underscores=True)).own.types == 1


def test_a_token_of_both_terms_stays_joined_if_the_input_joins_it(tmp_path):
    ini = model_of(tmp_path / "old", ["of_course", "at_once", "signe_holm", "eva_lund"])
    matching = Matching(
        ne=[write(tmp_path / "names", "of course\nsigne holm\n")],
        lists={"T": write(tmp_path / "t", "at once\neva lund\n")},
    )
    done = apply("S_VAA-A_NE+T", ini, tmp_path / "new", matching=matching)
    assert [token for token, _ in done.joined.commonest] == ["at_once"]
    assert (
        marked(tmp_path / "new/moses.ini", "of course at once eva lund\n", seen=False)
        == "of course at_once eva lund\n"
    )


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("A_VAA-D_NN", "D_NN", "D_NN already"),
        ("A_VAA", "A_VAA-D_NN", "A_VAA already"),
        ("S_VAA", "S_VAA", "S_VAA already"),
        ("S_VAA", "D_NN", "Add S_VAA or A_VAA"),
        ("S_VAA-D_NN", "A_VAA", "splitting would make wrong"),
    ],
)
def test_the_record_refuses_a_second_time(trained, tmp_path, first, second, message):
    with pytest.raises(DataError, match=message):
        apply(second, apply(first, trained("VAA"), tmp_path / "one").ini, tmp_path / "two")


def test_conditions_add_up(trained, tmp_path):
    ini = trained("VAA")
    for condition in ("S_VAA", "A_VAA", "D_NN", "Z_NE"):
        done = apply(condition, ini, tmp_path / condition)
        ini = done.ini
    assert json.loads(read(done.record))["condition"] == "A_VAA-D_NN-Z_NE"


def test_a_binarised_model_takes_its_text(tmp_path):
    ini = joined_model(tmp_path / "old", "VAA")
    texts = [shutil.move(tmp_path / "old" / name, tmp_path) for name in ("phrase-table.gz", REORDERING)]
    edit(edit(edit(ini, "Memory", "Compact"), "phrase-table.gz", "pt"), REORDERING, "ro")
    for name in ("pt.minphr", "ro.minlexr"):
        write(tmp_path / "old" / name, b"\0binary")
    with pytest.raises(DataError, match="--table"):
        apply("A_VAA", ini, tmp_path / "new")
    with pytest.raises(DataError, match="--reordering"):
        apply("A_VAA", ini, tmp_path / "new", applying=Applying(table=texts[0]))
    done = apply("A_VAA-D_NN", ini, tmp_path / "new", applying=Applying(table=texts[0], reordering=texts[1:]))
    assert "-nscores 5" in done.notes[-1]
    assert check(done.ini).findings == []
    zoned = apply("Z_NN", ini, tmp_path / "zoned")
    assert Path(zoned.table).samefile(tmp_path / "old/pt.minphr")
    assert marked(tmp_path / "zoned/moses.ini", "ice cream\n") == "<zone> ice cream </zone>\n"


def test_several_tables_are_listed_but_a_glue_grammar_is_no_choice(tmp_path):
    ini = copy_model(tmp_path / "old")
    edit(ini, "Distortion\n", "PhraseDictionaryMemory name=Other num-features=1 path=other\nDistortion\n")
    write(tmp_path / "old/other", "a ||| b ||| 1\n")
    with pytest.raises(DataError, match=r"TranslationModel0 .*, Other"):
        apply("D_NN", ini, tmp_path / "new")
    assert apply("D_NN", ini, tmp_path / "new", applying=Applying(feature="Other")).scores == 2
    write(tmp_path / "old/other", "<s> [X] ||| <s> [S] ||| 1\n")
    assert apply("D_NN", ini, tmp_path / "more").scores == 5


def test_a_second_run_needs_force_and_never_writes_through_a_link(tmp_path):
    ini, force = copy_model(tmp_path / "old"), Streaming(force=True)
    apply("Z_NN", ini, tmp_path / "new")
    with pytest.raises(DataError, match="--force"):
        apply("Z_NN", ini, tmp_path / "new")
    for condition in ("Z_NN", "D_NN"):
        apply(condition, ini, tmp_path / "new", streaming=force)
    with pytest.raises(DataError, match="also an input"):
        apply("Z_NN", ini, tmp_path / "old", streaming=force)
    assert read(tmp_path / "old/phrase-table.gz") == read(MODEL / "phrase-table.gz")


def test_options_for_a_term_that_is_not_there(tmp_path):
    with pytest.raises(UsageError, match="no D term"):
        apply("Z_NN", MODEL / "moses.ini", tmp_path, counting=Counting(binary=True))


def test_input_is_marked_from_the_record_after_the_ini_and_the_list_have_moved(tmp_path):
    ini = model_of(tmp_path / "old", ["signe_holm", "eva_lund said"])
    options = ["--ne", "-", "--exclude", write(tmp_path / "not", "ice cream\n")]
    done = run("apply", "S_NE-Z_NN", ini, "-o", tmp_path / "new", *options, stdin=b"Signe Holm\nEva Lund\n")
    assert b"annotate --model" in done.stderr
    (tmp_path / "not").unlink()
    tuned = (tmp_path / "new/moses.ini").rename(tmp_path / "tuned.ini")
    text = "signe holm and eva lund ate ice cream in the post office\n"
    assert marked(tuned, text) == "signe_holm and eva lund ate ice cream in the <zone> post office </zone>\n"
    assert "eva_lund" in marked(tuned, text, seen=False, condition="z_n-s_ne")
    with pytest.raises(DataError, match="is of S_NE-Z_NN, not S_NE"):
        marked(tuned, text, condition="S_NE")
    with pytest.raises(DataError, match="no record"):
        marked(ini, text)
