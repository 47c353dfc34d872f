"""Every quick search is held against the plain one, which knows nothing but `Game.step`."""

import csv
import os
from collections import Counter
from random import Random

import pytest

import levelsmith
from levelsmith.kit.stitched.verdict import fails
from levelsmith.play.effort import Effort
from levelsmith.play.plain_search import PlainSearch
from levelsmith.play.replay import play, replay
from levelsmith.play.solver import Solver
from tests.mechanics import keep
from tests.mechanics.keep import JUMP, NO_SOFT_LOCK
from tests.support import shared

ROUNDS = int(os.environ.get("LEVELSMITH_ROUNDS", "40"))
GOALS = ["exit", "items", "items-then-exit"]
GAMES = {
    "gates": ((), "....###", "EE$cccCCbFFkX"),
    "doors": ((), "....###", "E$$kkkDDDJJJ"),
    "everything": ((), ".....###^~~", "E$$kkDDbF>vTTi"),
    "teleport to a lock": ((), ".....##~", "E$tFbkD"),
    "one-way collecting": ((), "....##>v", "E$$$$@"),
    "platformer": ((JUMP, "jump = [1, 2]"), ".....###=H^", "E$$$$"),
    "platformer without a jump": ((JUMP, "jump = [0, 2]", "pits = true"), "....##HH", "E$$@"),
    "platformer with headroom": ((JUMP, "headroom = true"), ".....###^", "E$$kD"),
    "platformer with locks": ((JUMP, "jump = [1, 2]"), ".....###=", "E$$kkDJJbFTT"),
}


def random_rows(random, ground, pieces, size=(7, 4)):
    cells = random.choices(ground, k=size[0] * size[1])
    pieces = ["@", *(piece for piece in pieces if random.random() < 0.8)]
    for index, piece in zip(random.sample(range(len(cells)), len(pieces)), pieces, strict=True):
        cells[index] = piece
    return "/".join("".join(cells[start : start + size[0]]) for start in range(0, len(cells), size[0]))


def shortest_soft_lock(game, plain):
    sound = PlainSearch(game, [place for place in game.starts if game.start(place) in plain.winnable], 10**6)
    lost = (moves for state, moves in sound.distances.items() if state not in sound.winnable)
    return min(lost, default=None)


