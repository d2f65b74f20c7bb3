"""Joins MWEs with NLTK, without lemmas or case folding. Arguments: LIST IN OUT"""

import sys
from pathlib import Path

from nltk.tokenize import MWETokenizer

entries, source, target = map(Path, sys.argv[1:])
tokenizer = MWETokenizer([entry.split() for entry in entries.read_text("utf-8").splitlines()])
with source.open(encoding="utf-8") as lines, target.open("w", encoding="utf-8") as out:
    out.writelines(" ".join(tokenizer.tokenize(line.split())) + "\n" for line in lines)
