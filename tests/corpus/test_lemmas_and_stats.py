import json

import pytest

from phrasefeat import Matching, corpus_stats, lemmatize
from phrasefeat.lexicon.schemes import PAPER_SCHEMES
from tests.support import read, run, write

LEMMAS = {
    "The heads were carrying women": "the head be carry woman",
    "its as us his news": "its as us his news",
    "took_place Iraqis_Kurdistan has_@-@_been": "take_place iraqi_kurdistan has_been",
    "bull_&apos;s_eye &quot; 1990s": "bull&apos;s_eye &quot; 1990s",
    "my_vars _ a__b": "my_vars _ a__b",
    "Dogs|NNS took_place|V_N": "dog|NNS take_place|V_N",
    "authorities-DEF": "authority-def",
    '<N t="Dogs"> Dogs </N> Lon@@ gest': '<N t="Dogs"> dog </N> Lon@@ gest',
    "": "",
    " dogs \t cats\r": " dog \t cat\r",
}
TEXT = "It took place in New York .\n\nit takes place in new  york , at the post office\nTook Place , broke it up\n"


def test_lemmas(tmp_path, streaming):
    lemmatize(
        write(tmp_path / "in", "\n".join(LEMMAS).encode() + b"\n\xe9s\n"),
        tmp_path / "out",
        streaming=streaming,
    )
    assert read(tmp_path / "out") == "\n".join(LEMMAS.values()).encode() + b"\n\xe9s\n"


def test_spans_are_json_lines():
    text = b"a b c took place\n\n" + b"x " * 1000 + b"bull &apos;s eye of course\n"
    first, blank, last = run("spans", "--scheme", "VAA+NN", stdin=text).stdout.splitlines()
    assert (first, blank) == (b'[{"tokens": [3, 4], "list": "V", "entry": "take place"}]', b"[]")
    assert [span["tokens"] for span in json.loads(last)] == [[1000, 1001, 1002], [1003, 1004]]


def test_an_entry_stays_a_json_string(tmp_path):
    done = run(
        "spans", "--scheme", "NE", "--ne", write(tmp_path / "ne", 'æ\\n "b"'), stdin='æ\\n "b"\n'.encode()
    )
    assert json.loads(done.stdout)[0]["entry"] == 'æ\\n "b"'


def test_stats(tmp_path, streaming):
    stats = corpus_stats(write(tmp_path / "in", TEXT * 2), matching=Matching(max_gap=1), streaming=streaming)
    rows = {one.scheme: (one.lemma_types, one.token_types, one.tokens) for one in stats.schemes}
    assert tuple(rows) == PAPER_SCHEMES
    assert [rows[name] for name in ("NN", "VAA", "NE", "NE+VAA+NN")] == [
        (2, 2, 6),
        (2, 3, 8),
        (1, 1, 4),
        (4, 5, 14),
    ]
    assert (stats.lines, stats.tokens) == (8, 48)
    verbs = stats.schemes[1]
    assert (verbs.tokens_per_type, verbs.coverage) == pytest.approx((8 / 3, 16 / 48))
    assert [(one.entry, one.count) for one in verbs.commonest] == [("take place", 6), ("break up", 2)]


def test_stats_from_a_pipe_as_a_table_and_as_json():
    assert (
        b"VAA                  1            2       3         1.50    25.0%"
        in run("stats", stdin=TEXT.encode()).stdout
    )
    assert json.loads(run("stats", "--json", "--scheme", "NE").stdout)["schemes"][0]["tokens"] == 0


def test_corpus_text_stays_text_in_the_page(tmp_path, streaming):
    text = write(tmp_path / "<i>.txt", '<script> &lt;img&gt; took place &amp; "\n' * 5)
    stats = corpus_stats(text, ["V"], html=tmp_path / "page.html", streaming=streaming)
    page = read(tmp_path / "page.html").decode()
    assert "&lt;script&gt; &lt;img&gt; <mark>took place</mark> &amp; &#34;" in page
    assert not any(tag in page for tag in ("<script", "<img", "<i>"))
    assert [context.line for context in stats.schemes[0].commonest[0].contexts] == [1, 2, 3]
