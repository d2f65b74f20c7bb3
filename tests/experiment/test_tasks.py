import json
from pathlib import Path

import pytest

from phrasefeat.errors import DataError
from phrasefeat.experiment.tasks.align import align
from phrasefeat.experiment.tasks.clean import clean
from phrasefeat.experiment.tasks.median import keep_median
from tests.support import FIXTURES, read, write


@pytest.fixture(autouse=True)
def _in_the_steps_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files(*contents):
    return [str(write(Path(f"given{number}.gz"), content)) for number, content in enumerate(contents)]


def test_training_drops_blank_long_and_lopsided_pairs_with_their_lemmas():
    source, target, lemmas = files(
        "a b\n\n" + "x " * 13 + "\nc\nd e\nf\n",
        "A B\nB\nX X\n" + "Y " * 10 + "\nD\nF\n",
        "1 1\n2\n3 3\n" + "4 " * 10 + "\n5\n6\n",
    )
    clean([source], [target], lemmas=lemmas, training=True, max_length=12, sentences=2)
    assert [read(name) for name in ("source", "target", "lemmas")] == [
        b"a b\nd e\n",
        b"A B\nD\n",
        b"1 1\n5\n",
    ]


def test_text_ends_up_escaped_once_with_single_spaces():
    source, target = files("\ufeffa  < b\u00a0| &amp; it &apos;s \r\n\r\n", "[x]\n\n")
    clean([source], [target])
    assert read("source") == b"a &lt; b &#124; &amp; it &apos;s\n\n"
    assert read("target") == b"&#91;x&#93;\n\n"


def test_a_reversed_set_has_the_same_sentences_in_each_copy():
    *sources, target = files("a\nb\nc\n", "A\nB B B\nC\n", "1\n2\n3\n")
    clean(sources, [target], max_length=2)
    assert (read("source"), read("target")) == (b"a\nc\nA\nC\n", b"1\n3\n1\n3\n")


def test_extra_texts_need_not_be_parallel():
    clean(files("a\nb\n", "c\n"), [], name="target")
    assert read("target") == b"a\nb\nc\n"


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (("a\nb\n", "a\nb c\n", "a\nb\n"), "given2.gz, line 2: 1 lemmas for the 2 tokens in given1.gz"),
        (("a|X b|Y c|Z\n", "a\n", "a\n"), "given0.gz, line 1: this text has factors"),
        (("\n", "a\n", "a\n"), "no sentence is left"),
    ],
)
def test_text_that_cannot_be_used_is_refused(contents, message):
    source, target, lemmas = files(*contents)
    with pytest.raises(DataError, match=message):
        clean([source], [target], lemmas=lemmas, training=True)


def test_alignment_links_source_to_target_and_is_repeatable():
    corpus = [FIXTURES / f"model/corpus.{language}" for language in ("en", "da")]
    align(*corpus, "first")
    align(*corpus, "second")
    assert read("first") == read("second")
    linked = set()
    for *sides, links in zip(*(read(each).decode().splitlines() for each in [*corpus, "first"]), strict=True):
        english, danish = map(str.split, sides)
        for link in links.split():
            here, there = map(int, link.split("-"))
            linked.add((english[here], danish[there]))
    assert {("meeting", "mødet"), ("place", "sted"), ("york", "york"), ("in", "i")} <= linked


@pytest.mark.parametrize(("bleu", "kept"), [((0.3, 0.1, 0.2), 2), ((0.25,), 0), ((0.2, 5e-05), 1)])
def test_the_median_run_is_kept(bleu, kept):
    inis = [write(Path(f"{n}.ini"), f"# MERT\n# BLEU {score} on dev x\n") for n, score in enumerate(bleu)]
    keep_median(inis, "moses.ini")
    assert read("moses.ini") == read(inis[kept])
    assert json.loads(read("runs.json")) == {"bleu": pytest.approx([100 * x for x in bleu]), "kept": kept}
