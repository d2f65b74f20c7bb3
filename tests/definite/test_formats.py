import json

import conllu
import pytest

from phrasefeat.errors import DataError, UsageError
from phrasefeat.moses.escapes import escape
from phrasefeat.stream.options import Streaming
from tests.support import FIXTURES, read, run
from tests.tagging.support import needs_apertium, needs_spacy

MARKED = "gatto-DEF dorme su il rosso divano .\nVoglio vederlo nella mia città dopo estate-DEF .\n"


def sample(format):
    return read(FIXTURES / "definite" / f"italian.{'txt' if format == 'text' else format}")


def columns(*rows):
    """CoNLL-U from rows of ID, FORM, UPOS and XPOS."""
    lines = [
        "{}\t{}\t_\t{}\t{}\t_\t_\t_\t_\t_".format(*row) if isinstance(row, tuple) else row for row in rows
    ]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    "format", ["conllu", "factored", "treetagger", pytest.param("text", marks=needs_apertium)]
)
def test_each_format_as_people_save_it(mark, format, streaming):
    clean = sample(format)
    for content in (clean, clean.rstrip(), b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n")):
        assert mark(content, streaming, pair="it-da", format=format) == MARKED
        assert (mark.summary.tokens_before, mark.summary.tokens_after) == (16, 15)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("conllu", "gatto-DEF|NOUN dorme|VERB su|ADP il|DET rosso|ADJ divano|NOUN .|PUNCT"),
        ("treetagger", "gatto-DEF|NOM dorme|VER:pres su|PRE il|DET:def rosso|ADJ divano|NOM .|SENT"),
    ],
)
def test_factors_out(mark, format, expected):
    assert mark(sample(format), pair="it-da", format=format, factors=True).splitlines()[0] == expected


def test_conllu_oddities(mark):
    content = columns(
        *("# global.columns = ID FORM", "", ""),
        *((1, "the", "_", "DT"), ("2-3", "dog's", "_", "_"), (2, "dog", "_", "NN"), (3, "'s", "_", "POS")),
        *(
            ("3.1", "is", "AUX", "_"),
            (4, "10 000", "NUM", "_"),
            (5, "|", "SYM", "_"),
            (6, "#", "SYM", "_"),
            " ",
        ),
        *("# sent_id = empty", ""),
        (1, "&amp;", "CCONJ", "_"),
    )
    assert mark(content, format="conllu") == "dog-DEF &apos;s 10\xa0000 &#124; #\n\n&amp;\n"


def test_conllu_is_read_as_the_conllu_package_does(mark, real_data):
    content = read(real_data / "gold" / "ud" / "sv_talbanken-ud-dev.conllu.gz")
    forms = [
        [word["form"] for word in tree if isinstance(word["id"], int)]
        for tree in conllu.parse(content.decode())
    ]
    lines = mark(content, pair="en-sv", side="target", format="conllu").replace("DEF ", "").splitlines()
    assert [line.replace("\xa0", " ") for line in lines] == [escape(" ".join(words)) for words in forms]


@pytest.mark.parametrize(
    ("content", "expected", "warnings"),
    [
        ("<s>\na\tDT\n.\tSENT\n\nb\tNN\n</s>\n<s>\n</s>\n<s id='3'>\n<\tSYM\n</s>\n", "a . b\n\n&lt;\n", 0),
        ("a\tDT\n.\tSENT\nb\tNN\n\n\nc\tNN\n", "a . b\nc\n", 0),
        ("<text>\na\tDT\n.\tSENT\t.\nb\tNN\n.\tSENT\t.\n</text>\n\n", "a .\nb .\n", 1),
    ],
)
def test_treetagger_sentence_ends(mark, streaming, content, expected, warnings):
    assert mark(content, streaming, format="treetagger") == expected
    assert len(mark.summary.warnings) == warnings


def test_factors_in(mark):
    assert mark("the|the|DT dogs|dog|NNS") == "dogs-DEF\n"
    assert (
        mark("the/DT/x a|b/NNS/x", tag_factor=1, factor_delimiter="/", factors=True) == "a&#124;b-DEF|NNS\n"
    )


def test_blank_lines_blanks_and_foreign_bytes_stay(mark, streaming):
    content = b"\n \n the|DT  caf\xe9|NN\tx\xc2\xa0y\r\xe2\x80\xa8z|SYM \n\n"
    assert mark(content, streaming) == "\n \n caf\udce9-DEF\tx\xa0y\r\u2028z \n\n"
    assert (mark.summary.sentences, mark.summary.tokens_before, mark.summary.tokens_after) == (4, 3, 2)


