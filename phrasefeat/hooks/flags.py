"""The flags of Moses' train-model.perl that its wrapper needs to know."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from phrasefeat.errors import UsageError

_KNOWN = (
    *("f", "e", "corpus", "root-dir", "model-dir", "config", "alignment", "alignment-file"),
    *("first-step", "last-step", "do-steps", "factor-delimiter", "temp-dir"),
)


class TrainingFlags:
    """Reads flags as Perl's Getopt::Long does: one dash or two, any case, any prefix, and the last wins.

    A prefix that fits two of Moses' flags is for Moses to refuse.
    """

    def __init__(self, arguments: Sequence[str]) -> None:
        self.arguments = list(arguments)
        self._values: dict[str, str] = {}
        for argument, following in itertools.pairwise([*arguments, ""]):
            if flag := re.fullmatch(r"--?([\w-]+)(?:=(.*))?", argument, re.DOTALL):
                typed = flag[1].lower()
                names = [typed] if typed in _KNOWN else [name for name in _KNOWN if name.startswith(typed)]
                if len(names) == 1:
                    self._values[names[0]] = following if flag[2] is None else flag[2]

    def get(self, name: str) -> str | None:
        """The value of a flag."""
        return self._values.get(name) or None

    def need(self, name: str) -> str:
        """The value of a flag that Moses insists on."""
        if value := self.get(name):
            return value
        raise UsageError(f"train-model.perl needs -{name} here")

    @property
    def steps(self) -> set[int]:
        """The steps to run, of 1 to 9."""
        text = self.get("do-steps") or f"{self.get('first-step') or 1}-{self.get('last-step') or 9}"
        if not re.fullmatch(r"[1-9](-[1-9])?(,[1-9](-[1-9])?)*", text):
            raise UsageError(f"{text!r} names no steps of train-model.perl, which has 1 to 9")
        return {step for part in text.split(",") for step in range(int(part[0]), int(part[-1]) + 1)}

    @property
    def model_folder(self) -> Path:
        return Path(self.get("model-dir") or Path(self.get("root-dir") or ".", "model")).absolute()

    @property
    def config(self) -> Path:
        """The ini that step 9 writes."""
        return Path(self.get("config") or self.model_folder / "moses.ini").absolute()

    @property
    def alignment(self) -> Path:
        """The word alignment that step 3 writes, and steps 4 and 5 read."""
        stem = self.get("alignment-file") or self.model_folder / "aligned"
        return Path(f"{stem}.{self.get('alignment') or 'grow-diag-final'}")
