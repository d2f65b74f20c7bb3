import pytest

from phrasefeat.errors import DataError, UsageError
from tests.support import write


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("The|DT Commission|NNP &apos;s|POS view|NN", "Commission-DEF &apos;s view"),
        ("the|DT European|NNP Union|NNP", "the European Union"),
        ("the|DT Fisheries|NNP Committee|NNP", "Fisheries Committee-DEF"),
        ("the|DT Secretary|NNP General|NNP", "Secretary General-DEF"),
        ("the|DT EU|NNP structural|JJ funds|NNS", "the EU structural funds"),
        ("the|DT tea|NN @-@|HYPH making|VBG robot|NN", "the tea @-@ making robot"),
        ("the|DT tea|NN @-@|HYPH robot|NN", "tea @-@ robot-DEF"),
        ("the|DT rich|JJ and|CC the|DT", "the rich and the"),
        ("<zone> the|DT dog|NN </zone> <b>the|DT dog|NN</b>", "<zone> dog-DEF </zone> <b>the dog</b>"),
    ],
)
def test_english(mark, tagged, expected):
    assert mark(tagged) == expected + "\n"


def test_at_most_two_premodifiers(mark):
    tagged = "the|DT two|CD revised|VBN texts|NNS\nthe|DT two|CD big|JJ red|JJ texts|NNS\n"
    assert mark(tagged, pair="en-sv", strategy=1) == "the two revised texts-DEF\nthe two big red texts\n"


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("Nelle|ADP case|NOUN rosse|ADJ", "In lo rosse case"),
        ("dell&apos;|ADP Unione|PROPN Europea|PROPN", "di lo Europea Unione"),
        ("dell’|ARTPRE acqua|NOUN", "di acqua-DEF"),
        ("nel|ADP 1998|NUM", "in il 1998"),
        ("la|PRON vedo|VERB", "la vedo"),
        ("gli|DET dei|NOUN", "dei-DEF"),
    ],
)
def test_italian(mark, tagged, expected):
    assert mark(tagged, pair="it-da") == expected + "\n"


@pytest.mark.parametrize(
    ("training", "expected"),
    [
        ("dog-DEF Cat-DEF chaos\n", "dog-DEF , the Dog , the chaos\n"),
        ("dog-def cat-def chaos\n", "dog-DEF , Dog-DEF , the chaos\n"),
        ("\ufeffdog-DEF|NN\r\n", "dog-DEF , the Dog , the chaos\n"),
    ],
)
def test_unseen_nouns_keep_their_article(mark, tmp_path, training, expected):
    seen = write(tmp_path / "train.gz", training)
    assert mark("the|DT dog|NN ,|, the|DT Dog|NN ,|, the|DT chaos|NN", seen=seen) == expected
    assert mark.summary.unseen == expected.count("the ")


def test_an_unseen_italian_phrase_keeps_only_an_article_that_training_had(mark, tmp_path):
    seen = write(tmp_path / "train", "cane-DEF del mio gatto\n")
    assert mark("del|ADP caos|NOUN nel|ADP caos|NOUN", pair="it-da", seen=seen) == "del caos in il caos\n"


def test_seen_text_must_be_marked(mark, tmp_path):
    with pytest.raises(DataError, match="after definite mark"):
        mark("the|DT dog|NN", seen=write(tmp_path / "train", "the dog\n"))


@pytest.mark.parametrize(
    "options",
    [
        {"pair": "en-de"},
        {"strategy": 2},
        {"side": "target"},
        {"side": "left"},
        {"format": "xml"},
        {"tagger": "spacy"},
        {"format": "text", "tagger": "en_core_web_sm"},
        {"format": "conllu", "tag_factor": 1},
        {"tag_factor": 0},
        {"factor_delimiter": ""},
        {"articles": "gender"},
    ],
)
def test_contradictory_options(mark, options):
    with pytest.raises(UsageError):
        mark("", **options)
