"""What phrasefeat takes from WordNet, from the built-in copy or from a ``dict`` folder.

``python -m phrasefeat.lexicon.wordnet /usr/share/wordnet`` derives the built-in copy anew from Debian's
``wordnet-base``.
"""

import gzip
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from phrasefeat.errors import DataError
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import decode, read_chunks

PARTS_OF_SPEECH = {"V": "verb", "N": "noun", "AJ": "adj", "AV": "adv"}
"""The lists that have a part of speech, and WordNet's name for it."""
_BUILT_IN = Path(__file__).parent / "data" / "wordnet-3.0.json.gz"
_SYNSET_TYPES = {"1": "N", "2": "V", "3": "AJ", "4": "AV", "5": "AJ"}
_GROUPS, _LOCATIONS, _NATURAL_OBJECTS, _PEOPLE = "14", "15", "17", "18"
_VERB_TOPICS = {"31": "mind", "32": "mind", "38": "motion"}
_FRAMES_WITH_OBJECT = {f"{frame:02}" for frame in (5, *range(8, 12), *range(14, 22), 24, 25, 30, 31)}
_CAPITALISED = re.compile(r"[A-Z].*[_-][^_-]*[A-Z][^_-]*")


@dataclass(frozen=True)
class WordNet:
    """All but the last mapping are by list name. Words are in lower case, with spaces in place of underscores."""

    entries: dict[str, list[str]]
    """The lemmas that hold a space or a hyphen; and the names, as ``NE``."""
    words: dict[str, list[str]]
    """The other lemmas."""
    exceptions: dict[str, dict[str, list[str]]]
    """Irregular forms and their lemmas."""
    frequencies: dict[str, dict[str, int]]
    """How often a lemma occurs in WordNet's sense-tagged corpus, if it does."""
    verb_classes: dict[str, list[str]]
    """Verbs that are ``transitive`` in some sense; by their first, ``mostly intransitive``, ``motion`` and ``mind``."""


def load_wordnet(folder: StrPath | None) -> WordNet:
    """The WordNet in ``folder``, or the built-in one."""
    if folder is None:
        return WordNet(**json.loads(gzip.decompress(_BUILT_IN.read_bytes())))
    try:
        return _derive(Path(folder))
    except (ValueError, LookupError) as error:
        raise DataError(
            folder, None, f"these files are not in WordNet's database format ({error!r})"
        ) from None


def wordnet_files(folder: StrPath | None) -> list[Path]:
    """The files that ``load_wordnet`` reads."""
    if folder is None:
        return [_BUILT_IN]
    needed = [
        Path(folder, name) for pos in PARTS_OF_SPEECH.values() for name in (f"index.{pos}", f"{pos}.exc")
    ]
    for path in needed:
        if not path.is_file():
            raise DataError(folder, None, f"there is no {path.name} here. Give WordNet's dict folder")
    optional = [Path(folder, name) for name in ("data.noun", "data.verb", "cntlist.rev")]
    return needed + [path for path in optional if path.is_file()]


def _derive(folder: Path) -> WordNet:
    files = {path.name: path for path in wordnet_files(folder)}
    wordnet = WordNet({"NE": sorted(_names(files.get("data.noun")))}, {}, {}, {}, _verb_classes(files))
    frequencies = _frequencies(files.get("cntlist.rev"))
    for name, pos in PARTS_OF_SPEECH.items():
        lemmas = [_spaced(fields[0]) for fields in _records(files[f"index.{pos}"])]
        wordnet.entries[name] = [lemma for lemma in lemmas if _is_multiword(lemma)]
        wordnet.words[name] = [lemma for lemma in lemmas if not _is_multiword(lemma)]
        wordnet.frequencies[name] = dict(frequencies[name])
        wordnet.exceptions[name] = {}
        for form, *bases in _records(files[f"{pos}.exc"]):
            wordnet.exceptions[name].setdefault(_spaced(form), []).extend(map(_spaced, bases))
    return wordnet


def _names(data_file: Path | None) -> set[str]:
    """Capitalised groups and places, and individual people and natural places (not "Prime Minister").

    One that is also written in lower case is mostly a common noun: "post office".
    """
    names, common = set[str](), set[str]()
    for fields in _records(data_file):
        topic, synonyms = fields[1], fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        common.update(_spaced(word) for word in synonyms if word.islower())
        if topic in (_GROUPS, _LOCATIONS) or (topic in (_NATURAL_OBJECTS, _PEOPLE) and "@i" in fields):
            names.update(_spaced(word) for word in synonyms if _CAPITALISED.fullmatch(word))
    return names - common


def _verb_classes(files: dict[str, Path]) -> dict[str, list[str]]:
    """A synset's line ends in its sentence frames, each ``+ frame word``, and then its gloss."""
    synsets = {
        fields[0]: fields[: fields.index("|")] for fields in _records(files.get("data.verb")) if "|" in fields
    }
    classes: dict[str, list[str]] = {"transitive": [], "mostly intransitive": [], "motion": [], "mind": []}
    for lemma, _, count, *rest in _records(files["index.verb"] if synsets else None):
        senses = [synsets[offset] for offset in rest[-int(count) :] if offset in synsets]
        frames = [set(re.findall(r" \+ (\d\d) \w\w\b", " ".join(sense))) for sense in senses]
        if any(each & _FRAMES_WITH_OBJECT for each in frames):
            classes["transitive"].append(_spaced(lemma))
        if senses and not frames[0] & _FRAMES_WITH_OBJECT:
            classes["mostly intransitive"].append(_spaced(lemma))
        if senses and senses[0][1] in _VERB_TOPICS:
            classes[_VERB_TOPICS[senses[0][1]]].append(_spaced(lemma))
    return classes


def _frequencies(count_file: Path | None) -> dict[str, Counter[str]]:
    frequencies: dict[str, Counter[str]] = {name: Counter() for name in PARTS_OF_SPEECH}
    for sense_key, *_, count in _records(count_file):
        lemma, _, sense = sense_key.partition("%")
        frequencies[_SYNSET_TYPES[sense[0]]][_spaced(lemma)] += int(count)
    return frequencies


def _records(path: Path | None) -> Iterator[list[str]]:
    """The fields of each line but those of the licence, which are indented."""
    for chunk in read_chunks(path) if path else ():
        lines = decode(chunk.text(), chunk.file, chunk.first_line).splitlines()
        yield from (line.split() for line in lines if line[:1].strip())


def _spaced(lemma: str) -> str:
    return lemma.lower().replace("_", " ")


def _is_multiword(lemma: str) -> bool:
    return " " in lemma or "-" in lemma


if __name__ == "__main__":
    content = json.dumps(asdict(_derive(Path(sys.argv[1]))), separators=(",", ":"))
    _BUILT_IN.write_bytes(gzip.compress(content.encode(), mtime=0))