def compare(rows, keys, outcomes):
    level = keep.level(rows, *keys, NO_SOFT_LOCK)
    proof, game = level.proof, level.game
    plain = PlainSearch(game, game.starts, 10**6)
    fewest = min((moves for state, moves in plain.distances.items() if state.won), default=None)
    assert level.playable is (fewest is not None)
    assert set(proof.reach.reached) == PlainSearch(game.endless, game.starts, 10**6).reached
    rules = {problem.rule for problem in level.problems}
    assert level.playable or rules & {"unplayable", "unreachable-item", "dead-box", "box-count"}
    assert not (level.playable and "unplayable" in rules)
    lock = proof.soft_lock
    assert lock.is_decided
    assert (len(lock.play.moves) if lock.play else None) == shortest_soft_lock(game, plain)
    if lock.play:
        start = plain.starts[proof.starts.index(lock.play.start)]
        assert replay(game, start, lock.play.moves).end not in plain.winnable
    if fewest is not None:
        assert play(game, proof.solution.play.letters).end.won
        assert Solver(game, Effort()).solve(*plain.starts, best=False).play.end.won
        if not game.mechanics.boxes:
            assert level.metrics["route_length"] == fewest
    solver = Solver(game, Effort())
    for state in list(plain.distances)[:: max(len(plain.distances) // 8, 1)]:
        assert solver.solve(state).winnable is (state in plain.winnable)
    if not game.mechanics.boxes:
        for states in (1, 10_000):
            verdict = fails(level.blueprint, level.blueprint.proof(b"", Effort(states)))
            assert verdict is (fewest is None or lock.play is not None)
    outcomes["lost" if fewest is None else "soft-lock" if lock.play else "sound"] += 1
    return level


@pytest.mark.parametrize("name", GAMES)
def test_the_quick_searches_agree_with_the_plain_one(name):
    random, outcomes = Random(name), Counter()
    keys, ground, pieces = GAMES[name]
    for _ in range(ROUNDS):
        rows, goal = random_rows(random, ground, pieces), f'goal = "{random.choice(GOALS)}"'
        compare(rows, (*keys, goal), outcomes)
    assert 0 < outcomes["lost"] < ROUNDS


def fewest_pushes(game):
    """Searches one push at a time, with every step a state of its own."""
    layer, seen, pushes = [game.start()], {game.start()}, 0
    while layer:
        following = []
        for state in layer:
            if state.won:
                return pushes
            for _, (after, _) in game.moves(state):
                if after.boxes != state.boxes:
                    following.append(after)
                elif after not in seen:
                    seen.add(after)
                    layer.append(after)
        layer, pushes = [state for state in dict.fromkeys(following) if state not in seen], pushes + 1
        seen.update(layer)
    return None


@pytest.mark.parametrize(
    ("goal", "ground", "pieces"),
    [
        ("targets", ".......#", "BBxx"),
        ("targets", ".........#", "*Bx"),
        ("targets", "........#~", "BBxkD>"),
        ("exit", "...##", "BBBE$kDTT"),
    ],
)
def test_boxes_take_the_fewest_pushes(goal, ground, pieces):
    random, outcomes = Random(pieces), Counter()
    for _ in range(ROUNDS):
        rows = random_rows(random, ground, pieces, (5, 4))
        level = compare(rows, [f'goal = "{goal}"'], outcomes)
        if level.game.mechanics.boxes:
            assert level.metrics.get("pushes") == fewest_pushes(level.game)
    assert 0 < outcomes["lost"] < ROUNDS


def test_a_search_that_is_cut_short_never_guesses():
    random, outcomes = Random(1), Counter()
    for _ in range(ROUNDS * 2):
        rows = random_rows(random, "....###", "E$$kkkDDDDB")
        whole, cut = (keep.level(rows, NO_SOFT_LOCK, states=states) for states in (200_000, 2))
        assert cut.playable in (None, whole.playable)
        assert set(cut.proof.unreached) <= set(whole.proof.unreached)
        rules = [{problem.rule for problem in each.problems} for each in (whole, cut)]
        assert rules[0] == rules[1] or (rules[1] - rules[0] == {"undecided"})
        outcomes[cut.playable] += 1
    assert len(outcomes) == 3


def test_the_corpus_of_mechanics(tmp_path):
    table = shared("corpus/mechanics/table.toml").read_text()
    for goal in GOALS:
        (tmp_path / f"{goal}.toml").write_text(
            table.replace('goal = "exit"', f'goal = "{goal}"\n{NO_SOFT_LOCK}')
        )
    with shared("corpus/mechanics/cases.tsv").open() as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert len(cases) == 300
    for case in cases:
        file = levelsmith.parse(
            case["rows"].replace("/", "\n"), "keep", config=tmp_path / f"{case['goal']}.toml"
        )
        level, rules = file.generate(), {finding.rule for finding in file.check()}
        assert (level.playable, level.metrics["route_length"]) == (
            bool(case["moves"]),
            int(case["moves"] or 0),
        ), case
        assert ("soft-lock" in rules, "undecided" in rules) == (case["soft_lock"] == "yes", False), case
        assert level.play(level.details["moves"]).won is level.playable


def test_the_dungeons_of_zelda():
    levels = [levelsmith.load(shared(f"corpus/games/zelda/zelda_lvl{n}.txt")) for n in range(5)]
    assert [level.generate().metrics["route_length"] for level in levels] == [23, 31, 30, 23, 19]
    assert not any(level.check() for level in levels)
