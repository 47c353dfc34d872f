"""A level that is cut into a layout of maps is judged as the whole is."""

import os
from collections import Counter
from random import Random

import pytest

from levelsmith.play.effort import Effort
from levelsmith.play.search import PlainSearch
from levelsmith.play.solver import Solver
from levelsmith.project.workspace import Workspace
from tests.mechanics import keep
from tests.mechanics.test_searches import random_rows
from tests.worlds.quests import files

ROUNDS = int(os.environ.get("LEVELSMITH_ROUNDS", "25"))
GAMES = {
    "keys": ((), "....###>", "E$kkDDDbFTT"),
    "switches": ((), ".....##v", "E$s+-_GGgzZoOkD"),
    "diagonals": (("diagonals = true", 'goal = "items-then-exit"'), "..###", "E$$kDDsG"),
    "crates and ice": ((), ".....#~", "EB_GkD"),
    "platformer": ((keep.JUMP, "pits = true", "jump = [1, 2]"), ".....###=", "E$kDsG"),
}


def summary(verdict):
    trap = verdict.losing_play
    return verdict.playable, verdict.moves, trap and len(trap.steps), len(verdict.unreached)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_cut_level_is_judged_as_the_whole(folder, name):
    (keys, ground, pieces), random, outcomes = GAMES[name], Random(name), Counter()
    for _ in range(ROUNDS):
        rows = random_rows(random, ground, pieces, (6, 5))
        x, y, lines = random.randint(1, 5), random.randint(1, 4), rows.split("/")
        maps = {
            f"{row}{column}": "/".join(line[across] for line in lines[down])
            for row, down in (("n", slice(y)), ("s", slice(y, None)))
            for column, across in (("w", slice(x)), ("e", slice(x, None)))
        }
        top = folder(files(maps, 'layout = [["nw", "ne"], ["sw", "se"]]', *keys))
        cut = Workspace().open(top / "nw.txt").document.whole_world().generate(0).verdict
        whole = keep.level(rows, *keys).verdict
        assert summary(cut) == summary(whole), rows
        plain = Solver(cut.rules, Effort(10**6), PlainSearch)
        assert plain.can_win(cut.rules.arrivals(cut.map.starts[0])) is bool(cut.playable), rows
        outcomes[cut.playable] += 1
    assert outcomes[True]
    assert outcomes[False]
