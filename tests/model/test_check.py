import gzip
import json
import lzma
import os
from pathlib import Path

import pytest

from phrasefeat.model.check import check
from phrasefeat.moses.ini import Ini
from tests.model.models import REORDERING, copy_model, edit
from tests.support import read, run, write

TABLE = "phrase-table.gz"
ROWS = [f"{source} ||| x y ||| 0.5 0.5 0.5 0.5 ||| 0-0 0-1 ||| 2 2 1 ||| |||\n" for source in "abcd"]
MOVES = [f"{source} ||| x y ||| 0.6 0.2 0.2 0.6 0.2 0.2\n" for source in "abcd"]


@pytest.fixture
def ini(tmp_path):
    ini = copy_model(tmp_path / "model")
    write(ini.with_name(TABLE), "".join(ROWS))
    write(ini.with_name(REORDERING), "".join(MOVES))
    return write(ini, read(ini).decode().replace("path=", f"path={ini.parent}/"))


def found(ini, **options):
    return [str(finding).replace(f"{ini.parent}/", "") for finding in check(ini, **options).findings]


def assert_only(findings, start):
    assert len(findings) == 1, findings
    assert findings[0].startswith(start)


def test_a_sound_model_has_no_finding(ini, streaming):
    assert found(ini, streaming=streaming) == []


@pytest.mark.parametrize(
    ("old", "new", "severity", "cause"),
    [
        ("0.5 |||", "|||", "error", "this row has 3 scores"),
        ("0.5 |||", "nan |||", "error", "the scores field holds 'nan'"),
        ("0.5 |||", "-0.5 |||", "error", "a score is negative"),
        ("0-1", "0-2", "error", "an alignment point lies outside"),
        ("0-0", "1-0", "error", "an alignment point lies outside"),
        ("0-1", "0:1", "error", "the fourth field is no alignment"),
        ("1 ||| |||", "1 ||| name |||", "error", "the sixth field"),
        ("|||\n", "||| {{MWE 1}}\n", "error", "Moses' text loader does not know"),
        ("\n", "\r\n", "warning", "the line ends in CRLF"),
        ("0-0 0-1 ", "", "warning", "no alignment"),
        ("0.5 0.5", "0.5  0.5", "warning", "a tab or a doubled space"),
    ],
)
def test_a_fault_in_a_row(ini, streaming, old, new, severity, cause):
    edit(ini.with_name(TABLE), ROWS[2], ROWS[2].replace(old, new, 1))
    assert_only(found(ini, streaming=streaming), f"{severity}: {TABLE}, line 3: {cause}")


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        (TABLE, [ROWS[n] for n in (0, 2, 1, 3)], [f"warning: {TABLE}, line 3: this row belongs"]),
        (TABLE, [ROWS[n] for n in (0, 1, 1, 2)], [f"warning: {TABLE}, line 3: this pair is in"]),
        (
            TABLE,
            [*ROWS, ROWS[1]],
            [f"warning: {TABLE}, line 5: this row", f"warning: {TABLE}, line 5: this pair"],
        ),
        (TABLE, ROWS[1:3], []),
        (TABLE, [*ROWS[:3], ROWS[3][:-9]], [f"warning: {TABLE}, line 4: the last line"]),
        (TABLE, MOVES, [f"error: {TABLE}: this is a reordering table"]),
        (TABLE, [], [f"error: {TABLE}: this file is empty"]),
        (REORDERING, [MOVES[0], MOVES[3]], [f"warning: {TABLE}, line 2: {REORDERING} lacks this pair"]),
        (
            REORDERING,
            MOVES[:0:-1],
            [f"warning: {REORDERING}, line 2: this row", f"warning: {TABLE}, line 1: "],
        ),
        (REORDERING, [*MOVES, MOVES[3]], [f"error: {REORDERING}, line 5: this pair is in"]),
        (REORDERING, [*MOVES[:3], MOVES[3][:-1]], [f"error: {REORDERING}, line 4: the last line"]),
        (REORDERING, [row.replace("0.6 0.2 0.2 ", "") for row in MOVES], ["error: moses.ini, line 15: "]),
        (REORDERING, ROWS, [f"error: {REORDERING}, line 1: a reordering table's rows end"]),
    ],
)
def test_a_fault_in_a_table(ini, streaming, name, rows, expected):
    write(ini.with_name(name), "".join(rows))
    findings = found(ini, streaming=streaming)
    assert len(findings) == len(expected), findings
    assert all(map(str.startswith, findings, expected)), findings


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "0.2 0.2 0.2 0.2",
            "0.2 0.2 0.2",
            "error: moses.ini, line 23: TranslationModel0 has 3 weights for 4",
        ),
        ("0.3 0.3 0.3 0.3 ", "", "error: moses.ini, line 24: LexicalReordering0 has 2 weights for 6"),
        ("LM0= 0.5", "LM0= 0.5\nLM1= 0.5", "error: moses.ini, line 27: no feature is called LM1"),
        ("LM0= 0.5", "LM0= 0,5", "error: moses.ini, line 26: write weights as"),
        ("LM0= 0.5", "", "warning: moses.ini, line 17: LM0 has no weights"),
        ("LM0= 0.5", "LM0= 0.5\n[weight-w]\n-1", "error: moses.ini, line 28: old-style"),
        ("[distortion-limit]", "[distortion_limit]", "error: moses.ini, line 8: Moses knows no section"),
        (
            "[input-factors]",
            "\ufeff[input-factors]",
            "error: moses.ini, line 1: Moses stops at the byte order",
        ),
        ("order=3", "ordr=3", "error: moses.ini, line 17: KENLM takes no ordr"),
        ("KENLM name", "KenLM name", "error: moses.ini, line 17: Moses has no feature KenLM"),
        ("LM0 factor=0", "LM0 factor=1", "error: moses.ini, line 17: no table has the output factor 1"),
        (" output-factor=0", "", "error: moses.ini, line 14: Moses crashes without"),
        ("LM0= 0.5", "LM0= 0.5\n[xml-input]\nexclusiv", "error: moses.ini, line 28: [xml-input] must be"),
        ("lm.da.arpa.gz", "corpus.da", "error: corpus.da: this is no language model"),
        ("0 T 0", "0 T 1", "error: moses.ini, line 5: there is no table 1"),
        (
            "num-features=4",
            "num-features=4 tablelimit=5",
            "error: moses.ini, line 14: PhraseDictionaryMemory takes no",
        ),
        (
            "num-features=4",
            "num-features=4 tuneable-components=1,0",
            "error: moses.ini, line 14: tuneable-comp",
        ),
        ("order=3", "order=3 order=3", "error: moses.ini, line 17: order is given twice"),
        ("lm.da.arpa.gz", "lm.da.arpa", "error: moses.ini, line 17: lm.da.arpa does not exist"),
        (TABLE, "absent.gz", "error: moses.ini, line 14: absent.gz does not exist"),
        (TABLE, "phrase-table", "error: moses.ini, line 14: PhraseDictionaryMemory adds nothing to its path"),
        ("Memory", "Compact", "error: moses.ini, line 14: PhraseDictionaryCompact needs a binarised table"),
        ("output-factor=0", "output-factor=0,1", f"error: {TABLE}, line 1: a token has fewer factors"),
    ],
)
def test_a_fault_in_the_ini(ini, old, new, expected):
    assert_only(found(edit(ini, old, new)), expected)


