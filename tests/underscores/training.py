"""A few lines that score phrase pairs as Moses does, so that tests can know what retraining would give."""

from collections import Counter, defaultdict
from itertools import product


def train(extracts, *, counts=3, smoothing=0.5):
    """The phrase and reordering tables of ``(source, target, backward, forward)`` extracts."""
    pairs = Counter((source, target) for source, target, *_ in extracts)
    sources, targets = Counter(row[0] for row in extracts), Counter(row[1] for row in extracts)
    moves = defaultdict(Counter)
    for source, target, *orientations in extracts:
        moves[source, target].update(enumerate(orientations))
    phrases, reordering = [], []
    for (source, target), joint in pairs.items():
        scores = f"{joint / targets[target]:g} 0.125 {joint / sources[source]:g} 0.25"
        tail = " ".join(map(str, [targets[target], sources[source], joint][:counts]))
        phrases.append(f"{source} ||| {target} ||| {scores} ||| 0-0 ||| {tail} ||| |||\n")
        seen = (moves[source, target][key] for key in product(range(2), range(3)))
        shares = " ".join(f"{(count + smoothing) / (joint + 3 * smoothing):g}" for count in seen)
        reordering.append(f"{source} ||| {target} ||| {shares}\n")
    return tuple("".join(sorted(rows, key=str.encode)).encode() for rows in (phrases, reordering))


def keys(table):
    return [row.split(b"|||")[:2] for row in table.splitlines()]


def numbers(table, field, columns=slice(None)):
    """Some numbers of one field of all rows, as one list."""
    return [float(item) for row in table.splitlines() for item in row.split(b"|||")[field].split()[columns]]