@pytest.mark.parametrize(
    ("format", "bad", "cause"),
    [
        ("conllu", "1 a _ DET _ _ _ _ _ _\n", "10 columns"),
        ("conllu", "1" + "\t_" * 10, "10 columns"),
        ("conllu", columns((1, "", "DET", "_")), "none empty"),
        ("conllu", columns((2, "a", "DET", "_")), "out of turn"),
        ("conllu", columns(("1-2", "a", "_", "_")), "inside a multiword token"),
        ("factored", "the|DT dog\n", "'dog' is not word|TAG"),
        ("factored", "dog|\n", "is not word|TAG"),
        ("treetagger", "dog NN dog\n", "between tabs"),
    ],
)
def test_a_malformed_line_is_named(mark, streaming, format, bad, cause):
    with pytest.raises(DataError) as raised:
        mark(sample(format) + bad.encode(), streaming, pair="it-da", format=format)
    assert raised.value.line == sample(format).count(b"\n") + 1
    assert cause in raised.value.cause
    assert [path.name for path in mark.folder.iterdir()] == ["in"]


@pytest.mark.parametrize("format", ["conllu", "factored", "treetagger"])
def test_cr_line_ends_are_refused(mark, format):
    with pytest.raises(DataError, match="line 1: the lines end in CR alone"):
        mark(sample(format).replace(b"\n", b"\r"), pair="it-da", format=format)


def test_unknown_tags_are_refused(mark):
    with pytest.raises(DataError, match="no word is tagged as a noun"):
        mark("the|DT|the dog|NN|dog\n" * 100)


def test_the_wrong_language_is_warned_of(mark):
    mark(sample("factored") * 20)
    assert "Is the text English" in mark.summary.warnings[0]


@needs_apertium
@pytest.mark.parametrize("format", ["conllu", "factored", "treetagger"])
def test_tagged_text_is_not_taken_for_plain(mark, format):
    with pytest.raises(DataError, match=f"--format {format}"):
        mark(sample(format), pair="it-da", format="text")


@needs_spacy
def test_english_with_spacy(mark, streaming):
    text = (
        "The minister doesn &apos;t trust the European Union &apos;s  figures .\n\n"
        "We read <i> the rep@@ ort </i> and the new law at the caf\udce9 .\n"
    )
    expected = text.replace("The minister", "minister-DEF").replace("the rep@@ ort", "rep@@ ort-DEF")
    content = text.encode(errors="surrogateescape")
    assert mark(content, streaming, format="text") == expected.replace("the caf\udce9", "caf\udce9-DEF")


@needs_spacy
def test_a_model_of_another_language_is_refused(mark):
    with pytest.raises(UsageError, match="the text to mark is Italian"):
        mark("", pair="it-da", format="text", tagger="spacy", model="en_core_web_sm")


@needs_apertium
def test_italian_with_a_detached_apostrophe(mark):
    text = "Parliamo dell &apos; acqua e dell ' Unione europea .\n"
    assert mark(text, pair="it-da", format="text") == "Parliamo di acqua-DEF e di lo europea Unione .\n"
    assert (mark.summary.tokens_before, mark.summary.tokens_after) == (10, 9)


@needs_apertium
def test_swedish_through_the_commands():
    options = ["--pair", "en-sv", "--side", "target", "--factors", "--json"]
    done = run("definite", "mark", *options, stdin="hunden ser den här katten på ängen\n".encode())
    assert done.stdout.startswith(b"DEF|DET hunden|NOUN ser|VERB den|")
    assert json.loads(done.stderr)["operators"] == {"add-DEF": 2}
    assert run("definite", "unmark", stdin=done.stdout).stdout == done.stdout.replace(b"DEF|DET ", b"")


@needs_spacy
def test_swedish_with_a_spacy_model_of_ones_own(mark, tmp_path):
    import spacy

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("sv")
    nlp.add_pipe("morphologizer")
    gold = {"pos": ["NOUN", "VERB", "NOUN"], "morphs": ["Definite=Def", "", "Definite=Ind"]}
    examples = [spacy.training.Example.from_dict(nlp.make_doc("hunden äter mat"), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    options = {"pair": "en-sv", "side": "target", "format": "text", "tagger": "spacy", "model": tmp_path}
    marked = mark("hunden äter mat\n" * 3, Streaming(threads=1, chunk_size=20), **options)
    assert marked == "DEF hunden äter mat\n" * 3
