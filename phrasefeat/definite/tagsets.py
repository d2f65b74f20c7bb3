"""The tag sets that are understood, each read as Universal Dependencies."""

import re

_OTHER_NAMES = {
    "NOUN": "NN NNS NOM",
    "PROPN": "NNP NNPS NP NPS NPR PM",
    "ADJ": "JJ JJR JJS PC RO",
    "NUM": "CD RG DET:num",
    "DET": "DT HD DET:def ART",
    "ADP+DET": "PRE:det ARTPRE",
    "ADP": "PRE",
    "ADV": "RB RBR RBS AB",
    "CCONJ": "CC CON KN",
}
"""Penn (with TreeTagger's NP), TreeTagger's two Italian sets, and the Stockholm-Umeå Corpus set."""
_UNIVERSAL = {name.upper(): tag for tag, names in _OTHER_NAMES.items() for name in names.split()}
_PARTICIPLES = {"VBN", "VVN", "VBG", "VVG", "VER:PPER", "VER:PPAST"}
_SPLIT = {"PRE:det": ("PRE", "DET:def"), "ARTPRE": ("PRE", "ART")}


def as_universal(tag: str, features: str) -> tuple[str, set[str]]:
    """A part of speech and features. What follows a ``.`` or ``|`` in a tag is features: ``nn.utr.sin.def``."""
    name, *own = re.split(r"[.|]", tag.upper())
    found = {*features.split("|"), name}
    if "DEF" in own:
        found.add("Definite=Def")
    if found & _PARTICIPLES:
        found.add("VerbForm=Part")
    return _UNIVERSAL.get(name, name), found


def contraction_tags(tag: str) -> tuple[str, str]:
    """The tags of a contraction's preposition and article, in the contraction's own set."""
    return _SPLIT.get(tag, ("ADP", "DET"))


def marker_tag(noun_tag: str) -> str:
    """The tag of an inserted article, in the noun's own set."""
    return {"NN": "DT", "nn": "dt"}.get(noun_tag[:2], "DET")
