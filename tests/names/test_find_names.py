import json

import pytest

from phrasefeat.errors import DataError, UsageError
from phrasefeat.names.find import find_names
from phrasefeat.names.tagged import entities_of
from phrasefeat.stream.options import Streaming
from phrasefeat.tagging.spacy_models import SpacyRecogniser
from tests.support import FIXTURES, read, run, write
from tests.tagging.support import needs_spacy

CORPUS = FIXTURES / "names" / "corpus.en"
NAMES = "World Health Organization\t3\nMaria Lopez\t2\nNew York\t2\nBank of England\t1\nSan Francisco\t1\n"
TAGGED_NAMES = "Ada Lovelace\t2\nNew York\t1\nRoyal Society\t1\nSmith &amp; Sons\t1\n"


@pytest.fixture
def names(tmp_path):
    def find(content, threads=1, chunk_size=1 << 20, **options):
        streaming = Streaming(threads=threads, chunk_size=chunk_size, force=True)
        find_names(write(tmp_path / "in", content), tmp_path / "out", streaming=streaming, **options)
        return read(tmp_path / "out").decode(errors="surrogateescape")

    return find


@pytest.mark.parametrize("tagger", [pytest.param("spacy", marks=needs_spacy), "capitals"])
def test_names_with_counts(names, tagger, streaming):
    found = names(read(CORPUS), streaming.threads, streaming.chunk_size, tagger=tagger)
    assert found == NAMES


@needs_spacy
def test_no_sentence_is_tagged_twice(names, monkeypatch):
    tagged, entities = [], SpacyRecogniser.entities
    monkeypatch.setattr(
        SpacyRecogniser, "entities", lambda self, batch: tagged.extend(batch) or entities(self, batch)
    )
    assert "Maria Lopez\t6\n" in names(read(CORPUS) * 3, chunk_size=100)
    assert len(tagged) == 3


@needs_spacy
def test_spacy_keeps_tokens_escapes_and_foreign_bytes(names):
    text = b"Shares in Procter &amp; Gamble rose , said John Mart\xedn of the well-known bank .\n"
    assert names(text) == "John Mart\udcedn\t1\nProcter &amp; Gamble\t1\n"


@pytest.mark.parametrize("tagger", [pytest.param("spacy", marks=needs_spacy), "capitals"])
def test_lower_cased_text_is_refused(names, tmp_path, tagger):
    with pytest.raises(DataError, match="lower-cased, and taggers lose most names"):
        names(read(CORPUS).lower() + b"a __NUM__ stays upper-case\n", tagger=tagger)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Так сказал Лев Толстой .\n", "Лев Толстой\t1\n"),
        ("In Sri Lanka , in May , I met Mr Jan van Dam .\n", "Jan van Dam\t1\nSri Lanka\t1\n"),
        ("New York is new , and New York is big .\n", "New York\t2\n"),
        ("see|V Ada|N Lovelace|N\n", "Ada Lovelace\t1\n"),
        ("see Ada Love@@ lace , Alan <b> Turing </b>\n", "Ada Lovelace\t1\n"),
        ("see Ada\xa0Lovelace\n", ""),
        ("", ""),
    ],
)
def test_capitals(names, text, expected):
    assert names(text, tagger="capitals") == expected


@pytest.mark.parametrize("format", ["slash", "iob"])
def test_tagged_text_as_people_save_it(names, format, streaming):
    clean = read(FIXTURES / "names" / f"tagged.{format}")
    for content in (clean, clean.rstrip(), b"\xef\xbb\xbf" + clean.replace(b"\n", b" \r\n")):
        assert names(content, streaming.threads, streaming.chunk_size, format=format) == TAGGED_NAMES


@pytest.mark.parametrize(
    "content",
    [
        "-DOCSTART- -X- O O\n\nAda NNP B-NP I-PER\nByron NNP I-NP I-PER\n# # O O\n",
        "# text = Ada Byron O\n1\tAda\tB-PER\t-\tme\n2\tByron\tI-PER\t-\tme\n",
    ],
)
def test_conll_layouts(names, content):
    assert names(content, format="iob") == "Ada Byron\t1\n"


@pytest.mark.parametrize("tags", ["B-X I-X B-X I-Y", "I-X I-X B-X I-Y", "B-X E-X S-X S-Y", "B-X L-X U-X U-Y"])
def test_tagging_schemes(tags):
    assert list(entities_of(tags.split())) == [(0, 2, "X"), (2, 3, "X"), (3, 4, "Y")]


@pytest.mark.parametrize(("format", "content"), [("slash", "a/O\n\nb/O and/or\n"), ("iob", "a O\n\nb\n")])
def test_a_malformed_line_is_named(names, format, content):
    with pytest.raises(DataError, match="in, line 3: "):
        names(content, threads=2, chunk_size=3, format=format)


@pytest.mark.parametrize("format", ["slash", "iob"])
def test_tagged_text_is_not_taken_for_plain(names, format):
    with pytest.raises(DataError, match=f"--format {format}"):
        names(read(FIXTURES / "names" / f"tagged.{format}"), tagger="capitals")


@pytest.mark.parametrize(
    "options",
    [
        {"tagger": "en_core_web_sm"},
        {"format": "xml"},
        {"format": "iob", "tagger": "spacy"},
        {"tagger": "capitals", "model": "x"},
        {"min_count": 0},
    ],
)
def test_contradictory_options(names, options):
    with pytest.raises(UsageError):
        names("", **options)


def test_the_command_makes_a_list_for_ne(tmp_path):
    done = run(
        "find-names",
        "--tagger",
        "capitals",
        "--min-count",
        2,
        "--json",
        "-o",
        tmp_path / "ne",
        stdin=read(CORPUS),
    )
    assert json.loads(done.stdout)["names"] == 3
    table = b"maria lopez ||| x ||| 1\nsan francisco ||| x ||| 1\n"
    counted = run("add-count", "--scheme", "NE", "--ne", tmp_path / "ne", "-", "-o", "-", stdin=table)
    assert counted.stdout == b"maria lopez ||| x ||| 1 2.71828\nsan francisco ||| x ||| 1 1\n"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("we|PRP met|VBD Ada|NNP Lovelace|NNP\n", {"tagger": "capitals"}),
        ("1\tAda\tB-PER\tO\n2\tLovelace\tI-PER\tB-LOC\n", {"format": "iob"}),
    ],
    ids=["factors", "nested tags"],
)
def test_further_columns_hide_no_name(tmp_path, content, options):
    assert find_names(write(tmp_path / "in", content), tmp_path / "out", **options).commonest == (
        "Ada Lovelace",
    )
