"""Whole runs under Snakemake: with a stand-in for Moses, and with Moses itself."""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from phrasefeat.errors import DataError
from phrasefeat.experiment.run import run_experiment
from tests.experiment.setups import conditions, configure
from tests.support import COMMAND, FIXTURES, read, run, write

BARE = (conditions(), ("en-da", "da-en"), ("max_iterations", "runs = 1\nmax_iterations"))
"""The baseline alone, and no English to lemmatise."""


def finished(folder):
    """What each finished step wrote when it ended, which differs from run to run."""
    work = folder / "tiny.work"
    return {str(file.parent.relative_to(work)): read(file) for file in work.glob("*/*/done")}


def started_until(path, file):
    """An experiment in a process group of its own, which has got as far as making a file."""
    process = subprocess.Popen([*COMMAND, "experiment", path, "--quiet"], start_new_session=True)
    while not file.exists():
        assert process.poll() is None
        time.sleep(0.02)
    return process


def kill(process, number, whole_group):
    """Send a signal, and wait until no part of the experiment runs."""
    family = psutil.Process(process.pid).children(recursive=True)
    (os.killpg if whole_group else os.kill)(process.pid, number)
    process.wait()
    for member in family:
        with suppress(psutil.NoSuchProcess):
            while member.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.02)


def test_every_step_of_ours_runs_and_the_results_come_out(tmp_path):
    odd = write(tmp_path / "it's my $(list) *.txt", "took place\nnew york\n")
    path = configure(
        tmp_path,
        conditions("D_MINE-Z_VAA"),
        ("max_iterations", "test_every_run = true\nmax_iterations"),
        ("[mwe]", f'[mwe]\nlists.mine = "{odd}"'),
    )
    (outcome,) = json.loads(run("experiment", path, "--json").stdout)["outcomes"]
    work = tmp_path / "tiny.work"
    assert [row["system"] for row in outcome["comparison"]["tables"][1]["rows"]] == [
        "Baseline",
        "D_MINE-Z_VAA",
    ]
    assert (outcome["runs"][1]["tuning_bleu"], outcome["runs"][1]["kept"]) == ([10, 20, 30], 1)
    assert len(outcome["runs"][1]["test_bleu"]) == 3
    assert read(work / "lemmatize/Baseline/text").startswith(b"the meet take place")
    assert read(work / "annotate/test-small.D_MINE-Z_VAA/text").startswith(
        b"the meeting <zone> took place </zone>"
    )
    assert b"num-features=5" in read(work / "decode/test-small.D_MINE-Z_VAA.1/moses.ini")
    assert read(work / "lm/plain/lm").count(b"\n") == 50 + 12
    assert b"| D_MINE-Z_VAA | " in read(work / "results/small/results.md")
    assert b"BLEU of each MERT run" in read(work / "results/small/results.html")


def test_a_change_reruns_only_what_depends_on_it_even_across_an_interruption(tmp_path):
    run_experiment(configure(tmp_path, *BARE))
    before = finished(tmp_path)
    path = configure(
        tmp_path, *BARE, ("max_iterations", "seed = 5\nmax_iterations"), ("casing", "threads = 1\ncasing")
    )
    later = ("median/Baseline", "decode/test-small.Baseline", "results/small")
    stopped = run_experiment(path, snakemake=["--until", "tune"])
    assert (stopped.pending, stopped.outcomes) == (later, ())
    assert run_experiment(path).outcomes[0].runs[0].tuning_bleu == (50,)
    assert {step for step, end in finished(tmp_path).items() if end != before[step]} == {
        "tune/Baseline.1",
        *later,
    }


def test_an_edited_reference_is_scored_without_tuning_again(tmp_path):
    reference = write(tmp_path / "ref", read(FIXTURES / "compare/ref1.da"))
    path = configure(tmp_path, *BARE, (f"{FIXTURES}/compare/ref1.da", str(reference)))
    run_experiment(path)
    write(reference, read(FIXTURES / "compare/ref3.da"))
    pending = run_experiment(path, dry_run=True).pending
    assert "results/small" in pending
    assert all("small" in step for step in pending)


def test_a_failed_step_is_named_with_its_log(tmp_path):
    path = configure(tmp_path, *BARE)
    write(tmp_path / "moses/bin/lmplz", "#!/bin/sh\necho out of cheese >&2; exit 3\n")
    with pytest.raises(DataError, match=r"(?s)lm/plain/log: the step lm/plain failed.*out of cheese"):
        run_experiment(path)
    assert "lm/plain" not in finished(tmp_path)


@pytest.mark.parametrize(("number", "whole_group"), [(signal.SIGTERM, False), (signal.SIGKILL, True)])
def test_a_run_holds_its_folder_until_a_signal_ends_all_of_it(tmp_path, number, whole_group):
    path = configure(tmp_path, *BARE)
    write(tmp_path / "moses/bin/lmplz", "#!/bin/sh\ntouch begun; sleep 1000\n")
    process = started_until(path, tmp_path / "tiny.work/lm/plain/begun")
    try:
        with pytest.raises(DataError, match="an experiment is running in this folder"):
            run_experiment(path)
    finally:
        kill(process, number, whole_group)
    assert run_experiment(configure(tmp_path, *BARE)).outcomes
    assert not (tmp_path / "tiny.work/lm/plain/begun").exists()


def test_with_moses_a_run_that_is_killed_midway_resumes(tmp_path, moses):
    path = configure(tmp_path, moses=moses)
    work = tmp_path / "tiny.work"
    kill(started_until(path, work / "tune/S_VAA.2/mert/run1.out"), signal.SIGKILL, whole_group=True)
    before = finished(tmp_path)
    assert "train/S_VAA" in before
    assert "tune/S_VAA.2" not in before
    (outcome,) = run_experiment(path).outcomes
    assert before.items() < finished(tmp_path).items()
    rows = outcome.comparison.tables[0].rows
    assert [row.system for row in rows] == ["Baseline", "S_VAA", "Z_VAA+NN", "A_VAA-D_NE+NN"]
    for row in rows:
        output = read(work / f"decode/test-small.{row.system}/text").decode()
        assert output.startswith("mødet fandt sted i")
        assert "zone" not in output
        assert "_" not in output
    for seed in (1, 2, 3):
        assert f"random numbers with {seed}\n".encode() in read(work / f"tune/Baseline.{seed}/mert/mert.log")
    assert not run_experiment(path, dry_run=True).pending
