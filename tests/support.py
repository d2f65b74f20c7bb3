"""Helpers that tests share."""

import gzip
import math
import subprocess
import sys
from pathlib import Path

from phrasefeat.lexicon.wordnet import load_wordnet

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
COMMAND = [sys.executable, "-m", "phrasefeat"]


def run(*arguments, stdin=b"", status=0, **options):
    """Run the command line as a user would, and check its exit status."""
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    assert done.returncode == status, done.stderr.decode()
    return done


def write(path, content):
    """Make a file, gzipped if its name says so."""
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def read(path):
    content = Path(path).read_bytes()
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


def counts_in(table, columns=1):
    """The feature values in the last scores of each row: the logarithms, as Moses takes them."""
    rows = (row.split(b"|||")[2].split()[-columns:] for row in read(table).split(b"\n")[:-1])
    values = [[round(math.log(float(score)), 4) for score in row] for row in rows]
    return values if columns > 1 else [value for (value,) in values]


def table_of(sources):
    """The text of a phrase table with these source phrases."""
    return "".join(f"{source} ||| x ||| 0.5 0.25 ||| 0-0\n" for source in sources)


def plain_nouns_and_verbs():
    """WordNet's entries that are nothing but letters and spaces."""
    entries = load_wordnet(None).entries
    return [entry for name in ("N", "V") for entry in entries[name] if entry.replace(" ", "").isalpha()]
