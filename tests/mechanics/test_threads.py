"""The preview's calls share a level, so its verdict must answer several threads as it answers one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest

from levelsmith.lint.context import CancelledError, CancelToken
from levelsmith.play.effort import Effort
from levelsmith.play.judge import judge
from tests.mechanics import keep
from tests.mechanics.test_searches import GAMES, random_rows
from tests.preview.desk import Desk
from tests.support import EXAMPLES

THREADS = 4
CRATES = "@.B.../..B.../.###$./.#$#.E"


@pytest.fixture
def at_once():
    """Gives the answers of some threads that ask the same, and take very short turns."""

    def ask(question):
        start = Barrier(THREADS)
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(lambda _: (start.wait(), question())[1], range(THREADS)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield ask
    sys.setswitchinterval(interval)


def answers(verdict):
    return verdict.playable, verdict.moves, verdict.lost_at, verdict.unreached, set(verdict.reach.reached)


@pytest.mark.parametrize("name", GAMES)
def test_threads_that_share_a_verdict_get_the_answers_of_one(name, at_once):
    (keys, ground, pieces), random = GAMES[name], Random(name)
    for _ in range(5):
        rows = random_rows(random, ground, pieces)
        alone, shared = (keep.level(rows, *keys).verdict for _ in range(2))
        assert at_once(lambda shared=shared: answers(shared)) == [answers(alone)] * THREADS, rows


def test_threads_that_share_a_batch_get_the_answers_of_one(at_once):
    rows = "/".join(["@" + "." * 200 + "E", "#" * 202])
    for _ in range(10):
        verdict = keep.level(rows).verdict
        assert verdict.batched
        assert at_once(lambda verdict=verdict: verdict.moves) == [201] * THREADS


def test_a_world_is_drawn_for_play_by_several_calls_at_once(at_once):
    path = EXAMPLES / "quest/cave.txt"
    alone = Desk(path).call("scene", mode="play")["picture"]["drawing"]
    for _ in range(5):
        desk = Desk(path)
        desk.call("scene")
        drawings = at_once(lambda desk=desk: desk.call("scene", mode="play")["picture"]["drawing"])
        assert drawings == [alone] * THREADS


def test_a_search_that_was_cancelled_proves_no_place_out_of_reach():
    rules, cancel = keep.level(CRATES).verdict.rules, CancelToken()
    near, far = map(rules.map.board.place, [(1, 0), (4, 2)])
    assert judge(rules).reach.reaches(far)

    reach = judge(rules, effort=Effort(cancel=cancel)).reach
    assert reach.reaches(near)
    cancel.cancelled = True
    with pytest.raises(CancelledError):
        _ = reach.reached
    cancel.cancelled = False
    assert reach.reaches(far) is not False
