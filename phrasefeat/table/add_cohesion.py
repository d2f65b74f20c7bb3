"""A column for institutionalised phrases that needs no list."""

import functools
import os
from dataclasses import dataclass

from phrasefeat.lexicon.options import Matching
from phrasefeat.moses.lm import load_language_model
from phrasefeat.stream.options import DEFAULT_STREAMING, Streaming, StrPath
from phrasefeat.stream.processes import in_processes, on_all_cores
from phrasefeat.table.add_count import with_delimiter_of
from phrasefeat.table.cohesion import CohesionColumn, score_runs
from phrasefeat.table.options import IniUpdate
from phrasefeat.table.record import Step
from phrasefeat.table.widen import TableSummary, Widening

_NAME = "cohesion"


@dataclass(frozen=True, kw_only=True)
class CohesionSummary(TableSummary):
    """What ``add_cohesion`` did. ``known_share`` of the source phrases' words are in the model."""

    known_share: float


def add_cohesion(
    table: StrPath,
    lm: StrPath,
    output: StrPath | None = None,
    *,
    ini: StrPath | IniUpdate | None = None,
    match_factor: int = 0,
    factor_delimiter: str | None = None,
    streaming: Streaming = DEFAULT_STREAMING,
) -> CohesionSummary:
    """Append to each row how much likelier its source phrase is than its words apart, per word.

    ``lm`` is a KenLM model of the source language, ARPA or binary, tokenised and cased like the table.
    ``match_factor`` is the factor that it models. The other arguments are those of ``add_count``.
    """
    job = Widening(table, output, IniUpdate.of(ini), _NAME)
    factors = with_delimiter_of(job, Matching(match_factor=match_factor, factor_delimiter=factor_delimiter))
    model = load_language_model(lm)
    streaming = on_all_cores(streaming)
    step = Step("Baseline", [_NAME], {"lm": os.fspath(lm), "match_factor": match_factor}, [])
    with in_processes(functools.partial(score_runs, model), streaming.workers) as score:
        column = CohesionColumn(model, score, os.fsencode(factors.delimiter), match_factor, step)
        written = job.run(column, [lm], streaming)
    known_share = column.known_words / max(column.words, 1)
    if known_share < 0.5:
        written.warnings.append(
            f"{lm} knows only {known_share:.0%} of the source words. Is it the target language's, or cased otherwise?"
        )
    return CohesionSummary(**vars(written), known_share=round(known_share, 4))
