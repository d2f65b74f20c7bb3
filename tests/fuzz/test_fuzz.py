import os
import re
import subprocess
import sys

from tests.support import ROOT


def test_no_damaged_file_crashes_a_reader_or_takes_a_kernel_out_of_bounds():
    """A process of its own, since numba reads the setting once."""
    command = [sys.executable, "-m", "tests.fuzz.fuzzer", "12", "1"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"[1-9]\d+ taken, [1-9]\d+ refused\n", done.stdout)
