"""Times every command on many kinds of input, gzip to gzip, as ratios to a copy of the same file."""

import argparse
import functools
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cases import CASES, Case
from benchmarks.harness import PHRASEFEAT, Timing, copy_command, time_once
from benchmarks.inputs import Inputs
from benchmarks.tables import FIXTURES, add_arguments

_PYTHON = f"{shlex.quote(sys.executable)} -c"


class Matrix:
    """Runs cases on the inputs of one size, each in an empty folder."""

    def __init__(self, options: argparse.Namespace, gigabytes: float) -> None:
        self._inputs = functools.cache(lambda share: Inputs(options, gigabytes * share))
        self._folder: Path = options.folder / "matrix"
        self._runs: int = options.runs
        self.copy = functools.cache(self._copy)

    def time(self, case: Case) -> Timing:
        """The fastest run: on a shared machine, noise only ever adds."""
        inputs = self._inputs(case.share)
        files = {name: inputs[name] for name in case.named}
        if case.command.startswith("pf."):
            call = case.command.format_map({name: repr(str(file)) for name, file in files.items()})
            return self._fastest(f"{_PYTHON} {shlex.quote(f'import phrasefeat as pf; {call}')}")
        command = case.command.format_map({name: shlex.quote(str(file)) for name, file in files.items()})
        return self._fastest(re.sub(r"(^|\| )phrasefeat ", lambda at: f"{at[1]}{PHRASEFEAT} ", command))

    def warm(self, case: Case) -> None:
        """Have the files that a case reads in the page cache."""
        for name in {*case.named, *case.streamed}:
            subprocess.run(["cat", self._inputs(case.share)[name]], stdout=subprocess.DEVNULL, check=True)

    def _copy(self, names: tuple[str, ...], share: float) -> float:
        inputs = self._inputs(share)
        return sum(self._fastest(copy_command(inputs[name], "copy.gz")).seconds for name in names)

    def _fastest(self, command: str) -> Timing:
        timings = []
        for _ in range(self._runs):
            self._folder.mkdir(parents=True)
            try:
                timings.append(time_once(f"cd {shlex.quote(str(self._folder))}; ({command}) >out 2>log"))
            except subprocess.CalledProcessError:
                sys.exit(f"{command}\n{(self._folder / 'log').read_text()}")
            finally:
                shutil.rmtree(self._folder)
        return min(timings, key=lambda timing: timing.seconds)


def warmed_cases(description: str | None, gigabytes: float) -> tuple[Iterator[Case], Matrix, Matrix, Matrix]:
    """The cases that the command line asks for, and a thousandth, a tenth and the whole of its size."""
    parser = argparse.ArgumentParser(description=description)
    add_arguments(parser, gigabytes)
    parser.set_defaults(runs=1)
    parser.add_argument(
        "--joined", type=Path, default=FIXTURES.parent / "joined", help="an S_VAA model's folder"
    )
    parser.add_argument(
        "--corpus", type=Path, default=FIXTURES.parent / "names/corpus.en", help="cased English"
    )
    parser.add_argument("--lm", type=Path, default=FIXTURES / "lm.en.arpa.gz", help="of the table's source")
    parser.add_argument("--only", default="", metavar="PATTERN", help="run the cases whose names hold it")
    options = parser.parse_args()
    small, tenth, large = (Matrix(options, options.gigabytes * share) for share in (0.001, 0.1, 1))

    def cases() -> Iterator[Case]:
        for case in CASES:
            if re.search(options.only, case.name):
                small.time(case)  # Fills the caches.
                yield case

    return cases(), small, tenth, large


def main() -> None:
    cases, small, tenth, large = warmed_cases(__doc__, gigabytes=1.05)
    print("| Case | Small, s | Large, s | Ratio to copy | Peak MB | Time, tenfold | Memory, tenfold |")
    print("|---|" + "--:|" * 6)
    for case in cases:
        quick, part, whole = (matrix.time(case) for matrix in (small, tenth, large))
        ratio = f"{whole.seconds / large.copy(case.streamed, case.share):.2f}" if case.streamed else ""
        growth = f"{whole.seconds / part.seconds:.1f} | {whole.megabytes / part.megabytes:.1f}"
        print(
            f"| {case.name} | {quick.seconds:.2f} | {whole.seconds:.2f} | {ratio} | {whole.megabytes:.0f} | {growth} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
