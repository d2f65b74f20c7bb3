import os
import select
import signal
import subprocess

import pytest

from phrasefeat.errors import DataError, PhrasefeatError
from phrasefeat.stream.options import Streaming
from phrasefeat.stream.processes import process_pool
from tests.support import COMMAND

TWO = Streaming(threads=2)


def test_results_come_in_order_from_other_processes():
    with process_pool(lambda number: (number, os.getpid()), TWO) as pool:
        numbers, workers = zip(*pool.map(range(50)), strict=True)
    assert numbers == tuple(range(50))
    assert os.getpid() not in workers


def test_an_error_keeps_its_file_and_line():
    def fail(line):
        raise DataError("corpus", line, "bad")

    with pytest.raises(DataError, match="corpus, line 7: bad"), process_pool(fail, TWO) as pool:
        list(pool.map([7, 8]))


def test_a_dead_worker_is_an_error():
    with pytest.raises(PhrasefeatError, match="worker process died"), process_pool(os._exit, TWO) as pool:
        list(pool.map([1]))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_live_pipe_is_answered_and_no_worker_outlives_the_command(number):
    command = [*COMMAND, "definite", "mark", "--pair", "it-da", "--format", "factored", "--threads", "2"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(b"il|DET cane|NOUN\n")
        assert select.select([process.stdout], [], [], 120)[0]
        assert process.stdout.readline() == b"cane-DEF\n"
        process.send_signal(number)
        assert process.stdout.read() == b""  # The pipe closes only when the workers have gone too.
        assert b"Traceback" not in process.stderr.read()
