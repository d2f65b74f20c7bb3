import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phrasefeat.errors import PhrasefeatError
from phrasefeat.tagging.apertium import ApertiumTagger
from phrasefeat.tagging.spacy_models import SpacyRecogniser, SpacyTagger, as_doc
from phrasefeat.tagging.text import tokens_in
from tests.tagging.support import needs_apertium, needs_spacy

AWKWARD = [*"\\^$/<>@[]{}*+#~¦\0\r\x85\xa0\xad\u2028\uffff\udce9.'-", "il", "dell", "hund", "1", "&amp;"]


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ("", []),
        (" a \t b ", ["a", "b"]),
        ("a\xa0b c\u2028d\re", ["a\xa0b", "c\u2028d\re"]),
        ('<n translation="x y"> a </n> < b', ['<n translation="x y">', "a", "</n>", "<", "b"]),
        ("auth@@ or@@ ity x@@", ["auth@@ or@@ ity", "x@@"]),
    ],
)
def test_tokens(line, tokens):
    assert tokens_in(line) == tokens


@needs_apertium
@pytest.mark.parametrize("mode", ["ita-cat", "swe-dan"])
@settings(max_examples=15)
@given(
    st.lists(st.lists(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join)), max_size=20)
)
def test_apertium_gives_one_tag_a_token(mode, sentences):
    assert list(map(len, ApertiumTagger(mode).tag(sentences))) == list(map(len, sentences))


@needs_apertium
def test_apertium_tags_each_word_of_its_multiword_units():
    (tags,) = ApertiumTagger("ita-cat").tag([["dell&apos;", "Unione", "europea"]])
    assert [tag for tag, _ in tags] == ["ADP+DET", "NOUN", "ADJ"]


def test_missing_apertium_gets_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PhrasefeatError, match="apt install apertium-cat-ita cg3"):
        ApertiumTagger("ita-cat")


@needs_apertium
def test_a_mode_file_is_not_given_to_a_shell(tmp_path):
    mode = tmp_path / "my.mode"
    mode.write_text(f"lt-proc 'absent; touch {tmp_path}/made' | apertium-tagger -g $2 x.prob")
    with pytest.raises(PhrasefeatError, match="lt-proc failed"):
        list(ApertiumTagger(str(mode)).tag([["a"]]))
    assert not (tmp_path / "made").exists()


@needs_spacy
def test_spacy_sees_words_where_moses_has_escapes():
    import spacy

    doc = as_doc(
        spacy.blank("en"),
        ["I", "don", "&apos;t", "like", "well", "@-@", "known", "R", "&amp;", "D", "(", "yet", ")", "."],
    )
    assert doc.text == "I don't like well-known R & D (yet)."
    assert len(doc) == 14


@needs_spacy
def test_a_model_folder_with_rules_of_its_own(tmp_path):
    import spacy

    nlp = spacy.blank("da")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "Store Heddinge"}])
    nlp.to_disk(tmp_path)
    assert list(SpacyRecogniser(str(tmp_path)).entities([["i", "Store", "Heddinge"]])) == [[(1, 3, "LOC")]]
    with pytest.raises(PhrasefeatError, match="tags no parts of speech"):
        SpacyTagger(str(tmp_path))


@needs_spacy
@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("xx_absent_sm", "python -m spacy download xx_absent_sm"),
        ("models/absent", "has no config.cfg"),
        ("numpy", "cannot load numpy"),
    ],
)
def test_missing_spacy_model(model, message):
    with pytest.raises(PhrasefeatError, match=message):
        SpacyTagger(model)
