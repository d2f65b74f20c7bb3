"""The wrapper's work before Moses reads the corpus."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from phrasefeat.cache import digest
from phrasefeat.corpus.annotate import annotate
from phrasefeat.corpus.expand_alignment import verify_alignment
from phrasefeat.errors import DataError
from phrasefeat.hooks.flags import TrainingFlags
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.reader import read_chunks


def prepare_corpus(
    condition: Condition, flags: TrainingFlags, matching: Matching, streaming: Streaming
) -> Path:
    """The stem of the corpus to train on: a joined one in the model's folder, if the condition joins."""
    stem, languages = flags.need("corpus"), (flags.need("f"), flags.need("e"))
    source, target = (_maybe_gzipped(Path(f"{stem}.{language}")) for language in languages)
    _refuse_zones(source, streaming)
    if not condition.union("SA"):
        return Path(stem)
    label = stamp([condition.union("SA"), matching], [source, target, *matching.files])
    joined = flags.model_folder / f"joined.{label}"
    text = Path(f"{joined}.{languages[0]}")
    text.parent.mkdir(parents=True, exist_ok=True)
    if not text.exists():  # Steps that run side by side write the same bytes.
        annotate(
            str(condition),
            source,
            text,
            purpose="train",
            matching=matching,
            streaming=replace(streaming, force=True),
        )
    with suppress(FileExistsError):
        Path(f"{joined}.{languages[1]}" + ".gz" * (target.suffix == ".gz")).symlink_to(target.resolve())
    alignment = _maybe_gzipped(flags.alignment)
    if 3 not in flags.steps and flags.steps & {4, 5} and alignment.exists():
        _refuse_other_alignment(condition, text, alignment, streaming)
    return joined


def stamp(options: Iterable[object], files: Iterable[StrPath]) -> str:
    """A short name that changes with some options, and with any change to some files."""
    statuses = [(Path(file).resolve(), Path(file).stat()) for file in files]
    facts = [*options, *((path, status.st_size, status.st_mtime_ns) for path, status in statuses)]
    return digest(os.fsencode(repr(fact)) for fact in facts)[:8]


def _maybe_gzipped(path: Path) -> Path:
    gzipped = Path(f"{path}.gz")
    return gzipped if gzipped.exists() and not path.exists() else path


def _refuse_zones(source: Path, streaming: Streaming) -> None:
    for chunk in read_chunks(source, streaming):
        if (at := chunk.text().find(b"<zone>")) >= 0:
            cause = "the training text has zones, and Moses would learn the tags as words"
            raise chunk.error(at, f"{cause}. In EMS, set input-splitter under [TUNING] and [EVALUATION] only")


def _refuse_other_alignment(condition: Condition, text: Path, alignment: Path, streaming: Streaming) -> None:
    """An alignment of the plain text would link the wrong words from each MWE on."""
    try:
        verify_alignment(text, alignment, streaming)
    except DataError as error:
        remedy = f"Align the text that this writes: phrasefeat annotate {condition} --for train"
        raise DataError(error.file, error.line, f"{error.cause} {remedy}") from None
