"""Picks the MERT run that the results use."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from phrasefeat.errors import DataError

RUNS = "runs.json"


def keep_median(inis: Sequence[str], output: str) -> None:
    """Copy the ini with the median tuning BLEU (the lower one of two), and note each run's BLEU."""
    bleu = [_tuning_bleu(ini) for ini in inis]
    kept = sorted(range(len(inis)), key=bleu.__getitem__)[(len(inis) - 1) // 2]
    shutil.copyfile(inis[kept], output)
    Path(RUNS).write_text(json.dumps({"bleu": bleu, "kept": kept}))


def _tuning_bleu(ini: str) -> float:
    found = re.search(rb"^# BLEU ([\d.]+(?:e-\d+)?) on dev", Path(ini).read_bytes(), re.MULTILINE)
    if not found:
        raise DataError(ini, None, "mert-moses.pl noted no BLEU in this file. See the log of its step")
    return round(100 * float(found[1]), 4)
