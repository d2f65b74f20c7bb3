"""Times compare beside sacrebleu's own command, on the same files and cores. Needs GNU time."""

import argparse
import shlex
import sys
from pathlib import Path

from benchmarks.harness import PHRASEFEAT, print_table, race
from phrasefeat.stream.options import usable_cores

_SACREBLEU = f"{shlex.quote(sys.executable)} -m sacrebleu"
_RESAMPLES = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("systems", type=Path, nargs="+", help="the baseline first")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    reference, systems = shlex.quote(str(options.reference)), shlex.join(map(str, options.systems))
    ours = f"{PHRASEFEAT} compare --ref {reference} {systems} --test bootstrap --resamples {_RESAMPLES}"
    theirs = (
        f"{_SACREBLEU} {reference} -i {systems} -m bleu ter chrf --ter-case-sensitive --force --quiet "
        f"--format text --paired-bs --paired-bs-n {_RESAMPLES}"
    )
    commands = {
        "compare": f"{ours} --metrics bleu,ter,chrf",
        "sacrebleu": f"{theirs} --paired-jobs {usable_cores()}",
    }
    timings = race({name: f"{command} > /dev/null" for name, command in commands.items()}, options.runs)
    print_table("BLEU, TER and chrF", timings, "sacrebleu")


if __name__ == "__main__":
    main()
