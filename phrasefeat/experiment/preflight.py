"""What can be known to fail before any work starts."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from phrasefeat.errors import DataError, UsageError, import_extra
from phrasefeat.experiment.config import Config, load_config, setting_error
from phrasefeat.experiment.decoding import make_plan
from phrasefeat.experiment.engine import PLAN
from phrasefeat.experiment.steps import Plan
from phrasefeat.experiment.texts import SOURCE, TARGET
from phrasefeat.lexicon.lexicon import Lexicon
from phrasefeat.lexicon.options import Matching
from phrasefeat.lexicon.schemes import BUILT_IN, Scheme
from phrasefeat.lexicon.sources import Sources
from phrasefeat.stream.options import StrPath
from phrasefeat.stream.reader import decode, read_chunks, read_lines

_GIZA_MAX_LENGTH = 100
_TRIAL_LINES = 50


def checked_plan(path: StrPath) -> tuple[Config, Plan]:
    """A config and its plan, unless a condition, a folder, a program or a text will not do."""
    config = load_config(path)
    try:
        _check_conditions(config)
    except UsageError as error:
        raise setting_error(path, "conditions", str(error)) from None
    if config.align.tool == "thot":
        import_extra("thot", "experiment")
    elif config.train.max_length > _GIZA_MAX_LENGTH:
        cause = f"GIZA++ cuts sentences at {_GIZA_MAX_LENGTH} words. Lower train.max_length"
        raise setting_error(path, "train.max_length", cause)
    plan = make_plan(config)
    _check_folders(config, path)
    _check_programs(plan, path)
    _check_texts(config)
    _check_lists(config)
    _try_commands(config, plan, path)
    return config, plan


def _check_conditions(config: Config) -> None:
    for system in config.systems:
        if unknown := sorted(system.lists - {*BUILT_IN, *config.mwe.lists}):
            raise UsageError(f"{system.name} needs a list {unknown[0]}. Name its file under [mwe.lists]")
        if system.definite_on(TARGET) and config.train.target_lemmas:
            raise UsageError(f"{system.name} adds words to the target side, which train.target_lemmas lacks")


def _check_folders(config: Config, path: StrPath) -> None:
    for key, folder in {
        "work": config.work,
        "moses": config.moses,
        "align.folder": config.align.folder,
    }.items():
        if folder and (unsafe := re.search(r"[^\w/.+@-]", str(folder.resolve()) + str(folder))):
            cause = f"Moses' scripts break on the {unsafe[0]!r} in {folder}. Set {key} to a plainer path"
            raise setting_error(path, key, cause)
    if config.work.exists() and any(config.work.iterdir()) and not (config.work / PLAN).exists():
        cause = f"{config.work} holds files that no experiment made. Set work to a new or empty folder"
        raise setting_error(path, "work", cause)


def _check_programs(plan: Plan, path: StrPath) -> None:
    programs = {program for step in plan.steps.values() for program in step.programs}
    missing = sorted(str(each) for each in programs if not (each.is_file() and os.access(each, os.X_OK)))
    if missing:
        cause = "these programs are missing or cannot be run. Is moses the folder of a built Moses?"
        raise setting_error(path, "moses", "\n  ".join([cause, *missing]))


def _check_lists(config: Config) -> None:
    mwe = config.mwe
    Lexicon(Scheme.of(mwe.lists), Sources(Matching(lists=mwe.lists, exclude=mwe.exclude)))


def _try_commands(config: Config, plan: Plan, path: StrPath) -> None:
    """Run each tagging command on a few lines. It knows best which models and options it needs."""
    parsing = [(SOURCE, ("apply", *config.options.apply, "--help"))] if config.options.apply else []
    for side, command in [*parsing, *sorted(plan.trials)]:
        sample = b"\n".join(islice(read_lines(getattr(config.train, side)[0]), _TRIAL_LINES))
        words = [sys.executable, "-m", "phrasefeat", *command, "--threads", "1", "--quiet"]
        done = subprocess.run(words, input=sample, capture_output=True, check=False)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip()
            raise DataError(path, None, f"`{shlex.join(command)}` fails on the training text:\n{said}")


def _check_texts(config: Config) -> None:
    lemmas = [config.train.target_lemmas] if config.train.target_lemmas else []
    _check_parallel([*config.train.source, *config.train.target, *lemmas])
    for corpus in [config.tune, *config.test.values()]:
        _check_parallel([*corpus.source, *corpus.target])
    for file in [*config.lm.extra, *config.mwe.exclude, *config.mwe.lists.values()]:
        _check_file(file)


def _check_parallel(files: Sequence[Path]) -> None:
    first, *others = map(_count_lines, files)
    if not first:
        raise DataError(files[0], None, "this file is empty")
    for file, lines in zip(files[1:], others, strict=True):
        if lines != first:
            cause = f"this file has {lines:,} lines and {files[0]} has {first:,}. They must be parallel"
            raise DataError(file, None, cause)


def _count_lines(file: Path) -> int:
    _check_file(file)
    return sum(decode(chunk.text(), file, chunk.first_line).count("\n") for chunk in read_chunks(file))


def _check_file(file: Path) -> None:
    if not file.is_file():
        raise DataError(file, None, "there is no such file. Paths in a config start at the config's folder")
    if "{" in str(file):
        raise DataError(file, None, "Snakemake takes the { in this path for a wildcard. Rename the file")
