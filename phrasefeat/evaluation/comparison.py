"""Compares systems with a baseline."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from phrasefeat.errors import DataError, UsageError
from phrasefeat.evaluation.metrics import Floats, Metric, make_metrics, measure
from phrasefeat.evaluation.options import DEFAULT_SCORING, Scoring
from phrasefeat.evaluation.results import Change, Comparison, Difference, Row, Table
from phrasefeat.evaluation.significance import bootstrap_p, bootstrap_scores, randomisation_p
from phrasefeat.evaluation.texts import mismatches, plain_text, read_parallel
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import input_name

_CHANGES_EACH_WAY = 5


def compare(
    systems: Sequence[StrPath] | Mapping[str, StrPath],
    references: Sequence[StrPath],
    *,
    source: StrPath | None = None,
    scheme: str | None = None,
    matching: Matching = DEFAULT_MATCHING,
    scoring: Scoring = DEFAULT_SCORING,
    processes: int = 1,
) -> Comparison:
    """Score translations, and test each against the first, the baseline.

    Args:
        systems: Files with one translation a line, or such files by name. The baseline is first.
        references: One file for each reference translation.
        source: The tokenised source text, shown beside the sentences that changed most.
        scheme: Also score the sentences whose source holds an MWE of this scheme apart from the rest.
        matching: The lists of that scheme.
        scoring: The metrics and the test.
        processes: With more than one, the calling script needs the ``if __name__ == "__main__"`` guard.
    """
    files = dict(systems) if isinstance(systems, Mapping) else _named(systems)
    if not files or not references:
        raise UsageError("a comparison needs a reference and at least one system")
    if scheme and not source:
        raise UsageError("--scheme needs --source, the text in which to look for MWEs")
    paths = [*references, *files.values(), *([source] if source else [])]
    raw = read_parallel(paths)
    if len(raw[0]) % scoring.copies:
        cause = f"{len(raw[0]):,} lines cannot be {scoring.copies} copies of a text. Check --copies"
        raise DataError(input_name(paths[0]), None, cause)
    texts = list(map(plain_text, raw, paths))
    wanted, outputs = texts[: len(references)], dict(zip(files, texts[len(references) :], strict=False))
    subsets = {"all": [True] * len(raw[0])}
    if source and scheme:
        from phrasefeat.evaluation.subsets import split_by_mwe  # Only the matcher needs numba.

        subsets |= split_by_mwe(raw[-1], input_name(source), scheme, matching)
    metrics = make_metrics(wanted, scoring)
    measured = _Measured(
        outputs, metrics, measure(metrics, list(outputs.values()), wanted, processes), scoring
    )
    return Comparison(
        tables=tuple(measured.table(name, chosen) for name, chosen in subsets.items() if any(chosen)),
        changes=tuple(measured.changes(wanted[0], texts[-1] if source else None)),
        scoring=scoring,
        signatures={metric.name: metric.signature for metric in metrics},
        warnings=tuple(mismatches(outputs, wanted[0], cased=not scoring.lowercase)),
    )


def _named(paths: Sequence[StrPath]) -> dict[str, StrPath]:
    """Files by their shortest names that tell them apart."""
    full = list(map(input_name, paths))
    numbered = [f"{name} ({number})" for number, name in enumerate(full, 1)]
    choices = ([Path(name).name for name in full], full, numbered)
    return dict(zip(next(names for names in choices if len(set(names)) == len(full)), paths, strict=True))


@dataclass(frozen=True)
class _Measured:
    """``statistics`` holds an array for each metric, by system and sentence."""

    outputs: dict[str, list[str]]
    metrics: list[Metric]
    statistics: list[Floats]
    scoring: Scoring

    def table(self, subset: str, chosen: Sequence[bool]) -> Table:
        """The scores on some of the sentences."""
        rows = []
        baseline = next(iter(self.outputs.values()))
        for name, lines in self.outputs.items():
            changed = sum(kept and a != b for kept, a, b in zip(chosen, baseline, lines, strict=True))
            rows.append(Row(name, changed, {}, {}))
        for metric, statistics in zip(self.metrics, self.statistics, strict=True):
            units = self._units(statistics, chosen)
            scores = metric.scores(units.sum(axis=1))
            for row, score in zip(rows, scores.tolist(), strict=True):
                row.scores[metric.name] = score
            for row, difference in zip(rows[1:], self._differences(metric, units, scores), strict=True):
                row.differences[metric.name] = difference
        return Table(subset, sum(chosen), tuple(rows))

    def changes(self, reference: Sequence[str], source: Sequence[str] | None) -> Iterator[Change]:
        """Each system's sentences that move the first metric most, up and down."""
        metric, statistics = self.metrics[0], self.statistics[0]
        (_, baseline), *systems = self.outputs.items()
        total = statistics[0].sum(axis=0)
        for (name, lines), own in zip(systems, statistics[1:], strict=True):
            effects = metric.scores(total + (own - statistics[0])) - metric.score(total.tolist())
            for better, gains in [(True, metric.sign * effects), (False, -metric.sign * effects)]:
                for at in np.argsort(-gains, kind="stable")[:_CHANGES_EACH_WAY].tolist():
                    if gains[at] > 0:
                        texts = (source[at] if source else None, reference[at], baseline[at], lines[at])
                        yield Change(name, at + 1, float(effects[at]), better, *texts)

    def _units(self, statistics: Floats, chosen: Sequence[bool]) -> Floats:
        """The statistics of what is resampled: a chosen sentence, with its chosen copies added."""
        mask = np.array(chosen).reshape(self.scoring.copies, -1)
        copies = statistics.reshape(len(statistics), *mask.shape, -1)
        units: Floats = (copies * mask[..., np.newaxis]).sum(axis=1)[:, mask.any(axis=0)]
        return units

    def _differences(self, metric: Metric, units: Floats, scores: Floats) -> Iterator[Difference]:
        scoring = self.scoring
        resampled = bootstrap_scores(metric, units, scoring)
        for system in range(1, len(units)):
            value, spread = float(scores[system] - scores[0]), resampled[system] - resampled[0]
            low, high = np.quantile(spread, [scoring.alpha / 2, 1 - scoring.alpha / 2]).tolist()
            if scoring.test == "ar":
                p = randomisation_p(metric, units[0], units[system], scoring)
            else:
                p = bootstrap_p(spread, value)
            mark = "" if p >= scoring.alpha else "+" if metric.sign * value > 0 else "-"
            yield Difference(value, low, high, p, mark)
