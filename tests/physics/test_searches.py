"""The swarm against the plain frame, and the quick search against the plain one, over random physics."""

from random import Random

import numpy as np
import pytest

from benchmarks import plain_physics
from levelsmith.play.effort import FULL_EFFORT, Budget
from levelsmith.play.physics import search
from levelsmith.play.physics.flood import FINE, Flood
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


def stands(rules):
    """Returns one state for each cell in which the plain search comes to a stand, with what it has done."""
    still = (each for each in plain_physics.moments(rules) if each.body.footing and not each.body.vx)
    return {(rules.place(each.body), each.progress): each for each in still if not each.progress.won}.values()


def trap_answers(seed):
    """Returns whether the quick search names a soft-lock, and whether some stand of the plain one is lost."""
    dice = Random(seed)
    floor = "".join(dice.choice("###.=" + "H%-"[seed % 3]) for _ in range(4))
    rows = f"...... ...... @....> #{floor}# " + f"#{floor.replace('=', '.')}# " * (seed % 3) + "######"
    verdict = level(rows, random_physics(dice, 15, seed % 2)).verdict
    if not verdict.playable:
        return None
    if verdict.losing_play:
        assert not any(
            each.progress.won for each in plain_physics.moments(verdict.rules, verdict.losing_play.end)
        )
        return True, True
    return False, not all(verdict.solver.search.can_win([each]) for each in stands(verdict.rules))


def test_soft_locks_are_those_of_the_plain_search():
    assert set(map(trap_answers, range(10))) - {None} == {(True, True), (False, False)}


@pytest.mark.parametrize(("gap", "playable"), [(5, True), (6, False)])
def test_a_long_level_is_searched_finely_at_its_last_jump(monkeypatch, gap, playable):
    monkeypatch.setattr(search, "_MANY_NODES", 0)
    rows = f"{'.' * 60} " * 3 + f"@{'.' * 58}> " + ("#" * 50 + "." * gap).ljust(60, "#")
    verdict = level(rows, physics(speed=6.25)).verdict
    assert verdict.playable is playable
    whole = Flood(verdict.rules, verdict.rules.first_states(), FINE, lambda progress: 0, Budget(FULL_EFFORT))
    assert (whole.until_won() is not None) is playable
    assert len(verdict.solver.search._furthest(verdict.rules.first_states()).nodes) < len(whole.nodes) * 0.7


@pytest.mark.parametrize("room", [0, 60])
def test_a_trick_of_a_few_frames_is_found_in_a_level_of_any_size(room):
    air, ground = "." * room, "#" * room
    rows = f"{air}....... {air}@.^#.H^ {ground}#...=.# {ground}......> {ground}......."
    keys = physics(speed=10.23, gravity=83, jump_height=2.62, fps=20, body=[0.8, 1], acceleration=79)
    assert level(rows, keys).verdict.playable


@pytest.mark.parametrize(("speed", "is_a_trap"), [(5.6, False), (5.8, True)])
def test_a_trap_that_only_the_longest_jump_leads_to_is_found(speed, is_a_trap):
    rows = "............. " * 4 + "..........@.> .......###### ##..........."
    assert bool(level(rows, physics(speed=speed)).verdict.losing_play) is is_a_trap
