"""Real Moses loads the results and computes the features that we meant."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from phrasefeat import Counting, IniUpdate, add_cohesion, add_count
from tests.support import FIXTURES, counts_in, read, run, write

MODEL = FIXTURES / "model"
TEXT = read(MODEL / "corpus.en") + b"the heads of state took part in the election in south africa .\n"


def decode(moses, ini, *options, text=TEXT, cwd="/"):
    command = [moses / "bin" / "moses", "-f", ini, *map(str, options)]
    return subprocess.run(command, input=text, capture_output=True, check=True, cwd=cwd).stdout.decode()


def binarise(moses, summary, kind):
    """An ini like the summary's, for the table in another form."""
    table, ini, scores = summary.output, Path(summary.ini), str(summary.scores)
    if kind == "PhraseDictionaryCompact":
        command = ["processPhraseTableMin", "-in", table, "-out", f"{table}.binary", "-nscores", scores]
    else:
        command = [
            "CreateProbingPT",
            "--input-pt",
            table,
            "--output-dir",
            f"{table}.binary",
            "--num-scores",
            scores,
        ]
    subprocess.run([moses / "bin" / command[0], *command[1:]], check=True, capture_output=True)
    return write(
        ini.with_name("binary.ini"),
        ini.read_text().replace("PhraseDictionaryMemory", kind).replace(table, f"{table}.binary"),
    )


def assert_features_sum_over_phrases(moses, ini, summary, columns, text=TEXT):
    """Return the totals of the new features over the n-best list."""
    pairs = [tuple(row.split(" ||| ")[:2]) for row in read(summary.output).decode().splitlines()]
    values = counts_in(summary.output, columns)
    by_pair = dict(zip(pairs, values if columns > 1 else [[value] for value in values], strict=True))
    options = ["-n-best-list", "-", 10, "-include-segmentation-in-n-best", "true"]
    sentences, totals = [line.split() for line in text.decode().splitlines()], [0] * columns
    for line in decode(moses, ini, *options, text=text).splitlines():
        number, translation, features, _, segments = line.split(" ||| ")
        expected = [0] * columns
        for first, last, start, end in re.findall(r"(\d+)(?:-(\d+))?=(\d+)(?:-(\d+))?", segments):
            source = " ".join(sentences[int(number)][int(first) : int(last or first) + 1])
            target = " ".join(translation.split()[int(start) : int(end or start) + 1])
            unknown = [0] * columns if source == target else None
            expected = [a + b for a, b in zip(expected, by_pair.get((source, target), unknown), strict=True)]
        shown = re.search(r"TranslationModel0=((?: -?\d\S*)+)", features)[1].split()[-columns:]
        assert [float(value) for value in shown] == pytest.approx(expected, abs=2e-3)
        totals = [a + b for a, b in zip(totals, expected, strict=True)]
    return totals


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(MODEL, tmp_path / "model")


@pytest.mark.parametrize("kind", ["PhraseDictionaryMemory", "PhraseDictionaryCompact", "ProbingPT"])
def test_counts_reach_the_decoder_and_change_nothing_at_weight_zero(moses, model, kind):
    summary = add_count(model / "phrase-table.gz", "NE+NN", ini=model / "moses.ini")
    ini = summary.ini if kind == "PhraseDictionaryMemory" else binarise(moses, summary, kind)
    assert assert_features_sum_over_phrases(moses, ini, summary, 1)[0] > 50
    assert decode(moses, ini) == decode(moses, "moses.ini", cwd=model)


def test_a_real_model_in_many_gzip_members(moses, real_data, tmp_path):
    real = real_data / "models" / "baseline"
    update = IniUpdate(real / "moses.ini", tmp_path / "moses.ini")
    summary = add_count(real / "phrase-table.gz", "NE+VAA+NN", tmp_path / "table.gz", ini=update)
    text = b"".join(read(real / "corpus.en.gz").splitlines(keepends=True)[:15])
    assert assert_features_sum_over_phrases(moses, summary.ini, summary, 1, text)[0] > 20
    assert decode(moses, summary.ini, text=text) == decode(moses, "moses.ini", text=text, cwd=real)


def test_per_type_and_target_side(moses, model):
    danish = {"DA": write(model / "danish", "fandt sted\nikke længere\n")}
    counting = Counting(per_type=True, side="both", target_lists=danish)
    summary = add_count(model / "phrase-table.gz", "NE+V+NN", ini=model / "moses.ini", counting=counting)
    assert all(assert_features_sum_over_phrases(moses, summary.ini, summary, 4))


def test_cohesion(moses, model):
    pytest.importorskip("kenlm")
    summary = add_cohesion(model / "phrase-table.gz", model / "lm.en.arpa.gz", ini=model / "moses.ini")
    assert assert_features_sum_over_phrases(moses, summary.ini, summary, 1)[0] > 50


def test_an_old_style_ini(moses, model):
    old = write(
        model / "old.ini",
        "[input-factors]\n0\n[mapping]\n0 T 0\n[ttable-file]\n0 0 0 4 phrase-table.gz\n[ttable-limit]\n20\n"
        "[lmodel-file]\n8 0 3 lm.da.arpa.gz\n[weight-l]\n0.5\n[weight-d]\n0.3\n[weight-w]\n-1\n"
        "[weight-t]\n0.2\n0.2\n0.2\n0.2\n[distortion-limit]\n6\n",
    )
    summary = add_count(model / "phrase-table.gz", "NN", ini=old)
    assert decode(moses, summary.ini) == decode(moses, old, cwd=model)
    assert re.search(
        r"Memory0=( \S+){4} (1|0\.9999\d+) ",
        decode(moses, summary.ini, "-n-best-list", "-", 1, text=b"sydafrika south africa\n"),
    )


def test_zones_leave_no_tag_in_the_translation(moses, model):
    text = TEXT + b"we take the price into account <wall/> at once\n"
    zoned = run("annotate", "Z_NE+VAA+NN", "--for", "input", "--max-gap", 2, stdin=text).stdout
    translations = decode(moses, "moses.ini", "-xml-input", "exclusive", text=zoned, cwd=model)
    assert zoned.count(b"<zone>") > 50
    assert len([line for line in translations.splitlines() if line.strip()]) == text.count(b"\n")
    assert "<" not in translations
