"""Works out from schemes and options which matches to look for, and which columns they fill."""

from collections.abc import Sequence
from dataclasses import dataclass

from phrasefeat.errors import UsageError
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme, list_name
from phrasefeat.table.options import Counting

BILINGUAL = "BILINGUAL"


@dataclass(frozen=True)
class Search:
    """One scheme on one side of the rows."""

    scheme: Scheme
    side: str

    def column_names(self, counting: Counting) -> list[str]:
        """``D_NE+NN``, and after colons what sets a column apart from that plain one."""
        stem = f"D_{self.scheme}" + ":target" * (self.side == "target")
        split = counting.per_type and len(self.scheme.lists) > 1
        names = [f"{stem}:{name}" for name in self.scheme.lists] if split else [stem]
        return [name + ":binary" * counting.binary for name in names]


def plan_searches(schemes: Sequence[Scheme], matching: Matching, counting: Counting) -> list[Search]:
    """The searches in the order of their columns.

    On the target side a scheme means the target lists that it names, or else all of them, or, if there
    are none, itself.
    """
    if len(set(schemes)) < len(schemes):
        raise UsageError("a scheme is given twice. Two equal columns leave tuning nothing to choose between")
    for_target = {list_name(name) for name in counting.target_lists}
    only_for_target = for_target - {*BUILT_IN, *map(list_name, matching.lists)}
    searches = []
    for scheme in schemes or [Scheme(())]:
        names = set(scheme.lists)
        if counting.side != "target" and names - only_for_target:
            searches.append(Search(Scheme.of(names - only_for_target), "source"))
        if counting.side != "source" and (for_target or names):
            searches.append(Search(Scheme.of(names & for_target or for_target or names), "target"))
    if counting.side == "both" and not any(search.side == "source" for search in searches):
        raise UsageError("--side both needs a --scheme with lists for the source side")
    if not searches and not counting.bilingual:
        raise UsageError("say what to count, for example with --scheme NE+NN")
    return list(dict.fromkeys(searches))


def condition_of(searches: Sequence[Search], counting: Counting) -> str:
    """The condition that names the job's outputs."""
    names = [str(search.scheme) for search in searches] + [BILINGUAL] * bool(counting.bilingual)
    return "-".join(f"D_{name}" for name in dict.fromkeys(names))
