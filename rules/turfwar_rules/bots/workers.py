"""Numbered jobs spread over processes. Unlike `multiprocessing.Pool`, this notices when one dies."""

import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from turfwar_rules.core.errors import TurfwarError

T = TypeVar("T")


class WorkerDied(TurfwarError):
    """Something outside ended a worker, such as a shortage of memory."""


def in_order(work: Callable[[int], T], count: int, processes: int) -> Iterator[T]:
    """`work(0)` up to `work(count - 1)`. The workers end with the iteration. It needs the main thread."""
    context, processes = get_context("spawn"), min(processes, count)
    workers = []
    try:
        # The workers inherit this, so that Ctrl+C is answered here and not by a traceback from each.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(processes):
                ours, theirs = context.Pipe()
                with theirs:
                    worker = context.Process(target=_serve, args=(theirs,), daemon=True)
                    worker.start()
                workers.append((worker, ours))
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
        for first, (_, pipe) in enumerate(workers):
            # If the worker has gone, that shows below.
            with suppress(OSError):
                pipe.send((work, range(first, count, processes)))
        for number in range(count):
            worker, pipe = workers[number % processes]
            try:
                result, error = pipe.recv()
            except (EOFError, OSError):
                worker.join()
                raise WorkerDied(_obituary(worker.exitcode or 0, number, count)) from None
            if error:
                raise error
            yield result
    finally:
        for worker, pipe in workers:
            worker.kill()
            worker.join()
            pipe.close()


def _obituary(status: int, done: int, count: int) -> str:
    end = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    return f"A worker process {end}, with {done} of {count} done. If memory ran short, try fewer jobs."


def _serve(pipe: "Connection[Any, Any]") -> None:
    # The pipe breaks if the parent dies, so no worker outlives it by more than one job.
    with suppress(EOFError, OSError):
        work, numbers = pipe.recv()
        for number in numbers:
            try:
                result = work(number)
            except Exception as error:
                error.add_note(f"In the worker:\n{traceback.format_exc()}")
                pipe.send((None, error))
                return
            pipe.send((result, None))
