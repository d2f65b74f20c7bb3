"""Real Moses takes the models that apply and ini write."""

import pytest

from phrasefeat.corpus.expand_alignment import expand_alignment
from phrasefeat.model.annotate import annotate_for_model
from phrasefeat.model.apply import apply
from phrasefeat.model.check import check
from phrasefeat.model.write_ini import write_ini
from tests.model.models import ALIGNMENT, MODEL, REORDERING, call, decode, joined_corpus, tune, weights
from tests.support import read, write

TEXT = b"the meeting took place in new york .\n"
TRANSLATION = "mødet fandt sted i new york ."
LEXICALISED = ["-reordering", "msd-bidirectional-fe"]


def train(moses, folder, *more):
    """Steps 4 to 9 on the fixture corpus with VAA joined. Returns the ini."""
    flags = joined_corpus(folder, "S_VAA")
    (folder / "joined.da").symlink_to("corpus.da")
    call(
        moses / "scripts/training/train-model.perl",
        "-first-step",
        4,
        *flags,
        "-corpus",
        folder / "joined",
        *more,
    )
    return folder / "model/moses.ini"


@pytest.fixture(scope="module")
def trained(moses, tmp_path_factory):
    return train(moses, tmp_path_factory.mktemp("trained"), *LEXICALISED)


def test_the_hybrid_binarises_filters_decodes_and_tunes(moses, trained, tmp_path):
    done = apply("A_VAA-D_NE+NN", trained, tmp_path / "ready")
    script, binariser = (
        moses / "scripts/training/filter-model-given-input.pl",
        moses / "bin/processPhraseTableMin",
    )
    call(script, tmp_path / "filtered", done.ini, MODEL / "corpus.en", "-Binarizer", binariser)
    assert {".minphr", ".minlexr"} <= {path.suffix for path in (tmp_path / "filtered").iterdir()}
    assert check(tmp_path / "filtered/moses.ini").errors == 0
    corpus = read(MODEL / "corpus.en")
    assert decode(moses, tmp_path / "filtered/moses.ini", corpus) == decode(moses, done.ini, corpus)
    assert decode(moses, done.ini, TEXT).strip() == TRANSLATION
    tuned = tune(moses, done.ini, tmp_path / "tuned")
    assert len(weights(tuned)) == 5
    assert check(tuned).errors == 0


def test_a_static_model_with_zones_finds_its_record_after_tuning(moses, trained, tmp_path):
    tuned = tune(moses, apply("S_VAA-Z_NE", trained, tmp_path / "ready").ini, tmp_path / "tuned")
    annotate_for_model(tuned, write(tmp_path / "text", TEXT), tmp_path / "marked")
    assert read(tmp_path / "marked") == b"the meeting took_place in <zone> new york </zone> .\n"
    assert decode(moses, tmp_path / "ready/moses.ini", read(tmp_path / "marked")).strip() == TRANSLATION


def test_a_hierarchical_model(moses, tmp_path):
    trained = train(moses, tmp_path, "-hierarchical", "-glue-grammar")
    done = apply("A_VAA-D_NE+NN", trained, tmp_path / "ready")
    write_ini(done.table, MODEL / "lm.da.arpa.gz", tmp_path / "own.ini", glue=tmp_path / "model/glue-grammar")
    assert done.tables[0].split > 0
    for ini in (done.ini, tmp_path / "own.ini"):
        assert check(ini).findings == []
        assert decode(moses, ini, TEXT).strip() == TRANSLATION


def test_an_ini_from_the_files_translates_as_moses_own(moses, trained, tmp_path):
    pytest.importorskip("kenlm")
    call(moses / "bin/build_binary", MODEL / "lm.da.arpa.gz", tmp_path / "lm")
    tables = {"table": trained.with_name("phrase-table.gz"), "reordering": trained.with_name(REORDERING)}
    assert write_ini(lm=tmp_path / "lm", output=tmp_path / "moses.ini", **tables).lm_orders == [3]
    corpus = read(trained.parent.with_name("joined.en"))
    assert decode(moses, tmp_path / "moses.ini", corpus) == decode(moses, trained, corpus)


def test_an_expanded_alignment_trains_a_model_of_plain_words(moses, tmp_path):
    flags = joined_corpus(tmp_path, "A_VAA")
    (tmp_path / "plain.da").symlink_to("corpus.da")
    outputs = tmp_path / "plain.en", tmp_path / "expanded.grow-diag-final-and"
    expand_alignment(tmp_path / "joined.en", tmp_path / ALIGNMENT, *outputs, "VAA")
    flags += ["-corpus", tmp_path / "plain", "-alignment-file", tmp_path / "expanded"]
    call(moses / "scripts/training/train-model.perl", "-first-step", 4, *flags)
    assert b"\ntook place ||| fandt sted ||| " in read(tmp_path / "model/phrase-table.gz")
    assert decode(moses, tmp_path / "model/moses.ini", TEXT).strip() == TRANSLATION
