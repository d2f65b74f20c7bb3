"""The folder for what can be made again: compiled kernels and flattened lexicons."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent


def cache_folder(name: str) -> Path | None:
    """A writable subfolder of the user's cache, or None where there can be none."""
    folder = Path(os.environ.get("PHRASEFEAT_CACHE") or platformdirs.user_cache_dir("phrasefeat"), name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def digest(parts: Iterable[bytes]) -> str:
    """A short name for some content."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:20]
