"""The lists themselves: Tables 1 and 2 of the MWE paper, and export."""

from dataclasses import dataclass

from phrasefeat.lexicon.corrections import needs_hyphen
from phrasefeat.lexicon.lexicon import ListInfo
from phrasefeat.lexicon.options import DEFAULT_MATCHING, Matching
from phrasefeat.lexicon.schemes import Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.lexicon.spelling import plain
from phrasefeat.lexicon.wordnet import PARTS_OF_SPEECH
from phrasefeat.stream.options import DEFAULT_STREAMING, STANDARD, Streaming, StrPath
from phrasefeat.stream.output import Outputs

_EXAMPLES = 6


@dataclass(frozen=True)
class Overlap:
    """The entries that a list shares with ``NE``."""

    name: str
    entries: int
    examples: list[str]


@dataclass(frozen=True)
class ListsOverview:
    """The size of each list, and how each overlaps the names."""

    lists: list[ListInfo]
    overlaps: list[Overlap]


def describe_lists(matching: Matching = DEFAULT_MATCHING) -> ListsOverview:
    """Count the built-in lists and the user's, before any correction or exclusion."""
    sources = Sources(matching)
    entries, lists = {}, []
    for name in dict.fromkeys([*PARTS_OF_SPEECH, "NE", *sources.paths]):
        spelled, skipped = sources.entries(sources[name])
        entries[name] = set(map(plain, spelled))
        lists.append(ListInfo(name, sources[name].origin, sources[name].sha256, len(entries[name]), skipped))
    shared = {name: sorted(entries[name] & entries["NE"]) for name in entries if name != "NE"}
    return ListsOverview(lists, [Overlap(name, len(both), both[:_EXAMPLES]) for name, both in shared.items()])


def export_list(
    scheme: str,
    output: StrPath = STANDARD,
    *,
    matching: Matching = DEFAULT_MATCHING,
    streaming: Streaming = DEFAULT_STREAMING,
) -> int:
    """Write the entries of a list, or of a scheme's lists, sorted and one a line. Return their number.

    Words are separated by spaces. Unless ``matching.literal``, an entry that matches only with its
    hyphens keeps them.
    """
    sources = Sources(matching)
    lines: dict[str, str] = {}
    for name in Scheme.parse(scheme).lists:
        for entry in sources.entries(sources[name])[0]:
            hyphenated = not matching.literal and needs_hyphen(entry, name)
            if not hyphenated or plain(entry) not in lines:
                lines[plain(entry)] = entry if hyphenated else plain(entry)
    with Outputs(matching.files, streaming) as outputs:
        outputs.open(output).write("".join(f"{line}\n" for line in sorted(lines.values())).encode())
    return len(lines)
