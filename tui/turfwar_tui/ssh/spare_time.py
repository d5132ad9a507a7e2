"""Work that can wait for anybody's key: animation, and showing other people's moves."""

import asyncio
from collections import deque
from collections.abc import Callable


class SpareTime:
    """Runs its jobs in order, and between any two of them lets every key that has come in be answered."""

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], object]] = deque()

    def add(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._queue_up()

    def _queue_up(self) -> None:
        # In one turn of the loop, timers run after the sockets are read. In the next, the tasks which those
        # reads woke are ahead in the queue.
        loop = asyncio.get_running_loop()
        loop.call_later(0, loop.call_soon, self._run_one)

    def _run_one(self) -> None:
        try:
            self._jobs[0]()
        finally:
            self._jobs.popleft()
            if self._jobs:
                self._queue_up()
