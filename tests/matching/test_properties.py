import functools
import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasefeat import Matching, Streaming, add_count, find_spans
from phrasefeat.lexicon.morphology import INFLECTED, Morphology
from phrasefeat.lexicon.wordnet import load_wordnet
from phrasefeat.moses import tokens
from phrasefeat.stream.chunk import Chunk
from tests.matching.brute_force import brute_force
from tests.support import counts_in, table_of, write

WORDS = [
    "take",
    "takes",
    "took",
    "Taking",
    "place",
    "places",
    "leaf",
    "leave",
    "leaves",
    "good",
    "better",
    "up",
]
ENTRIES = st.sets(
    st.lists(st.sampled_from(WORDS).map(str.lower), min_size=2, max_size=4).map(tuple), min_size=1
)
LISTS = st.fixed_dictionaries({"V": ENTRIES, "N": ENTRIES, "AJ": ENTRIES, "MINE": ENTRIES})
LINES = st.lists(
    st.lists(st.sampled_from([*WORDS, "other"]), min_size=1, max_size=12), min_size=5, max_size=20
)


@functools.cache
def morphologies():
    wordnet = load_wordnet(None)
    heads = {
        name: {entry.replace("-", " ").split()[0 if name == "V" else -1] for entry in wordnet.entries[name]}
        for name in INFLECTED
    }
    return {name: Morphology(wordnet, name, heads[name]) for name in INFLECTED}


def lemmas(word, name):
    return morphologies()[name].lemmas(word) if name in INFLECTED else []


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LISTS, LINES, st.integers(1, 2), st.integers(1, 200))
def test_counts_agree_with_brute_force_on_any_lists(tmp_path, lists, lines, threads, chunk_size):
    files = {name: write(tmp_path / name, "\n".join(map(" ".join, sorted(lists[name])))) for name in lists}
    table = write(tmp_path / "table", table_of(map(" ".join, lines)))
    streaming = Streaming(threads=threads, chunk_size=chunk_size, force=True)
    add_count(table, "+".join(lists), tmp_path / "out", matching=Matching(lists=files), streaming=streaming)
    assert counts_in(tmp_path / "out") == [len(brute_force(line, lists, lemmas)) for line in lines]


def test_spans_agree_with_brute_force_on_wordnet(tmp_path, streaming):
    wordnet, chance = load_wordnet(None), random.Random(1)
    lists = {
        name: {tuple(entry.replace("-", " ").split()) for entry in wordnet.entries[name]}
        for name in ("V", "N", "AJ", "AV")
    }
    plain = [sorted(entry for entry in entries if "".join(entry).isalpha()) for entries in lists.values()]

    def inflected(word):
        forms = [word + ending for ending in ("s", "ed", "ing", "er")]
        return chance.choice(
            [word, word, *(f for f in forms if any(word in lemmas(f, name) for name in INFLECTED))]
        )

    lines = [
        [
            inflected(word)
            for _ in range(4)
            for word in chance.choice(chance.choice(plain))[: chance.randint(1, 5)]
        ]
        for _ in range(300)
    ]
    text = write(tmp_path / "text", "".join(" ".join(line) + "\n" for line in lines))
    find_spans("VAA+NN", text, tmp_path / "out", matching=Matching(literal=True), streaming=streaming)
    found = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    spans = [[(span["tokens"][0], span["tokens"][-1] + 1) for span in line] for line in found]
    assert spans == [brute_force(line, lists, lemmas) for line in lines]
    assert sum(map(len, spans)) > 500


@given(
    st.lists(st.lists(st.sampled_from([b" ", b"\t", b"a", b"\0", b"\r", b"\xff", b"long" * 4, b"x" * 63])))
)
def test_tokens_are_cut_at_blanks_and_numbered_by_their_bytes(lines):
    chunk = Chunk.of(b"".join(b"".join(line) + b"\n" for line in lines))
    vocabulary = tokens.Vocabulary()
    found = vocabulary.tokenize(chunk, tokens.lines_of(chunk))
    types = [b"", *vocabulary.new_types().split(b"\n")[:-1]]
    expected = [[*filter(None, line.replace(b"\t", b" ").split(b" ")), b""] for line in chunk.split()]
    assert [types[number] for number in found.type] == [token for line in expected for token in line]
    assert [chunk.text(*span) for span in zip(found.start, found.end, strict=True)] == [
        types[n] for n in found.type
    ]
    assert len(set(types)) == len(types)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_full_vocabulary_starts_again(tmp_path, monkeypatch, threads):
    monkeypatch.setattr(tokens, "_FIRST_CAPACITY", 4)
    monkeypatch.setattr(tokens, "_LAST_CAPACITY", 16)
    sources = [
        f"w{n} " + "heads of state v@@ take place " * (n % 3) + "y" * (n % 700) for n in range(0, 3000, 7)
    ]
    table = write(tmp_path / "table", table_of(sources))
    add_count(table, "VAA+NN", tmp_path / "out", streaming=Streaming(threads=threads, chunk_size=300))
    assert counts_in(tmp_path / "out") == [source.count("heads") for source in sources]
