"""The examples of Sara Stymne, "Definite Noun Phrases in Statistical Machine Translation into Scandinavian
Languages". The tags are model-labelled.
"""

import pytest

ENGLISH = (
    "the|DT central|JJ body|NN is|VBZ called|VBN '|`` the|DT european|{} food|NN authority|NN '|'' or|CC "
    "'|`` the|DT authority|NN '|'' for|IN short|JJ"
)
ITALIAN = (
    "nei|PRE:det fondi|NOM strutturali|ADJ ,|PON notiamo|VER:pres problemi|NOM nell'|PRE:det applicazione|NOM "
    "delle|PRE:det normative|NOM a|PRE tutti|PRO:indef i|DET:def livelli|NOM"
)
SWEDISH = {"pair": "en-sv", "side": "target"}
DOG = "hunden|NN.UTR.SIN.DEF.NOM"


def plain(tagged):
    return " ".join(token.partition("|")[0] for token in tagged.split())


def test_table_4_danish(mark):
    expected = "the central body is called ' european food authority-DEF ' or ' authority-DEF ' for short\n"
    assert mark(ENGLISH.format("NN")) == expected


@pytest.mark.parametrize("pair", ["en-sv", "en-no", "en-nb"])
def test_table_4_swedish_and_norwegian(mark, pair):
    first = (
        "the central body-DEF is called ' the european food authority-DEF ' or ' authority-DEF ' for short\n"
    )
    second = "the central body is called ' the european food authority ' or ' authority ' for short\n"
    assert mark(ENGLISH.format("JJ"), pair=pair, strategy=1) == first
    assert mark(ENGLISH.format("JJ"), pair=pair, strategy=2) == second
    assert mark(ENGLISH.format("JJ"), pair=pair) == second


def test_table_4_italian(mark):
    expected = "in il strutturali fondi , notiamo problemi in applicazione-DEF di normative-DEF a tutti livelli-DEF\n"
    assert mark(ITALIAN, pair="it-da") == expected
    done = mark.summary
    assert (done.sentences, done.tokens_before, done.tokens_after) == (1, 14, 14)
    assert (done.phrases, done.modified, done.contractions) == (4, 1, 3)
    assert done.operators == {"remove-DEF": 3, "add-DEFSUFFIX": 3, "move-ADJ": 1}
    assert mark(ITALIAN, pair="it-da", articles="number") == expected.replace("in il", "in lo")


def test_example_7(mark, unmark):
    tagged = (
        "grundvalen|nn.utr.sin.def.nom är|vb.prs det|dt.neu.sin.def svåra|jj.pos beslutet|nn.neu.sin.def.nom"
    )
    marked = mark(tagged, **SWEDISH)
    assert marked == "DEF grundvalen är det svåra beslutet\n"
    assert unmark(marked) == plain(tagged) + "\n"


@pytest.mark.parametrize(
    ("pair", "tagged", "expected"),
    [
        ("en-da", "the|DET dog|NOUN", "dog-DEF"),
        ("en-da", "the|DET dogs|NOUN", "dogs-DEF"),
        ("en-da", "the|DET black|ADJ dog|NOUN", "the black dog"),
        ("en-da", "the|DET black|ADJ dogs|NOUN", "the black dogs"),
        ("it-da", "il|DET cane|NOUN", "cane-DEF"),
        ("it-da", "i|DET cani|NOUN", "cani-DEF"),
        ("it-da", "il|DET cane|NOUN nero|ADJ", "il nero cane"),
        ("it-da", "i|DET cani|NOUN neri|ADJ", "il neri cani"),
        ("it-da", "il|DET grande|ADJ cane|NOUN nero|ADJ", "il grande nero cane"),
        ("it-da", "con|ADP la|DET Birmania|PROPN", "con Birmania-DEF"),
    ],
)
def test_tables_1_and_7_and_example_3(mark, pair, tagged, expected):
    assert mark(tagged, pair=pair) == expected + "\n"


def test_table_1_swedish(mark):
    tagged = f"{DOG}\nhundarna|NN.UTR.PLU.DEF.NOM\nden|DT svarta|JJ {DOG}\n"
    assert mark(tagged, **SWEDISH) == "DEF hunden\nDEF hundarna\nden svarta hunden\n"


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        *(
            (
                options,
                ["this|DT dog|NN", "this|DT black|JJ dog|NN", "my|PRP$ dog|NN", "my|PRP$ black|JJ dog|NN"],
            )
            for options in ({"pair": "en-da"}, {"pair": "en-sv"}, {"pair": "en-sv", "strategy": 1})
        ),
        (
            {"pair": "it-da"},
            [
                "questo|DET cane|NOUN",
                "questo|DET cane|NOUN nero|ADJ",
                "il|DET mio|DET cane|NOUN",
                "il|DET mio|ADJ cane|NOUN nero|ADJ",
                "della|ADP mia|DET casa|NOUN",
                "la|DET casa|NOUN mia|ADJ",
            ],
        ),
        (
            SWEDISH,
            [
                f"den|DT {DOG}",
                f"den|DT här|AB {DOG}",
                f"den|DT här|AB svarta|JJ {DOG}",
                "denna|DT hund|NN.UTR.SIN.IND.NOM",
                "min|PS svarta|JJ hund|NN.UTR.SIN.IND.NOM",
            ],
        ),
    ],
)
def test_table_2_is_left_alone(mark, options, phrases):
    assert mark("\n".join(phrases), **options).splitlines() == list(map(plain, phrases))
