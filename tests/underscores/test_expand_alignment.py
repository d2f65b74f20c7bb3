import pytest

from phrasefeat.corpus.annotate import annotate
from phrasefeat.corpus.expand_alignment import expand_alignment
from phrasefeat.errors import DataError
from tests.support import FIXTURES, read, run, write


@pytest.fixture
def expand(tmp_path, streaming):
    def expand(text, points, scheme="VAA"):
        inputs = write(tmp_path / "text", text), write(tmp_path / "points", points)
        outputs = tmp_path / "plain", tmp_path / "expanded.gz"
        expand_alignment(*inputs, *outputs, scheme, streaming=streaming)
        return [read(path).decode() for path in outputs]

    return expand


def test_each_word_gets_the_links_of_its_mwe(expand):
    text = "\ufeffit took_place  today\r\n\nmy_var of_course|P_N\nat_once"
    assert expand(text, "0-0 2-1 1-2 1-3 \r\n\n1-0 0-1\n\n") == [
        "it took place  today\n\nmy_var of|P course|N\nat once\n",
        "0-0 3-1 1-2 2-2 1-3 2-3\n\n1-0 2-0 0-1\n\n",
    ]


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ("0-0\n", "has 1 lines and .* has 2"),
        ("0-0\n1-0\n", "line 2: '1-0' is no alignment of 1 "),
        ("0:0\n\n", "line 1"),
    ],
)
def test_an_alignment_of_another_text_is_refused(expand, tmp_path, points, message):
    with pytest.raises(DataError, match=message):
        expand("a\nof_course\n", points)
    assert not (tmp_path / "plain").exists()


def test_the_command_undoes_annotate(tmp_path):
    corpus = FIXTURES / "model/corpus.en"
    annotate("S_VAA+NN", corpus, tmp_path / "joined")
    write(tmp_path / "points", "0-0\n" * 50)
    done = run(
        "expand-alignment",
        "--scheme",
        "VAA+NN",
        "joined",
        "points",
        "--alignment-output",
        "out",
        cwd=tmp_path,
    )
    assert done.stdout == read(corpus) != read(tmp_path / "joined")
