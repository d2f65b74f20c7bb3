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
        self._fingerprints(["a b"])  # Loads the kernels once, before any worker is forked.

    def harmless(self, sentences: list[Sentence], plans: list[list[Change]]) -> list[list[Change]]:
        """Each sentence's changes, less those that alter its MWEs.

        Where all together do harm, they are tried one at a time, in rounds over all such sentences.
        """
        before = self._fingerprints([written(sentence) for sentence in sentences])
        after = self._fingerprints(list(map(written, sentences, plans)))
        suspects = [line for line, found in enumerate(before) if found != after[line]]
        kept = list(plans)
        for line in suspects:
            kept[line] = []
        turn = 0
        while suspects := [line for line in suspects if turn < len(plans[line])]:
            trials = [[*kept[line], plans[line][turn]] for line in suspects]
            texts = [written(sentences[line], trial) for line, trial in zip(suspects, trials, strict=True)]
            for line, trial, found in zip(suspects, trials, self._fingerprints(texts), strict=True):
                if found == before[line]:
                    kept[line] = trial
            turn += 1
        return kept

    def _fingerprints(self, lines: list[str]) -> list[bytes]:
        """For each line, the entries that each scheme matches there, in order."""
        chunk = Chunk.of(to_bytes("\n".join([*lines, ""])))
        tokens = self._matcher.tokenize(chunk, lines_of(chunk))
        found = [self._matcher.find(tokens, scheme) for scheme in self._schemes]
        line = np.concatenate([segment_of(tokens, matches) for matches in found])
        keys: Longs = np.concatenate(
            [matches.entry.astype(np.int64) * len(found) + index for index, matches in enumerate(found)]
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
