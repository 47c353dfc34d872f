"""The file watcher. Polling would hide whether events come, so most of these tests turn it off."""

import asyncio

import pytest

from levelsmith.files import watcher
from tests.support import PATIENCE


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr(watcher, "_POLL_SECONDS", 10 * PATIENCE)


async def test_a_save_wakes_it(tmp_path, no_polling):
    wakeups = watcher.wakeups(tmp_path)
    woken = asyncio.ensure_future(anext(wakeups))
    async with asyncio.timeout(PATIENCE):
        while not woken.done():  # Nothing tells when it has begun to listen.
            (tmp_path / "a.txt").write_text("#")
            await asyncio.wait([woken], timeout=0.1)
    assert woken.exception() is None
    await wakeups.aclose()


async def test_a_nudge_wakes_it_once(no_polling):
    nudge = asyncio.Event()
    nudge.set()
    await asyncio.wait_for(anext(watcher.wakeups(nudge=nudge)), PATIENCE)
    assert not nudge.is_set()


def test_it_polls_a_folder_that_is_gone(tmp_path):
    wakeups = watcher.blocking_wakeups(tmp_path / "gone", settle=0)
    assert [next(wakeups), next(wakeups)] == [None, None]
    wakeups.close()
