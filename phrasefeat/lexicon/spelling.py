"""Brings entries and tokens to one form, so that neither case nor a tokeniser's cuts matter.

Text is folded, then cut into atoms: runs of letters, and single punctuation marks. ``bull's eye`` and
``Bull &apos;s eye`` both become ``bull ' s eye``. Each function takes many lines at a time, for speed.
"""

import re
import string
import unicodedata

from phrasefeat.moses.escapes import unescape

# Folded text has no capitals, so it cannot spell these atoms.
HYPHEN = "HYPHEN"
"""A hyphen inside a word, or Moses' ``@-@``."""
DASH = "DASH"
"""A free ``-``: a hyphen to some tokenisers, a dash to most."""
DEFINITE = "DEF"
"""The suffix that ``definite mark`` puts on a noun in place of its article."""

_LOOK_ALIKES = {"’": "'", "İ": "i", "‐": "-", "‑": "-"}
_MARKS = [mark for mark in string.punctuation if mark not in "_-"]
_HYPHENS = [
    (re.compile(r"@-@"), f" {HYPHEN} "),
    (re.compile(r"--+"), " — "),
    (re.compile(r"-(?<=[^ \n]-)def(?![^ \n])"), f" {DEFINITE}"),
    (re.compile(r"-(?<=[^ \n]-)(?=[^ \n])"), f" {HYPHEN} "),
    (re.compile(r"-"), f" {DASH} "),
]


def fold(text: str) -> str:
    """Undo Moses' escapes, and the differences of case and of Unicode form."""
    text = unicodedata.normalize("NFC", unescape(text))
    for character, plain in _LOOK_ALIKES.items():
        text = text.replace(character, plain)
    return text.casefold()


def cut(folded: str) -> str:
    """Put spaces between the atoms; there may be several in a row."""
    for pattern, atom in _HYPHENS:
        folded = pattern.sub(atom, folded)
    for mark in _MARKS:
        folded = folded.replace(mark, f" {mark} ")
    return folded


def split(text: str) -> list[str]:
    """Split at ASCII spaces only: other spaces belong to the word."""
    return list(filter(None, text.split(" ")))


def plain(entry: str) -> str:
    """An entry as the paper counts it and as output names it: words with spaces between them."""
    return " ".join(split(entry.replace("-", " "))) if "-" in entry else entry
