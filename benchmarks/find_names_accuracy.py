"""Scores both taggers of find-names on corpora whose names are tagged in CoNLL IOB columns."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from phrasefeat.names.find import find_names
from phrasefeat.names.tagged import read_iob
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.reader import read_chunks, read_lines


def names(source: Path, folder: Path, **options: str) -> Counter[bytes]:
    """The list that find-names writes."""
    find_names(source, folder / "names", **options)
    rows = [line.split(b"\t") for line in read_lines(folder / "names")]
    (folder / "names").unlink()
    return Counter({name: int(count) for name, count in rows})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    print("| Corpus | Tagger | Entries: precision | recall | Occurrences: precision | recall |")
    print("|---|---|--:|--:|--:|--:|")
    for corpus in parser.parse_args().corpora:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            whole = Chunk.of(b"".join(chunk.text() for chunk in read_chunks(corpus)))
            (folder / "text").write_text("".join(" ".join(tokens) + "\n" for tokens, _ in read_iob(whole)))
            gold = names(corpus, folder, format="iob")
            for tagger in ("spacy", "capitals"):
                found = names(folder / "text", folder, tagger=tagger)
                both = found & gold
                shares = [size(both) / size(of) for size in (len, Counter.total) for of in (found, gold)]
                title = f"{corpus.name.split('.')[0]}, {len(gold):,} names"
                print(f"| {title} | {tagger} |", " | ".join(f"{share:.1%}" for share in shares), "|")


if __name__ == "__main__":
    main()
