"""What marking a model's input needs, in a form that outlives the user's list files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

from phrasefeat.errors import DataError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.sources import Source, Sources, read_list_file
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.output import is_file
from phrasefeat.stream.reader import decode
from phrasefeat.table.record import Step

_FILE_OPTIONS = ("ne", "lists", "exclude")


def input_step(condition: Condition, sources: Sources, seen: set[bytes]) -> Step:
    """The record's step for the ``S`` and ``Z`` terms. ``seen`` are the joined tokens that the table can look up."""
    marking = Condition(tuple(term for term in condition.terms if term.method in "SZ"))
    # Input is matched as the training text was, so with an S term it needs the lists of A too.
    scheme = condition.union("SAZ" if condition.union("S") else "Z")
    used = [sources[name] for name in scheme.lists] if scheme else []
    wordnet = sources.matching.wordnet
    options = asdict(replace(sources.matching, wordnet=wordnet and Path(wordnet).resolve()))
    stored = {
        "lists": {source.name: _texts(source) for source in used if source.files},
        "exclude": _texts(sources.excluded),
        "seen": sorted(token.decode(errors="surrogateescape") for token in seen),
    }
    lists = [{"name": source.name, "origin": source.origin, "sha256": source.sha256} for source in used]
    return Step(str(marking), [], options, lists, stored)


@contextmanager
def restored(step: Step, record: StrPath) -> Iterator[tuple[Matching, frozenset[bytes]]]:
    """The options that a step was made with, and its seen tokens. The lists are in temporary files."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            matching, seen = _restore(step.options, step.input or {}, Path(folder))
            hashes = {info["name"]: info["sha256"] for info in step.lists}
        except (KeyError, TypeError, AttributeError) as error:
            raise DataError(record, None, f"this record is damaged ({error}). Run apply again") from None
        sources = Sources(matching)
        for name, sha256 in hashes.items():
            if sources[name].sha256 != sha256:
                cause = f"the list {name} of {sources[name].origin} is no longer the one that this model has"
                raise DataError(record, None, f"{cause}. Restore it, or run apply again")
        yield matching, seen


@contextmanager
def rereadable(matching: Matching) -> Iterator[Matching]:
    """The same options, with a temporary copy of each list that comes from a pipe."""
    if all(map(is_file, matching.files)):
        yield matching
        return
    with tempfile.TemporaryDirectory() as folder:

        def kept(path: StrPath) -> StrPath:
            return path if is_file(path) else _write(Path(folder), "piped", read_list_file(path))

        lists = {name: kept(path) for name, path in matching.lists.items()}
        yield replace(
            matching, ne=[*map(kept, matching.ne)], lists=lists, exclude=[*map(kept, matching.exclude)]
        )


def _restore(
    options: dict[str, Any], stored: dict[str, Any], folder: Path
) -> tuple[Matching, frozenset[bytes]]:
    rules = {field.name: options[field.name] for field in fields(Matching) if field.name not in _FILE_OPTIONS}
    lists = {name: _write(folder, name, "".join(texts).encode()) for name, texts in stored["lists"].items()}
    exclude = [_write(folder, "exclude", text.encode()) for text in stored["exclude"]]
    seen = frozenset(token.encode(errors="surrogateescape") for token in stored["seen"])
    return Matching(lists=lists, exclude=exclude, **rules), seen


def _texts(source: Source) -> list[str]:
    return [decode(content, file) for file, content in source.files]


def _write(folder: Path, name: str, content: bytes) -> Path:
    path = folder / f"{len(list(folder.iterdir()))}.{name}"
    path.write_bytes(content)
    return path
