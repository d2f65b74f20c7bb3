"""Forward maximum matching, written the slow and obvious way, on words without punctuation."""

import itertools


def brute_force(tokens, lists, lemmas):
    """Spans as (start, end). ``lists`` maps a name to a set of word tuples; ``lemmas(word, name)`` gives a list."""
    words = [token.lower() for token in tokens]

    def by_surface(span):
        return any(tuple(span) in entries for entries in lists.values())

    def by_lemmas(span):
        return any(
            reading in entries
            for name, entries in lists.items()
            for reading in itertools.product(*([word, *lemmas(word, name)] for word in span))
        )

    longest = max(len(entry) for entries in lists.values() for entry in entries)
    spans, start = [], 0
    while start < len(words):
        ends = range(min(len(words), start + longest), start + 1, -1)
        end = next((end for fits in (by_surface, by_lemmas) for end in ends if fits(words[start:end])), None)
        if end:
            spans.append((start, end))
        start = end or start + 1
    return spans
