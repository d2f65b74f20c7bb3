"""Marking neither hides nor invents MWEs, as the commands that come after it see them."""

import json

import pytest

from phrasefeat.corpus.spans import find_spans
from phrasefeat.lexicon.options import Matching
from tests.support import read, write

STRATEGIES = [{"pair": "en-da"}, {"pair": "en-sv", "strategy": 1}, {"pair": "en-sv", "strategy": 2}]


@pytest.fixture
def entries(tmp_path):
    def find(text, scheme="NE+VAA+NN", **options):
        output = tmp_path / "spans"
        output.unlink(missing_ok=True)
        find_spans(scheme, write(tmp_path / "text", text), output, **options)
        return [[span["entry"] for span in json.loads(line)] for line in read(output).splitlines()]

    return find


@pytest.mark.parametrize(
    ("tagged", "found", "danish", "swedish"),
    [
        ("the|DT food|NN chain|NN", ["food chain"], "food chain-DEF", "food chain"),
        ("in|IN the|DT case|NN", [], "in case-DEF", "in the case"),
        ("in|IN the|DT end|NN", ["in the end"], "in end-DEF", "in the end"),
        ("in|IN the|DT case|NN file|NN", [], "in the case file", "in the case file"),
        ("The|DT Hague|NNP ,|, the|DT dog|NN", ["the hague"], "The Hague , dog-DEF", "The Hague , dog"),
    ],
)
def test_wordnet_mwes(mark, entries, tagged, found, danish, swedish):
    assert (mark(tagged), mark(tagged, pair="en-sv")) == (danish + "\n", swedish + "\n")
    assert entries(f"{danish}\n{danish.lower()}\n{swedish}\n") == [found] * 3


def test_the_users_lists(mark, entries, tmp_path):
    matching = Matching(ne=[write(tmp_path / "ne", "food authority\nUnione europea\nFriends of the Dog\n")])
    assert entries(mark("the|DT food|NN authority|NN", matching=matching), matching=matching) == [
        ["food authority"]
    ]
    assert mark("Friends|NNP of|IN the|DT Dog|NNP", pair="en-sv", matching=matching) == "Friends of the Dog\n"
    assert mark("l'|DET Unione|NOUN europea|ADJ", pair="it-da", matching=matching) == "l' Unione europea\n"
    assert mark.summary.in_mwes == 1


def test_mwes_can_be_ignored(mark):
    assert mark("in|IN the|DT case|NN", pair="en-sv", matching=None) == "in case\n"


@pytest.mark.parametrize("options", STRATEGIES)
def test_a_treebank_keeps_its_mwes(mark, entries, real_data, options):
    treebank = read(real_data / "gold" / "ud" / "en_ewt-ud-dev.conllu.gz")
    text = mark(treebank, format="conllu", pair="en-sv", side="target").replace("DEF ", "")
    marked, careless = (
        mark(treebank, format="conllu", **options, **more) for more in ({}, {"matching": None})
    )
    for scheme in ("NN", "VAA", "NE+VAA+NN"):
        assert entries(marked, scheme) == entries(text, scheme) == entries(marked.lower(), scheme)
    assert entries(careless) != entries(text)
