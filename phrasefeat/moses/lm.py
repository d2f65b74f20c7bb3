"""Loads a language model with KenLM."""

import os
from pathlib import Path
from typing import Any

from phrasefeat.errors import DataError, import_extra
from phrasefeat.stream.options import StrPath


def load_language_model(path: StrPath) -> Any:
    """A ``kenlm.Model`` from an ARPA or binary file."""
    kenlm = import_extra("kenlm", "lm")
    Path(path).stat()
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(os.fspath(path), config)
    except (OSError, UnicodeDecodeError) as error:
        reason = str(error).rpartition("threw ")[2][:300]
        raise DataError(path, None, f"KenLM cannot load this as an ARPA or binary model: {reason}") from None
