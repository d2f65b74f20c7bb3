import shutil

import pytest

from phrasefeat.errors import DataError
from phrasefeat.model.check import check
from phrasefeat.model.write_ini import write_ini
from phrasefeat.moses.ini import Ini
from phrasefeat.table.add_count import add_count
from tests.model.models import MODEL, REORDERING, weights
from tests.support import read, run, write

TABLE, LM = MODEL / "phrase-table.gz", MODEL / "lm.da.arpa.gz"


def features(path):
    ini = Ini.read(path)
    return {name: {"": line.fields[0], **line.options} for line, name in ini.feature_names().items()}


def test_it_says_what_moses_own_training_says(tmp_path):
    done = run("ini", "--table", TABLE.name, "--reordering", REORDERING, "--lm", LM.name, cwd=MODEL)
    ours = write(tmp_path / "moses.ini", done.stdout)
    assert check(ours).findings == []
    theirs = write(
        tmp_path / "theirs.ini",
        read(MODEL / "moses.ini").decode().replace("path=", f"path={MODEL.resolve()}/"),
    )
    assert features(ours) == features(theirs)
    assert all(weights(ours, name) == weights(theirs, name) for name in features(theirs))


def test_count_columns_start_at_zero_and_zones_are_obeyed(tmp_path):
    table = add_count(TABLE, "NN", tmp_path / "table.gz").output
    write_ini(table, LM, tmp_path / "recorded.ini")
    write_ini(shutil.copy(table, tmp_path / "copy.gz"), LM, tmp_path / "named.ini", condition="D_NN-Z_NE")
    assert weights(tmp_path / "recorded.ini") == weights(tmp_path / "named.ini") == [0.2] * 4 + [0]
    assert Ini.read(tmp_path / "named.ini").value("xml-input") == "exclusive"
    with pytest.raises(DataError, match="has none"):
        write_ini(TABLE, LM, tmp_path / "wrong.ini", condition="D_NN")


@pytest.mark.parametrize(("name", "source", "target"), [("table", "0,1", "0"), ("table.0,2-1", "0,2", "1")])
def test_factors_and_long_phrases(tmp_path, name, source, target):
    write_ini(write(tmp_path / name, "a|B " * 22 + "||| x ||| 0.5\n"), LM, tmp_path / "moses.ini")
    options = features(tmp_path / "moses.ini")["TranslationModel0"]
    assert (options["num-features"], options["input-factor"], options["output-factor"]) == (
        "1",
        source,
        target,
    )
    assert Ini.read(tmp_path / "moses.ini").value("max-phrase-length") == "22"


@pytest.mark.parametrize(
    ("name", "row", "kind"),
    [
        ("r", "a ||| x ||| 0.6 0.2 0.2 0.6 0.2 0.2", "wbe-msd-bidirectional-fe-allff"),
        ("r", "a |||" + " 0.25" * 8, "wbe-mslr-bidirectional-f-allff"),
        ("r.hier-mslr-backward-fe", "a ||| x |||" + " 0.25" * 4, "hier-mslr-backward-fe-allff"),
        (
            "r.msd-bidirectional-fe.0.5.0-0",
            "a ||| x ||| 0.6 0.2 0.2 0.6 0.2 0.2",
            "msd-bidirectional-fe-allff",
        ),
    ],
)
def test_the_reordering_type(tmp_path, name, row, kind):
    done = write_ini(TABLE, LM, tmp_path / "moses.ini", reordering=write(tmp_path / name, f"{row}\n"))
    assert done.reordering_types == [kind]


def test_what_cannot_be_read_is_refused(tmp_path):
    unclear = write(tmp_path / "r", "a ||| x ||| 0.6 0.2 0.2\n")
    for options, message in [
        ({"reordering": unclear}, "fit several reordering types"),
        ({"reordering": unclear, "reordering_types": ["wbe-mslr-forward-fe"]}, "not of the type"),
        ({"lm": TABLE}, "no language model"),
        ({"table": MODEL / REORDERING}, "a reordering table"),
        ({"table": write(tmp_path / "rules", "a [X] ||| b [X] ||| 1\n")}, "glue grammar"),
    ]:
        with pytest.raises(DataError, match=message):
            write_ini(**{"table": TABLE, "lm": LM, "output": tmp_path / "moses.ini", **options})
    assert not (tmp_path / "moses.ini").exists()
