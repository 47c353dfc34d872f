"""A queue for work that nobody has asked for, so that a request finds the threads free."""

import asyncio
from math import inf
from time import monotonic

_BURST = 0.02
"""Tasks that arrive within this many seconds of each other are part of one burst."""


class Lane:
    """Admits one task at a time. The newest goes first, since the user is looking at its file.

    None goes in during a burst, because a busy thread slows the reading of the client's other messages.
    """

    def __init__(self) -> None:
        self._is_taken = False
        self._waiting: list[asyncio.Future[None]] = []
        self._calm_at = -inf

    async def __aenter__(self) -> None:
        self._calm_at = monotonic() + _BURST
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        if not self._is_taken:
            self._admit_next()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._admit_next()
            raise

    async def __aexit__(self, *details: object) -> None:
        self._admit_next()

    def _admit_next(self) -> None:
        self._is_taken = True
        if (delay := self._calm_at - monotonic()) > 0:
            asyncio.get_running_loop().call_later(delay, self._admit_next)
            return
        while self._waiting:
            if not (turn := self._waiting.pop()).cancelled():
                turn.set_result(None)
                return
        self._is_taken = False
