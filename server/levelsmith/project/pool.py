"""Spreads tasks over worker processes. Every command that uses more than one core comes here."""

import gc
import os
import signal
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from time import sleep
from typing import TYPE_CHECKING, Any, TypeVar

from levelsmith.errors import WorkerError
from levelsmith.lint.context import CancelToken

if TYPE_CHECKING:
    from concurrent.futures import Future

State = TypeVar("State")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 61
"""Windows allows no more workers than this."""
_QUEUED_PER_WORKER = 4
_POLL_SECONDS = 0.05
"""This long passes between two looks at whether the work is still wanted."""


def cores() -> int:
    """Returns the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    setup: Callable[[], State],
    work: Callable[[State, Task], Result],
    tasks: Iterable[Task],
    jobs: int,
    cancel: CancelToken | None = None,
    *,
    start_method: str | None = "spawn",
) -> Generator[Result, None, None]:
    """Yields `work(state, task)` for each task in order, where each worker has called `setup` for its state.

    Only a few tasks are drawn ahead, so they may be endless. Closing the generator breaks off the tasks that
    are running. What `setup` or `work` raises is raised here, and a worker that dies raises `WorkerError`.
    The functions, tasks and results must be fit to pickle; the state need not be.

    A `start_method` of None takes the platform's default, which may fork. That is quicker, but would copy
    the locks that other threads hold, so it is only for a caller that has no other thread.
    """
    # These would slow the start of the many runs that need no pool.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    jobs, context, cancel = min(jobs, _MOST_WORKERS), get_context(start_method), cancel or CancelToken()
    stopped = context.RawValue("b", 0)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (setup, work, stopped, gc.get_threshold()))
    waiting: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            with _interrupts_held():
                waiting.append(pool.submit(_run, task))
            if len(waiting) >= jobs * _QUEUED_PER_WORKER:
                yield _result(waiting.popleft(), cancel)
        while waiting:
            yield _result(waiting.popleft(), cancel)
    except BrokenProcessPool as error:
        raise WorkerError(
            "a worker process ended early: it was killed, or ran out of memory. In a Python script, "
            'more than one job needs the call to stand under `if __name__ == "__main__":`'
        ) from error
    finally:
        stopped.value = 1
        with _interrupts_held():
            pool.shutdown(cancel_futures=True)


def _result(future: "Future[Result]", cancel: CancelToken) -> Result:
    from concurrent.futures import wait

    while not wait([future], _POLL_SECONDS).done:
        cancel.check()
    return future.result()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Holds Ctrl-C back. It reaches the workers too, and one that is born with it held starts in peace."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@dataclass
class _Worker:
    setup: Callable[[], Any]
    work: Callable[[Any, Any], Any]
    state: Any = None
    is_busy: bool = False

    def run(self, task: object) -> Any:
        self.is_busy = True
        try:
            if self.state is None:  # Done with the first task, it can fail and be broken off like one.
                self.state = self.setup()
            return self.work(self.state, task)
        finally:
            self.is_busy = False

    def interrupt(self, *_: object) -> None:
        """Breaks off a task and nothing else: half a result in the pipe would make the parent wait."""
        if self.is_busy:
            self.is_busy = False
            raise KeyboardInterrupt


_worker: _Worker


def _start_worker(
    setup: Callable[[], Any], work: Callable[[Any, Any], Any], stopped: Any, thresholds: tuple[int, int, int]
) -> None:
    global _worker
    _worker = _Worker(setup, work)
    signal.signal(signal.SIGINT, _worker.interrupt)
    gc.set_threshold(*thresholds)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # It is the parent's: a pipe, or the editor's protocol.
    Thread(target=_obey_parent, args=[stopped], daemon=True).start()


def _obey_parent(stopped: Any) -> None:
    """Stops the worker when the parent says so or has gone. One that is killed cannot say anything."""
    from multiprocessing import parent_process

    parent = parent_process()
    while parent and parent.is_alive():
        parent.join(_POLL_SECONDS)
        if stopped.value:
            interrupt_main()
    while _worker.is_busy:  # It may be saving a file, and finishes that first.
        interrupt_main()
        sleep(_POLL_SECONDS)
    os._exit(1)


def _run(task: object) -> Any:
    return _worker.run(task)
