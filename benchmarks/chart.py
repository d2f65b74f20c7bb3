"""Draws timings as a bar chart, in SVG."""

from collections.abc import Mapping
from html import escape

_LEFT, _BAR, _ROW, _TOP = 200, 420, 30, 40


def bar_chart(title: str, seconds: Mapping[str, float], ours: str) -> str:
    """One bar a row, with ``ours`` in colour."""
    width, height = _LEFT + _BAR + 70, _TOP + _ROW * len(seconds) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        f'font-size="14"><rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (name, value) in enumerate(seconds.items()):
        top, length = _TOP + _ROW * row, round(_BAR * value / max(seconds.values()))
        colour = "#1f6fb2" if name == ours else "#aab2bb"
        parts += [
            f'<text x="{_LEFT - 8}" y="{top + 16}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{_LEFT}" y="{top}" width="{length}" height="22" fill="{colour}"/>',
            f'<text x="{_LEFT + length + 8}" y="{top + 16}">{value:.1f} s</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
