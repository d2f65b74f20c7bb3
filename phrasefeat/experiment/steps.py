"""The stuff of a plan: steps, each a short shell script that fills one folder.

A step depends on whatever files its commands name, so no dependency is written twice. Its script holds every
setting that shapes its result, which is how Snakemake knows what a changed setting touches.
"""

import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Self, TypeAlias

DONE = "done"
FAILED = "failed"
LOG = "log"


class Shell(str):
    """A word that the shell interprets. Every other word is quoted."""


FROM, TO, PIPE = Shell("<"), Shell(">"), Shell("|")
# These are set when a step runs. They change no result, so they must not cause a rerun.
THREADS, MEMORY = Shell('"$THREADS"'), Shell('"$MEMORY"')
PYTHON = (Shell('"$PYTHON"'), "-m")
PHRASEFEAT = (*PYTHON, "phrasefeat")


@dataclass(frozen=True)
class Program:
    """A program that is not ours, looked for before any work starts."""

    path: Path


@dataclass(frozen=True)
class Product:
    """A file that a step makes."""

    step: "Step"
    name: str

    @property
    def path(self) -> Path:
        """Where it will be."""
        return self.step.folder / self.name


Word: TypeAlias = str | int | Path | Program | Product | tuple["Word", ...]
"""A ``Path`` is a file of the user's. A tuple is one word made of pieces."""


@dataclass(eq=False)
class Step:
    """One job. ``kind`` is its Snakemake rule, and its script runs in ``folder``."""

    work: Path
    kind: str
    name: str
    threaded: bool = False
    script: list[str] = field(default_factory=list)
    inputs: set[Path] = field(default_factory=set)
    programs: set[Path] = field(default_factory=set)

    @property
    def folder(self) -> Path:
        """Where its products and its log go."""
        return self.work / self.kind / self.name

    @property
    def label(self) -> str:
        """How the user knows it."""
        return f"{self.kind}/{self.name}"

    @property
    def is_ours(self) -> bool:
        """Whether it runs any of phrasefeat."""
        return any(line.startswith(PYTHON[0]) for line in self.script)

    def __truediv__(self, name: str) -> Product:
        return Product(self, name)

    def run(self, *parts: Word | list[Word]) -> Self:
        """Add a command, given as words and lists of words."""
        words = [word for part in parts for word in (part if isinstance(part, list) else [part])]
        self.script.append(" ".join(map(self._quoted, words)))
        return self

    def call(self, task: Callable[..., None], **arguments: object) -> Self:
        """Add a call of a function in ``tasks``. Files reach it as strings."""
        module = task.__module__.rpartition(".")[2]
        encoded = json.dumps(arguments, default=self._text)
        return self.run(*PYTHON, "phrasefeat.experiment.tasks", module, task.__name__, encoded)

    def needs(self, *words: Word) -> Self:
        """Depend on files or programs that the commands use without naming them."""
        for word in words:
            self._text(word)
        return self

    def _quoted(self, word: Word) -> str:
        if isinstance(word, tuple):
            return "".join(map(self._quoted, word))
        return word if isinstance(word, Shell) else shlex.quote(self._text(word))

    def _text(self, word: Word) -> str:
        if isinstance(word, Product):
            if word.step is not self:
                self.inputs.add(word.step.folder / DONE)
            return str(word.path)
        if isinstance(word, Program):
            self.programs.add(word.path)
            return str(word.path)
        if isinstance(word, Path):
            self.inputs.add(word)
        return str(word)


class Plan:
    """Steps by kind and name. Conditions share a step by asking for it under the same name."""

    def __init__(self, work: Path, moses: Path) -> None:
        self.steps: dict[tuple[str, str], Step] = {}
        self.trials: set[tuple[str, tuple[str, ...]]] = set()
        """Commands of ours that need a tagger, each with the side it reads: to try before any work starts."""
        self._work = work
        self._moses = moses

    def step(self, kind: str, *name: str | int, threaded: bool = False) -> Step:
        """An empty step. It replaces one of the same name, which was built from the same settings."""
        step = Step(self._work, kind, ".".join(map(str, name)), threaded)
        self.steps[kind, step.name] = step
        return step

    def script(self, name: str) -> Program:
        """One of Moses' scripts."""
        return Program(self._moses / "scripts" / name)

    def binary(self, name: str) -> Program:
        """One of Moses' compiled programs."""
        return Program(self._moses / "bin" / name)

    def in_order(self) -> list[Step]:
        """The steps, each after those that it needs."""
        makers = {step.folder / DONE: step for step in self.steps.values()}
        needs = {
            step: [makers[file] for file in sorted(step.inputs) if file in makers] for step in makers.values()
        }
        return list(TopologicalSorter(needs).static_order())

    def as_json(self, threads: int, memory: str) -> str:
        """What the Snakefile reads."""
        rules: dict[str, dict[str, object]] = {}
        for step in self.steps.values():
            rules.setdefault(step.kind, {})[step.name] = {
                "inputs": sorted(map(str, step.inputs)),
                "script": "\n".join(step.script),
                "threads": threads if step.threaded else 1,
            }
        return json.dumps({"work": str(self._work), "memory": memory, "rules": rules}, indent=1)
