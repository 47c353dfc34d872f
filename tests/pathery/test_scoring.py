"""The bitboard scorer, and the one for large maps, against the plain one."""

from random import Random

import pytest

import levelsmith
from levelsmith.formats.pathery import distances
from tests.pathery import plain

FLOOR = ["."] * 12 + ["z5"] * 4 + ["r1", "r1", "p1"]
EXTRAS = ["s1", "s2", "f1", "c1", "c1", "c2", "t1", "t1", "u1", "u1", "t2", "u2", "x1", "x2"]


def random_map(random):
    width, height = random.randint(2, 9), random.randint(2, 7)
    cells = random.choices(FLOOR, k=width * height)
    for tile in [*random.sample(EXTRAS, random.randint(0, len(EXTRAS))), "s1", "f1"]:
        cells[random.randrange(len(cells))] = tile
    return [cells[start : start + width] for start in range(0, len(cells), width)]


@pytest.mark.parametrize("largest_bitboard", [0, 4096])
def test_scores_agree_on_random_maps(monkeypatch, largest_bitboard):
    monkeypatch.setattr(distances, "LARGEST_BITBOARD", largest_bitboard)
    random, playable = Random(1), 0
    for _ in range(1000):
        rows = random_map(random)
        text = "\n".join(["Map", *map(" ".join, rows), "EndOfMap"])
        level = levelsmith.parse(text, "blockcode").generate(0)
        assert level.metrics["route_length"] == level.route().length == plain.score(plain.as_dict(rows)), text
        playable += level.playable
    assert 300 < playable < 900


def test_both_scorers_take_the_same_way_where_there_is_no_ice(monkeypatch):
    random = Random(2)
    maps = ("\n".join(map(" ".join, random_map(random))).replace("z5", ".") for _ in range(300))
    levels = [levelsmith.parse(f"Map\n{rows}\nEndOfMap", "blockcode").generate(0) for rows in maps]
    by_rings = [level.route() for level in levels]
    monkeypatch.setattr(distances, "LARGEST_BITBOARD", 0)
    assert by_rings == [level.route() for level in levels]
    assert sum(route.reachable for route in by_rings) > 100
