"""Runs a function over a stream in threads, and gives the results back in order."""

import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Generator[Result, None, None]:
    """Yield ``work(item)`` for each item, in order, with at most ``2 * threads`` items in flight.

    The workers take turns to advance ``items``, so reading needs no thread of its own, and a reader
    that waits on a pipe never holds back a finished result. The first error in input order is raised.
    """
    source = iter(items)
    turn = threading.Lock()
    room = threading.Semaphore(2 * threads)
    stopped = threading.Event()
    results: SimpleQueue[Future[Result] | None] = SimpleQueue()

    def run() -> None:
        while room.acquire() and not stopped.is_set():
            result: Future[Result] = Future()
            with turn:
                try:
                    item = next(source)
                except StopIteration:
                    results.put(None)
                    return
                except BaseException as error:
                    result.set_exception(error)
                    results.put(result)
                    return
                results.put(result)
            try:
                result.set_result(work(item))
            except BaseException as error:
                result.set_exception(error)

    # Daemons, since one may be waiting on a pipe that never closes when the job fails.
    for _ in range(threads):
        threading.Thread(target=run, daemon=True).start()
    try:
        while pending := results.get():
            yield pending.result()
            room.release()
    finally:
        stopped.set()
        room.release(threads)
