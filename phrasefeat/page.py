"""Self-contained HTML pages. Any ``str`` given here is text, and only ``Markup`` is markup."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

_STYLE = Markup("""
:root { color-scheme: light dark; --ink: #1c2128; --soft: #5b6470; --rule: #d9dde3; --accent: #2563c9;
        --paper: #fff; --mark: #ffe9a8; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ee; --soft: #9aa4b2; --rule: #39404a; --accent: #6ea8fe; --paper: #14181e; --mark: #5c4a12; } }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
       max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; overflow-wrap: anywhere; } h2 { font-size: 1.15rem; margin-top: 2.2rem; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--soft); font-weight: 600; } .right { text-align: right; white-space: nowrap; }
.track { width: 14rem; } .bar { height: .8rem; margin-top: .35rem; min-width: 1px; background: var(--accent); }
mark { background: var(--mark); color: inherit; } .soft { color: var(--soft); }
summary { cursor: pointer; font-weight: 600; padding: .4rem 0; }
""")


def page(title: str, parts: Iterable[str]) -> bytes:
    """A whole page, which loads nothing and runs no script."""
    head = Markup(
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>"
    ).format(title, _STYLE)
    return Markup("\n").join([head, *parts, Markup("</html>\n")]).encode(errors="replace")


def element(name: str, *content: str, style: str = "") -> Markup:
    """An element, with ``style`` as its class."""
    attribute = Markup(' class="{}"').format(style) if style else ""
    return Markup("<{0}{1}>{2}</{0}>").format(name, attribute, Markup().join(content))


def table(head: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> Markup:
    """A table. ``align`` has a ``<`` or ``>`` for each column."""

    def row(name: str, cells: Sequence[str]) -> Markup:
        sides = ("right" if side == ">" else "" for side in align)
        return element(
            "tr", *(element(name, cell, style=side) for cell, side in zip(cells, sides, strict=True))
        )

    return element(
        "div", element("table", row("th", head), *(row("td", cells) for cells in rows)), style="wide"
    )


def bar(value: float, most: float) -> Markup:
    """One bar of a chart, for a table's cell."""
    share = value / most if most else 0
    return element(
        "div", Markup('<div class="bar" style="width: {:.1%}"></div>').format(share), style="track"
    )
