"""Dynamic integration: MWE counts as new scores of a phrase table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.moses.ini_tables import IniTable
from phrasefeat.stream.options import DEFAULT_STREAMING, Streaming, StrPath
from phrasefeat.table.column_totals import ColumnSummary
from phrasefeat.table.counts import CountColumns
from phrasefeat.table.options import DEFAULT_COUNTING, Counting, IniUpdate
from phrasefeat.table.plan import condition_of, plan_searches
from phrasefeat.table.widen import TableSummary, Widening

_FEW_ROWS = 0.001


@dataclass(frozen=True, kw_only=True)
class CountSummary(TableSummary):
    """What ``add_count`` did. ``rows_with_match`` have a count above 0 in some new column."""

    rows_with_match: int
    columns: list[ColumnSummary]
    lists: list[ListInfo]


def add_count(
    table: StrPath,
    schemes: str | Sequence[str] = (),
    output: StrPath | None = None,
    *,
    ini: StrPath | IniUpdate | None = None,
    matching: Matching = DEFAULT_MATCHING,
    counting: Counting = DEFAULT_COUNTING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> CountSummary:
    """Append to each row of a phrase table the number of MWEs in it, written as exp(count).

    Args:
        table: A text phrase or rule table, plain or compressed. ``-`` is standard input.
        schemes: A scheme such as ``NE+NN``, or several for one column each.
        output: The new table. None puts the condition into the table's name:
            ``phrase-table.D_NE+NN.gz``. A pipe then goes to standard output.
        ini: The model's moses.ini, to get one for the new table.

    Raises:
        UsageError: The options contradict each other or name no list.
        DataError: An input is malformed, or an output exists. Nothing is written.
    """
    parsed = [Scheme.parse(scheme) for scheme in ([schemes] if isinstance(schemes, str) else schemes)]
    searches = plan_searches(parsed, matching, counting)
    job = Widening(table, output, IniUpdate.of(ini), condition_of(searches, counting))
    columns = CountColumns(searches, with_delimiter_of(job, matching), counting)
    written = job.run(columns, [*matching.files, *counting.files], streaming)
    summaries = columns.summaries()
    written.warnings.extend(scarcity_warnings(summaries, written.rows))
    return CountSummary(
        **vars(written), rows_with_match=columns.rows_with_match, columns=summaries, lists=columns.lists
    )


def scarcity_warnings(columns: list[ColumnSummary], rows: int) -> list[str]:
    """Say which columns are all but constant."""
    return [
        f"{column.name} matches only {column.rows_with_match:,} of {rows:,} rows, under 0.1%, and a constant "
        "column upsets tuning. Are the lists for the other side (--side) or for another language?"
        for column in columns
        if column.rows_with_match < _FEW_ROWS * rows
    ]


def with_delimiter_of(job: Widening, matching: Matching) -> Matching:
    """Take the factor delimiter from the job's ini, unless the user gave one."""
    if not isinstance(job.ini_table, IniTable) or matching.factor_delimiter is not None:
        return matching
    return replace(matching, factor_delimiter=job.ini_table.ini.value("factor-delimiter"))
