"""Times whole processes side by side, and prints the ratios."""

import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

PHRASEFEAT = f"{shlex.quote(sys.executable)} -m phrasefeat"


@dataclass(frozen=True)
class Timing:
    """The median wall time of a command, and the peak memory of its largest process."""

    seconds: float
    megabytes: float


def shell(template: str, *words: object) -> str:
    """A shell command, with each ``{}`` filled by one quoted word."""
    return template.format(*(shlex.quote(str(word)) for word in words))


def copy_command(source: object, target: object) -> str:
    """The yardstick: inflate and deflate a file with ISA-L, changing nothing."""
    return shell("igzip -dc {} | igzip -1 -c > {}", source, target)


def time_once(command: str) -> Timing:
    """Run a shell command, which must succeed. GNU time measures its memory apart from our own."""
    with tempfile.NamedTemporaryFile() as kibibytes:
        measured = [
            "/usr/bin/time",
            "-f",
            "%M",
            "-o",
            kibibytes.name,
            "bash",
            "-o",
            "pipefail",
            "-c",
            command,
        ]
        started = time.perf_counter()
        subprocess.run(measured, check=True)
        return Timing(time.perf_counter() - started, int(kibibytes.read()) * 1024 / 1e6)


def race(commands: Mapping[str, str], runs: int = 3, output: Path | None = None) -> dict[str, Timing]:
    """Run the commands in turn, ``runs`` times round, so that any drift hits all alike.

    ``output``, or each file in it, is deleted before each, so that none is timed for discarding the last one's result.
    """

    def time_afresh(command: str) -> Timing:
        if output:
            for file in list(output.iterdir()) if output.is_dir() else [output]:
                file.unlink(missing_ok=True)
        return time_once(command)

    rounds = [{name: time_afresh(command) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: Timing(
            statistics.median(timings[name].seconds for timings in rounds),
            max(timings[name].megabytes for timings in rounds),
        )
        for name in commands
    }


def print_table(title: str, timings: Mapping[str, Timing], yardstick: str) -> None:
    """Print a Markdown table of times, and of their ratios to one of them."""
    print(f"\n| {title} | Seconds | Ratio to {yardstick} | Peak MB |\n|---|--:|--:|--:|")
    for name, timing in timings.items():
        ratio = timing.seconds / timings[yardstick].seconds
        print(f"| {name} | {timing.seconds:.2f} | {ratio:.2f} | {timing.megabytes:.0f} |", flush=True)
