"""Work in threads that stops once nobody waits for it, even in a document that many calls share."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from time import thread_time
from typing import Any, TypeVar

from levelsmith.kit.interface import Document
from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.preview.request import Job
from levelsmith.project.workspace import LoadedFile

Result = TypeVar("Result")

_SECONDS_BEFORE_A_DRAFT = 0.03
_JOB: ContextVar[Job | None] = ContextVar("job", default=None)


class Deadline(CancelToken):
    """Cancels a search that has worked for longer than a keystroke can wait."""

    _end: float | None = None

    def check(self) -> None:
        now = thread_time()
        self._end = self._end or now + _SECONDS_BEFORE_A_DRAFT
        if now > self._end:
            raise CancelledError


class _Relay(CancelToken):
    def check(self) -> None:
        if job := _JOB.get():
            job.cancel.check()


async def in_thread(work: Callable[[CancelToken], Result]) -> Result:
    """Keeps the event loop free. The token is set as soon as nobody waits for the result."""
    token = CancelToken()
    try:
        return await asyncio.to_thread(work, token)
    finally:
        token.cancelled = True


def interruptible(file: LoadedFile) -> Document[Any]:
    """Returns the file's document, with the effort that `generate` gives it."""
    effort = file.searching().document.effort

    def report(states: int) -> None:
        if states and (job := _JOB.get()):
            job.report(states, effort.states)

    return file.document.with_effort(replace(effort, cancel=_Relay(), progress=report))


@contextmanager
def searching_for(job: Job) -> Iterator[None]:
    token = _JOB.set(job)
    try:
        yield
    finally:
        _JOB.reset(token)
