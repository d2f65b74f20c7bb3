"""Configs for these tests, and a stand-in for Moses."""

from tests.support import FIXTURES, write

TINY = (FIXTURES / "experiment/tiny.toml").read_text().replace('"../', f'"{FIXTURES}/')
CONDITIONS = '["S_VAA", "Z_VAA+NN", "A_VAA-D_NE+NN"]'

# Training gives the fixture model, tuning notes its seed as BLEU, and decoding copies its input.
_SCRIPTS = {
    "scripts/tokenizer/lowercase.perl": "tr A-Z a-z",
    "scripts/recaser/train-truecaser.perl": 'touch "$2"',
    "scripts/recaser/truecase.perl": "cat",
    "scripts/training/train-model.perl": f"sed 's|path=|path={FIXTURES}/model/|' {FIXTURES}/model/moses.ini >moses.ini",
    "scripts/training/filter-model-given-input.pl": 'mkdir "$1"; cp "$2" "$1"',
    "scripts/training/mert-moses.pl": r"""mkdir mert
        echo "$*" | sed 's/.*--mertargs -r \([0-9]*\).*/# BLEU 0.\1 on dev/' > mert/moses.ini""",
    "scripts/ems/support/substitute-weights.perl": 'cat "$1" "$2" > "$3"',
    "bin/moses": "sed -e 's|<zone> ||g' -e 's| </zone>||g'",
    "bin/lmplz": "cat",
    "bin/build_binary": 'cp "$1" "$2"',
}
_UNUSED = "extract score consolidate lexical-reordering-score extractor mert pro kbmira evaluator symal"


def fake_moses(folder):
    for name, script in (_SCRIPTS | {f"bin/{name}": "false" for name in _UNUSED.split()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write(folder / name, f"#!/bin/sh\nset -e\n{script}\n").chmod(0o755)
    return folder


def configure(folder, *changes, moses=None):
    """Write the tiny config, with each ``(old, new)`` replaced once."""
    text = TINY.replace("version = 1", f'moses = "{moses or fake_moses(folder / "moses")}"')
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return write(folder / "tiny.toml", text)


def conditions(*names):
    return CONDITIONS, str(list(names))
