"""Any spaCy model, run on the user's own tokens with only the components that the job needs."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from phrasefeat.errors import PhrasefeatError, import_extra
from phrasefeat.tagging.text import readable

CHUNK_SIZE = 1 << 16
"""About half a second's work, so that the cores finish together."""

_BATCH = 64
_NEVER_NEEDED = {"parser", "senter", "lemmatizer", "trainable_lemmatizer", "textcat", "textcat_multilabel"}
_FOR_TAGS = {"tagger", "morphologizer", "attribute_ruler"}
_FOR_NAMES = {"ner", "beam_ner", "entity_ruler"}
_NO_SPACE_BEFORE = frozenset([*",.;:?!)]%", "'s", "n't", "'re", "'ve", "'ll", "'d", "'m", "@-@"])
_NO_SPACE_AFTER = frozenset(["(", "[", "@-@"])


class SpacyTagger:
    """Gives each token a part of speech and morphological features."""

    chunk_size = CHUNK_SIZE

    def __init__(self, model: str) -> None:
        self._nlp = _load(model)
        _keep_only(self._nlp, model, _FOR_TAGS, "tags no parts of speech")
        self.language: str = self._nlp.lang

    def tag(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[tuple[str, str]]]:
        """Each token's Universal Dependencies tag, or else the model's own, and its features."""
        strings = self._nlp.vocab.strings
        for doc in _process(self._nlp, sentences):
            rows = doc.to_array(["POS", "TAG", "MORPH"]).tolist()
            yield [(strings[pos or tag], strings[morph]) for pos, tag, morph in rows]


class SpacyRecogniser:
    """Finds named entities."""

    def __init__(self, model: str) -> None:
        self._nlp = _load(model)
        _keep_only(self._nlp, model, _FOR_NAMES, "finds no named entities")

    def entities(self, sentences: Sequence[Sequence[str]]) -> Iterator[list[tuple[int, int, str]]]:
        """The start, end and label of each entity of each sentence."""
        for doc in _process(self._nlp, sentences):
            yield [(entity.start, entity.end, entity.label_) for entity in doc.ents]


def as_doc(nlp: Any, tokens: Sequence[str]) -> Any:
    """A spaCy document of exactly these tokens. Models learn from spacing, so the usual one is restored."""
    from spacy.tokens import Doc

    words = list(map(readable, tokens))
    if "'t" in words:
        _move_negations(words)
    spaces = [
        token not in _NO_SPACE_AFTER and following != "@-@" and word not in _NO_SPACE_BEFORE
        for token, following, word in zip(tokens, [*tokens[1:], ""], [*words[1:], "."], strict=False)
    ]
    return Doc(nlp.vocab, words=words, spaces=spaces)


def _move_negations(words: list[str]) -> None:
    """Moses cuts ``don 't``, where the models know ``do n't``."""
    for index in range(1, len(words)):
        if words[index] == "'t" and words[index - 1][1:].endswith("n"):
            words[index - 1 : index + 1] = words[index - 1][:-1], "n't"


def _process(nlp: Any, sentences: Sequence[Sequence[str]]) -> Iterator[Any]:
    with nlp.memory_zone():  # Or the vocabulary would grow with the corpus.
        yield from nlp.pipe((as_doc(nlp, tokens) for tokens in sentences), batch_size=_BATCH)


def _load(model: str) -> Any:
    spacy = import_extra("spacy", "tag")
    if not spacy.util.is_package(model) and not Path(model, "config.cfg").is_file():
        if Path(model).name != model or Path(model).exists():
            raise PhrasefeatError(f"{model} is not the folder of a spaCy model: it has no config.cfg")
        command = f"python -m spacy download {shlex.quote(model)}"
        raise PhrasefeatError(f"the spaCy model {model} is not installed. Run: {command}")
    try:
        return spacy.load(model)
    except (AttributeError, ImportError, OSError, TypeError, ValueError) as error:
        raise PhrasefeatError(f"spaCy cannot load {model} as a model: {error}") from error


def _keep_only(nlp: Any, model: str, wanted: set[str], lack: str) -> None:
    """Switch off the stock components that the wanted ones do not use. Custom ones stay."""
    factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    present = wanted & set(factories.values())
    if not present - {"attribute_ruler"}:
        raise PhrasefeatError(f"the spaCy model {model} {lack}. Choose another with --model")
    if "entity_ruler" in present:  # Its patterns may use any annotation.
        return
    idle = (_NEVER_NEEDED | _FOR_TAGS | _FOR_NAMES) - wanted
    unused = {name for name, factory in factories.items() if factory in idle}
    for name, component in nlp.pipeline:
        listeners = set(getattr(component, "listening_components", ()))
        if name in unused or (listeners and not listeners & (set(factories) - unused)):
            nlp.disable_pipe(name)
