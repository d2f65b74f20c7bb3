"""Runs an experiment from its config file."""

from collections.abc import Iterator, Sequence

from phrasefeat.errors import UsageError, import_extra
from phrasefeat.experiment.results import RESULTS, Experiment, Outcome
from phrasefeat.experiment.steps import LOG, Step
from phrasefeat.stream.options import StrPath, usable_cores

_WARNING = b"Warning: "


def run_experiment(
    config: StrPath,
    *,
    dry_run: bool = False,
    cores: int | None = None,
    snakemake: Sequence[str] = (),
    progress: bool = False,
) -> Experiment:
    """Train, tune and score each condition of a config on Moses. Steps that are up to date are kept.

    Args:
        config: The TOML file.
        dry_run: Only check the config and its files, and find the steps that would run.
        cores: How many to use at once. None takes all.
        snakemake: Further options for Snakemake, such as ``["--executor", "slurm", "--jobs", "20"]``.
        progress: Name each step on standard error as it starts.
    """
    for module in ("snakemake", "psutil", "sacrebleu"):
        import_extra(module, "experiment")
    pydantic = import_extra("pydantic", "experiment")
    from phrasefeat.experiment.engine import execute, pending_steps
    from phrasefeat.experiment.preflight import checked_plan

    if cores is not None and cores < 1:
        raise UsageError(f"--cores must be 1 or more, not {cores}")
    settings, plan = checked_plan(config)
    if not dry_run:
        execute(settings, plan, cores or usable_cores(), snakemake, progress)
    steps = plan.in_order()
    labels = tuple(step.label for step in steps)
    # Options for Snakemake, such as --until, can end a run early.
    if (dry_run or snakemake) and (pending := pending_steps(settings, plan)):
        return Experiment(settings.work, labels, tuple(step.label for step in steps if step in pending))
    files = [plan.steps["results", test].folder / RESULTS for test in settings.test]
    outcomes = [pydantic.TypeAdapter(Outcome).validate_json(file.read_bytes()) for file in files]
    return Experiment(settings.work, labels, (), tuple(outcomes), tuple(_warnings(steps)))


def _warnings(steps: Sequence[Step]) -> Iterator[str]:
    """Those of our own commands, which nobody would see in the logs."""
    for step in steps:
        if step.is_ours and (step.folder / LOG).exists():
            for line in (step.folder / LOG).read_bytes().splitlines():
                if line.startswith(_WARNING):
                    yield f"{step.label}: {line.removeprefix(_WARNING).decode(errors='replace')}"
