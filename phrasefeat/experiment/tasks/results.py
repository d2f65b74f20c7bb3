"""The last step: compares the conditions on one test set."""

import dataclasses
import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from phrasefeat.evaluation.comparison import compare
from phrasefeat.evaluation.options import Scoring
from phrasefeat.evaluation.page import comparison_page
from phrasefeat.evaluation.report import markdown
from phrasefeat.experiment.results import RESULTS, Outcome, Runs, run_grid
from phrasefeat.lexicon.options import Matching


def write_results(
    test: str,
    systems: Mapping[str, Mapping[str, Any]],
    references: Sequence[str],
    source: str,
    copies: int,
    scheme: str | None,
    matching: Mapping[str, Any],
) -> None:
    """Write the results as JSON, Markdown and a page.

    Each system has ``tuning``, the file of its MERT runs, and ``outputs``: the median run's translation
    alone, or one for each run.
    """
    runs = [_runs(name, system["tuning"], system["outputs"], references) for name, system in systems.items()]
    comparison = compare(
        {each.system: systems[each.system]["outputs"][each.kept if each.test_bleu else 0] for each in runs},
        references,
        source=source,
        scheme=scheme,
        matching=Matching(**matching),
        scoring=Scoring(copies=copies),
        processes=int(os.environ.get("THREADS", 1)),
    )
    outcome = Outcome(test, comparison, tuple(runs))
    spread = [run_grid(outcome)]
    Path(RESULTS).write_text(json.dumps(dataclasses.asdict(outcome), indent=1), encoding="utf-8")
    Path("results.md").write_text("\n".join(markdown(comparison, spread)) + "\n", encoding="utf-8")
    Path("results.html").write_bytes(comparison_page(comparison, spread))
    for warning in comparison.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _runs(name: str, tuning: str, outputs: Sequence[str], references: Sequence[str]) -> Runs:
    noted = json.loads(Path(tuning).read_bytes())
    rows = (
        compare(outputs, references, scoring=Scoring(metrics=("BLEU",))).tables[0].rows if outputs[1:] else ()
    )
    return Runs(name, noted["kept"], tuple(noted["bleu"]), tuple(row.scores["BLEU"] for row in rows))
