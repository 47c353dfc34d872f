"""Spreads tasks over worker processes. Every command that uses more than one core comes here.

Each worker has a pipe of its own. The standard pools share one, so they wait for ever for a worker that is
killed while it answers. `ProcessPoolExecutor` also wakes itself with empty messages, which Wine loses.
"""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Thread
from time import perf_counter, sleep
from typing import TYPE_CHECKING, Any, TypeVar

from levelsmith.errors import WorkerError
from levelsmith.lint.context import CancelToken

if TYPE_CHECKING:  # Importing these would slow the start of the many runs that need no pool.
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from queue import SimpleQueue

State = TypeVar("State")
Task = TypeVar("Task")
Result = TypeVar("Result")

_SECONDS_TO_JUDGE_BY = 0.3
"""A shorter trial would mostly time the imports that the first task sets off."""
_SECONDS_WORTH_A_POOL = 0.75
"""About twice what the workers take to start, so that even two of them make up for it."""
_MOST_WORKERS = 61
"""Windows cannot wait for more pipes at once."""
_AHEAD_PER_WORKER = 4
"""For each worker, this many tasks are drawn ahead of the one whose result is awaited."""
_QUEUED_PER_WORKER = 2
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 10
"""A worker that is told to stop has this long to finish saving a file."""


def is_worker() -> bool:
    """Says whether this process belongs to a pool, and so may not start one."""
    started = sys.modules.get("multiprocessing")
    return started is not None and bool(started.current_process().daemon)


def cores() -> int:
    """Returns the number of cores that this process may use."""
    if is_worker():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers_for(left: int, *, done: int, seconds: float, jobs: int | None) -> int:
    """Returns how many processes should share the tasks left, after `done` of them took `seconds`.

    That is `jobs` if the user named a number, and otherwise every core once the pace shows that it pays.
    """
    if jobs is None:
        pays = seconds > _SECONDS_TO_JUDGE_BY and seconds / done * left > _SECONDS_WORTH_A_POOL
        jobs = cores() if pays else 1
    return min(jobs, left)


def spread(
    work_here: Callable[[Task], Result],
    work_in_pool: Callable[[Sequence[Task], int], Iterator[Result]],
    tasks: Sequence[Task],
    jobs: int | None = None,
) -> Generator[Result, None, None]:
    """Yields each task's result in order. Once a pool pays, `work_in_pool` gets the rest and its size."""
    seconds = 0.0
    for done, task in enumerate(tasks):
        workers = workers_for(len(tasks) - done, done=done, seconds=seconds, jobs=jobs)
        if workers > 1:
            yield from work_in_pool(tasks[done:], workers)
            return
        start = perf_counter()
        result = work_here(task)
        seconds += perf_counter() - start
        yield result


def ordered_map(
    setup: Callable[[], State],
    work: Callable[[State, Task], Result],
    tasks: Iterable[Task],
    jobs: int,
    cancel: CancelToken | None = None,
    *,
    start_method: str | None = "spawn",
    ahead: int = _AHEAD_PER_WORKER,
) -> Generator[Result, None, None]:
    """Yields `work(state, task)` for each task in order, where each worker has called `setup` for its state.

    Only a few tasks are drawn ahead, so they may be endless. Closing the generator breaks off the tasks that
    are running. What `setup` or `work` raises is raised here, and a worker that dies raises `WorkerError`.
    The functions, tasks and results must be fit to pickle; the state need not be.

    A `start_method` of None takes the platform's default, which may fork. That is quicker, but would copy
    the locks that other threads hold, so it is only for a caller that has no other thread.
    """
    cancel, waiting = cancel or CancelToken(), iter(tasks)
    replies: dict[int, _Reply] = {}
    drawn = given = 0
    with _started(min(jobs, _MOST_WORKERS), start_method) as workers:
        for worker in workers:
            worker.send((setup, work))
        while True:
            cancel.check()
            while drawn - given < len(workers) * ahead:
                idlest = min(workers, key=lambda worker: len(worker.queue))
                if len(idlest.queue) >= _QUEUED_PER_WORKER:
                    break
                try:
                    task = next(waiting)
                except StopIteration:
                    break
                idlest.queue.append(drawn)
                idlest.send((task,))
                drawn += 1
            if given == drawn:
                return
            if reply := replies.pop(given, None):
                if reply.error:
                    raise reply.error
                given += 1
                yield reply.result
            else:
                replies.update(_collect(workers))


@dataclass(frozen=True)
class _Reply:
    result: Any = None
    error: Exception | None = None


@dataclass
class _Worker:
    """The parent's end of a worker process."""

    process: "BaseProcess"
    pipe: "Connection"
    queue: deque[int] = field(default_factory=deque)
    """The numbers of the tasks that it has yet to answer."""

    def send(self, message: object) -> None:
        with _death_reported():
            self.pipe.send(message)


@contextmanager
def _death_reported() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise WorkerError(
            "a worker process ended early: it was killed, or ran out of memory. In a Python script, "
            'more than one job needs the call to stand under `if __name__ == "__main__":`'
        ) from error


def _collect(workers: Sequence[_Worker]) -> dict[int, _Reply]:
    """Waits a moment, and returns the replies that have come, by the number of their task."""
    from multiprocessing.connection import wait

    with _death_reported():
        ready = wait([each.pipe for each in workers if each.queue], _POLL_SECONDS)
        return {each.queue.popleft(): each.pipe.recv() for each in workers if each.pipe in ready}


@contextmanager
def _started(jobs: int, start_method: str | None) -> Iterator[list[_Worker]]:
    from multiprocessing import get_context

    context: Any = get_context(start_method)
    workers: list[_Worker] = []
    try:
        with _interrupts_held():
            for _ in range(jobs):
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
                    process.start()
                workers.append(_Worker(process, ours))
        yield workers
    finally:
        for worker in workers:
            with suppress(WorkerError), worker.pipe:
                worker.send(None)
        for worker in workers:
            worker.process.join(_GRACE_SECONDS)
            worker.process.kill()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Holds Ctrl-C back. It reaches the workers too, and one that is born with it held starts in peace."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Left to start with the first worker, it would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: "Connection", thresholds: tuple[int, int, int]) -> None:
    """Runs in a worker, and answers each task until its process is ended."""
    from queue import SimpleQueue

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(*thresholds)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # It is the parent's: a pipe, or the editor's protocol.
    inbox: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
    setup, work = inbox.get()
    state = None
    while True:
        (task,) = inbox.get()
        try:
            state = setup() if state is None else state
            reply = _Reply(work(state, task))
        except Exception as error:
            reply = _Reply(error=error)
        with suppress(OSError):  # The parent no longer listens, and the other thread ends the process.
            pipe.send(reply)


def _listen(pipe: "Connection", inbox: "SimpleQueue[Any]") -> None:
    """Takes messages while the worker is busy, and ends it when the parent says None or has gone."""
    from multiprocessing import parent_process
    from multiprocessing.connection import wait

    parent = parent_process()
    assert parent is not None
    try:
        with suppress(EOFError, OSError):
            while wait([pipe, parent.sentinel]) == [pipe] and (message := pipe.recv()):
                inbox.put(message)
    finally:
        while True:  # A file that is being saved defers this signal until it is whole.
            signal.raise_signal(signal.SIGTERM)
            sleep(_POLL_SECONDS)
