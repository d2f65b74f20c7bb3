"""Scores spans against corpora with MWEs marked by people. A match counts only if its tokens are exact."""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.gold import Sentence, read_gold
from phrasefeat import Matching, find_names, find_spans
from phrasefeat.moses.escapes import escape

Span = tuple[int, tuple[int, ...]]


def matches(text: Path, scheme: str, matching: Matching) -> dict[Span, str]:
    """The entry of each match, by sentence and tokens."""
    with tempfile.TemporaryDirectory() as folder:
        find_spans(scheme, text, Path(folder, "spans"), matching=matching)
        lines = Path(folder, "spans").read_bytes().splitlines()
    return {
        (number, tuple(span["tokens"])): f"{span['entry']} ({span['list']})"
        for number, line in enumerate(lines)
        for span in json.loads(line)
    }


def scores(found: set[Span], gold: set[Span]) -> str:
    """Cells of a Markdown row."""
    right = len(found & gold)
    shares = [
        right / max(len(found), 1),
        right / max(len(gold), 1),
        2 * right / max(len(found) + len(gold), 1),
    ]
    return " | ".join(
        [f"{len(found):,}", f"{len(gold):,}", f"{right:,}", *(f"{100 * share:.1f}" for share in shares)]
    )


def gappy(spans: set[Span]) -> set[Span]:
    """The spans that leave out a token."""
    return {span for span in spans if span[1][-1] - span[1][0] >= len(span[1])}


def report(sentences: list[Sentence], verbal: bool, folder: Path, mistakes: int) -> Iterator[str]:
    """The rows for one corpus. One that marks verbal MWEs only is compared with the list V."""
    text, names = folder / "text", folder / "names"
    text.write_text("".join(escape(" ".join(sentence.tokens)) + "\n" for sentence in sentences), "utf-8")
    gold = {(number, mwe) for number, sentence in enumerate(sentences) for mwe in sentence.mwes}
    settings = {"--literal": Matching(literal=True), "default": Matching()}
    base = Matching()
    if not verbal:
        find_names(text, names)
        base = Matching(ne=[names])
        settings |= {"--literal --ne": replace(base, literal=True), "--ne": base}
    best = "--max-gap 2" if verbal else "--ne --max-gap 2"
    for name, matching in (settings | {best: replace(base, max_gap=2)}).items():
        found = matches(text, "V" if verbal else "NE+VAA+NN", matching)
        yield f"| `{name}` | {scores(set(found), gold)} |"
    yield f"| `{best}`, MWEs with a gap | {scores(gappy(set(found)), gappy(gold))} |"
    right = Counter(entry for span, entry in found.items() if span in gold)
    for entry, count in Counter(entry for span, entry in found.items() if span not in gold).most_common(
        mistakes
    ):
        yield f"{entry}: {count} wrong, {right[entry]} right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, nargs="+", help=".conllulex, .vis or .cupt files")
    parser.add_argument("--mistakes", type=int, default=0, help="list so many of the commonest false matches")
    options = parser.parse_args()
    for path in options.gold:
        print(f"\n| {path.name} | Found | Gold | Right | Precision | Recall | F1 |\n|---|{'--:|' * 6}")
        with tempfile.TemporaryDirectory() as folder:
            print(
                *report(read_gold(path), ".cupt" in path.suffixes, Path(folder), options.mistakes), sep="\n"
            )


if __name__ == "__main__":
    main()
