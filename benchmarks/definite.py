"""Times definite mark: from CoNLL-U beside conllu.parse_incr, and with each tagger. Needs GNU time."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import spacy

from benchmarks.harness import PHRASEFEAT, print_table, race, shell, time_once
from phrasefeat.definite.mark import mark_definite
from phrasefeat.stream.options import Streaming, usable_cores
from phrasefeat.stream.reader import read_lines

PARSE_INCR = "import conllu, sys\nfor _ in conllu.parse_incr(open(sys.argv[1], encoding='utf-8')): pass"


def mark(source: Path, options: str) -> str:
    """The command to time."""
    return f"{PHRASEFEAT} definite mark --quiet {options} " + shell("{} > /dev/null", source)


def from_tags(treebank: Path, pair: str, tokens: int, runs: int, folder: Path) -> None:
    """Time copies of a treebank, and then five times as many for memory's sake."""
    lines = list(read_lines(treebank))
    size = sum(line.partition(b"\t")[0].isdigit() for line in lines)
    copies, path = -(-tokens // size), folder / "copies.conllu"
    content, options = b"\n".join([*lines, b""]), f"--pair {pair} --format conllu"
    path.write_bytes(content)
    time_once(mark(path, options))  # Fills the caches.
    path.write_bytes(content * copies)
    commands = {
        "mark": mark(path, options),
        "mark --threads 1": mark(path, f"{options} --threads 1"),
        "conllu.parse_incr": shell("{} -c {} {}", sys.executable, PARSE_INCR, path),
    }
    timings = race(commands, runs)
    path.write_bytes(content * copies * 5)
    timings["mark, five times the size"] = time_once(commands["mark"])
    print_table(f"{pair}, {size * copies:,} tokens", timings, "mark")
    print(f"\n{size * copies / timings['mark'].seconds:,.0f} tokens a second")


def our_share(text: Path, pair: str, side: str) -> float:
    """The part of one worker's time that is spent outside spaCy and Apertium."""
    theirs = 0.0

    def clocked(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            nonlocal theirs
            started = time.perf_counter()
            result = function(*arguments, **options)
            theirs += time.perf_counter() - started
            return result

        return call

    pipe = spacy.Language.pipe
    whole_pipe = clocked(lambda *arguments, **options: list(pipe(*arguments, **options)))
    with (
        patch("subprocess.run", clocked(subprocess.run)),
        patch("spacy.load", clocked(spacy.load)),
        patch("spacy.Language.pipe", lambda nlp, docs, **options: whole_pipe(nlp, list(docs), **options)),
    ):
        started = time.perf_counter()
        mark_definite(text, "/dev/null", pair=pair, side=side, streaming=Streaming(threads=1))
        return 1 - theirs / (time.perf_counter() - started)


def with_tagger(text: Path, pair: str, side: str) -> None:
    """Print one row: speed, use of the cores, and our share of the time."""
    tokens = sum(len(line.split()) for line in read_lines(text))
    time_once(mark(Path("/dev/null"), f"--pair {pair} --side {side}"))  # Fills the caches.
    share = our_share(text, pair, side)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    timing = time_once(mark(text, f"--pair {pair} --side {side}"))
    busy = (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / timing.seconds / usable_cores()
    speed = f"{tokens:,} | {tokens / timing.seconds:,.0f}"
    print(f"| {pair} {side} | {speed} | {busy:.0%} | {share:.1%} | {timing.megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--treebank", type=Path, help="CoNLL-U in the source language of --pair")
    parser.add_argument("--pair", default="en-da")
    parser.add_argument("--tokens", type=int, default=5_000_000, help="how far to repeat the treebank")
    parser.add_argument("--runs", type=int, default=3)
    for language in ("english", "italian", "swedish"):
        parser.add_argument(f"--{language}", type=Path, help="tokenised text to tag and mark")
    options = parser.parse_args()
    if options.treebank:
        with tempfile.TemporaryDirectory() as folder:
            from_tags(options.treebank, options.pair, options.tokens, options.runs, Path(folder))
    jobs = [
        (options.english, "en-da", "source"),
        (options.italian, "it-da", "source"),
        (options.swedish, "en-sv", "target"),
    ]
    if jobs := [job for job in jobs if job[0]]:
        print(
            "\n| With a tagger | Tokens | A second | Cores busy | In our code | Peak MB |\n|---|" + "--:|" * 5
        )
        for job in jobs:
            with_tagger(*job)


if __name__ == "__main__":
    main()
