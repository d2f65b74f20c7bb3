"""Times the options of add-count beside the plain command, and add-cohesion beside a plain loop."""

import argparse
import random
import sys
from pathlib import Path

from benchmarks.add_count import add_count
from benchmarks.harness import PHRASEFEAT, print_table, race, shell
from benchmarks.tables import FIXTURES, add_arguments, grown_table, keep, made_up_list, name_for, short_rows


def pair_list(seed: Path, folder: Path) -> Path:
    """A bilingual list: a tenth of a table's short rows."""
    rows = short_rows(seed)
    pairs = [b"\t".join(row) + b"\n" for row in random.Random(0).sample(rows, len(rows) // 10)]
    return keep(folder / f"{name_for(seed, 'pairs')}.txt", pairs)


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
    variants = {
        "plain": "",
        "--max-gap 2": "--max-gap 2",
        "--per-type": "--per-type",
        "--binary": "--binary",
        "--side target": f"--side target {targets}",
        "--side both": f"--side both {targets}",
        "--bilingual": shell("--bilingual {}", pair_list(seed, folder)),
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
    print_table("Cohesion", race(commands, options.runs, output), "add-cohesion")


if __name__ == "__main__":
    main()
