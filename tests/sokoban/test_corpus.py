"""Published collections are solved with the published number of pushes, and each solution is played."""

import csv
import os

import pytest

import levelsmith
from tests.support import shared

pytestmark = pytest.mark.corpus

STATES = int(os.environ.get("LEVELSMITH_STATES", "2000"))
"""`python -m benchmarks sokoban` holds every count against the table at the full limit too."""


def test_microban():
    with shared("corpus/sokoban/microban.pushes.tsv").open() as file:
        fewest = {row["level"]: row["pushes"] for row in csv.DictReader(file, delimiter="\t")}
    solved = 0
    for level in levels_of("microban.xsb", range(1, 156)):
        assert level.playable is not False, level.name
        if level.playable:
            moves, pushes = level.details["moves"], level.metrics["pushes"]
            assert level.play(moves).won
            assert sum(map(str.isupper, moves)) == pushes == int(fewest.get(level.name) or pushes), level.name
            solved += 1
    assert solved >= 110


def test_boxoban():
    for level in levels_of("boxoban-hard.xsb", range(1, 1001, 20)):
        assert level.play(level.details["moves"]).won, level.name


def levels_of(name, numbers):
    path = shared(f"corpus/sokoban/{name}")
    return (levelsmith.load(path, level=str(number), states=STATES).generate() for number in numbers)
