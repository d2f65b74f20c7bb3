"""Worker processes, for work that holds the GIL: taggers, and patterns in plain Python."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from phrasefeat.errors import PhrasefeatError
from phrasefeat.stream.options import Streaming, usable_cores
from phrasefeat.stream.workers import ordered_map

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]
"""What this process does, if it is a worker."""


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Searching a loaded model for garbage, again and again, would take a third of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@dataclass(frozen=True)
class Pool(Generic[Item, Result]):
    """``work`` waits for a worker process. ``streaming`` has enough threads to keep them all supplied."""

    work: Callable[[Item], Result]
    streaming: Streaming

    def map(self, items: Iterable[Item]) -> Iterator[Result]:
        """The result for each item, in order."""
        return ordered_map(self.work, items, self.streaming.workers)


def on_all_cores(streaming: Streaming, chunk_size: int = 1 << 20) -> Streaming:
    """``streaming`` with a worker a core, unless the user chose, and chunks of at most this size."""
    threads = streaming.threads or min(usable_cores(), 256)
    return replace(streaming, threads=threads, chunk_size=min(streaming.chunk_size, chunk_size))


@contextmanager
def process_pool(work: Callable[[Item], Result], streaming: Streaming) -> Iterator[Pool[Item, Result]]:
    """``in_processes`` on all cores, with each worker's next item always waiting."""
    workers = on_all_cores(streaming).workers
    threads = min(2 * workers, 256) if workers > 1 else 1
    with _rare_collections(), in_processes(work, workers) as stand_in:
        yield Pool(stand_in, replace(streaming, threads=threads))


@contextmanager
def in_processes(work: Callable[[Item], Result], workers: int) -> Iterator[Callable[[Item], Result]]:
    """A stand-in for ``work`` that runs it in a worker process, for ``ordered_map``'s threads to call.

    The workers are forked at once, so they share whatever ``work`` has loaded. Only items and results
    are pickled.
    """
    if workers == 1:
        yield work
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _become_worker, (work,))
    try:
        pool.submit(int).result()  # Forks them all, before the caller starts any thread.
        yield lambda item: pool.submit(_run, item).result()
    except BrokenProcessPool:
        raise PhrasefeatError("a worker process died, perhaps out of memory. Try fewer --threads") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _become_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers for the job.
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(item: Any) -> Any:
    return _work(item)
