"""Helpers that tests share."""

import gzip
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
COMMAND = [sys.executable, "-m", "phrasefeat"]


def run(*arguments, stdin=b"", status=0, **options):
    """Run the command line as a user would, and check its exit status."""
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    assert done.returncode == status, done.stderr.decode()
    return done


def write(path, content):
    """Make a file, gzipped if its name says so."""
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def read(path):
    content = Path(path).read_bytes()
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
