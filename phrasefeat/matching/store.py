"""Keeps flattened lexicons in the cache, under a hash of all that went into them."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from phrasefeat.cache import PACKAGE, cache_folder, digest
from phrasefeat.lexicon.lexicon import Lexicon, ListInfo
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.trie import FlatLexicon, Trie, flatten

_MOST_KEPT = 40
_BUILDERS = ("lexicon/*.py", "matching/*.py", "moses/escapes.py")


def load_lexicon(scheme: Scheme, sources: Sources) -> FlatLexicon:
    """The flat lexicon of a scheme, built only if the cache does not have it."""
    folder = cache_folder("lexicons")
    path = folder / f"{_key(scheme, sources)}.npz" if folder else None
    if path:
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):  # Absent, or being written.
            return _load(path, scheme, sources)
    logging.getLogger(__name__).info("Building the lexicon for %s.", scheme)
    lexicon = flatten(Lexicon(scheme, sources))
    if path:
        with suppress(OSError):
            _save(path, lexicon)
    return lexicon


def _key(scheme: Scheme, sources: Sources) -> str:
    options = sources.matching
    lists = [(name, sources[name].sha256) for name in scheme.lists]
    facts = [lists, sources.excluded.sha256, sources.wordnet_sha256]
    rules = [options.lemmas, options.literal, options.max_gap > 0]
    code = [path.read_bytes() for pattern in _BUILDERS for path in sorted(PACKAGE.glob(pattern))]
    return digest([json.dumps([facts, rules]).encode(), *code])


def _save(path: Path, lexicon: FlatLexicon) -> None:
    texts = {"words": lexicon.word_lines, "entries": lexicon.entry_lines}
    np.savez(
        path,
        sizes=[(info.entries, info.skipped) for info in lexicon.lists],
        **{name: np.frombuffer(text.encode(), np.uint8) for name, text in texts.items()},  # type: ignore[arg-type]
        **lexicon.trie._asdict(),
    )
    for stale in sorted(path.parent.glob("*.npz"), key=lambda file: file.stat().st_mtime)[:-_MOST_KEPT]:
        stale.unlink()


def _load(path: Path, scheme: Scheme, sources: Sources) -> FlatLexicon:
    """The archive's checksums make a damaged file an error, and so a miss."""
    with path.open("rb") as file, np.load(file) as stored:
        lists = [
            ListInfo(name, sources[name].origin, sources[name].sha256, entries, skipped)
            for name, (entries, skipped) in zip(scheme.lists, stored["sizes"].tolist(), strict=True)
        ]
        words, entries = (stored[name].tobytes().decode() for name in ("words", "entries"))
        trie = Trie(*(stored[name] for name in Trie._fields))
        return FlatLexicon(trie, words, entries, lists)
