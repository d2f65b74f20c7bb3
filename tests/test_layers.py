"""Imports point one way, in the order of docs/code.md."""

import re

from tests.support import ROOT

LAYERS = [
    *("cli", "experiment", "evaluation", "hooks", "model", "definite", "names", "tagging", "corpus"),
    *("underscores", "table", "matching", "lexicon", "moses", "stream"),
]


def test_no_package_imports_from_one_above_it():
    assert {path.parent.name for path in ROOT.glob("phrasefeat/*/__init__.py")} == set(LAYERS)
    upward = [
        f"{path.relative_to(ROOT)} imports {imported}"
        for depth, layer in enumerate(LAYERS)
        for path in (ROOT / "phrasefeat" / layer).rglob("*.py")
        for imported in re.findall(r"^\s*(?:from|import) phrasefeat\.(\w+)", path.read_text(), re.MULTILINE)
        if imported in LAYERS[:depth]
    ]
    assert upward == []
