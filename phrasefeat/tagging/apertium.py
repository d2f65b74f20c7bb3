"""Apertium's analyser and tagger, run on the user's own tokens, with Universal Dependencies tags out."""

import itertools
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from phrasefeat.errors import DataError, PhrasefeatError
from phrasefeat.tagging.by_type import by_type
from phrasefeat.tagging.text import readable

UNKNOWN = "Unknown=Yes"
"""The features of a word that is not in Apertium's dictionary."""
NOUN_OR_ADJECTIVE = "NounOrAdjective=Yes"
"""A feature of a word that the analyser reads both ways. The tagger often picks the wrong one."""

_PACKAGES = {"ita-cat": "apertium-cat-ita", "swe-dan": "apertium-swe-dan", "eng-spa": "apertium-eng-spa"}
_LANGUAGES = {"eng": "en", "ita": "it", "swe": "sv"}
_FENCE = "¦"
"""Stands between tokens. The tagger takes it for a blank, but no multiword unit can cross it."""
_UNSAFE = re.compile(rf"[\x00-\x20\x7f{_FENCE}\uffff]")
_RESERVED = re.compile(r"[\\^$/<>@\[\]{}]")
_READING = re.compile(r"\\.|\^(?:[^\\$/]++|\\.)*/((?:[^\\$]++|\\.)*)\$")
"""An escaped character, or ``^surface/readings$``."""
_LEMMA = re.compile(r"(?:^|(?<=>[+/]))[^<]*")
_PARTS_OF_SPEECH = {
    "n": "NOUN",
    "np": "PROPN",
    "adj": "ADJ",
    "num": "NUM",
    "pr": "ADP",
    "ij": "INTJ",
    "gen": "PART",
    **dict.fromkeys(["det", "predet"], "DET"),
    **dict.fromkeys(["prn", "rel"], "PRON"),
    **dict.fromkeys(["adv", "preadv", "cnjadv"], "ADV"),
    **dict.fromkeys(["vblex", "vbmod"], "VERB"),
    **dict.fromkeys(["vbser", "vbhaver", "vaux", "vbdo"], "AUX"),
    "cnjcoo": "CCONJ",
    "cnjsub": "SCONJ",
    **dict.fromkeys(["sent", "cm", "lpar", "rpar", "apos", "guio", "lquot", "rquot", "lquest"], "PUNCT"),
}
_FEATURES = {"def": "Definite=Def", "pos": "Poss=Yes", "pp": "VerbForm=Part"}


class ApertiumTagger:
    """The stages of an Apertium mode up to its tagger. ``mode`` is a name, or the path of a mode file."""

    chunk_size = 1 << 17

    def __init__(self, mode: str) -> None:
        self._stages = _stages(_mode_file(mode))
        self.language = _LANGUAGES.get(Path(mode).name.split("-")[0], "xx")

    def tag(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[tuple[str, str]]]:
        """Each token's Universal Dependencies tag, and its features."""
        data = "".join(f" {_FENCE} ".join(map(_escaped, tokens)) + " \n\0" for tokens in sentences).encode()
        for stage in self._stages:
            data = _run(stage, data)
        answers = data.decode(errors="replace").split("\0")
        for tokens, answer in zip(sentences, itertools.chain(answers, itertools.repeat("")), strict=False):
            analyses = answer.split(_FENCE) if tokens else []
            if len(analyses) != len(tokens):
                raise PhrasefeatError(f"Apertium lost tokens of this sentence: {' '.join(tokens)!r}")
            yield list(map(_as_universal, analyses))


def _mode_file(mode: str) -> Path:
    if Path(mode).is_file():
        return Path(mode)
    program = shutil.which("apertium")
    path = Path(program or "").resolve().parent.parent / "share" / "apertium" / "modes" / f"{mode}.mode"
    if program and path.is_file():
        return path
    package = shlex.quote(_PACKAGES.get(mode, f"apertium-{mode}"))
    raise PhrasefeatError(
        f"the Apertium mode {mode} is not installed. On Debian or Ubuntu, run: apt install {package} cg3"
    )


def _stages(mode_file: Path) -> list[list[str]]:
    """The commands, each made to take a NUL as the end of a sentence."""
    stages = []
    for command in mode_file.read_text(errors="replace").split("|"):
        try:
            program, *arguments = [word for word in shlex.split(command) if not word.startswith("$")]
        except ValueError:
            break
        if not shutil.which(program):
            remedy = "On Debian or Ubuntu, run: apt install apertium cg3"
            raise DataError(mode_file, None, f"this mode needs {program}, which is not installed. {remedy}")
        stages.append([program, "-z", *arguments])
        if Path(program).name == "apertium-tagger":
            stages[-1].insert(1, "-f")  # Every reading, the chosen one first.
            return stages
    raise DataError(mode_file, None, "this is no Apertium mode that runs apertium-tagger. Choose another")


def _run(command: list[str], data: bytes) -> bytes:
    done = subprocess.run(command, input=data, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-300:]
        raise PhrasefeatError(f"{command[0]} failed with status {done.returncode}: {said}")
    return done.stdout


@by_type
def _escaped(token: str) -> str:
    return token if token.isalpha() else _RESERVED.sub(r"\\\g<0>", _UNSAFE.sub("-", readable(token)))


@by_type
def _as_universal(analysis: str) -> tuple[str, str]:
    """One tag for all that Apertium made of a token. A compound is what its last part is."""
    readings = [reading for reading in _READING.findall(analysis) if reading]
    if not readings:
        return "PUNCT", ""
    if readings[-1].startswith("*"):
        return "X", UNKNOWN
    return _from_tags(_LEMMA.sub("", readings[-1]))


@by_type
def _from_tags(readings: str) -> tuple[str, str]:
    chosen = re.split(r"(?<=>)/", readings)[0]
    parts = [re.findall(r"<(\w+)>", part) or [""] for part in re.split(r"(?<=>)\+", chosen)]
    if [part[0] for part in parts] == ["pr", "det"]:
        return "ADP+DET", ""
    tags = next((part for part in parts if "cmp" not in part), parts[-1])
    features = [_FEATURES[tag] for tag in tags if tag in _FEATURES]
    if "<n>" in readings and "<adj>" in readings:
        features.append(NOUN_OR_ADJECTIVE)
    return _PARTS_OF_SPEECH.get(tags[0], "X"), "|".join(features)
