"""Which entities are names for the list, and how they are written there."""

import re
from collections.abc import Iterable, Iterator, Sequence

from phrasefeat.tagging.text import MARKUP, readable

Entity = tuple[int, int, str]
"""A start, an end and a label."""

_PEOPLE = {"PER", "PERS", "PERSON", "PRS", "PERSNAME", "PS"}
_ORGANISATIONS = {"ORG", "ORGANIZATION", "ORGANISATION", "ORGNAME", "GPE_ORG", "OG"}
_PLACES = {"LOC", "LOCATION", "GPE", "GPE_LOC", "FAC", "PLACENAME", "GEOGNAME", "LC"}
_LABELS = _PEOPLE | _ORGANISATIONS | _PLACES | {"CITY", "COUNTRY", "STATE_OR_PROVINCE"}
_STRAY = re.compile(r"[-–—,;:'\"“”‘`/]+|'s")


def is_name_label(label: str) -> bool:
    """Whether a tagger's label is for a person, an organisation or a place."""
    return label.upper() in _LABELS


def names_in(tokens: Sequence[str], entities: Iterable[Entity]) -> Iterator[str]:
    """The people, organisations and places of two tokens or more."""
    for start, end, label in entities:
        if is_name_label(label) and (name := as_name(tokens[start:end])):
            yield name


def as_name(tokens: Sequence[str]) -> str | None:
    """Without a leading "the", a closing "'s" or stray punctuation; None if one token is all that is left."""
    start, end = 0, len(tokens)
    if list(map(readable, tokens[-2:])) == ["'", "s"]:
        end -= 2
    while start < end and (tokens[start].lower() == "the" or _STRAY.fullmatch(readable(tokens[start]))):
        start += 1
    while start < end and _STRAY.fullmatch(readable(tokens[end - 1])):
        end -= 1
    name = " ".join(tokens[start:end]).replace("@@ ", "")
    return name if end - start > 1 and not MARKUP.search(name) else None
