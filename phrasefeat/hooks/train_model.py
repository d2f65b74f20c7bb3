"""Runs Moses' train-model.perl for a condition: all its steps, or one at a time."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from phrasefeat.errors import PhrasefeatError, UsageError
from phrasefeat.hooks.corpus import prepare_corpus
from phrasefeat.hooks.flags import TrainingFlags
from phrasefeat.hooks.ready import Recipe, make_ready
from phrasefeat.lexicon.sources import Sources
from phrasefeat.model.apply import ApplySummary
from phrasefeat.stream.options import Streaming, StrPath
from phrasefeat.stream.output import Outputs, is_file
from phrasefeat.stream.spool import Spilling

_READ_SOURCE = {1, 4, 5}
_WRITES_INI = 9


def train_model(
    recipe: Recipe, arguments: Sequence[str], script: StrPath | None, streaming: Streaming
) -> ApplySummary | None:
    """Join the corpus for the steps that read it, and after step 9 rewrite the model.

    The ini is where Moses would have put it. Returns what ``apply`` did, if it ran.
    """
    flags = TrainingFlags(arguments)
    command = [_find_script(script), *arguments]
    if delimiter := recipe.matching.factor_delimiter or flags.get("factor-delimiter"):
        recipe = replace(recipe, matching=replace(recipe.matching, factor_delimiter=delimiter))
        command += ["-factor-delimiter", delimiter]
    _refuse_bad_lists(recipe)
    if flags.steps & _READ_SOURCE:
        command += ["-corpus", str(prepare_corpus(recipe.condition, flags, recipe.matching, streaming))]
    if _WRITES_INI not in flags.steps:
        _run(command)
        return None
    flags.config.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".phrasefeat-", dir=flags.config.parent) as folder:
        trained = Path(folder, "moses.ini")  # Under its real name, it would look finished.
        _run([*command, "-config", str(trained)])
        ini, done = make_ready(recipe, trained, Spilling(temp_dir=flags.get("temp-dir")), streaming)
    with Outputs([], replace(streaming, force=True)) as outputs:
        outputs.open(flags.config).write(bytes(ini))
    return done and replace(done, ini=str(flags.config))


def _find_script(script: StrPath | None) -> str:
    if script is None and (home := os.environ.get("MOSES_HOME")):
        script = Path(home, "scripts", "training", "train-model.perl")
    if found := shutil.which(script or "train-model.perl"):
        return found
    raise UsageError(
        f"{script or 'train-model.perl'} cannot be run. Set MOSES_HOME, or give --train-model PATH"
    )


def _refuse_bad_lists(recipe: Recipe) -> None:
    """A mistyped list should not show only after hours of training."""
    files = [*recipe.matching.files, *recipe.counting.files]
    if not all(map(is_file, files)):
        raise UsageError("the lists are read at several steps, so they must be files, not pipes")
    for file in files:
        Path(file).stat()
    sources = Sources(
        replace(recipe.matching, lists={**recipe.counting.target_lists, **recipe.matching.lists})
    )
    for scheme in recipe.condition.schemes("SADZ"):
        for name in scheme.lists:
            sources[name]


def _run(command: list[str]) -> None:
    """Moses gets a process group of its own, so that stopping the wrapper stops all that Moses started."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0) as moses:
        try:
            status = moses.wait()
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(moses.pid, signal.SIGTERM)
            raise
    if status:
        raise PhrasefeatError(f"train-model.perl failed with the status {status}. Its own words are above")
