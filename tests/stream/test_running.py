"""Pipes, signals, full disks and caches, through the command line."""

import gzip
import os
import pty
import resource
import select
import signal
import subprocess
import threading
import time

import pytest

from tests.support import COMMAND, FIXTURES, counts_in, read, run, table_of, write

TABLE = FIXTURES / "model" / "phrase-table.gz"
ADD = ["add-count", "--scheme", "NE+NN"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(scope="module")
def expected():
    return run(*ADD, TABLE, "-o", "-").stdout


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_standard_input_goes_to_standard_output(expected):
    assert run(*ADD, "-", stdin=TABLE.read_bytes()).stdout == expected
    assert expected.count(b"\n") == read(TABLE).count(b"\n")


def test_fifos(tmp_path, expected):
    for name in ("in", "out"):
        os.mkfifo(tmp_path / name)
    with subprocess.Popen([*COMMAND, *ADD, tmp_path / "in", "-o", tmp_path / "out"]) as process:
        (tmp_path / "in").write_bytes(TABLE.read_bytes())
        assert (tmp_path / "out").read_bytes() == expected
    assert process.returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]


def test_a_list_from_a_pipe(tmp_path):
    text = write(tmp_path / "text", "p q\n")
    done = run("annotate", "S_NE-Z_NE+V", text, "--for", "input", "--ne", "/dev/stdin", stdin=b"p q\n")
    assert done.stdout == b"p_q\n"


def test_a_closed_pipe_is_quiet(tmp_path, expected):
    table = write(tmp_path / "table", read(TABLE) * 100)
    with subprocess.Popen([*COMMAND, *ADD, table, "-o", "-"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_full_disk_leaves_nothing(tmp_path, expected):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = run(*ADD, TABLE, "-o", tmp_path / "out", status=1, preexec_fn=small_disk)
    assert b"out: File too large" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_nothing(tmp_path, number):
    def default_signals():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*COMMAND, *ADD, "-", "-o", tmp_path / "out.gz"]
    with subprocess.Popen(command, **PIPES, preexec_fn=default_signals) as process:
        process.stdin.write(read(TABLE) * 40)
        process.stdin.flush()
        wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        assert not (tmp_path / "out.gz").exists()
        process.send_signal(number)
        assert process.wait(60) == 128 + number
        assert b"Traceback" not in process.stderr.read()
    assert not list(tmp_path.iterdir())


def test_a_bad_row_ends_the_job_while_the_pipe_is_open(tmp_path):
    with subprocess.Popen([*COMMAND, *ADD, "-", "-o", tmp_path / "out"], **PIPES) as process:
        process.stdin.write((read(TABLE) + b"bad\n" + read(TABLE) * 20)[: (1 << 20) + 1000])
        process.stdin.flush()
        assert process.wait(120) == 1
        assert b"standard input, line 652" in process.stderr.read()


def test_two_first_runs_at_once_say_why_they_wait(tmp_path, expected):
    environment = os.environ | {"PHRASEFEAT_CACHE": str(tmp_path)}
    processes = [
        subprocess.Popen([*COMMAND, *ADD, TABLE, "-o", "-"], **PIPES, env=environment) for _ in range(2)
    ]
    results = [process.communicate() for process in processes]
    assert [output for output, _ in results] == [expected, expected]
    assert any(b"Compiling" in messages for _, messages in results)
    assert b"Compiling" not in run(*ADD, TABLE, "-o", "-", env=environment).stderr
    for lexicon in tmp_path.glob("lexicons/*"):
        lexicon.write_bytes(lexicon.read_bytes()[:5000])
    assert run(*ADD, TABLE, "-o", "-", env=environment).stdout == expected


def test_no_writable_cache(tmp_path, expected):
    environment = os.environ | {"PHRASEFEAT_CACHE": str(write(tmp_path / "a file", "") / "cache")}
    assert run(*ADD, TABLE, "-o", "-", env=environment).stdout == expected


def test_a_changed_list_is_not_served_from_the_cache(tmp_path):
    table = write(tmp_path / "table", table_of(["p q", "r s"]))
    for entry, counts in (("p q", [1, 0]), ("r s", [0, 1])):
        run("add-count", "--scheme", "NE", "--ne", write(tmp_path / "names", entry), table, "--force")
        assert counts_in(tmp_path / "table.D_NE") == counts


def test_an_endless_line_is_refused_in_little_memory(tmp_path, expected):
    bomb = write(
        tmp_path / "table", gzip.compress(b"a ||| b ||| 1\n") + gzip.compress(b"x" * (1 << 24)) * 1000
    )

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    assert b"line 2: this line is over 1 MiB" in run(*ADD, bomb, status=1, preexec_fn=cap).stderr
    crowded = write(tmp_path / "crowded", table_of(["new york " * 100_000]))
    assert b"line 1: this row holds 100000 MWEs" in run(*ADD, crowded, status=1, preexec_fn=cap).stderr


def test_each_line_of_a_live_pipe_is_answered():
    with subprocess.Popen([*COMMAND, "annotate", "S_VAA"], **PIPES, bufsize=0) as process:
        for line, answer in ((b"a\n", b"a\n"), (b"\n", b"\n"), (b"it took place\n", b"it took_place\n")):
            process.stdin.write(line)
            assert select.select([process.stdout], [], [], 120)[0]
            assert process.stdout.readline() == answer
        assert process.communicate()[0] == b""
    assert process.returncode == 0


def test_progress_on_a_terminal_has_an_estimate(tmp_path):
    table = write(tmp_path / "table", read(TABLE) * 200)
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)
    environment = os.environ | {"TQDM_NCOLS": "100", "TQDM_NROWS": "20"}
    command = [*COMMAND, *ADD, table, "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        process.stdout.read(1)
        time.sleep(0.7)  # The bar shows only for a job that takes a while.
        reader = threading.Thread(target=process.stdout.read)
        reader.start()
        reader.join()
    shown = os.read(screen, 1 << 16)
    for descriptor in (screen, terminal):
        os.close(descriptor)
    assert b"%|" in shown
    assert b"<00:" in shown
