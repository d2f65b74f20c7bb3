"""METEOR with exact matching only, by the formula of Banerjee and Lavie (2005)."""

from collections import defaultdict
from collections.abc import Sequence

Words = Sequence[str]


def meteor_statistics(outputs: Sequence[Words], references: Sequence[Words]) -> list[list[float]]:
    """For each output, against the reference that suits it best: matches, chunks, and the two lengths."""
    return [max((_statistics(words, each) for each in references), key=meteor_score) for words in outputs]


def meteor_score(totals: Sequence[float]) -> float:
    """The score of summed statistics, from 0 to 100."""
    matches, chunks, output_length, reference_length = totals
    if not matches:
        return 0.0
    mean = 10 * matches / (output_length + 9 * reference_length)  # 10PR / (R + 9P)
    return 100 * mean * (1 - 0.5 * (chunks / matches) ** 3)


def _statistics(output: Words, reference: Words) -> list[float]:
    links = _align(output, reference)
    chunks = sum(links.get(here - 1) != there - 1 for here, there in links.items())
    return [len(links), chunks, len(output), len(reference)]


def _align(output: Words, reference: Words) -> dict[int, int]:
    """Link as many words as can be linked. Repeated words go to the longest common run, then the nearest."""
    places = defaultdict(list)
    for there, word in enumerate(reference):
        places[word].append(there)
    runs: dict[tuple[int, int], int] = {}
    for here in reversed(range(len(output))):
        for there in places[output[here]]:
            runs[here, there] = 1 + runs.get((here + 1, there + 1), 0)
    links: dict[int, int] = {}
    taken: set[int] = set()
    for start in sorted(runs, key=lambda pair: (-runs[pair], abs(pair[0] - pair[1]), pair)):
        here, there = start
        while (here, there) in runs and here not in links and there not in taken:
            links[here] = there
            taken.add(there)
            here, there = here + 1, there + 1
    return links
