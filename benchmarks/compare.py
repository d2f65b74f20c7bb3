"""Times compare beside sacrebleu's own command, on the same files. Needs GNU time."""

import argparse
import shlex
import sys
from pathlib import Path

from benchmarks.harness import PHRASEFEAT, print_table, race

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
    shared = f"{ours} --metrics bleu,ter,chrf"
    theirs = (
        f"{_SACREBLEU} {reference} -i {systems} -m bleu ter chrf --ter-case-sensitive --force --quiet "
        f"--format text --paired-bs --paired-bs-n {_RESAMPLES}"
    )
    commands = {
        "sacrebleu": theirs,
        "sacrebleu --paired-jobs 2": f"{theirs} --paired-jobs 2",
        "compare --threads 1": f"{shared} --threads 1",
        "compare": shared,
        "compare, all five metrics": ours,
    }
    timings = race({name: f"{command} > /dev/null" for name, command in commands.items()}, options.runs)
    print_table("BLEU, TER and chrF", timings, "sacrebleu")


if __name__ == "__main__":
    main()
