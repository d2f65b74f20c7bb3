"""A comparison as one self-contained page."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from markupsafe import Markup

from phrasefeat.evaluation.report import Grid, legend, number, score_grid, signatures
from phrasefeat.evaluation.results import Change, Comparison, Difference, Table
from phrasefeat.page import element, page, table

_COLOURS = {"+": "#1a9850", "-": "#d73027", "": "var(--soft)"}
_VERDICTS = {"+": "better", "-": "worse", "": ""}
_WIDTH, _MARGIN = 140, 6
_INTERVAL = Markup(
    '<svg width="{width}" height="22" role="img" style="display: block"><title>{label}</title>'
    '<path d="M{zero} 0v22" stroke="var(--ink)" stroke-dasharray="2 2"/>'
    '<path d="M{low:.1f} 11H{high:.1f}" style="stroke: {colour}" stroke-width="3"/>'
    '<circle cx="{value:.1f}" cy="11" r="4.5" style="fill: {colour}"/></svg>'
)


def comparison_page(comparison: Comparison, further: Iterable[Grid] = ()) -> bytes:
    """The scores, a chart of the differences, and the sentences that changed most."""
    parts = [element("p", f"Warning: {warning}") for warning in comparison.warnings]
    parts.append(element("p", legend(comparison), style="soft"))
    for scores in comparison.tables:
        parts += _section(score_grid(scores))
        if scores.rows[1:]:
            parts += _chart(scores, comparison)
    for grid in further:
        parts += _section(grid)
    parts += _changes(comparison)
    parts += [element("h2", "Signatures"), element("pre", "\n".join(signatures(comparison)), style="wide")]
    return page(f"Compared with {comparison.tables[0].rows[0].system}", parts)


def _section(grid: Grid) -> list[Markup]:
    # A figure space is as wide as a mark, and a browser keeps it.
    head, *rows = (
        [name, *(c[:-1] + "\u2007" if c.endswith(" ") else c for c in cells)] for name, *cells in grid.rows
    )
    return [element("h2", grid.title), table(head, rows, "<" + ">" * (len(head) - 1))]


def _chart(scores: Table, comparison: Comparison) -> list[Markup]:
    """A column's scale is the same in all of the page's charts."""
    metrics = comparison.scoring.metrics
    every = [row.differences for each in comparison.tables for row in each.rows[1:]]
    reach = {
        m: max(abs(x) for row in every for x in (row[m].low, row[m].value, row[m].high)) for m in metrics
    }
    rows = [
        [row.system, *(_interval(metric, row.differences[metric], reach[metric]) for metric in metrics)]
        for row in scores.rows[1:]
    ]
    caption = (
        f"Differences from the baseline (the dashed line), with {100 * (1 - comparison.scoring.alpha):g}% "
        "bootstrap intervals. A heading says how far its axis reaches."
    )
    head = ["System", *(f"{metric} (±{number(metric, reach[metric])})" for metric in metrics)]
    return [element("p", caption, style="soft"), table(head, rows, "<" * len(head))]


def _interval(metric: str, found: Difference, reach: float) -> Markup:
    ends = {"value": found.value, "low": found.low, "high": found.high}
    places = {name: _WIDTH / 2 + x * (_WIDTH / 2 - _MARGIN) / (reach or 1) for name, x in ends.items()}
    value, low, high = (number(metric, x, "+") for x in ends.values())
    label = f"{value} ({low} to {high}), p = {found.p:.3f}"
    picture = _INTERVAL.format(
        width=_WIDTH, zero=_WIDTH / 2, label=label, colour=_COLOURS[found.mark], **places
    )
    return picture + element("small", f"{value}, p = {found.p:.3f} ", element("b", _VERDICTS[found.mark]))


def _changes(comparison: Comparison) -> Iterator[Markup]:
    if not comparison.changes:
        return
    metric = comparison.scoring.metrics[0]
    yield element("h2", "The sentences that changed most")
    yield element(
        "p", f"The figure is what that one sentence would do to the baseline's {metric}.", style="soft"
    )
    for system, changes in groupby(comparison.changes, lambda change: change.system):
        rows = [[str(change.line), f"{change.effect:+.4f}", _versions(change)] for change in changes]
        yield element("details", element("summary", system), table(["Line", metric, ""], rows, ">><"))


def _versions(change: Change) -> Markup:
    before, after = change.baseline.split(), change.output.split()
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    versions = {
        "Source": change.source,
        "Reference": change.reference,
        "Baseline": _marked(before, {block.a + n for block in blocks for n in range(block.size)}),
        "System": _marked(after, {block.b + n for block in blocks for n in range(block.size)}),
    }
    return Markup().join(
        element("div", element("span", f"{name}: ", style="soft"), element("bdi", text))
        for name, text in versions.items()
        if text is not None
    )


def _marked(words: Sequence[str], shared: set[int]) -> Markup:
    return Markup(" ").join(word if at in shared else element("mark", word) for at, word in enumerate(words))
