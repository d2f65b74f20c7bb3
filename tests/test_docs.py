"""Runs the manual's examples, but for ``bash`` blocks, which need Moses or real data.

A ``text`` block is what the block before it prints.
"""

import importlib.util
import itertools
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

import phrasefeat
from tests.support import FIXTURES, ROOT, run

PAGES = sorted((ROOT / "docs").glob("*.md"))
INTERPRETERS = {"sh": ["bash", "-e", "-c"], "python": [sys.executable, "-c"]}
NEEDS = {
    "add-cohesion": "kenlm",
    "find-names names": "en_core_web_sm",
    "--ref": "sacrebleu",
    "Scoring": "sacrebleu",
}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(kind in INTERPRETERS for kind, _ in blocks(page))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(page, tmp_path):
    folder = shutil.copytree(FIXTURES, tmp_path / "fixtures")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for (kind, code), (next_kind, shown) in itertools.pairwise([*blocks(page), ("", "")]):
        if kind in INTERPRETERS:
            for module in (module for word, module in NEEDS.items() if word in code):
                if not importlib.util.find_spec(module):
                    pytest.skip(f"the rest of the page needs {module}")
            command = [*INTERPRETERS[kind], code]
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            assert next_kind != "text" or shown in done.stdout, done.stdout


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_reference_names_every_command_and_export():
    reference = (ROOT / "docs/reference.md").read_text()
    commands = re.findall(
        r"^  ([a-z-]+) ", run("--help").stdout.decode().partition("Commands:")[2], re.MULTILINE
    )
    assert len(commands) > 10
    assert [name for name in [*commands, *phrasefeat.__all__] if f"`{name}" not in reference] == []
