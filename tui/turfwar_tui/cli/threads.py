"""Threads for the bots of a local game."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from threading import Thread
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class DaemonThreads(Executor):
    """Unlike a ThreadPoolExecutor's, these are not waited for at exit, so Ctrl+C never waits for a bot."""

    def submit(self, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(*arguments, **options))
                except Exception as error:
                    future.set_exception(error)

        Thread(target=run, daemon=True).start()
        return future
