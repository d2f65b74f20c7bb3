"""The statistics of a corpus as a page."""

from markupsafe import Markup

from phrasefeat.corpus.stats_result import ALIGN, HEAD, CorpusStats, Frequent, SchemeStats
from phrasefeat.page import bar, element, page, table


def stats_page(stats: CorpusStats) -> bytes:
    """The table with a chart of the coverage, then each scheme's commonest matches."""
    most = max(scheme.coverage for scheme in stats.schemes)
    rows = ([*scheme.cells(), bar(scheme.coverage, most)] for scheme in stats.schemes)
    lists = "; ".join(f"{info.name}, {info.entries:,} entries from {info.origin}" for info in stats.lists)
    legend = (
        "Tokens are matches, lemma types their entries, and token types their spellings. Covered is the share "
        "of the corpus inside a match. Schemes with few tokens a type make rare words when joined."
    )
    return page(
        f"MWEs in {stats.input}",
        [
            element("p", f"{stats.lines:,} lines, {stats.tokens:,} tokens."),
            table([*HEAD, ""], rows, f"{ALIGN}<"),
            element("p", legend, style="soft"),
            element("h2", "Commonest matches"),
            *(_commonest(scheme, unfolded=scheme is stats.schemes[0]) for scheme in stats.schemes),
            element("p", f"Lists: {lists}.", style="soft"),
        ],
    )


def _commonest(scheme: SchemeStats, unfolded: bool) -> Markup:
    most = max((one.count for one in scheme.commonest), default=0)
    rows = ([one.entry, f"{one.count:,}", bar(one.count, most), _in_context(one)] for one in scheme.commonest)
    content = (
        table(["Entry", "Matches", "", "In context"], rows, "<><<") if most else element("p", "No match.")
    )
    opening = Markup("<details open>" if unfolded else "<details>")
    return opening + element("summary", scheme.scheme) + content + Markup("</details>")


def _in_context(frequent: Frequent) -> Markup:
    return Markup().join(
        element(
            "div",
            element("span", f"{at.line}: ", style="soft"),
            at.before,
            element("mark", at.match),
            at.after,
        )
        for at in frequent.contexts
    )
