"""Surveys batches of seeds in other processes."""

import os
import signal
from _thread import interrupt_main
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from levelsmith.errors import LevelsmithError
from levelsmith.formats import table
from levelsmith.formats.interface import Document
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.project.analysis.batch import Batch, survey
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Source

_QUEUED_PER_WORKER = 4
_PATIENCE = 0.05
"""The seconds between two looks at whether the work is still wanted."""


@dataclass(frozen=True)
class Recipe:
    """Text and options, from which a worker loads the same document whatever is on the disk by then."""

    entry: table.Entry
    source: Source
    neighbours: Folder
    """It brings along the unsaved buffers, and the neighbours as they were first read."""
    options: object
    level: str | None

    def load(self) -> Document[Any]:
        document = self.entry.format.load(self.source, self.neighbours, self.options)
        return document if self.level is None else document.select(self.level)


def survey_in_pool(
    recipe: Recipe, batches: Iterable[range], mapped: range, jobs: int, cancel: CancelToken
) -> Generator[Batch, None, None]:
    """In order. Close it to stop the workers."""
    # A fork would copy the locks that the other threads of a language server hold.
    context = get_context("spawn")
    stopped = context.RawValue("b", 0)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (recipe, stopped))
    waiting: deque[Future[Batch]] = deque()
    try:
        for seeds in batches:
            with _interrupts_held():
                waiting.append(pool.submit(_survey, seeds, mapped))
            if len(waiting) >= jobs * _QUEUED_PER_WORKER:
                yield _result(waiting.popleft(), cancel)
        while waiting:
            yield _result(waiting.popleft(), cancel)
    except BrokenProcessPool as error:
        raise LevelsmithError(
            "a worker process ended early: it may have run out of memory, so try fewer jobs. "
            'In a script, call analyze under `if __name__ == "__main__":`'
        ) from error
    finally:
        stopped.value = 1
        with _interrupts_held():
            pool.shutdown(cancel_futures=True)


def _result(future: Future[Batch], cancel: CancelToken) -> Batch:
    while not wait([future], _PATIENCE).done:
        cancel.check()
    return future.result()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C reaches the workers too. One that is born with it held prints no traceback while it starts."""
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
    document: Document[Any]
    is_surveying: bool = False

    def interrupt(self, *_: object) -> None:
        """Only a survey is broken off. Half a result in the pipe would make the parent wait for ever."""
        if self.is_surveying:
            self.is_surveying = False
            raise CancelledError


_worker: _Worker


def _start_worker(recipe: Recipe, stopped: Any) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # It is the parent's: a pipe, or the editor's protocol.
    Thread(target=_obey_parent, args=[stopped], daemon=True).start()
    _worker = _Worker(recipe.load())
    signal.signal(signal.SIGINT, _worker.interrupt)


def _obey_parent(stopped: Any) -> None:
    """One batch can take many seconds. And a parent that is killed cannot say that it has gone."""
    parent = parent_process()
    while parent and parent.is_alive():
        parent.join(_PATIENCE)
        if stopped.value:
            interrupt_main()
    os._exit(1)


def _survey(seeds: range, mapped: range) -> Batch:
    _worker.is_surveying = True
    try:
        return survey(_worker.document, seeds, mapped, CancelToken())
    finally:
        _worker.is_surveying = False
