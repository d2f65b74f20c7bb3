"""Times find-names beside a plain nlp.pipe over the same tokens, and compares their names. Needs GNU time."""

import argparse
import itertools
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.harness import PHRASEFEAT, print_table, race, shell
from phrasefeat.names.entities import names_in
from phrasefeat.stream.reader import read_lines
from phrasefeat.tagging.spacy_models import as_doc
from phrasefeat.tagging.text import tokens_in


def plain_pipe(corpus: Path) -> None:
    """The peer: the model as it loads, on every line."""
    import spacy

    nlp = spacy.load("en_core_web_sm")
    names: Counter[str] = Counter()
    sentences = (tokens_in(line.decode()) for line in read_lines(corpus))
    for doc, tokens in nlp.pipe(((as_doc(nlp, tokens), tokens) for tokens in sentences), as_tuples=True):
        names.update(names_in(tokens, [(entity.start, entity.end, entity.label_) for entity in doc.ents]))
    sys.stdout.writelines(f"{name}\t{count}\n" for name, count in names.items())


def counts(path: Path) -> Counter[bytes]:
    return Counter({name: int(count) for name, count in (line.split(b"\t") for line in read_lines(path))})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="cased, tokenised English")
    parser.add_argument("--lines", type=int, default=10_000, help="how many lines of it to take")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peer", action="store_true", help="only run the peer, and print its names")
    options = parser.parse_args()
    if options.peer:
        return plain_pipe(options.corpus)
    with tempfile.TemporaryDirectory() as folder:
        text, ours, peers = (Path(folder, name) for name in ("text", "ours", "peers"))
        lines = list(itertools.islice(read_lines(options.corpus), options.lines))
        text.write_bytes(b"".join(line + b"\n" for line in lines))
        commands = {
            "spacy": f"{PHRASEFEAT} find-names --quiet " + shell("{} > {}", text, ours),
            "nlp.pipe": shell("{} -m benchmarks.find_names --peer {} > {}", sys.executable, text, peers),
            "capitals": f"{PHRASEFEAT} find-names --quiet --tagger capitals " + shell("{} > /dev/null", text),
        }
        title = f"{sum(len(line.split()) for line in lines):,} tokens"
        print_table(title, race(commands, options.runs), "spacy")
        found, expected = counts(ours), counts(peers)
        print(f"\nThe peer finds {len(expected):,} names, {expected.total():,} times.")
        print(f"Only ours: {dict(found - expected)}\nOnly the peer's: {dict(expected - found)}")


if __name__ == "__main__":
    main()
