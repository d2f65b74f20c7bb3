"""The choices that shape a comparison."""

from dataclasses import dataclass

from phrasefeat.errors import UsageError

METRICS = ("BLEU", "NIST", "METEOR", "TER", "chrF")
TOKENIZERS = ("13a", "intl", "none", "char", "zh")
TESTS = {"ar": "approximate randomisation", "bootstrap": "paired bootstrap"}


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """Options of ``compare``.

    Attributes:
        metrics: Any of BLEU, NIST, METEOR, TER and chrF, in any letter case.
        tokenize: sacrebleu's tokeniser for BLEU, NIST and METEOR.
        lowercase: Ignore letter case.
        test: ``ar`` (approximate randomisation) or ``bootstrap``.
        resamples: Rounds of the test, and of the bootstrap behind the confidence intervals.
        alpha: A difference is marked if its p-value is below this.
        seed: Seeds the resampling.
        copies: The test set is this many versions of one text, one after another, as a reversed
            multi-reference set is. The versions of a sentence are resampled together.
    """

    metrics: tuple[str, ...] = METRICS
    tokenize: str = "13a"
    lowercase: bool = False
    test: str = "ar"
    resamples: int = 1000
    alpha: float = 0.05
    seed: int = 12345
    copies: int = 1

    def __post_init__(self) -> None:
        spelling = {name.lower(): name for name in METRICS}
        names = tuple(dict.fromkeys(spelling.get(name.lower(), name) for name in self.metrics))
        object.__setattr__(self, "metrics", names)
        for name in names or ("",):
            _check_choice("--metrics", name, METRICS)
        _check_choice("--tokenize", self.tokenize, TOKENIZERS)
        _check_choice("--test", self.test, tuple(TESTS))
        if not 0 < self.alpha < 1:
            raise UsageError(f"--alpha must be between 0 and 1, not {self.alpha}")
        if self.resamples + 1 <= 1 / self.alpha:
            raise UsageError(f"{self.resamples} resamples cannot give p < {self.alpha}. Raise --resamples")
        if self.seed < 0 or self.copies < 1:
            raise UsageError("--seed must be 0 or more, and --copies 1 or more")


def _check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{option} takes {', '.join(choices)}, not {value!r}")


DEFAULT_SCORING = Scoring()
