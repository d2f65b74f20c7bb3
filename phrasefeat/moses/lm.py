"""Loads a language model with KenLM."""

import os
import tempfile
from pathlib import Path
from typing import Any

from phrasefeat.errors import DataError, import_extra
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import read_chunks


def load_language_model(path: StrPath) -> Any:
    """A ``kenlm.Model`` from an ARPA or binary file."""
    Path(path).stat()
    try:
        return _load(os.fspath(path), path)
    except DataError as error:
        if "support was not compiled in" not in error.cause:
            raise
    # Whether KenLM decompresses depends on its build, and the one for Python 3.13 and later does not.
    with tempfile.NamedTemporaryFile() as plain:
        plain.writelines(chunk.view() for chunk in read_chunks(path))
        plain.flush()
        return _load(plain.name, path)


def _load(file: str, name: StrPath) -> Any:
    kenlm = import_extra("kenlm", "lm")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(file, config)
    except (OSError, UnicodeDecodeError) as error:
        reason = str(error).rpartition("threw ")[2][:300]
        raise DataError(name, None, f"KenLM cannot load this as an ARPA or binary model: {reason}") from None
