"""Small models for tests, made of the fixtures."""

import shutil
import subprocess

from phrasefeat.corpus.annotate import annotate
from tests.support import FIXTURES, read, write

MODEL = FIXTURES / "model"
REORDERING = "reordering-table.wbe-msd-bidirectional-fe.gz"
ALIGNMENT = "aligned.grow-diag-final-and"
MERT_OPTIONS = ["--maximum-iterations", "2", "--predictable-seeds", "--decoder-flags", "-v 0"]


def copy_model(folder):
    """The fixture model in a folder of its own. Returns its ini."""
    return shutil.copytree(MODEL, folder) / "moses.ini"


def joined_model(folder, scheme):
    """The fixture model with the MWEs of a scheme joined in its source phrases. Returns its ini."""
    ini = copy_model(folder)
    for name in ("phrase-table.gz", REORDERING):
        rows = [row.split(b" ||| ") for row in read(folder / name).splitlines()]
        write(folder / f"{name}.in", b"".join(fields[0] + b"\n" for fields in rows))
        annotate(f"S_{scheme}", folder / f"{name}.in", folder / f"{name}.out")
        for fields, source in zip(rows, read(folder / f"{name}.out").splitlines(), strict=True):
            fields[0] = source
            fields[3:4] = [b"0-0"] * (len(fields) > 3)
        write(folder / name, b"".join(sorted(b" ||| ".join(fields) + b"\n" for fields in rows)))
    return ini


def model_of(folder, sources):
    """The fixture's ini over tables with these source phrases."""
    ini = copy_model(folder)
    rows = sorted(f"{source} ||| x ||| " for source in sources)
    write(folder / "phrase-table.gz", "".join(f"{row}0.5 0.5 0.5 0.5 ||| 0-0\n" for row in rows))
    write(folder / REORDERING, "".join(f"{row}0.6 0.2 0.2 0.6 0.2 0.2\n" for row in rows))
    return ini


def edit(path, old, new):
    """Replace the first occurrence of some text in a file."""
    content = read(path).decode()
    assert old in content
    return write(path, content.replace(old, new, 1))


def call(*command, stdin=b"", **options):
    """Run one of Moses' programs, which must succeed."""
    done = subprocess.run([*map(str, command)], input=stdin, capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")[-3000:]
    return done.stdout


def decode(moses, ini, text):
    return call(moses / "bin/moses", "-f", ini, stdin=text).decode()


def tune(moses, ini, folder):
    """Two rounds of MERT on the fixture corpus. Returns the tuned ini."""
    script, corpus = moses / "scripts/training/mert-moses.pl", [MODEL / "corpus.en", MODEL / "corpus.da"]
    places = ["--mertdir", moses / "bin", "--working-dir", folder]
    call(script, *corpus, moses / "bin/moses", ini, *places, *MERT_OPTIONS, cwd=folder.parent)
    return folder / "moses.ini"


def weights(ini, name="TranslationModel0"):
    line = next(line for line in read(ini).decode().splitlines() if line.startswith(f"{name}="))
    return [float(weight) for weight in line.split()[1:]]


def joined_corpus(folder, condition):
    """The fixture corpus as ``corpus.en`` and ``corpus.da``, and an alignment of its joined form. Returns flags."""
    (folder / "model").mkdir(parents=True, exist_ok=True)  # Moses makes it only in step 3.
    for name in ("corpus.en", "corpus.da"):
        shutil.copy(MODEL / name, folder)
    annotate(condition, MODEL / "corpus.en", folder / "joined.en", purpose="train")
    lines = []
    sentences = (read(path).decode().splitlines() for path in (folder / "joined.en", MODEL / ALIGNMENT))
    for sentence, points in zip(*sentences, strict=True):
        token_of = [place for place, token in enumerate(sentence.split()) for _ in token.split("_")]
        links = (point.split("-") for point in points.split())
        lines.append(" ".join(dict.fromkeys(f"{token_of[int(source)]}-{target}" for source, target in links)))
    write(folder / ALIGNMENT, "\n".join(lines) + "\n")
    return [
        *("-root-dir", folder, "-corpus", folder / "corpus", "-f", "en", "-e", "da"),
        *("-alignment", "grow-diag-final-and", "-alignment-file", folder / "aligned"),
        *("-lm", f"0:3:{MODEL / 'lm.da.arpa.gz'}:8"),
    ]
