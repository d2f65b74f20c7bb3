"""Times the options of add-count beside the plain command, and add-cohesion beside a plain loop."""

import argparse
import random
import sys
from pathlib import Path

from benchmarks.add_count import add_count
from benchmarks.harness import PHRASEFEAT, print_table, race, shell
from benchmarks.tables import FIXTURES, add_arguments, grown_table, keep, made_up_list, name_for, short_rows
from phrasefeat.lexicon.wordnet import load_wordnet


def pair_lists(seed: Path, folder: Path) -> tuple[Path, Path]:
    """Bilingual lists of a table's short rows: those that translate an MWE, and a tenth of all."""
    rows, wordnet = short_rows(seed), load_wordnet(None)
    known = {entry.encode() for entries in wordnet.entries.values() for entry in entries}
    chosen = {
        "mwes": [row for row in rows if row[0] in known],
        "any": random.Random(0).sample(rows, len(rows) // 10),
    }
    mwes, any_rows = (
        keep(folder / f"{name_for(seed, 'pairs', name)}.txt", [b"\t".join(row) + b"\n" for row in pairs])
        for name, pairs in chosen.items()
    )
    return mwes, any_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser, gigabytes=2.6)
    parser.add_argument(
        "--lm", type=Path, default=FIXTURES / "lm.en.arpa.gz", help="of the table's source side"
    )
    options = parser.parse_args()
    seed, folder = options.table, options.folder
    table, output = grown_table(seed, options.gigabytes, folder), folder / "out.gz"
    targets = shell("--target-list {}", made_up_list(seed, 65_000, folder, side=1))
    mwes, any_rows = pair_lists(seed, folder)
    variants = {
        "plain": "",
        "--max-gap 2": "--max-gap 2",
        "--per-type": "--per-type",
        "--binary": "--binary",
        "--side target": f"--side target {targets}",
        "--side both": f"--side both {targets}",
        "--bilingual, MWEs": shell("--bilingual {}", mwes),
        "--bilingual, any phrases": shell("--bilingual {}", any_rows),
    }
    commands = {
        name: add_count(table, output, f"--scheme NE+VAA+NN {more}") for name, more in variants.items()
    }
    print_table("add-count --scheme NE+VAA+NN", race(commands, options.runs, output), "plain")
    commands = {
        "add-cohesion": f"{PHRASEFEAT} add-cohesion -q --force "
        + shell("--lm {} {} -o {}", options.lm, table, output),
        "plain loop": shell(
            "{} -m benchmarks.peers.kenlm_loop {} {} {}", sys.executable, options.lm, table, output
        ),
    }
    print_table("Cohesion", race(commands, 1, output), "add-cohesion")  # The loop takes minutes.


if __name__ == "__main__":
    main()
