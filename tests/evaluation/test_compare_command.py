import json

import pytest

from phrasefeat.errors import DataError, UsageError
from phrasefeat.evaluation.comparison import compare
from phrasefeat.evaluation.options import Scoring
from phrasefeat.evaluation.report import markdown
from phrasefeat.lexicon.options import Matching
from tests.evaluation.samples import BASELINE, BETTER, REFERENCES, SOURCE, lines, save, scores
from tests.support import read, run, write

REFERENCE = REFERENCES[0]
QUICK = Scoring(metrics=("BLEU", "TER"), resamples=100)


def test_the_terminal_table_has_scores_marks_and_signatures():
    printed = run("compare", "--ref", REFERENCE, BASELINE, BETTER).stdout.decode().splitlines()
    assert printed[1].split() == ["System", "BLEU", "NIST", "METEOR", "TER", "chrF", "Changed"]
    name, *cells, changed = printed[3].split()
    assert (name, [cell[-1] for cell in cells], changed) == ("better.da", ["+"] * 5, "11")
    assert printed[-5].startswith("BLEU|nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:")


def test_json_holds_what_the_function_returns_and_a_system_may_be_piped():
    references = [word for path in REFERENCES for word in ("--ref", path)]
    done = run("compare", *references, BASELINE, "-", "--json", "--metrics", "bleu,ter", stdin=read(BETTER))
    rows = json.loads(done.stdout)["tables"][0]["rows"]
    assert [row["scores"] for row in rows] == scores(compare([BASELINE, BETTER], REFERENCES, scoring=QUICK))


def test_a_glob_of_references_does_not_become_the_baseline():
    done = run("compare", "--ref", *REFERENCES, BASELINE, BETTER, status=2)
    assert b"Write --ref before each" in done.stderr


def test_sentences_with_an_mwe_are_scored_apart(tmp_path):
    verbs = Matching(lists={"MINE": write(tmp_path / "list", "took place\ngave up\nlook into\n")})
    found = compare(
        [BASELINE, BETTER], [REFERENCE], source=SOURCE, scheme="mine", matching=verbs, scoring=QUICK
    )
    assert [(table.subset, table.sentences) for table in found.tables] == [
        ("all", 12),
        ("with MWE", 3),
        ("without MWE", 9),
    ]
    *systems, reference = (
        save(tmp_path / path.name, [lines(path)[n] for n in (0, 4, 9)])
        for path in (BASELINE, BETTER, REFERENCE)
    )
    assert found.tables[1].rows == compare(systems, [reference], scoring=QUICK).tables[0].rows


def test_the_sentences_that_changed_most_are_found_both_ways():
    changes = compare([BASELINE, BETTER], [REFERENCE], source=SOURCE, scoring=QUICK).changes
    gains = [change.effect for change in changes if change.better]
    assert len(gains) == 5
    assert gains == sorted(gains, reverse=True)
    worst = next(change for change in changes if not change.better)
    assert (worst.line, worst.source, worst.output) == (9, lines(SOURCE)[8], lines(BETTER)[8])


def test_markdown_keeps_a_name_as_text():
    found = compare({"A_VAA": BASELINE, "a|b\n*c* <i> _d_": BETTER}, [REFERENCE], scoring=QUICK)
    _, _, _, _, first, second, *_ = markdown(found)
    assert first.startswith("| A_VAA | ")
    assert second.startswith(r"| a\|b \*c\* \<i\> \_d\_ | ")


def test_files_of_one_name_are_told_apart(tmp_path):
    other = write(tmp_path / BASELINE.name, read(BETTER))
    rows = compare([BASELINE, other], [REFERENCE], scoring=QUICK).tables[0].rows
    assert [row.system for row in rows] == [str(BASELINE), str(other)]


def test_files_as_windows_saves_them_give_the_same_result(tmp_path):
    *systems, reference = (
        write(tmp_path / path.name, b"\xef\xbb\xbf" + read(path).replace(b"\n", b" \r\n").rstrip())
        for path in (BASELINE, BETTER, REFERENCE)
    )
    assert compare(systems, [reference], scoring=QUICK) == compare(
        [BASELINE, BETTER], [REFERENCE], scoring=QUICK
    )


def test_decomposed_letters_are_the_same_letters(tmp_path):
    decomposed = write(tmp_path / "out", read(BETTER).decode().replace("å", "a\u030a"))
    assert compare([BETTER, decomposed], [REFERENCE], scoring=QUICK).tables[0].rows[1].changed == 0


def test_only_a_line_feed_ends_a_sentence(tmp_path):
    odd = write(
        tmp_path / "odd", read(BETTER).decode().replace(" i ", "\u2028i\x85").replace(" op ", "\rop ")
    )
    assert scores(compare([odd], [REFERENCE], scoring=QUICK)) == scores(
        compare([BETTER], [REFERENCE], scoring=QUICK)
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"one\ntwo\n", r"out: this file has 2 lines and .*ref0.da has 12"),
        (b"ok\n" * 12 + b"\n", "13 lines .* a blank line at the end counts"),
        (b"", "out: this file has 0 lines"),
        (b"ok\nbl\xe5\n" + b"ok\n" * 10, "out, line 2: this line is not UTF-8"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    with pytest.raises(DataError, match=message):
        compare([BASELINE, write(tmp_path / "out", content)], [REFERENCE])


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (str.lower, "the reference has capitals, unlike out"),
        (lambda line: line.replace(" .", "."), "the reference is tokenised, unlike out"),
        (lambda line: line.replace("platform", "platform-DEF"), "definite unmark"),
        (lambda line: line.replace("Tak", "<zone> Tak </zone>"), "-xml-input"),
        (lambda line: line.replace("Tak", "Tak |0-1|"), "without -t"),
    ],
)
def test_output_in_another_form_than_the_reference_is_warned_of(tmp_path, change, warning):
    changed = save(tmp_path / "out", map(change, lines(BETTER)))
    (only,) = compare([BASELINE, changed], [REFERENCE], scoring=QUICK).warnings
    assert warning in only


@pytest.mark.parametrize(
    "options",
    [
        {"metrics": ("rouge",)},
        {"metrics": ()},
        {"tokenize": "x"},
        {"test": "t"},
        {"resamples": 19},
        {"alpha": 5},
    ],
)
def test_options_that_cannot_work_are_refused(options):
    with pytest.raises(UsageError, match=f"--{next(iter(options))}"):
        Scoring(**options)


def test_a_scheme_needs_the_source():
    with pytest.raises(UsageError, match="--source"):
        compare([BASELINE], [REFERENCE], scheme="VAA")


def test_the_page_never_replaces_an_input(tmp_path):
    system = write(tmp_path / "out", read(BETTER))
    run("compare", "--ref", REFERENCE, BASELINE, system, "--html", system, "--force", status=1)
    assert read(system) == read(BETTER)


def test_the_page_charts_each_difference_and_keeps_text_as_text(tmp_path):
    hostile = read(BETTER).replace(b"\n", b" &lt;script&gt;alert(1)&lt;/script&gt;\n")
    system, page = write(tmp_path / "<img src=x>", hostile), tmp_path / "page.html"
    run("compare", "--ref", REFERENCE, BASELINE, system, "--html", page, "--metrics", "chrf,ter")
    html = read(page).decode()
    assert html.count("<svg") == 2
    assert "<mark>&lt;script&gt;alert(1)&lt;/script&gt;</mark>" in html
    assert "<summary>&lt;img src=x&gt;</summary>" in html
    assert "<script" not in html
    assert "<img" not in html
