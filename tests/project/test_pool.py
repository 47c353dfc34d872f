"""The process pool. Workers import what they run, so these tests run functions of the standard library."""

import operator
import os
from contextlib import closing
from functools import partial
from itertools import count, islice
from multiprocessing import active_children
from threading import Timer

import pytest

from levelsmith.errors import WorkerError
from levelsmith.files.pool import ordered_map
from levelsmith.lint.context import CancelledError, CancelToken


def test_endless_tasks_come_back_in_order_and_closing_ends_the_workers():
    with closing(ordered_map(partial(int, "100"), operator.add, count(), 2)) as results:
        assert list(islice(results, 50)) == list(range(100, 150))
    assert active_children() == []


def test_a_failure_of_the_setup_is_raised_as_itself():
    with pytest.raises(ValueError, match="invalid literal"):
        next(ordered_map(partial(int, "x"), operator.add, [1], 1))


def test_a_dead_worker_is_an_error():
    with pytest.raises(WorkerError):
        next(ordered_map(partial(os._exit, 1), operator.add, [1], 1))


def test_tasks_and_results_larger_than_a_pipe_do_not_block_each_other():
    tasks = [bytes([number]) * 2**21 for number in range(8)]
    assert list(ordered_map(bytes, operator.add, tasks, 2)) == tasks


def test_cancelling_breaks_off_a_task_that_would_never_end():
    cancel = CancelToken()
    Timer(1, setattr, (cancel, "cancelled", True)).start()
    with pytest.raises(CancelledError):
        next(ordered_map(partial(exec, "while True: pass"), operator.add, [1], 1, cancel))
    assert active_children() == []
