"""Hands a plan to Snakemake."""

import csv
import fcntl
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from phrasefeat.errors import DataError, PhrasefeatError
from phrasefeat.experiment.config import Config
from phrasefeat.experiment.steps import DONE, FAILED, LOG, Plan, Step

PLAN = "plan.json"
"""Also marks a folder as ours, where steps may delete what they find."""
_SNAKEMAKE_LOG = "snakemake.log"
_SECONDS_TO_STOP = 30


def pending_steps(config: Config, plan: Plan) -> list[Step]:
    """The steps that a run would start now."""
    if not (config.work / PLAN).exists():
        return list(plan.steps.values())
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        file.write(plan.as_json(config.threads, config.lm.memory))
        file.flush()
        command = _command(config.work, Path(file.name), "--cores", "1", "--summary")
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise PhrasefeatError(f"Snakemake could not read the plan:\n{done.stderr}")
    rows = csv.reader(done.stdout.splitlines(), delimiter="\t")
    settled = {row[0] for row in rows if row and row[-1] == "no update"}
    return [step for step in plan.steps.values() if str(step.folder / DONE) not in settled]


def execute(config: Config, plan: Plan, cores: int, options: Sequence[str], progress: bool) -> None:
    """Run the pending steps. ``options`` go to Snakemake as they are."""
    work = config.work
    with _claimed(work) as lock, (work / _SNAKEMAKE_LOG).open("w") as log:
        (work / PLAN).write_text(plan.as_json(config.threads, config.lm.memory))
        for step in plan.steps.values():
            (step.folder / FAILED).unlink(missing_ok=True)
        command = _command(work, work / PLAN, "--cores", str(cores), *options)
        # Snakemake keeps the lock too, so that it is held while any part of this run can start a step.
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, pass_fds=[lock]
        ) as snakemake:
            try:
                assert snakemake.stdout is not None
                for line in snakemake.stdout:
                    if progress:
                        print(line.decode(errors="replace"), end="", file=sys.stderr, flush=True)
            except BaseException:
                _stop(snakemake.pid)
                raise
        if snakemake.returncode:
            raise _failure(plan, work)


def _command(work: Path, plan: Path, *options: str) -> list[str]:
    return [
        *[sys.executable, "-m", "snakemake", "--snakefile", str(Path(__file__).with_name("Snakefile"))],
        *["--configfile", str(plan), "--directory", str(work), "--scheduler", "greedy", "--nocolor"],
        *["--rerun-triggers", "mtime", "params", "input", "--rerun-incomplete", "--nolock", *options],
    ]


@contextmanager
def _claimed(work: Path) -> Iterator[int]:
    """Lock the folder. Snakemake's own lock is a file, which a killed run would leave behind."""
    work.mkdir(parents=True, exist_ok=True)
    with (work / PLAN).open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise DataError(work, None, "an experiment is running in this folder. Wait for it") from None
        yield file.fileno()


def _stop(pid: int) -> None:
    """Interrupt Snakemake, which cancels a cluster's jobs, and end the local ones, which it would wait for."""
    with suppress(psutil.NoSuchProcess):
        snakemake = psutil.Process(pid)
        jobs = snakemake.children(recursive=True)
        snakemake.send_signal(signal.SIGINT)
        for process in [snakemake, *jobs]:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        try:
            snakemake.wait(_SECONDS_TO_STOP)
        except psutil.TimeoutExpired:
            snakemake.kill()


def _failure(plan: Plan, work: Path) -> DataError:
    step = next((step for step in plan.steps.values() if (step.folder / FAILED).exists()), None)
    log = step.folder / LOG if step else work / _SNAKEMAKE_LOG
    ending = log.read_text(errors="replace").splitlines()[-8:]
    culprit = f"the step {step.label}" if step else "Snakemake"
    cause = f"{culprit} failed. Finished steps are kept: mend the cause and run again. This log ends:"
    return DataError(log, None, "\n  ".join([cause, *(line[:300] for line in ending)]))
