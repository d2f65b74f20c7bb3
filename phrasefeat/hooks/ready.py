"""The wrapper's work after Moses has written an ini.

EMS runs that step again for each set that it filters for, often at the same time. So the tables are
rewritten once, into a folder named for all that went into them, and each ini is then pointed at those.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from phrasefeat.hooks.corpus import stamp
from phrasefeat.lexicon.conditions import Condition
from phrasefeat.lexicon.options import Matching
from phrasefeat.model.apply import ApplySummary, apply
from phrasefeat.model.files import phrase_file, reordering_files
from phrasefeat.model.options import Applying
from phrasefeat.moses.ini import Ini
from phrasefeat.moses.ini_paths import set_path
from phrasefeat.moses.ini_reordering import reordering_tables
from phrasefeat.moses.ini_settings import allow_length, allow_zones, max_phrase_length
from phrasefeat.moses.ini_tables import IniTable, choose_table
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.spool import Spilling
from phrasefeat.table.options import Counting


@dataclass(frozen=True)
class Recipe:
    """A condition, and the options of ``apply``."""

    condition: Condition
    applying: Applying
    matching: Matching
    counting: Counting


def make_ready(
    recipe: Recipe, trained: Path, spilling: Spilling, streaming: Streaming
) -> tuple[Ini, ApplySummary | None]:
    """The ini for the condition, and what ``apply`` did, unless its tables were there already."""
    ini, done = Ini.read(trained), None
    entry = choose_table(ini, None, recipe.applying.feature)
    table = phrase_file(entry)
    others = [file for _, file in reordering_files(ini, ())] if recipe.condition.union("A") else []
    label = stamp([recipe], [table, *others, *recipe.matching.files, *recipe.counting.files])
    folder = table.with_name(f"{recipe.condition}.{label}")
    with _locked(table):
        if not (folder / "moses.ini").exists():
            done = apply(
                str(recipe.condition),
                trained,
                folder,
                applying=recipe.applying,
                matching=recipe.matching,
                counting=recipe.counting,
                spilling=spilling,
                streaming=replace(streaming, force=True),
            )
    _follow(entry, choose_table(Ini.read(folder / "moses.ini"), None, entry.name), recipe)
    return ini, done


@contextmanager
def _locked(table: Path) -> Iterator[None]:
    """Over NFS, only a file that is open for writing can be locked."""
    with table.with_name(".phrasefeat.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _follow(entry: IniTable, ready: IniTable, recipe: Recipe) -> None:
    """Edit one ini as ``apply`` has edited another for the same tables."""
    ini = entry.ini
    entry.retarget(ready.path, [recipe.applying.weight] * (ready.scores - entry.scores))
    if recipe.condition.union("A"):
        for ours, theirs in zip(reordering_tables(ini), reordering_tables(ready.ini), strict=True):
            set_path(ini, ours.line, theirs.path)
        allow_length(ini, max_phrase_length(ready.ini))
    if recipe.condition.union("Z"):
        allow_zones(ini)
