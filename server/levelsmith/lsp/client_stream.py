"""The client's messages on standard input, which one thread reads in large pieces."""

import asyncio
import os
import sys
from contextlib import suppress
from threading import Thread

_PIECE = 2**16


class ClientStream(asyncio.StreamReader):
    """pygls's own reader makes three trips to a thread for each message, which a burst makes felt."""

    def __init__(self) -> None:
        super().__init__()
        arguments = _take_standard_input(), asyncio.get_running_loop()
        Thread(target=self._pump, args=arguments, name="client", daemon=True).start()

    async def readexactly(self, n: int) -> bytes:
        await asyncio.sleep(0)  # A request must see its buffer before the next edit is made.
        return await super().readexactly(n)

    def _pump(self, descriptor: int, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop closes at `exit`, and the client may write after that.
            with suppress(OSError):
                while piece := os.read(descriptor, _PIECE):
                    loop.call_soon_threadsafe(self.feed_data, piece)
            loop.call_soon_threadsafe(self.feed_eof)


def _take_standard_input() -> int:
    """Returns a private descriptor for the client's stream, and leaves the null device in its place.

    A thread is always waiting to read that stream. On Windows, whatever else touches it waits behind that
    read, and NumPy's libraries inspect standard input as they load (numpy/numpy#24290).
    """
    descriptor, null = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, sys.stdin.fileno())
    os.close(null)
    return descriptor
