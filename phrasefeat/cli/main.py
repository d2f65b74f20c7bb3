"""The entry point, and the one place where errors and signals become exit statuses."""

import gc
import importlib
import logging
import os
import pkgutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Annotated, NoReturn

import typer

from phrasefeat.cli import commands
from phrasefeat.cli.app import app
from phrasefeat.errors import PhrasefeatError, UsageError


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("phrasefeat", version("phrasefeat"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Only declares ``--version``."""


def main() -> None:
    """Run the command that the arguments name."""
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    with as_program():
        app(prog_name="phrasefeat")


@contextmanager
def as_program() -> Iterator[None]:
    """Run a block as the whole program: signals unwind it, and an error is one message and a status."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a spinning thread a core.
    gc.set_threshold(200_000)  # Loading numba makes many objects and no garbage.
    logging.getLogger("phrasefeat").addHandler(logging.StreamHandler())
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _unwind)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except PhrasefeatError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    finally:
        gc.freeze()  # Spares the exit a tenth of a second of collecting them.


def _unwind(number: int, frame: FrameType | None) -> NoReturn:
    _fail(f"stopped by {signal.Signals(number).name}", 128 + number)


def _fail(message: str, status: int) -> NoReturn:
    try:
        print(f"phrasefeat: error: {message}", file=sys.stderr)
    finally:
        sys.exit(status)
