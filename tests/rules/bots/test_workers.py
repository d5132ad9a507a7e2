import multiprocessing
import operator
import os
from functools import partial

import pytest

from turfwar_rules.bots.workers import WorkerDied, in_order


def test_results_come_in_order_and_the_workers_end_with_the_iteration():
    before = set(multiprocessing.active_children())
    results = in_order(operator.neg, 10**9, 2)
    assert [next(results) for _ in range(5)] == [0, -1, -2, -3, -4]
    results.close()
    assert set(multiprocessing.active_children()) == before


def test_a_worker_that_is_killed_is_reported_and_the_other_is_ended():
    before = set(multiprocessing.active_children())
    results = in_order(operator.neg, 10**9, 2)
    next(results)
    (set(multiprocessing.active_children()) - before).pop().kill()
    with pytest.raises(WorkerDied, match="A worker process was killed by signal"):
        sum(results)
    assert set(multiprocessing.active_children()) == before


def test_a_worker_that_exits_early_is_reported():
    with pytest.raises(WorkerDied, match="ended with status 0, with 0 of 3 done"):
        list(in_order(os._exit, 3, 1))


def test_an_error_comes_back_with_the_workers_traceback():
    with pytest.raises(ZeroDivisionError) as caught:
        list(in_order(partial(operator.truediv, 1), 3, 1))
    assert "in _serve" in caught.value.__notes__[0]
