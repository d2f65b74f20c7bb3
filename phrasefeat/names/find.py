"""``find-names``: the multiword people, organisations and places of a corpus."""

import itertools
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from tqdm import tqdm

from phrasefeat.errors import DataError, UsageError
from phrasefeat.names.capitals import Capitals
from phrasefeat.names.distinct import Batch, distinct_sentences
from phrasefeat.names.entities import names_in
from phrasefeat.names.tagged import Tagged, entities_of, read_iob, read_slash
from phrasefeat.stream.chunk import Chunk
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs
from phrasefeat.stream.processes import process_pool
from phrasefeat.stream.reader import read_chunks
from phrasefeat.tagging.spacy_models import CHUNK_SIZE, SpacyRecogniser
from phrasefeat.tagging.text import lines_in, refusing_tagged, to_bytes, tokens_in
from phrasefeat.tagging.vertical import BLANK_LINE, whole_sentences

DEFAULT_MODEL = "en_core_web_sm"
_Found = tuple[Counter[str], int]
"""Names, and the number of sentences they come from."""


@dataclass(frozen=True)
class NamesSummary:
    """What ``find_names`` did.

    Attributes:
        sentences: Sentences read.
        names: Lines written.
        occurrences: The sum of their counts.
        commonest: The first twenty names.
        warnings: What the user should look into.
    """

    sentences: int
    names: int
    occurrences: int
    commonest: tuple[str, ...]
    warnings: tuple[str, ...]


def find_names(
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    tagger: str | None = None,
    model: StrPath | None = None,
    format: str = "text",
    min_count: int = 1,
    streaming: Streaming = DEFAULT_STREAMING,
) -> NamesSummary:
    """Write a corpus' multiword names as ``name<TAB>count`` lines, commonest first, for ``--ne``.

    Args:
        source: Cased, tokenised text, a sentence a line; or tagged text.
        output: Where the list goes.
        tagger: For plain text: ``spacy``, the default, or ``capitals``, which needs no model.
        model: The name or folder of a spaCy model; ``en_core_web_sm`` by default.
        format: ``text``, ``slash`` (Stanford NER's ``word/TAG``) or ``iob`` (CoNLL columns).
        min_count: Leave out names that occur less often.
        streaming: How to run. The workers are processes, one a core by default.

    Raises:
        UsageError: The options contradict each other.
        DataError: The text is lower-cased or malformed.
        PhrasefeatError: spaCy or the model is missing.
    """
    _check(tagger, model, format, min_count)
    with Outputs([source], streaming) as outputs:
        destination, chunks = outputs.open(output), read_chunks(source, streaming)
        if format == "slash":
            names, sentences = _already_tagged(chunks, read_slash, streaming)
        elif format == "iob":
            whole = whole_sentences(chunks, BLANK_LINE, "a blank line")
            names, sentences = _already_tagged(whole, read_iob, streaming)
        elif tagger == "capitals":
            names, sentences = _by_capitals(_cased(chunks), streaming)
        else:
            names, sentences = _by_spacy(_cased(chunks), str(model or DEFAULT_MODEL), streaming)
        kept = sorted((name for name in names if names[name] >= min_count), key=lambda n: (-names[n], n))
        destination.write(to_bytes("".join(f"{name}\t{names[name]}\n" for name in kept)))
    warnings = () if kept else ("no multiword name was found, so the list is empty",)
    return NamesSummary(sentences, len(kept), sum(names[name] for name in kept), tuple(kept[:20]), warnings)


def _check(tagger: str | None, model: StrPath | None, format: str, min_count: int) -> None:
    if format not in ("text", "slash", "iob"):
        raise UsageError(f"--format must be text, slash or iob, not {format!r}")
    if tagger not in (None, "spacy", "capitals"):
        raise UsageError(f"--tagger must be spacy or capitals, not {tagger!r}. A model goes in --model")
    if format != "text" and (tagger or model):
        raise UsageError(f"--format {format} is tagged already, so it takes no --tagger or --model")
    if tagger == "capitals" and model:
        raise UsageError("--tagger capitals takes no --model")
    if min_count < 1:
        raise UsageError(f"--min-count must be 1 or more, not {min_count}")


def _cased(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """Plain text. It is refused at its end if it has small letters but hardly a capitalised word."""
    lines = lower = capitalised = 0
    for chunk in refusing_tagged(chunks, ("slash", "iob")):
        for line in lines_in(chunk):
            lines += bool(line)
            lower += line != line.upper()
            capitalised += line != line.lower() and any(
                word.partition("|")[0].istitle() for word in line.split(" ")
            )
        yield chunk
    if 2 * lower > lines and 100 * capitalised < lower:
        cause = (
            "this text is lower-cased, and taggers lose most names there. Give the cased or truecased text"
        )
        raise DataError(chunk.file, None, cause)


def _sentences(chunk: Chunk) -> list[list[str]]:
    """Each line's tokens. Where all of them have factors, the surface factor."""
    sentences = list(map(tokens_in, lines_in(chunk)))
    return [
        [token.partition("|")[0] or "|" for token in tokens]
        if all("|" in token for token in tokens)
        else tokens
        for tokens in sentences
    ]


def _already_tagged(
    chunks: Iterable[Chunk], read: Callable[[Chunk], Iterator[Tagged]], streaming: Streaming
) -> _Found:
    def count(chunk: Chunk) -> _Found:
        found = [list(names_in(tokens, entities_of(tags))) for tokens, tags in read(chunk)]
        return Counter(itertools.chain.from_iterable(found)), len(found)

    names: Counter[str] = Counter()
    sentences = 0
    with process_pool(count, streaming) as pool:
        for more, lines in pool.map(chunks):
            names.update(more)
            sentences += lines
    return names, sentences


def _by_capitals(chunks: Iterable[Chunk], streaming: Streaming) -> _Found:
    def read(chunk: Chunk) -> tuple[Capitals, int]:
        part = Capitals()
        for tokens in _sentences(chunk):
            part.read(tokens)
        return part, chunk.lines

    whole, sentences = Capitals(), 0
    with process_pool(read, streaming) as pool:
        for part, lines in pool.map(chunks):
            whole += part
            sentences += lines
    return whole.names(), sentences


def _by_spacy(chunks: Iterable[Chunk], model: str, streaming: Streaming) -> _Found:
    """Read the whole corpus first, then tag each distinct sentence once."""
    names: Counter[str] = Counter()
    sentences = 0
    recognise = partial(_recognise, SpacyRecogniser(model))
    with process_pool(recognise, streaming) as pool, distinct_sentences() as distinct:
        for chunk in chunks:
            distinct.add(to_bytes(" ".join(tokens)) for tokens in _sentences(chunk) if len(tokens) > 1)
            sentences += chunk.lines
        batches = distinct.batches(min(CHUNK_SIZE, streaming.chunk_size))
        hidden = not (streaming.progress and sys.stderr.isatty())
        with tqdm(desc="tagging", total=len(distinct), unit=" lines", leave=False, disable=hidden) as bar:
            for more, lines in pool.map(batches):
                names.update(more)
                bar.update(lines)
    return names, sentences


def _recognise(recogniser: SpacyRecogniser, batch: Batch) -> _Found:
    sentences = [tokens_in(text.decode(errors="surrogateescape")) for text, _ in batch]
    names: Counter[str] = Counter()
    for tokens, entities, (_, count) in zip(sentences, recogniser.entities(sentences), batch, strict=True):
        for name in names_in(tokens, entities):
            names[name] += count
    return names, len(batch)
