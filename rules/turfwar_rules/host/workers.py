"""The processes that bots think in, shared out so that nobody's work holds up anyone else's."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from turfwar_rules import bots
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.host.allowance import Allowance
from turfwar_rules.host.clock import Clock, sleep
from turfwar_rules.host.limits import Limits, duration

T = TypeVar("T")

_AFTER_DRAWING = 10
_AFTER_QUICK_MOVES = 15


def _prepare_worker(niceness: int) -> None:
    def end_with_the_server() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # A closing terminal signals the whole group, and the server stops its workers itself.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.nice(niceness)


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


class Pool:
    """Worker processes that start when first needed, and again if one dies."""

    def __init__(self, size: int, niceness: int = _AFTER_DRAWING) -> None:
        self._size, self._niceness = size, niceness
        self._processes: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[], T]) -> tuple[T, float]:
        """The result, and the processor time that it took."""
        try:
            return await self._try(work)
        except BrokenProcessPool:
            return await self._try(work)

    async def _try(self, work: Callable[[], T]) -> tuple[T, float]:
        context = multiprocessing.get_context("spawn")
        processes = self._processes = self._processes or ProcessPoolExecutor(
            self._size, context, partial(_prepare_worker, self._niceness)
        )
        try:
            return await asyncio.wrap_future(processes.submit(_timed, work))
        except BrokenProcessPool:
            if self._processes is processes:
                self._processes = None
            raise

    def close(self) -> None:
        if self._processes:
            self._processes.shutdown(cancel_futures=True)
            self._processes = None


class Workers:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.moves = Pool(limits.bot_workers)
        self.searches = Pool(limits.bot_workers, _AFTER_QUICK_MOVES)
        """For `expert` and hints, which take seconds. Every step of a quick bot's turn would wait for one."""
        self.errands = Pool(1)
        """For whatever is not a move or a hint, such as a list test, so that no game waits behind it."""

    def pool_for(self, work: Callable[..., Any], arguments: Sequence[Any]) -> Pool:
        if work is bots.think:
            _, level, *_ = arguments
            return self.searches if level == "expert" else self.moves
        return self.searches if work is hint else self.errands

    def close(self) -> None:
        self.moves.close()
        self.searches.close()
        self.errands.close()


class WorkerShare(Executor):
    """One table's or one connection's use of the workers: a job at a time, within an allowance of time.

    So the queue holds at most one job of each, and they are served in turn.
    """

    def __init__(self, workers: Workers, clock: Clock, on_slowed: Callable[[str], object]) -> None:
        self._clock = clock
        self._workers = workers
        self._on_slowed: Callable[[str], object] | None = on_slowed
        self._seconds = workers.limits.bot_seconds_per_minute
        self._allowance = Allowance(clock, self._seconds / 60, self._seconds)
        self._turn = asyncio.Lock()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job = self._run(self._workers.pool_for(fn, args), partial(fn, *args, **kwargs))
        return asyncio.run_coroutine_threadsafe(job, asyncio.get_running_loop())

    async def _run(self, pool: Pool, work: Callable[[], T]) -> T:
        while wait := self._allowance.wait(0):
            if self._on_slowed:
                limit = f"{duration(self._seconds)} of thought a minute"
                self._on_slowed(f"This server gives your bots {limit}, so they will go on more slowly.")
                self._on_slowed = None
            await sleep(self._clock, wait)
        await self._turn.acquire()
        job = asyncio.ensure_future(pool.run(work))
        # A job that has started cannot be called back, so it keeps the turn even if nobody waits for it.
        job.add_done_callback(self._settle)
        return (await asyncio.shield(job))[0]

    def _settle(self, job: asyncio.Future[tuple[Any, float]]) -> None:
        self._turn.release()
        if not job.cancelled() and not job.exception():
            self._allowance.spend(job.result()[1])
