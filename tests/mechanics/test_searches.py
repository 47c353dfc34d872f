"""Every quick search is held against the plain one, which knows nothing but the rules."""

import csv
import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import levelsmith
from levelsmith.play.effort import Budget, Effort
from levelsmith.play.replay import play
from levelsmith.play.search import PlainSearch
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
    "levers": ((), "....###", "E$ssGGggzZZkD"),
    "switches": ((), ".....###>", "E$s+-_GGgoOkDD3TT"),
    "levers among keys": ((), "....###", "E$$sGgkkDDDbFX"),
    "diagonals": (("diagonals = true",), "..###v", "E$$kDDsG_TTt"),
    "doorways": ((), "....###", "E$TTTTkDsG"),
    "platformer": ((JUMP, "jump = [1, 2]", "pits = false"), ".....###=H^", "E$$$$"),
    "platformer without a jump": ((JUMP, "jump = [0, 2]", "pits = true"), "....##HH", "E$$@"),
    "platformer with spikes": ((JUMP, "pits = false"), ".....###^", "E$$kD@"),
    "platformer in the air": ((JUMP, "pits = true"), "..........##^", "E$$kbFTT"),
    "platformer with locks": ((JUMP, "jump = [1, 2]", "pits = false"), ".....###=", "E$$kkDJJbFTT"),
}


def random_rows(random, ground, pieces, size=(7, 4)):
    cells = random.choices(ground, k=size[0] * size[1])
    pieces = ["@", *(piece for piece in pieces if random.random() < 0.8)]
    for index, piece in zip(random.sample(range(len(cells)), len(pieces)), pieces, strict=True):
        cells[index] = piece
    return "/".join("".join(cells[start : start + size[0]]) for start in range(0, len(cells), size[0]))


def compare(rows, keys, outcomes):
    level = keep.level(rows, *keys, NO_SOFT_LOCK)
    verdict, rules = level.verdict, level.verdict.rules
    if not rules.map.has_goal:
        assert (level.playable, level.is_judged) == (None, False)
        return level
    plain = Solver(rules, Effort(10**6), PlainSearch)
    assert not isinstance(verdict.solver.search, PlainSearch) or (
        rules.has_gravity and rules.map.mechanics.doorways
    )
    best = plain.solve([arrival for start in rules.map.starts for arrival in rules.arrivals(start)])
    assert level.playable is (best is not None), rows
    broken = {problem.rule for problem in level.problems}
    assert level.playable or broken & {"unplayable", "unreachable-item", "dead-box", "box-count"}
    assert not (level.playable and "unplayable" in broken)
    compare_reach(verdict, rows)

    alive = [start for start in rules.map.starts if plain.can_win(rules.arrivals(start))]
    assert ("dead-start" in broken) is (0 < len(alive) < len(rules.map.starts)), rows
    trap = plain.soft_lock([rules.arrivals(start)[-1] for start in alive]).play
    assert verdict.soft_lock is not None
    assert (verdict.losing_play and len(verdict.losing_play.steps)) == (trap and len(trap.steps)), rows
    if trap:
        assert plain.can_win(verdict.losing_play.steps[-1:]) is False, rows
    if best:
        assert play(rules, verdict.solution.play.letters).won
        assert Solver(rules, Effort()).solve([best.play.arrival], best=False).play.won
        assert rules.map.mechanics.boxes or level.metrics["route_length"] == len(best.play.steps), rows

    solver, random, step = Solver(rules, Effort()), Random(rows), rules.arrivals(rules.map.starts[0])[-1]
    for _ in range(8):
        step = random.choice(list(rules.moves(step.state)) or [step])
        assert (solver.solve([step]) is not None) is plain.can_win([step]), rows
    outcomes["lost" if best is None else "soft-lock" if trap else "sound"] += 1
    return level


def compare_reach(verdict, rows):
    """The rules list a path to each pickup and landing, so only other cells in the air may be missing."""
    rules = verdict.rules.on(verdict.map.without_goal())
    if rules.has_gravity:
        rules = rules.on(replace(rules.map, items=[*rules.map.items, *verdict.demands.exits]))
    arrivals = [arrival for start in rules.map.starts for arrival in rules.arrivals(start)]
    paths = PlainSearch(rules, Budget(Effort(10**6))).explore([arrival.state for arrival in arrivals])
    plain = set().union(*paths, *(arrival.path for arrival in arrivals))
    reached = set(verdict.reach.reached)
    assert plain <= reached, rows
    for place in reached - plain:
        assert rules.has_gravity, rows
        assert not rules.map.board.is_supported(place), rows
        assert place not in verdict.wanted, rows


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_quick_searches_agree_with_the_plain_one(name):
    random, outcomes = Random(name), Counter()
    keys, ground, pieces = GAMES[name]
    for _ in range(ROUNDS):
        rows, goal = (
            random_rows(random, ground, pieces, (6, 6) if JUMP in keys else (7, 4)),
            f'goal = "{random.choice(GOALS)}"',
        )
        compare(rows, (*keys, goal), outcomes)
    assert 0 < outcomes["lost"] < ROUNDS


def fewest_pushes(game):
    """Searches one push at a time, with every step a state of its own."""
    layer = game.first_states()
    seen, pushes = set(layer), 0
    while layer:
        following = []
        for state in layer:
            if state.won:
                return pushes
            for after in (step.state for step in game.moves(state)):
                if after.boxes != state.boxes:
                    following.append(after)
                elif after not in seen:
                    seen.add(after)
                    layer.append(after)
        layer, pushes = [state for state in dict.fromkeys(following) if state not in seen], pushes + 1
        seen.update(layer)
    return None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "ground", "pieces"),
    [
        ("targets", ".......#", "BBxx"),
        ("targets", ".........#", "*Bx"),
        ("targets", "........#~", "BBxkD>"),
        ("exit", "...##", "BBBE$kDTT"),
        ("exit", "....#", "BE__GGgs"),
    ],
)
def test_boxes_take_the_fewest_pushes(goal, ground, pieces):
    random, outcomes = Random(pieces), Counter()
    for _ in range(ROUNDS):
        rows = random_rows(random, ground, pieces, (5, 4))
        level = compare(rows, [f'goal = "{goal}"'], outcomes)
        if level.verdict.map.mechanics.boxes:
            assert level.metrics.get("pushes") == fewest_pushes(level.verdict.rules)
    assert 0 < outcomes["lost"] < ROUNDS


@pytest.mark.slow
def test_a_search_that_is_cut_short_never_guesses():
    random, outcomes = Random(1), Counter()
    for _ in range(ROUNDS * 2):
        rows = random_rows(random, "....###", "E$$kkkDDDDB")
        whole, cut = (keep.level(rows, NO_SOFT_LOCK, states=states) for states in (200_000, 2))
        assert cut.playable in (None, whole.playable)
        assert set(cut.verdict.unreached) <= set(whole.verdict.unreached)
        rules = [{problem.rule for problem in each.problems} for each in (whole, cut)]
        assert rules[0] == rules[1] or rules[1] - rules[0] == {"undecided"}, rows
        outcomes[cut.playable] += 1
    assert len(outcomes) == 3


@pytest.mark.slow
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
