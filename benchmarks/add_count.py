"""Times add-count, gzip to gzip, beside a copy of the same file. Needs igzip and GNU time."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.chart import bar_chart
from benchmarks.harness import PHRASEFEAT, copy_command, print_table, race, shell
from benchmarks.tables import FIXTURES, add_arguments, grown_table, made_up_list

_BARS = {"NE+NN": "phrasefeat add-count", "copy": "igzip -dc | igzip -1", "peer": "the fastest script found"}


def add_count(table: Path, output: object, options: str = "--scheme NE+NN") -> str:
    """The command to time."""
    return f"{PHRASEFEAT} add-count --quiet --force {options} " + shell("{} -o {}", table, output)


def start_up(output: Path, runs: int) -> None:
    """Time what does not depend on the table's size."""
    small = add_count(FIXTURES / "phrase-table.gz", output)
    with tempfile.TemporaryDirectory() as caches:
        commands = {
            "--help": f"{PHRASEFEAT} --help > /dev/null",
            "small table": small,
            "first run ever": shell("PHRASEFEAT_CACHE=$(mktemp -d -p {}) ", caches) + small,
        }
        subprocess.run(small, shell=True, check=True)
        print_table("Start-up", race(commands, runs), "--help")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser, gigabytes=2.6)
    parser.add_argument(
        "--peer", type=Path, help="a Python script to time too, called with LIST IN.gz OUT.gz"
    )
    parser.add_argument("--tenfold", action="store_true", help="also run once on ten times the size")
    parser.add_argument("--chart", type=Path, help="where to draw the headline, as SVG")
    options = parser.parse_args()
    seed, folder = options.table, options.folder
    table, output = grown_table(seed, options.gigabytes, folder), folder / "out.gz"
    start_up(output, options.runs)
    names = shell("--scheme NE+VAA+NN --ne {}", made_up_list(seed, 65_000, folder))
    commands = {
        "copy": copy_command(table, output),
        "NE+NN": add_count(table, output),
        "NE+VAA+NN, 65,000 names": add_count(table, output, names),
    }
    for shape in ("cased", "new-words"):
        shaped = grown_table(seed, options.gigabytes, folder, shape)
        commands |= {
            f"copy, {shape}": copy_command(shaped, output),
            f"NE+NN, {shape}": add_count(shaped, output),
        }
    if options.peer:
        nouns = folder / "nouns.txt"
        subprocess.run(
            f"{PHRASEFEAT} lists --export NE+NN --force " + shell("-o {}", nouns), shell=True, check=True
        )
        commands["peer"] = shell("{} {} {} {} {}", sys.executable, options.peer, nouns, table, output)
    timings = race(commands, options.runs, output)
    print_table(f"{options.gigabytes} GB", timings, "copy")
    if options.chart:
        bars = {label: timings[name].seconds for name, label in _BARS.items() if name in timings}
        title = f"A phrase table of {options.gigabytes} GB, gzip to gzip"
        options.chart.write_text(bar_chart(title, bars, _BARS["NE+NN"]))
    if options.tenfold:
        table = grown_table(seed, 10 * options.gigabytes, folder)
        commands = {"NE+NN": add_count(table, output)}
        print_table(f"{10 * options.gigabytes:g} GB", race(commands, 1, output), "NE+NN")


if __name__ == "__main__":
    main()
