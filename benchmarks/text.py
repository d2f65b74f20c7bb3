"""Times the text commands, plain text in and out, beside NLTK's MWETokenizer."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import PHRASEFEAT, print_table, race, shell
from benchmarks.tables import FIXTURES, keep, name_for
from phrasefeat.stream.reader import read_lines

SCHEME = "NE+VAA+NN"


def grown_text(seed: Path, millions: float, folder: Path) -> Path:
    """Copies of a corpus with about so many tokens."""
    text = b"\n".join(read_lines(seed)) + b"\n"
    copies = max(1, round(millions * 1e6 / len(text.split())))
    return keep(folder / f"{name_for(seed, 'text', millions)}.txt", [text] * copies)


def text_commands(text: Path, output: Path) -> dict[str, str]:
    """Each text command, with all lists."""
    files = shell("-q --force {} -o {}", text, output)
    return {
        "annotate S": f"{PHRASEFEAT} annotate S_{SCHEME} {files}",
        "annotate Z": f"{PHRASEFEAT} annotate Z_{SCHEME} --for input {files}",
        "annotate S, pipe to pipe": shell("cat {} | ", text)
        + f"{PHRASEFEAT} annotate S_{SCHEME} -q | cat > /dev/null",
        "spans": f"{PHRASEFEAT} spans --scheme {SCHEME} {files}",
        "lemmatize": f"{PHRASEFEAT} lemmatize {files}",
        "stats": f"{PHRASEFEAT} stats -q " + shell("{} > /dev/null", text),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--corpus", type=Path, default=FIXTURES / "corpus.en", help="tokenised text to repeat"
    )
    parser.add_argument("--millions", type=float, default=100, help="of tokens to make of it")
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "bench"), help="for big files"
    )
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    text = grown_text(options.corpus, options.millions, options.folder)
    entries, output = options.folder / "entries.txt", options.folder / "out.txt"
    subprocess.run(
        f"{PHRASEFEAT} lists --export {SCHEME} --force " + shell("-o {}", entries), shell=True, check=True
    )
    tenth = text_commands(grown_text(options.corpus, options.millions / 10, options.folder), output)
    race(tenth, 1, output)  # Warms the caches.
    print_table(f"{options.millions / 10:g}M tokens", race(tenth, options.runs, output), "annotate S")
    nltk = {"NLTK": shell("{} -m benchmarks.peers.nltk_join {} {} {}", sys.executable, entries, text, output)}
    print_table(
        f"{options.millions:g}M tokens",
        race(text_commands(text, output) | nltk, options.runs, output),
        "annotate S",
    )


if __name__ == "__main__":
    main()
