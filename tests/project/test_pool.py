"""The process pool. Workers import what they run, so these tests run functions of the standard library."""

import operator
import os
from contextlib import closing
from functools import partial
from itertools import count, islice
from multiprocessing import active_children
from threading import Thread

import pytest

from levelsmith.errors import WorkerError
from levelsmith.files import pool
from levelsmith.files.pool import ordered_map, spread, workers_for
from levelsmith.lint.context import CancelledError, CancelToken
from tests.support import until


def test_endless_tasks_come_back_in_order_and_closing_ends_the_workers():
    with closing(ordered_map(partial(int, "100"), operator.add, count(), 2)) as results:
        assert list(islice(results, 50)) == list(range(100, 150))
    assert active_children() == []


@pytest.mark.parametrize(
    ("left", "done", "seconds", "jobs", "workers"),
    [
        pytest.param(1000, 0, 0, None, 1, id="nothing is known yet"),
        pytest.param(1000, 1, 0.1, None, 1, id="the first task may have been slow to warm up"),
        pytest.param(100, 100, 0.5, None, 1, id="little is left"),
        pytest.param(1000, 100, 0.5, None, 8, id="much is left"),
        pytest.param(3, 1, 5, None, 3, id="fewer tasks than cores"),
        pytest.param(1000, 0, 0, 4, 4, id="the user asks for workers"),
        pytest.param(1000, 1, 5, 1, 1, id="the user asks for none"),
    ],
)
def test_when_a_pool_pays(monkeypatch, left, done, seconds, jobs, workers):
    monkeypatch.setattr(pool, "cores", lambda: 8)
    assert workers_for(left, done=done, seconds=seconds, jobs=jobs) == workers


def test_work_begins_here_and_the_pool_gets_the_rest(eager_pool):
    in_pool = partial(ordered_map, partial(int, "100"), operator.add)
    assert list(spread(operator.neg, in_pool, [1, 2, 3])) == [-1, 102, 103]


def test_a_failure_of_the_setup_is_raised_as_itself():
    with pytest.raises(ValueError, match="invalid literal"):
        next(ordered_map(partial(int, "x"), operator.add, [1], 1))


def test_a_dead_worker_is_an_error():
    with pytest.raises(WorkerError):
        next(ordered_map(partial(os._exit, 1), operator.add, [1], 1))


def test_tasks_and_results_larger_than_a_pipe_do_not_block_each_other():
    tasks = [bytes([number]) * 2**21 for number in range(8)]
    assert list(ordered_map(bytes, operator.add, tasks, 2)) == tasks


def test_cancelling_breaks_off_a_task_that_would_never_end(tmp_path):
    cancel, sign = CancelToken(), tmp_path / "begun"
    endless = f"open({str(sign)!r}, 'w').close()\nwhile True: pass"

    def cancel_once_begun():
        until(sign.exists, "the task to begin")
        cancel.cancelled = True

    Thread(target=cancel_once_begun).start()
    with pytest.raises(CancelledError):
        next(ordered_map(partial(exec, endless), operator.add, [1], 1, cancel))
    assert active_children() == []
