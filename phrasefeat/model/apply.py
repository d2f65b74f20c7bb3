"""The table side of any condition: a trained model in, a ready model out."""

import time
from dataclasses import dataclass, replace

from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.model.conversion import Conversion
from phrasefeat.model.input_rules import rereadable
from phrasefeat.model.options import DEFAULT_APPLYING, Applying
from phrasefeat.moses.ini import Ini
from phrasefeat.moses.ini_tables import choose_table
from phrasefeat.stream.folder import output_folder
from phrasefeat.stream.options import DEFAULT_STREAMING, Streaming, StrPath
from phrasefeat.stream.spool import DEFAULT_SPILLING, Spilling
from phrasefeat.table.add_count import scarcity_warnings
from phrasefeat.table.column_totals import ColumnSummary
from phrasefeat.table.options import DEFAULT_COUNTING, Counting
from phrasefeat.table.record import record_path
from phrasefeat.underscores.job import SplitTable
from phrasefeat.underscores.splitter import TokenCounts


@dataclass(frozen=True, kw_only=True)
class ApplySummary:
    """What ``apply`` did.

    Attributes:
        table: The new model's phrase table: a link to the old one, unless it was ``rewritten``.
        rows: Its rows. None for a binarised table that was not read.
        tables: The tables that an ``A`` term split.
        split: The tokens that it split in the phrase table.
        joined: The tokens that an ``S`` term keeps joined. ``seen`` of their types are a whole source phrase.
        own: The other tokens with an underscore inside, which are taken for words of the corpus.
    """

    condition: str
    ini: str
    table: str
    record: str
    rewritten: bool
    rows: int | None
    scores: int
    tables: list[SplitTable]
    split: TokenCounts
    joined: TokenCounts
    seen: int
    own: TokenCounts
    columns: list[ColumnSummary]
    lists: list[ListInfo]
    seconds: float
    notes: list[str]
    warnings: list[str]


def apply(
    condition: str,
    ini: StrPath,
    folder: StrPath,
    *,
    applying: Applying = DEFAULT_APPLYING,
    matching: Matching = DEFAULT_MATCHING,
    counting: Counting = DEFAULT_COUNTING,
    spilling: Spilling = DEFAULT_SPILLING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> ApplySummary:
    """Make the model of a condition from a trained one, which stays as it is.

    Args:
        condition: Such as ``A_VAA-D_NE+NN``. The training text must have been annotated for it.
        ini: The model's moses.ini, tuned or not.
        folder: Gets ``moses.ini``, the tables that change, and the record that ``annotate_for_model`` reads.

    Raises:
        UsageError: The options contradict each other.
        DataError: The condition does not fit the model, an input is malformed, or an output exists.
            Nothing is written.
    """
    started = time.perf_counter()
    parsed = Condition.parse(condition)
    entry = choose_table(Ini.read(ini), applying.table, applying.feature)
    if matching.factor_delimiter is None:
        matching = replace(matching, factor_delimiter=entry.ini.value("factor-delimiter"))
    with rereadable(matching) as matching:
        job = Conversion(parsed, entry, applying, matching, counting, streaming)
        with output_folder(folder) as place:
            table = job.run(place, spilling.near(place))
    columns = job.columns.summaries() if job.columns else []
    lists = [*job.fit.static_lists, *job.fit.split_lists, *(job.columns.lists if job.columns else [])]
    return ApplySummary(
        condition=str(parsed),
        ini=str(place / "moses.ini"),
        table=str(table),
        record=str(record_path(table)),
        rewritten=job.rewrites,
        rows=job.rows,
        scores=entry.scores + len(columns),
        tables=job.split,
        split=TokenCounts.of(job.split_tokens),
        joined=TokenCounts.of(job.verdict.joined),
        seen=len(job.verdict.seen),
        own=TokenCounts.of(job.verdict.own),
        columns=columns,
        lists=list(dict.fromkeys(lists)),
        seconds=round(time.perf_counter() - started, 3),
        notes=job.notes,
        warnings=job.warnings + scarcity_warnings(columns, job.rows or 0),
    )
