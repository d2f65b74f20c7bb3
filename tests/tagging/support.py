"""Marks for tests that need a real tagger."""

import importlib.util
import shutil
from pathlib import Path

import pytest


def _has_mode(mode):
    return shutil.which("cg-proc") and Path(f"/usr/share/apertium/modes/{mode}.mode").is_file()


needs_spacy = pytest.mark.skipif(
    not importlib.util.find_spec("en_core_web_sm"), reason="needs spaCy and en_core_web_sm"
)
needs_apertium = pytest.mark.skipif(
    not (_has_mode("ita-cat") and _has_mode("swe-dan")),
    reason="needs apertium-cat-ita, apertium-swe-dan and cg3",
)
