"""Marks tuning and test text as a model's record asks."""

from dataclasses import replace
from pathlib import Path

from phrasefeat.corpus.annotate import AnnotateSummary, annotate
from phrasefeat.errors import DataError
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.model.files import find_record
from phrasefeat.model.fit import refuse_joined
from phrasefeat.model.input_rules import restored
from phrasefeat.moses.ini import Ini
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.table.record import Record, table_of


def annotate_for_model(
    ini: StrPath,
    source: StrPath = STANDARD,
    output: StrPath = STANDARD,
    *,
    condition: str | None = None,
    seen: bool = True,
    feature: str | None = None,
    streaming: Streaming = DEFAULT_STREAMING,
) -> AnnotateSummary:
    """Mark input text with the condition, lists and options that ``apply`` recorded for a model.

    Args:
        ini: The model's moses.ini, wherever tuning has put it.
        condition: If given, it must be the model's.
        seen: Join only what is a whole source phrase of the table, and so cannot go untranslated.
        feature: The phrase table's name in the ini, where several have a record.

    Raises:
        DataError: The model has no record, or is not of this condition.
    """
    model = Ini.read(ini)
    path, record = find_record(model, feature)
    if condition is not None:
        _refuse_other(Condition.parse(condition), record, path)
    step = next((step for step in record.steps if step.input is not None), None)
    if step is None:  # Only apply looks for joined MWEs.
        remedy = "Make the model with apply, and a condition that has an S or A term for them"
        refuse_joined(table_of(path), model.value("factor-delimiter"), remedy, streaming)
        done = annotate("Baseline", source, output, purpose="input", streaming=streaming)
        return replace(done, condition=record.condition)
    marking = Condition(tuple(dict.fromkeys(record.terms("SAZ" if record.terms("S") else "Z"))))
    with restored(step, path) as (matching, tokens):
        known = tokens if seen else None
        done = annotate(
            str(marking), source, output, purpose="input", seen=known, matching=matching, streaming=streaming
        )
    origins = {info["name"]: info["origin"] for info in step.lists}
    lists = [replace(info, origin=origins.get(info.name, info.origin)) for info in done.lists]
    return replace(done, condition=record.condition, lists=lists)


def _refuse_other(condition: Condition, record: Record, path: Path) -> None:
    """Count columns that ``add-count`` has put on since need not be named."""
    marks_agree = all(
        condition.union(method) == Condition(tuple(record.terms(method))).union(method) for method in "SAZ"
    )
    if not (marks_agree and set(condition.schemes("D")) <= {term.scheme for term in record.terms("D")}):
        cause = f"this model is of {record.condition}, not {condition}"
        raise DataError(path, None, f"{cause}. Give its own condition, or none")
