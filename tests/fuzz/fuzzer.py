"""Gives every reader damaged copies of a sound file. For a long run:

NUMBA_BOUNDSCHECK=1 python -m tests.fuzz.fuzzer ROUNDS SEED
"""

import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

import phrasefeat as pf
from phrasefeat.experiment.config import load_config
from tests.support import FIXTURES, read, write

PIECES = [
    *(
        b" ",
        b"\t",
        b"\n",
        b"\r",
        b"\r\n",
        b"\0",
        b"\xff",
        b"\xc2\xa0",
        b"\xef\xbb\xbf",
        b"_",
        b"__",
        b"|",
        b"|||",
    ),
    *(
        b" ||| ",
        b"-",
        b"0",
        b"9" * 25,
        b"1e999",
        b"-1",
        b"nan",
        b".",
        b"=",
        b"#",
        b"[",
        b"]",
        b"[X][X]",
        b"<",
        b">",
    ),
    *(
        b"<zone>",
        b"</zone>",
        b"</s>",
        b"@@ ",
        b"@-@",
        b"-DEF",
        b"DEF",
        b'"',
        b"{{",
        b"&apos;",
        b"a" * 70,
        b" a" * 70,
    ),
    *(b"took_place", b" took it up ", b"0-0", b"70-70", b"{", b","),
]
REORDERING = "reordering-table.wbe-msd-bidirectional-fe.gz"


def head(name, lines=12):
    return b"".join(read(FIXTURES / name).splitlines(keepends=True)[:lines])


def joined_rows(name):
    rows = read(FIXTURES / "joined" / name).splitlines(keepends=True)
    rows = [row for row in rows if row.startswith(b"took_place")][:6]
    return b"".join([row.replace(b"_", b" ") for row in rows] + rows)


TABLE, TEXT = joined_rows("phrase-table.gz"), head("model/corpus.en")
GAPS = pf.Matching(max_gap=2)
JOBS = {
    "add-count": (TABLE, lambda s: pf.add_count("in", "VAA+NN", "out", matching=GAPS, streaming=s)),
    "bilingual": (TABLE, lambda s: pf.add_count("in", (), "out", counting=PAIRS, streaming=s)),
    "split": (TABLE, lambda s: pf.remove_underscores(["in", "reordering"], "out", "VAA", streaming=s)),
    "split all": (TABLE, lambda s: pf.remove_underscores("in", "out", None, streaming=s)),
    "split reordering": (
        joined_rows(REORDERING),
        lambda s: pf.remove_underscores(["table", "in"], "out", "VAA", streaming=s),
    ),
    "check table": (TABLE, lambda s: pf.check("in", streaming=s)),
    "ini from table": (TABLE, lambda s: pf.write_ini("in", "lm.da.arpa.gz", "out", streaming=s)),
    "ini from lm": (head("model/lm.da.arpa.gz"), lambda s: pf.write_ini("table", "in", "out", streaming=s)),
    "check ini": (head("model/moses.ini", 99), lambda s: pf.check("in")),
    "apply": (head("model/moses.ini", 99), lambda s: pf.apply("D_VAA-Z_NN", "in", "out")),
    "annotate": (
        TEXT,
        lambda s: pf.annotate("S_NN-Z_VAA", "in", "text out", purpose="input", matching=GAPS, streaming=s),
    ),
    "spans": (TEXT, lambda s: pf.find_spans("VAA+NN", "in", "text out", matching=GAPS, streaming=s)),
    "lemmatize": (TEXT, lambda s: pf.lemmatize("in", "text out", streaming=s)),
    "stats": (TEXT, lambda s: pf.corpus_stats("in", streaming=s)),
    "unmark": (TEXT, lambda s: pf.unmark_definite("in", "text out", streaming=s)),
    "capitals": (
        head("names/corpus.en"),
        lambda s: pf.find_names("in", "out", tagger="capitals", streaming=s),
    ),
    "outside spans": (
        b'[{"tokens": [2, 3], "list": "V", "entry": "take place"}, {"tokens": [4, 6]}]\n' * 12,
        lambda s: pf.annotate("S_V-Z_N", "text", "out", purpose="input", spans="in", streaming=s),
    ),
    "alignment": (
        b"0-0 1-1 2-2 2-3 3-4\n" * 12,
        lambda s: pf.expand_alignment("joined", "in", "out", "text out", "VAA", streaming=s),
    ),
    "joined text": (
        TEXT.replace(b"k place", b"k_place"),
        lambda s: pf.expand_alignment("in", "alignment", "text out", "out", None, streaming=s),
    ),
    "list": (
        b"New York\t3\nbull's_eye\nwell-known fact\n",
        lambda s: pf.find_spans("NE", "text", "out", matching=pf.Matching(ne=["in"])),
    ),
    "pairs": (
        b"took place\tfandt sted\nnew york ||| new york\n",
        lambda s: pf.add_count("table", (), "out", counting=pf.Counting(bilingual="in")),
    ),
    "config": (
        b'moses = "."\n' + head("experiment/tiny.toml", 99).replace(b"../", b"%s/" % bytes(FIXTURES)),
        lambda s: load_config("in"),
    ),
    **{
        name: (
            head(f"names/tagged.{name}"),
            lambda s, f=name: pf.find_names("in", "out", format=f, streaming=s),
        )
        for name in ("iob", "slash")
    },
    **{
        name: (
            head(f"definite/italian.{name}", 99),
            lambda s, f=name: pf.mark_definite("in", "out", pair="it-da", format=f, streaming=s),
        )
        for name in ("conllu", "factored", "treetagger")
    },
}
PAIRS = pf.Counting(bilingual="pairs")


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        copied = content[chance.randrange(len(content) + 1) :][: chance.randint(1, 200)]
        new = chance.choice([b"", copied, *chance.choices(PIECES, k=4)])
        content[at : at + chance.choice([0, 0, 1, 1, 3, 40, chance.randrange(2000)])] = new
    return bytes(content)


def attempt(job, content, streaming):
    """Whether a job took its input. It may refuse, but never crash, lose a line or leave a part."""
    write(Path("in"), content)
    try:
        job(streaming)
    except (pf.PhrasefeatError, FileNotFoundError):
        assert not Path("text out").exists()
        return False
    else:
        if Path("text out").exists():
            assert read("text out").count(b"\n") == len(content.removesuffix(b"\n").split(b"\n")) * bool(
                content
            )
        return True
    finally:
        assert not list(Path().rglob(".phrasefeat-*"))
        for path in Path().glob("*out*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def fuzz(rounds, seed):
    taken = Counter()
    shutil.copytree(FIXTURES / "model", ".", dirs_exist_ok=True)
    others = {"table": TABLE, "reordering": joined_rows(REORDERING), "text": TEXT, "pairs": JOBS["pairs"][0]}
    others |= {"joined": JOBS["joined text"][0], "alignment": JOBS["alignment"][0]}
    for name, content in others.items():
        write(Path(name), content)
    for name, (sound, job) in JOBS.items():
        chance = random.Random(f"{seed} {name}")
        assert attempt(job, sound, pf.Streaming(threads=1)), f"{name} refuses a sound file"
        for _ in range(rounds):
            content = damaged(sound, chance)
            streaming = pf.Streaming(threads=1, chunk_size=chance.choice([50, 1 << 16]))
            try:
                taken[attempt(job, content, streaming)] += 1
            except Exception as error:
                error.add_note(f"{name}, chunks of {streaming.chunk_size}: {content!r}")
                raise
    return taken


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        outcomes = fuzz(int(sys.argv[1]), sys.argv[2])
    print(f"{outcomes[True]} taken, {outcomes[False]} refused")
