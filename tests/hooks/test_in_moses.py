"""The recipes of docs/pipelines.md, on real Moses."""

import os
import sysconfig

import pytest

from phrasefeat.model.check import check
from tests.model.models import MODEL, call, decode, joined_corpus, tune, weights
from tests.support import FIXTURES, read, write

CONDITION = "A_VAA-D_NE+NN"
PROGRAMS = sysconfig.get_path("scripts")


def test_the_wrapper_trains_a_hybrid_from_a_tokenised_corpus(moses, tmp_path):
    if not (moses / "tools/GIZA++").exists():
        pytest.skip("needs GIZA++, mkcls and snt2cooc.out in $MOSES_HOME/tools")
    call(
        *(f"{PROGRAMS}/phrasefeat-train-model", "--condition", CONDITION, "-root-dir", tmp_path),
        *("-corpus", MODEL / "corpus", "-f", "en", "-e", "da", "-alignment", "grow-diag-final-and"),
        *("-reordering", "msd-bidirectional-fe", "-lm", f"0:3:{MODEL / 'lm.da.arpa.gz'}:8"),
        *("-external-bin-dir", moses / "tools"),
        env=os.environ | {"USER": "moses"},
    )
    ini, filtered = tmp_path / "model/moses.ini", tmp_path / "filtered"
    assert b"took_place" in read(tmp_path / "model/phrase-table.gz")
    assert check(ini).errors == 0
    script = moses / "scripts/training/filter-model-given-input.pl"
    call(script, filtered, ini, MODEL / "corpus.en", "-Binarizer", moses / "bin/processPhraseTableMin")
    assert {".minphr", ".minlexr"} <= {path.suffix for path in filtered.iterdir()}
    assert "fandt sted" in decode(moses, filtered / "moses.ini", b"the meeting took place in new york .\n")
    assert len(weights(tune(moses, ini, tmp_path / "tuned"))) == 5


def test_ems_ends_with_the_new_weight_tuned(moses, tmp_path):
    joined_corpus(tmp_path, CONDITION)
    # The model reproduces its own corpus, which would leave MERT nothing to improve.
    backwards = (b" ".join(line.split()[::-1]) + b"\n" for line in read(MODEL / "corpus.da").splitlines())
    write(tmp_path / "tune.da", b"".join(backwards))
    names = {"folder": tmp_path, "moses": moses, "model": MODEL, "programs": PROGRAMS, "condition": CONDITION}
    config = write(tmp_path / "config", read(FIXTURES / "ems.config").decode().format(**names))
    (tmp_path / "work").mkdir()
    log = call(moses / "scripts/ems/experiment.perl", "-config", config, "-exec", "-no-graph", "-sleep", 1)
    assert b"crashed" not in log
    tuned = weights(tmp_path / "work/tuning/moses.tuned.ini.1")
    assert len(tuned) == 5
    assert tuned[4] != 0
    assert read(tmp_path / "work/evaluation/test.multi-bleu.1").startswith(b"BLEU")
