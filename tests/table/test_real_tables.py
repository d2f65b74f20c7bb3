import re

from nltk.tokenize import MWETokenizer

from phrasefeat import DataError, Matching, add_count
from tests.support import counts_in, plain_nouns_and_verbs, read, write


def test_counts_equal_those_of_nltk(real_data, tmp_path):
    table, entries = real_data / "models" / "baseline" / "phrase-table.gz", plain_nouns_and_verbs()
    matching = Matching(lists={"MINE": write(tmp_path / "list", "\n".join(entries))}, lemmas=False)
    add_count(table, "MINE", tmp_path / "out", matching=matching)
    tokenizer = MWETokenizer([entry.split() for entry in entries], separator=" ")
    sources = [row.partition(" ||| ")[0] for row in read(table).decode().split("\n")[:-1]]
    pairs = [
        pair
        for pair in zip(sources, counts_in(tmp_path / "out"), strict=True)
        if not re.search(r"-|'|&apos;|\.\S", pair[0])
    ]
    assert [count for _, count in pairs] == [
        sum(" " in token for token in tokenizer.tokenize(source.split(" "))) for source, _ in pairs
    ]
    assert sum(count for _, count in pairs) > 10_000


def test_other_peoples_tables(real_data, tmp_path):
    files = [path for path in sorted((real_data / "wild").rglob("*")) if path.is_file()]
    tables = [path for path in files if b"|||" in read(path)[:1000].partition(b"\n")[0]]
    refused = {}
    for number, table in enumerate(tables):
        try:
            done = add_count(table, "NE+VAA+NN", tmp_path / str(number))
        except DataError as error:
            refused[table] = error.cause
        else:
            without = re.sub(
                rb"(?m)^((?:.*?\|\|\|){2}[^|\n]*?) [\d.]+([ \t\r]*(\|\|\||$))", rb"\1\2", read(done.output)
            )
            assert without == read(table).removesuffix(b"\n") + b"\n", table
    reordering = [table for table in tables if table.name.startswith("reordering")]
    assert all("a reordering table" in refused.pop(table) for table in reordering)
    assert refused == {}
    assert len(tables) - len(reordering) > 25
