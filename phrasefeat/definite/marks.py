"""The two marks, and how real words that look like them are told apart.

A real ``DEF`` or ``high-def`` gets a ``~`` after it. That works in any letter case, so the corpus may be
lower-cased between marking and unmarking.
"""

import re

MARKER = "DEF"
SUFFIX = "-DEF"
PROTECTION = "~"

_AS_WORD = r"(?<![^ \t\n])def"
_AS_SUFFIX = r"-(?<=[^ \t\n]-)def"
_WORD_END = r"(?![^ \t\n|])"
_NO_LETTER = r"(?![^\W_])"
_LOOK_ALIKE = re.compile(rf"{_AS_WORD}(?=~*{_WORD_END})|{_AS_SUFFIX}{_NO_LETTER}", re.IGNORECASE)
_PROTECTED = re.compile(rf"({_AS_WORD}(?=~+{_WORD_END})|{_AS_SUFFIX})~", re.IGNORECASE)
_SUFFIXES = re.compile(rf"{_AS_SUFFIX}{_NO_LETTER}(?!~)", re.IGNORECASE)
_MARKERS = re.compile(r"[Dd][Ee][Ff](?<![^ \t\n]...)(?:\|[^ \t\n]*)?(?:[ \t]|(\n))")
"""A pattern that starts with its letters is searched four times as fast as one that starts by looking back."""


def protect(token: str) -> str:
    """A real word, in a form that is not taken for a mark."""
    return _LOOK_ALIKE.sub(rf"\g<0>{PROTECTION}", token) if "def" in token.lower() else token


def restore(text: str) -> str:
    """The inverse of ``protect``, for text whose marks are gone."""
    return _PROTECTED.sub(r"\1", text) if PROTECTION in text else text


def has_suffix(token: str) -> bool:
    """Whether a token holds the suffix, in any letter case."""
    return bool(_SUFFIXES.search(token))


def strip_suffixes(text: str) -> tuple[str, int]:
    """The text without the suffix, even inside joined or detokenised words, and how many there were."""
    return _SUFFIXES.subn("", text)


def remove_markers(text: str) -> tuple[str, int]:
    """Lines without the marker and its factors, and how many there were."""
    parts = _MARKERS.split(text)
    kept = (
        part.removesuffix(" ") + line_end if line_end else part
        for part, line_end in zip(parts[::2], [*parts[1::2], None], strict=True)
    )
    return "".join(kept), len(parts) // 2
