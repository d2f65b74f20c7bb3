import pytest

from phrasefeat import DataError
from tests.support import write


@pytest.mark.parametrize(
    ("text", "name", "entry"),
    [
        ("took place", "V", "take place"),
        ("does away with", "V", "do away with"),
        ("iraqis kurdistan", "N", "iraqi kurdistan"),
        ("heads of state", "N", "head of state"),
        ("tin cans", "N", "tin can"),
        ("better known", "AJ", "better known"),
        ("bull &apos;s eye", "N", "bull's eye"),
        ("bull's eye", "N", "bull's eye"),
        ("Bull ’s EYE", "N", "bull's eye"),
        ("well known", "AJ", "well known"),
        ("well @-@ known", "AJ", "well known"),
        ("well - known", "AJ", "well known"),
        ("up to date", "AJ", "up to date"),
        ("african-american music", "N", "african american music"),
        ("african @-@ american music", "N", "african american music"),
        ("st. louis", "NE", "st. louis"),
        ("st . louis", "NE", "st. louis"),
        ("has @-@ been", "N", "has been"),
        ("no\t longer", "AV", "no longer"),
        ("in front of", "AV", "in front of"),
        ("has to", "AV", "has to"),
        ("post office-DEF", "N", "post office"),
        ("head-def of state", "N", "head of state"),
        ("in end-DEF", "AV", "in the end"),
        ("in the long run-DEF", "AV", "in the long run"),
    ],
)
def test_whole_text_matches(spans, text, name, entry):
    assert spans(text) == [{"tokens": list(range(len(text.split()))), "list": name, "entry": entry}]


@pytest.mark.parametrize(
    "text",
    [
        "well-known",
        "well -- known",
        "take - place",
        "new york-based",
        "took_place",
        "take [X][X] place",
        "take <b> place",
        '<a title=" take place ">',
        "re@@ take place",
        "take place@@ ment",
        "take\xa0place",
        "take \rplace",
        "ofs course",  # AV has no lemmas,
        "well offer",  # and a function word takes no ending.
        "vitamin as",
        "in case-DEF",
        "head of state-DEF",
        "take place-DEF",
        "@-@ known",
    ],
)
def test_no_match(matched, text):
    assert matched(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("has been", "to do", "have not", "would be"),
        *("go to", "talk about", "do it", "be well", "come back", "live in paris", "at all levels"),
        "have the best seats",
        *("in this", "and then", "to it", "very well", "the street", "two weeks", "talking to"),
    ],
)
def test_free_syntax_matches_only_literally(matched, text):
    assert matched(text) == []
    assert len(matched(text, literal=True)) == 1


def test_function_words_of_several_words_come_with_wordnet_s_adverbs_only(matched, tmp_path):
    assert matched("get out of bed , get out") == ["out of", "get out"]
    assert matched("because of", literal=True) == []
    assert matched("because of", "AV", lists={"AV": write(tmp_path / "adverbs", "by far")}) == []
    assert matched("because of", exclude=[write(tmp_path / "drop", "because of")]) == []


def test_a_particle_is_one_where_no_noun_follows(matched):
    assert matched("come in , not at all .") == ["come in", "at all"]
    assert matched("she came on time") == ["on time"]


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("p q\np q r s", "p q r x", ["p q"]),
        ("q r\np q r s", "p q r", ["q r"]),
        ("p q\nq r s", "p q r s", ["p q"]),
        ("p q", "p q p q", ["p q", "p q"]),
        ("état civil", "ÉTAT Civil", ["ÉTAT Civil"]),
        ("état civil", "e\u0301tat civil", ["e\u0301tat civil"]),
        ("große straße", "GROSSE STRASSE", ["GROSSE STRASSE"]),
        ("istanbul boğazı", "İstanbul Boğazı", ["İstanbul Boğazı"]),
        ("l'eau de vie", "l&apos; eau de vie", ["l&apos; eau de vie"]),
        ("don't care", "do n&apos;t care , don &apos;t care", ["do n&apos;t care", "don &apos;t care"]),
        ("AT&amp;T Labs", "at &amp; t labs", ["at &amp; t labs"]),
        ("take place", "took place", []),
        ("go to", "go to school", ["go to"]),
        ("p q", "a < p q", ["p q"]),
        ("p\xa0q", "p q", ["p q"]),
        ("10\xa0000 euro", "10\xa0000 euro or 10 000 euro", ["10\xa0000 euro", "10 000 euro"]),
        ('"p, q"\t3\n"r ""s"""\t2', "p , q r &quot; s &quot;", ["p , q", "r &quot; s &quot;"]),
        ("&quot; p q &quot;", "p q &quot; p q &quot;", ["&quot; p q &quot;"]),
        ("Austin, Texas\nReno, Nevada", "reno , nevada", ["reno , nevada"]),
    ],
)
def test_users_list(matched, entries, text, expected):
    assert matched(text, entries=entries) == expected


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("p q,3\nr s,2", "CSV"),
        ('"p q";x\n"r s";y', "CSV"),
        ("p q\t3\rr s\t2", "lone CR"),
        ("p q\rr s\r", "CR alone"),
    ],
)
def test_a_list_that_would_be_misread_is_refused(matched, entries, cause):
    with pytest.raises(DataError, match=f"line 1: .*{cause}"):
        matched("p q", entries=entries)


def test_a_surface_match_beats_a_longer_one_by_lemmas(matched, tmp_path):
    verbs = {"V": write(tmp_path / "verbs", "took part\ntake part in")}
    assert matched("took part in , takes part in", "V", lists=verbs) == ["took part", "takes part in"]


def test_no_lemmas(matched):
    assert matched("took place , take place", lemmas=False) == ["take place"]


def test_factors(matched):
    assert matched("took|take|V place|place|N") == ["took|take|V place|place|N"]
    assert matched("fandt#finde sted#sted", entries="finde sted", factor_delimiter="#") == []
    assert (
        len(matched("fandt#finde sted#sted", entries="finde sted", factor_delimiter="#", match_factor=1)) == 1
    )
    with pytest.raises(DataError, match="line 2: 'b' has no factor 1"):
        matched("a|a <x>\na|a b", match_factor=1)


def test_exclude(matched, tmp_path):
    assert matched("took place of course", exclude=[write(tmp_path / "drop", "Take_Place\n")]) == [
        "of course"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("break it up", ["break up"]),
        ("took this proposal into account", ["took into account"]),
        ("take the european union into account", ["european union"]),
        ("take south africa into account", ["take into account", "south africa"]),
        ("she made up her mind", ["made up mind"]),
        ("put it on .", ["put on"]),
        ("put it on the shelf", []),
        ("break , it up", []),
        ("break and give up", ["give up"]),
        ("break that is up", []),
        ("break <b> up", []),
        ("break the up", []),
        ("a break it up", []),
    ],
)
def test_gaps(matched, text, expected):
    assert matched(text, max_gap=2) == expected


def test_gaps_are_off_by_default(matched):
    assert matched("break it up , made up her mind") == ["made up"]
