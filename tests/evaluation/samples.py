"""The files that these tests compare."""

import random

from phrasefeat.moses.escapes import unescape
from tests.support import FIXTURES, write

FOLDER = FIXTURES / "compare"
REFERENCES = [FOLDER / f"ref{number}.da" for number in range(4)]
SOURCE, BASELINE, BETTER = FOLDER / "source.en", FOLDER / "baseline.da", FOLDER / "better.da"


def lines(path):
    return unescape(path.read_text(encoding="utf-8")).splitlines()


def save(path, sentences):
    return write(path, "".join(f"{sentence}\n" for sentence in sentences))


def damaged(sentences, share, seed):
    """The sentences with a share of their words replaced by others of the text."""
    chance = random.Random(seed)
    words = " ".join(sentences).split()
    return [
        " ".join(chance.choice(words) if chance.random() < share else word for word in sentence.split())
        for sentence in sentences
    ]


def scores(comparison, table=0):
    return [row.scores for row in comparison.tables[table].rows]
