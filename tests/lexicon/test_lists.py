import json
from pathlib import Path

import pytest

from phrasefeat import DataError, Matching, UsageError, describe_lists, export_list
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.schemes import PAPER_SCHEMES, Scheme
from phrasefeat.lexicon.wordnet import load_wordnet
from tests.support import run, write


def test_sizes_are_those_of_the_paper():
    overview = json.loads(run("lists", "--json").stdout)
    sizes = {info["name"]: info["entries"] for info in overview["lists"]}
    assert [sizes[name] for name in ("V", "N", "AJ", "AV")] == [3089, 62244, 3358, 826]
    assert b"62,244" in run("lists").stdout


def test_overlaps_with_the_names(tmp_path):
    names = write(tmp_path / "names", "Abu Dhabi\t7\nCosta Rican\nNowhere Much\n")
    overlaps = {overlap.name: overlap.examples for overlap in describe_lists(Matching(ne=[names])).overlaps}
    assert overlaps == {"V": [], "N": ["abu dhabi", "costa rican"], "AJ": ["costa rican"], "AV": []}


def test_export():
    lines = run("lists", "--export", "nn").stdout.decode().splitlines()
    assert len(lines) == 62244
    assert {"head of state", "has-been", "african american music"} <= set(lines)
    assert b"\nhas been\n" in run("lists", "--export", "N", "--literal").stdout


def test_built_in_names_are_individuals():
    names = set(load_wordnet(None).entries["NE"])
    assert {"european union", "new york", "abraham lincoln", "adriatic sea"} <= names
    assert not {"prime minister", "a-team", "post office"} & names


@pytest.mark.skipif(not Path("/usr/share/wordnet/index.noun").exists(), reason="needs Debian's wordnet-base")
def test_the_built_in_copy_is_what_the_script_derives():
    assert load_wordnet(None) == load_wordnet("/usr/share/wordnet")


def test_another_wordnet(tmp_path):
    for part in ("verb", "noun", "adj", "adv"):
        write(
            tmp_path / f"index.{part}",
            "  1 a licence\n" + ("zonk_out v 1\n" if part == "verb" else "word n 1\n"),
        )
        write(tmp_path / f"{part}.exc", "zank zonk\n")
    done = run("annotate", "S_VAA", "--wordnet", tmp_path, stdin=b"zank out , zonked out , took place\n")
    assert done.stdout == b"zank_out , zonked_out , took place\n"
    (tmp_path / "adv.exc").unlink()
    assert b"no adv.exc" in run("lists", "--wordnet", tmp_path, status=1).stderr


@pytest.mark.parametrize(
    "content",
    [
        "post office\nbull's eye\n",
        "\ufeffpost office\r\nbull's eye\r\n",
        "\n  Post   OFFICE \n\n\tbull&apos;s_eye\t12\tmore\nalone",
        "post office\n\ufeffbull’s eye\npost_office",
    ],
)
@pytest.mark.parametrize("name", ["list", "list.gz"])
def test_a_list_as_people_save_it(tmp_path, content, name):
    export_list("mine", tmp_path / "out", matching=Matching(lists={"Mine": write(tmp_path / name, content)}))
    assert (tmp_path / "out").read_text() == "bull's eye\npost office\n"


def test_one_word_lines_are_counted(tmp_path):
    info = describe_lists(Matching(lists={"X": write(tmp_path / "x", "a\nb c\nd\t1 2\n")})).lists[-1]
    assert (info.entries, info.skipped) == (1, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a b\n".encode("utf-16"), "line 1: this file is UTF-16"),
        ("a b\ncafé noir\n".encode("latin-1"), "line 2: this line is not UTF-8"),
        (b"a b\rc d", "line 1: this line holds a lone CR"),
        (b"a b ||| c ||| 1\n", "line 1: .* like a table row"),
        (b"a b\n" + b"c " * 300, "line 2: this entry is over 400 characters"),
    ],
)
def test_a_bad_list(tmp_path, content, message):
    with pytest.raises(DataError, match=message):
        describe_lists(Matching(ne=[write(tmp_path / "names", content)]))


def test_an_empty_list_is_refused(tmp_path):
    done = run("spans", "--scheme", "NE", "--ne", write(tmp_path / "names", "Paris\n"), status=1)
    assert b"no entry of two or more words" in done.stderr


def test_schemes_have_one_spelling():
    assert [str(Scheme.parse(name)) for name in PAPER_SCHEMES] == list(PAPER_SCHEMES)
    assert str(Scheme.parse("mine+n+Av+aj+v+ne")) == "NE+VAA+NN+MINE"
    assert str(Condition.parse("d_nn+ne-a_vaa")) == "A_VAA-D_NE+NN"
    assert str(Condition.parse("baseline")) == "Baseline"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S_VAA-A_V", "contradicts"),
        ("D_NN-D_N", "twice"),
        ("VAA", "no term"),
        ("X_NN", "no term"),
        ("S_V,N", "no scheme"),
    ],
)
def test_a_bad_condition(text, message):
    with pytest.raises(UsageError, match=message):
        Condition.parse(text)