def test_a_language_model_that_is_cut_short(ini):
    model = ini.with_name("lm.da.arpa.gz")
    write(model, gzip.decompress(model.read_bytes())[:-100])
    assert_only(found(ini), "error: lm.da.arpa.gz: this language model has no")


def test_a_table_that_has_gained_a_column(ini):
    write(ini.with_name(TABLE), "".join(ROWS).replace("0.5 |||", "0.5 1 |||"))
    assert_only(
        found(ini), f"error: moses.ini, line 14: TranslationModel0 has 4 scores here, but {TABLE} has 5"
    )


def test_rows_that_moses_never_uses(ini):
    write(ini.with_name(TABLE), " ||| x ||| 1 1 1 1\n" + "a " * 20 + ROWS[0])
    text = "\n".join(found(ini))
    for cause in (
        "line 1: the source is empty",
        "line 2: the source has over 20",
        "line 2: the source has over 10",
    ):
        assert cause in text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress("".join(ROWS).encode())[:-12], ", line 1: the compressed data ends too early"),
        (lzma.compress("".join(ROWS).encode()), ": this file is compressed as .xz"),
    ],
    ids=["truncated", "xz"],
)
def test_a_file_that_moses_cannot_read(ini, content, cause):
    ini.with_name(TABLE).write_bytes(content)
    assert_only(found(ini), f"error: {TABLE}{cause}")


def test_a_binary_that_shadows_the_text(ini):
    binary = write(ini.with_name(f"{REORDERING}.minlexr"), b"\0")
    assert_only(found(ini), f"warning: moses.ini, line 15: Moses loads {binary.name} in place of")
    os.utime(binary, (0, 0))
    assert_only(found(ini), "error: moses.ini, line 15: Moses loads")


def test_the_command(ini):
    assert run("check", ini).stdout.endswith(b"Passed.\n")
    write(ini.with_name(REORDERING), "".join(MOVES[1:]))
    assert b"lacks this pair" in run("check", "-q", ini.with_name(REORDERING), ini.with_name(TABLE)).stdout
    done = run("check", "--json", "-", ini.with_name("absent"), stdin=(ROWS[0] + "\n").encode(), status=1)
    assert [finding["line"] for finding in json.loads(done.stdout)["findings"]] == [2, None]


def test_other_people_s_inis_are_written_back_byte_for_byte(real_data):
    inis = sorted(real_data.glob("wild/**/*.ini"))
    assert len(inis) > 50
    assert [path for path in inis if bytes(Ini.read(path)) != path.read_bytes()] == []


def test_other_people_s_models_have_no_false_error(real_data):
    findings = check(sorted([*real_data.glob("wild/**/*.ini"), *real_data.glob("models/**/*.ini")])).findings
    errors = [finding for finding in findings if finding.severity == "error"]
    others = [
        (Path(error.file).name, error.line) for error in errors if "does not exist" not in error.message
    ]
    assert others == [("static.0.pt", 9)]  # That row does have a negative score.
    assert not any(error.file.startswith(str(real_data / "models")) for error in errors)
