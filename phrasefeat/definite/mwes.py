"""Holds back the changes that would hide a multiword expression, or make one that was not there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phrasefeat.definite.sentence import Change, Sentence, written
from phrasefeat.jit import Longs
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import PAPER_SCHEMES, Scheme, list_name
from phrasefeat.lexicon.sources import Sources
from phrasefeat.matching.matcher import Matcher, segment_of
from phrasefeat.moses.tokens import lines_of
from phrasefeat.stream.chunk import Chunk
from phrasefeat.tagging.text import to_bytes


class MweGuard:
    """Compares what the matcher finds before and after, under each scheme."""

    def __init__(self, schemes: Sequence[Scheme], matching: Matching) -> None:
        self._schemes = schemes
        self._matcher = Matcher(schemes, Sources(replace(matching, match_factor=0, factor_delimiter=None)))
        entries = self._matcher.lexicon.entries  # An entry's variants have numbers of their own.
        numbers = {entry: number for number, entry in enumerate(entries)}
        self._entry: Longs = np.fromiter(map(numbers.__getitem__, entries), np.int64)
        self._fingerprints(["a b"])  # Loads the kernels once, before any worker is forked.

    def harmless(
        self, sentences: list[Sentence], plans: list[list[Change]], lines: list[str]
    ) -> dict[int, list[Change]]:
        """By index, the sentences whose MWEs the plans would alter, each with the changes that do no harm.

        ``lines`` is what the plans make of the sentences. The changes of a harmed sentence are tried one
        at a time, in rounds over all such sentences.
        """
        changed = [index for index, plan in enumerate(plans) if plan]
        before = dict(
            zip(changed, self._fingerprints([written(sentences[at]) for at in changed]), strict=True)
        )
        after = self._fingerprints([lines[at] for at in changed])
        kept: dict[int, list[Change]] = {
            at: [] for at, found in zip(changed, after, strict=True) if found != before[at]
        }
        suspects, turn = [at for at in kept if len(plans[at]) > 1], 0
        while suspects := [at for at in suspects if turn < len(plans[at])]:
            trials = [[*kept[at], plans[at][turn]] for at in suspects]
            texts = [written(sentences[at], trial) for at, trial in zip(suspects, trials, strict=True)]
            for at, trial, found in zip(suspects, trials, self._fingerprints(texts), strict=True):
                if found == before[at]:
                    kept[at] = trial
            turn += 1
        return kept

    def _fingerprints(self, lines: list[str]) -> list[bytes]:
        """For each line, the entries that each scheme matches there, in order."""
        chunk = Chunk.of(to_bytes("\n".join([*lines, ""])))
        tokens = self._matcher.tokenize(chunk, lines_of(chunk))
        found = [self._matcher.find(tokens, scheme) for scheme in self._schemes]
        line = np.concatenate([segment_of(tokens, matches) for matches in found])
        keys: Longs = np.concatenate(
            [self._entry[matches.entry] * len(found) + index for index, matches in enumerate(found)]
        )
        data = keys[np.argsort(line, kind="stable")].tobytes()
        ends = (np.cumsum(np.bincount(line, minlength=len(lines))) * keys.itemsize).tolist()
        return [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def guard_for(english: bool, matching: Matching) -> MweGuard | None:
    """A guard for the user's lists, and in English for WordNet's: each alone, and the paper's unions."""
    own = [*map(list_name, matching.lists), *(["NE"] if matching.ne else [])]
    schemes = [Scheme.parse(name) for name in (*own, *((*PAPER_SCHEMES, "V", "AJ", "AV") if english else ()))]
    everything = Scheme.of(name for scheme in schemes for name in scheme.lists)
    return MweGuard(list(dict.fromkeys([*schemes, everything])), matching) if schemes else None
