"""Ways to end up with input that does not fit its model."""

import shutil
from pathlib import Path

import pytest

from phrasefeat import DataError, add_count, annotate_for_model, apply, expand_alignment, write_ini
from tests.support import FIXTURES, read, write


@pytest.fixture(autouse=True)
def in_a_copy_of_the_fixtures(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES, tmp_path / "fixtures"))


@pytest.fixture
def marked(tmp_path):
    def mark(ini):
        annotate_for_model(ini, write(tmp_path / "text", "it took place\n"), tmp_path / "marked")
        return read(tmp_path / "marked")

    return mark


def test_add_count_alone_cannot_say_how_a_joined_model_s_input_is_joined(marked):
    with pytest.raises(DataError, match=r"joined MWEs such as no_longer.*with apply"):
        marked(add_count("joined/phrase-table.gz", "NE", ini="joined/moses.ini").ini)
    assert marked(add_count("model/phrase-table.gz", "NE", ini="model/moses.ini").ini) == b"it took place\n"


def test_one_mwe_in_the_head_of_a_table_is_weighed_against_the_rest(marked, monkeypatch):
    monkeypatch.setattr("phrasefeat.model.fit._HEAD_BYTES", 1 << 20)
    sources = ["a took_place", *(f"b{n}" for n in range(50_000)), *(f"c_{n}" for n in range(9))]
    table = write(Path("table"), "".join(f"{source} ||| x ||| 1 1 1 1\n" for source in sources))
    assert table.stat().st_size > 1.1 * (1 << 20)
    assert marked(add_count(table, "NE", ini="model/moses.ini").ini) == b"it took place\n"


def test_add_count_keeps_the_record_of_the_ini_s_link_to_its_table(marked):
    static = apply("S_VAA", "joined/moses.ini", "static").ini
    assert marked(add_count("joined/phrase-table.gz", "NE", ini=static).ini) == b"it took_place\n"


def test_zones_are_not_dropped_unawares(marked):
    zoned = apply("Z_VAA", "model/moses.ini", "zoned").ini
    with pytest.raises(DataError, match="Add Z_VAA to the condition"):
        apply("D_NE", zoned, "counted")
    assert marked(apply("D_NE-Z_VAA", zoned, "counted").ini) == b"it <zone> took place </zone>\n"


def test_an_ini_for_an_a_condition_needs_a_split_table():
    with pytest.raises(DataError, match="Run remove-underscores first"):
        write_ini("joined/phrase-table.gz", "model/lm.da.arpa.gz", "own.ini", condition="A_VAA")


def test_the_plain_corpus_does_not_pass_for_the_joined_one():
    with pytest.raises(DataError, match="as it was joined and aligned"):
        expand_alignment("model/corpus.en", "joined/aligned.grow-diag-final-and", "words", "links", "VAA")
