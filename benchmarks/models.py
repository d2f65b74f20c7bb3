"""Times remove-underscores, apply and check on a table with joined MWEs. Needs igzip and GNU time."""

import argparse
import shutil
import subprocess
from pathlib import Path

from benchmarks.add_count import add_count
from benchmarks.harness import PHRASEFEAT, print_table, race, shell
from benchmarks.tables import FIXTURES, add_arguments, grown_table


def pipeline(table: Path, output: Path) -> str:
    """What one would type without phrasefeat. It mends no alignment and merges nothing."""
    steps = "igzip -dc {} | LC_ALL=C sed 's/_/ /g' | LC_ALL=C sort --parallel=2 -T {} | igzip -1 -c > {}"
    return shell(steps, table, output, output / "sorted.gz")


def remove_underscores(table: Path, output: Path) -> str:
    return f"{PHRASEFEAT} remove-underscores --quiet --force --scheme VAA " + shell("{} -o {}", table, output)


def model_commands(table: Path, output: Path) -> dict[str, str]:
    """``apply`` gets an ini without a reordering table, so that all commands read the same bytes."""
    ini = output.with_name("trained.ini")
    write_ini = shell(" ini --quiet --force --table {} --lm {} -o {}", table, FIXTURES / "lm.da.arpa.gz", ini)
    subprocess.run(PHRASEFEAT + write_ini, shell=True, check=True)
    return {
        "add-count": add_count(table, output / "counted.gz"),
        "remove-underscores": remove_underscores(table, output) + " 2> /dev/null",
        "apply": PHRASEFEAT
        + shell(" apply A_VAA-D_NE+NN --quiet --force {} -o {} 2> /dev/null", ini, output),
        "check": PHRASEFEAT + shell(" check {} > /dev/null", table),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser, gigabytes=2.6)
    parser.add_argument("--no-pipeline", action="store_true", help="leave out sed and sort, which are slow")
    parser.set_defaults(table=FIXTURES.parent / "joined/phrase-table.gz")
    options = parser.parse_args()
    output = options.folder / "models"
    output.mkdir(parents=True, exist_ok=True)
    try:
        race(model_commands(options.table, output), 1)  # Fills the caches, on the small table.
        table = grown_table(options.table, options.gigabytes, options.folder)
        commands = model_commands(table, output)
        if not options.no_pipeline:
            commands["sed and sort"] = pipeline(table, output)
        timings = race(commands, options.runs, output)
    finally:
        shutil.rmtree(output)
    print_table(f"{options.gigabytes:g} GB", timings, "add-count")
    if not options.no_pipeline:
        ratio = timings["sed and sort"].seconds / timings["remove-underscores"].seconds
        print(f"\nremove-underscores is {ratio:.2f} times as fast as sed and sort.")


if __name__ == "__main__":
    main()
