"""The one file watcher, for `--watch`, the preview and the language server.

File events only wake it; the caller then looks for itself at what has changed. So it makes no difference
whether an editor writes a file or renames another over it, and it also works where no events come: on a
network drive, behind a link, in another folder, or in one that was replaced.
"""

import asyncio
from collections.abc import AsyncGenerator, Generator
from contextlib import suppress
from pathlib import Path

_POLL_SECONDS = 0.5
_SETTLE_MILLISECONDS = 20
"""A save is several steps, and between two of them the file may be missing or half written."""
_EVENT_MILLISECONDS = 10
"""Events are gathered until none has come for this long."""


async def wakeups(
    folder: Path | None = None, nudge: asyncio.Event | None = None, settle: int = _SETTLE_MILLISECONDS
) -> AsyncGenerator[None, None]:
    """Yields twice a second, and also `settle` milliseconds after an event in `folder` or a `nudge`."""
    nudge = nudge or asyncio.Event()
    listener = asyncio.create_task(_nudge_on_events(folder, nudge)) if folder else None
    try:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await nudge.wait()
            await asyncio.sleep(settle / 1000)
            nudge.clear()
            yield
    finally:
        if listener:
            listener.cancel()


def blocking_wakeups(folder: Path, settle: int) -> Generator[None, None, None]:
    """Like `wakeups`, for a caller that has no event loop. Ctrl-C interrupts the caller's work as usual."""
    waiting = wakeups(folder, settle=settle)

    async def wait() -> None:
        await anext(waiting)

    with asyncio.Runner() as runner:
        while True:
            yield runner.run(wait())


async def _nudge_on_events(folder: Path, nudge: asyncio.Event) -> None:
    from watchfiles import awatch

    while True:
        with suppress(OSError):  # The folder is gone, or the system has no watches left.
            async for _ in awatch(folder, watch_filter=None, step=_EVENT_MILLISECONDS, recursive=False):
                nudge.set()
        await asyncio.sleep(_POLL_SECONDS)
