"""The programs in bin/, with a script that notes its flags in place of Moses."""

import subprocess
import sys

import pytest

from phrasefeat.errors import UsageError
from phrasefeat.hooks.flags import TrainingFlags
from phrasefeat.model.check import check
from tests.model.models import ALIGNMENT, MODEL, joined_corpus, joined_model, weights
from tests.support import ROOT, read, write

STAND_IN = """#!/bin/sh
printf '%s\\n' "$@" > flags
while [ $# -gt 0 ]; do [ "$1" = -config ] && config=$2; shift; done
[ -z "$config" ] || sed "s|path=|path=$PWD/trained/|" trained/moses.ini > "$config"
"""


def program(name, *arguments, status=0, **options):
    command = [sys.executable, ROOT / "bin" / f"phrasefeat-{name}", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode == status, done.stderr.decode()[-3000:]
    return done


@pytest.fixture
def wrapper(tmp_path):
    write(tmp_path / "script", STAND_IN).chmod(0o755)
    return lambda *arguments, **options: program(
        "train-model", "--train-model", "./script", *arguments, cwd=tmp_path, **options
    )


def test_flags_are_read_as_perl_reads_them():
    flags = TrainingFlags(
        ["--First=4", "-root", "/r", "-corpus-dir", "x", "-alignment", "a", "-f", "de", "-f", "en"]
    )
    assert (flags.steps, flags.get("corpus"), flags.get("f")) == ({4, 5, 6, 7, 8, 9}, None, "en")
    assert str(flags.alignment) == "/r/model/aligned.a"
    assert TrainingFlags(["-last-step", "2", "-do-steps", "4-5,9"]).steps == {4, 5, 9}
    with pytest.raises(UsageError, match="names no steps"):
        assert TrainingFlags(["-first-step", "x"]).steps


def test_the_corpus_is_joined_and_moses_flags_pass_as_they_are(wrapper, tmp_path):
    flags = [
        *map(str, joined_corpus(tmp_path, "A_VAA")),
        "-do-steps=4",
        "-hierarchical",
        "--score-options",
        "--NoLex $x 'y'",
    ]
    wrapper(*flags[:4], "--condition", "A_VAA-D_NN", *flags[4:])
    *passed, flag, stem = read(tmp_path / "flags").decode().splitlines()
    assert (passed, flag) == (flags, "-corpus")
    assert read(f"{stem}.en") == read(tmp_path / "joined.en")
    assert read(f"{stem}.da") == read(MODEL / "corpus.da")


def test_zoned_text_a_plain_alignment_and_an_unknown_list_stop_it_before_moses(wrapper, tmp_path):
    flags = [*joined_corpus(tmp_path, "A_VAA"), "-first-step", 4]
    assert b"no list TERMS" in wrapper("--condition", "D_TERMS", *flags, status=2).stderr
    write(tmp_path / ALIGNMENT, read(MODEL / ALIGNMENT))
    assert b"annotate A_VAA --for train" in wrapper("--condition", "A_VAA", *flags, status=1).stderr
    write(tmp_path / "corpus.en", "a\n<zone> ice cream </zone>\n")
    assert b"line 2: the training text has zones" in wrapper("--condition", "Z_NN", *flags, status=1).stderr
    assert not (tmp_path / "flags").exists()


def test_step_9_rewrites_the_tables_once(wrapper, tmp_path):
    joined_model(tmp_path / "trained", "VAA")
    flags = ["--condition", "A_VAA-D_NN-Z_NE", "-do-steps", 9, "-config"]
    assert b"Column D_NN" in wrapper(*flags, "one.ini").stderr
    assert wrapper(*flags, "two.ini").stderr == b""
    (ready,) = tmp_path.glob("trained/A_VAA-D_NN-Z_NE.*/moses.ini")
    assert read(tmp_path / "one.ini") == read(tmp_path / "two.ini") == read(ready)
    assert weights(ready)[4:] == [0]
    assert check(ready).findings == []


def test_a_failure_leaves_no_ini(wrapper, tmp_path):
    joined_model(tmp_path / "trained", "VAA")
    assert b"error: " in wrapper("--condition", "D_NN", "-do-steps", 9, status=1).stderr
    write(tmp_path / "script", STAND_IN + "exit 3\n")
    assert b"status 3" in wrapper("--condition", "A_VAA", "-do-steps", 9, status=1).stderr
    assert not any((tmp_path / "model").iterdir())


def test_the_splitter_marks_input_and_says_nothing(tmp_path):
    done = program("splitter", "--condition", "S_VAA-Z_NN", "-model", "m.en", input=b"no longer ice cream\n")
    assert (done.stdout, done.stderr) == (b"no_longer <zone> ice cream </zone>\n", b"")
    program("splitter", "--condition", "S_VAA", "-train", "-model", tmp_path / "m.en", "-corpus", "c.en")
    assert read(tmp_path / "m.en")
