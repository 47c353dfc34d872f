"""The search for walls, boxes and targets is held against the general one, which has no bound."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from levelsmith.play.effort import Effort
from levelsmith.play.quick.matching import NEVER, match, rematch
from levelsmith.play.quick.push_search import PushSearch
from levelsmith.play.quick.warehouse import Warehouse
from levelsmith.play.quick.warehouse_search import WarehouseSearch
from levelsmith.play.solver import Solver
from levelsmith.tilemap import bitboard
from tests.mechanics import keep
from tests.mechanics.test_searches import ROUNDS

TARGETS = 'goal = "targets"'


def pulled_apart(random, ground, boxes, spares):
    """Makes a level by pulling boxes off their targets, and then perhaps spoils it by moving the player."""
    width, height = random.choice([(6, 5), (5, 5), (8, 4)])
    cells = {(x, y): random.choice(ground) for y in range(height) for x in range(width)}
    (x, y), *placed = chosen = random.sample(list(cells), 1 + boxes + spares)
    cells |= dict.fromkeys(chosen, ".")
    targets, placed = set(placed[:boxes]), set(placed)
    for dx, dy in random.choices([(0, 1), (0, -1), (1, 0), (-1, 0)], k=300):
        if cells.get((x + dx, y + dy)) == "." and (x + dx, y + dy) not in placed:
            if (x - dx, y - dy) in placed and random.random() < 0.7:
                placed ^= {(x - dx, y - dy), (x, y)}
            x, y = x + dx, y + dy
    cells |= dict.fromkeys(targets, "x") | {each: "*" if each in targets else "B" for each in placed}
    if (x, y) in targets or random.random() < 0.4:
        x, y = random.choice([cell for cell, tile in cells.items() if tile in ".#"])
    cells[x, y] = "@"
    return "/".join("".join(cells[x, y] for x in range(width)) for y in range(height))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ground", "boxes", "spares"),
    [("....#", 3, 0), (".....##", 4, 0), ("..#", 5, 0), (".....##", 2, 1), (".........#^E$", 3, 0)],
)
def test_the_pushes_are_as_few_as_without_a_bound(ground, boxes, spares):
    random, outcomes = Random(boxes), Counter()
    for _ in range(ROUNDS):
        rows = pulled_apart(random, ground, boxes, spares)
        rules = keep.level(rows, TARGETS).verdict.rules
        assert WarehouseSearch.accepts(rules)
        arrivals = rules.arrivals(rules.map.starts[0])
        plain, quick = (
            Solver(rules, Effort(), each).solve(arrivals) for each in (PushSearch, WarehouseSearch)
        )
        assert (quick and quick.play.pushes) == (plain and plain.play.pushes), rows
        outcomes[plain is None] += 1
    assert len(outcomes) == 2


def test_a_matching_stays_the_cheapest_as_boxes_move():
    random = Random(0)
    for _ in range(ROUNDS):
        size = random.randint(1, 5)
        costs = {place: random.choices([*range(8), NEVER], k=size) for place in range(1, 12)}
        matching = match(costs, range(1, size + 1))
        for place in range(size + 1, 12):
            orders = permutations(matching.boxes)
            assert matching.pushes == min(sum(costs[box][n] for n, box in enumerate(each)) for each in orders)
            target = random.randrange(size)
            boxes = {*matching.boxes, place} - {matching.boxes[target]}
            matching = rematch(costs, matching, target, place)
            assert set(matching.boxes) == boxes


@pytest.mark.parametrize(
    ("rows", "is_jammed"),
    [
        (".BB.xx/..@...", True),
        (".B.Bxx/..@...", False),
        (".**.../@.Bx..", False),
        ("....../.BB.x./.B*.x./@...x.", True),
        ("....../..BB#./.#Bxx./@..x..", False),
    ],
)
def test_boxes_that_hold_each_other_off_their_targets_are_jammed(rows, is_jammed):
    map = keep.level(rows, TARGETS).verdict.map
    assert Warehouse(map).is_jammed(bitboard.of(map.mechanics.boxes)) is is_jammed
