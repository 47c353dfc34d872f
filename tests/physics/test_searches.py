"""The swarm against the plain frame, and the quick search against the plain one, over random physics."""

from random import Random

import numpy as np
import pytest

from benchmarks import plain_physics
from levelsmith.play.effort import FULL_EFFORT, Budget
from levelsmith.play.physics.frame import Body
from levelsmith.play.physics.rules import Moment
from levelsmith.play.physics.stages import OFFSET, STAGE, Stages
from levelsmith.play.physics.swarm import Swarm
from tests.physics.games import level, physics

pytestmark = pytest.mark.slow


def random_physics(dice, fps, extras):
    numbers = {
        "fps": fps,
        "speed": round(dice.uniform(3, 12), 2),
        "gravity": round(dice.uniform(30, 90), 1),
        "jump_height": round(dice.uniform(0.8, 3), 2),
        "body": [dice.choice([0.4, 0.8, 1, 1.3]), dice.choice([0.6, 0.9, 1, 1.7])],
    }
    choices = [
        {"acceleration": dice.randint(20, 80), "drag": dice.choice([None, 3])},
        {"fall_gravity": dice.randint(40, 150), "max_fall": dice.randint(8, 40)},
        {"short_hops": "true"},
        {"coyote": 0.15},
        {"air_jumps": 1},
        {"wall_jump": [dice.randint(0, 14), dice.randint(8, 14)]},
        {"dash": f"{{ speed = 14, time = 0.15, directions = {dice.choice([2, 8])} }}"},
        {"hazard_inset": 0.3},
    ]
    for each in dice.sample(choices, extras):
        numbers |= each
    return physics(**numbers) + "\nwith.boots.speed = 13"


def random_rows(dice, width, height, pieces):
    cells = [[dice.choice("." * 16 + "####" + pieces) for _ in range(width)] for _ in range(height)]
    row = dice.randrange(2, height)
    cells[row - 2][:2], cells[row - 1][:2], cells[row][0] = "..", "@.", "#"
    cells[dice.randrange(height)][-1] = ">"
    return " ".join(map("".join, cells))


@pytest.mark.parametrize("seed", range(30))
def test_a_swarm_moves_as_each_of_its_bodies_does(seed):
    dice = Random(seed)
    rows = random_rows(dice, 10, 8, "=HH^%--SkD/G").replace(".", "T", 1)[::-1].replace(".", "T", 1)[::-1]
    rows = rows.replace(">", ".")
    rules = level(rows, random_physics(dice, dice.choice([10, 30, 60]), 5)).verdict.rules
    stages = Stages(rules, lambda progress: progress, Budget(FULL_EFFORT))
    [start], choices = rules.first_states(), plain_physics.all_keys(rules)
    spots = (rules.standing_at(place, start.progress) for place in range(len(rules.map.board.cells)))
    starts = [Moment(body, start.progress) for body in spots if body]
    states = dice.choices(starts, k=30)
    for _ in range(20):
        keys = dice.choices(choices, k=len(states))
        bodies = np.array([[*body, stages.number(progress)] for body, progress in states]).T.copy()
        offsets, motion = stages.facts[OFFSET].take(bodies[STAGE]), rules.motion(start.progress)
        swarm, is_alive = Swarm(bodies, np.array(keys), offsets, motion, stages.terrains), np.ones(30, bool)
        for _ in range(dice.randint(1, 4)):
            swarm.advance()
            is_alive &= ~swarm.are_hurt()
            stages.meet(swarm, is_alive)
            states = [state and rules.tick(state, held) for state, held in zip(states, keys, strict=True)]
        columns = zip(bodies.T.tolist(), is_alive, strict=True)
        moved = [
            Moment(Body(*each[:STAGE]), stages.progress[each[STAGE]]) if ok else None for each, ok in columns
        ]
        assert moved == states
        states = [state or dice.choice(starts) for state in states]


def disagreement(seed):
    """A play that the quick search finds is replayed, so only one that it misses can be wrong."""
    dice = Random(seed)
    rows, keys = (
        random_rows(dice, 7, 5, "=^" + dice.choice("H%-SbkD")),
        random_physics(dice, 20, seed % 3),
    )
    verdict = level(rows, keys).verdict
    if verdict.playable:
        assert verdict.solution.play.won
        return None
    assert verdict.playable is False
    return (rows, keys) if plain_physics.can_win(verdict.rules) else False


def test_the_quick_search_wins_what_the_plain_one_does():
    answers = list(map(disagreement, range(20)))
    assert not list(filter(None, answers))
    assert min(answers.count(None), answers.count(False)) >= 4
